// Autodiff scalars, through the trait alone. tests/portability/autodiff_refusals.cpp has the calls that must not
// compile.
#include <gammut/poisson.hpp>

namespace test {
namespace {

// It precedes <gammut/autodiff.hpp>, as a model in a header of its own would.
template <class S>
S poisson_model(const S& mean) {
  return gammut::poisson_logpmf(3, mean);
}

}  // namespace
}  // namespace test

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "support/dual.hpp"
#include "support/environment.hpp"
#include "support/expect.hpp"

namespace test {
namespace {

constexpr std::size_t most_inputs = 4;
template <class T>
using first_order = dual<T, most_inputs>;
template <class T>
using second_order = dual<first_order<T>, most_inputs>;

// The i-th of the independent variables.
template <class S, class T>
S variable(T x, std::size_t i) {
  S y{};
  if constexpr (std::is_same_v<S, first_order<T>>) {
    y.value = x;
    y.d[i] = 1;
  } else {
    y.value = variable<first_order<T>>(x, i);
    y.d[i].value = 1;
  }
  return y;
}

// The value, the derivatives by the first `inputs` variables, and any second derivatives row after row.
template <class T>
std::vector<T> flattened(const first_order<T>& y, std::size_t inputs) {
  std::vector<T> all{y.value};
  all.insert(all.end(), y.d, y.d + inputs);
  return all;
}
template <class T>
std::vector<T> flattened(const second_order<T>& y, std::size_t inputs) {
  std::vector<T> all = flattened(y.value, inputs);
  for (std::size_t i = 0; i < inputs; ++i) {
    CHECK(same_bits(y.d[i].value, y.value.d[i]));
    all.insert(all.end(), y.d[i].d, y.d[i].d + inputs);
  }
  return all;
}

// A derivative is a sum that starts at +0, so it is never -0.
template <class T>
void expect_derivatives(const std::vector<T>& got, std::vector<T> want) {
  for (std::size_t i = 1; i < want.size(); ++i) want[i] += 0;
  expect_same_bits(got, want);
}

// The arguments of a call, as variables of type S. It notes which of them the call makes variables.
template <class S, class T>
struct arguments_as {
  const std::vector<T>& x;
  std::vector<bool>& moves;
  [[nodiscard]] T fixed(std::size_t i) const { return x[i]; }
  [[nodiscard]] S moving(std::size_t i) const {
    moves[i] = true;
    return variable<S>(x[i], i);
  }
};

// With unit tangents each derivative must be the one that is returned, whatever the others are: infinite or NaN too.
template <class S, class T>
void expect_carried(const char* name, S (*call)(const arguments_as<S, T>&),
                    std::vector<T> (*returned)(const std::vector<T>&)) {
  const elementwise<T> plain = form<T>(name);
  const std::size_t inputs = plain.inputs;
  REQUIRE(inputs <= most_inputs);
  random_source<T> random;
  for (const spread kind : all_spreads) {
    for (int draw = 0; draw < 40; ++draw) {
      const std::vector<T> x = plain.sample(random, kind);
      INFO(std::string(name), " at ", show(x));
      std::vector<bool> moves(inputs);
      const std::vector<T> got = flattened(call({x, moves}), inputs);
      std::vector<T> want = returned(x);
      for (std::size_t i = 0; i < want.size(); ++i) {
        if (!moves[i % inputs] || (i >= inputs && !moves[i / inputs - 1])) want[i] = 0;
      }
      want.insert(want.begin(), plain.results(x)[0]);
      expect_derivatives(got, want);
    }
  }
}

#define LISTED(...) __VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type, names and lists
#define EXPECT_CARRIED(S, name, source, arguments, ...)                                \
  expect_carried<S, T>(                                                                \
      #name,                                                                           \
      [](const arguments_as<S, T>& x) {                                                \
        [[maybe_unused]] const auto fixed = [&](std::size_t i) { return x.fixed(i); }; \
        const auto moving = [&](std::size_t i) { return x.moving(i); };                \
        return gammut::name arguments;                                                 \
      },                                                                               \
      [](const std::vector<T>& x) -> std::vector<T> {                                  \
        const auto moving = [&](std::size_t i) { return x[i]; };                       \
        [[maybe_unused]] const auto fixed = moving;                                    \
        const auto y = gammut::source arguments;                                       \
        return {__VA_ARGS__};                                                          \
      });
#define WITH_GRAD(name, arguments, first) EXPECT_CARRIED(first_order<T>, name, name##_grad, arguments, LISTED first)
#define WITH_HESSIAN(name, arguments, first, second) \
  EXPECT_CARRIED(second_order<T>, name, name##_hessian, arguments, LISTED first, LISTED second)
// NOLINTEND(bugprone-macro-parentheses)

TEST_BOTH_TYPES("autodiff: every function carries the bits of its _grad and of its _hessian") {
#include "derivatives.inc"
}

#undef WITH_HESSIAN
#undef WITH_GRAD
#undef EXPECT_CARRIED
#undef LISTED

// `f` takes any scalar, and has these first and second derivatives. They are NaN where it is, except that digamma_grad
// keeps the +inf of trigamma at a pole.
template <class T, class F, class Slopes>
void expect_slopes(const char* name, F f, Slopes slopes) {
  for (const T x : {T(-2.5), T(-1), T(-0.375), T(0), T(0x1p-20), T(0.75), T(3), T(80), inf<T>, nan<T>}) {
    INFO(std::string(name), " at ", show<T>({x}));
    const T y = f(x);
    const std::vector<T> d = std::isnan(y) && std::string(name) != "digamma" ? std::vector<T>{y, y} : slopes(x);
    expect_derivatives(flattened(f(variable<first_order<T>>(x, 0)), 1), {y, d[0]});
    expect_derivatives(flattened(f(variable<second_order<T>>(x, 0)), 1), {y, d[0], d[1]});
  }
}

TEST_BOTH_TYPES("autodiff: derivatives that are other functions") {
  using slopes = std::vector<T>;
  const auto of_exp = [](T x) { return slopes{gammut::exp(x), gammut::exp(x)}; };
  const auto of_log = [](T x) { return slopes{1 / x, -(1 / x) * (1 / x)}; };
  const auto from_order = [](int n) {
    return [n](T x) { return slopes{gammut::polygamma(n, x), gammut::polygamma(n + 1, x)}; };
  };
  // clang-format off
  expect_slopes<T>("exp", [](auto x) { return gammut::exp(x); }, of_exp);
  expect_slopes<T>("expm1", [](auto x) { return gammut::expm1(x); }, of_exp);
  expect_slopes<T>("log", [](auto x) { return gammut::log(x); }, of_log);
  expect_slopes<T>("log1p", [](auto x) { return gammut::log1p(x); }, [&](T x) { return of_log(1 + x); });
  expect_slopes<T>("lgamma", [](auto x) { return gammut::lgamma(x); }, from_order(0));
  expect_slopes<T>("digamma", [](auto x) { return gammut::digamma(x); }, from_order(1));
  expect_slopes<T>("trigamma", [](auto x) { return gammut::trigamma(x); }, from_order(2));
  expect_slopes<T>("polygamma 3", [](auto x) { return gammut::polygamma(3, x); }, from_order(4));
  expect_slopes<T>("polygamma -1", [](auto x) { return gammut::polygamma(-1, x); }, from_order(0));
  // clang-format on
  CHECK(gammut::log(dual<T, 1>{-T(0), {1}}).d[0] == inf<T>);
}

// The second derivative of `f` agrees with a central difference of its first, taken in double.
template <class T, class F>
void expect_curvature(const char* name, F f, std::initializer_list<T> points) {
  for (const T x : points) {
    INFO(std::string(name), " at ", show<T>({x}));
    const auto slope = [&](double at) { return f(dual<double, 1>{at, {1}}).d[0]; };
    const double step = 0x1p-18, difference = (slope(x + step) - slope(x - step)) / (2 * step);
    const auto y = flattened(f(variable<second_order<T>>(x, 0)), 1);
    expect_derivatives<T>({y[0], y[1]}, flattened(f(variable<first_order<T>>(x, 0)), 1));
    CHECK(double{y[2]} == doctest::Approx(difference).epsilon(1e-6).scale(0));
  }
}

TEST_BOTH_TYPES("autodiff: second derivatives of the link functions") {
  // clang-format off
  expect_curvature<T>("expit", [](auto x) { return gammut::expit(x); }, {-30, -1, 0.125, 30});
  expect_curvature<T>("softplus", [](auto x) { return gammut::softplus(x); }, {-30, 0, 2});
  expect_curvature<T>("log_expit", [](auto x) { return gammut::log_expit(x); }, {-2, 0, 30});
  expect_curvature<T>("logit", [](auto x) { return gammut::logit(x); }, {0.125, 0.625});
  expect_curvature<T>("log1mexp", [](auto x) { return gammut::log1mexp(x); }, {-30, -0.25});
  expect_curvature<T>("logaddexp by a", [](auto x) { return gammut::logaddexp(x, 1); }, {-30, 1, 3});
  expect_curvature<T>("logaddexp by b", [](auto x) { return gammut::logaddexp(1, x); }, {-30, 1, 3});
  expect_curvature<T>("logaddexp by both", [](auto x) { return gammut::logaddexp(x, gammut::exp(x)); }, {-2, 1});
  // clang-format on
  CHECK(flattened(gammut::expit(variable<second_order<T>>(T(0x1p-60), 0)), 1)[2] == T(-0x1p-63));
}

TEST_BOTH_TYPES("autodiff: a gamma or a beta draw carries the bits of its _grad") {
  const gammut::random_key key(2027);
  const auto expect_same = [](const first_order<T>& y, const auto& returned) {
    const auto [value, by_first, by_second] = returned;
    expect_derivatives(flattened(y, 2), {value, by_first, by_second});
  };
  std::uint64_t index = (std::uint64_t{1} << 32U) - 2;
  for (const T a : {T(0.02), T(2.5), T(1e6), T(-1)}) {
    const T b = 0.75;
    const auto moving_a = variable<first_order<T>>(a, 0), moving_b = variable<first_order<T>>(b, 1);
    ++index;
    expect_same(gammut::gamma_sample(key, index, moving_a, moving_b), gammut::gamma_sample_grad(key, index, a, b));
    expect_same(gammut::gamma_log_sample(key, index, moving_a, moving_b),
                gammut::gamma_log_sample_grad(key, index, a, b));
    expect_same(gammut::beta_sample(key, index, moving_a, moving_b), gammut::beta_sample_grad(key, index, a, b));
    expect_same(gammut::beta_logit_sample(key, index, moving_a, moving_b),
                gammut::beta_logit_sample_grad(key, index, a, b));
  }
}

TEST_CASE("autodiff: the scalar decides the type, and numbers of any type mix with it") {
  const dual<float, 1> mean{2.5F, {1}};
  const auto y = gammut::negative_binomial_logpmf(std::size_t{3}, mean, 0.1);
  static_assert(std::is_same_v<decltype(y), const dual<float, 1>>);
  static_assert(noexcept(gammut::lgamma(mean)));
  const auto want = gammut::negative_binomial_logpmf_grad(3, 2.5F, 0.1F);
  expect_same_bits<float>({y.value, y.d[0]}, {want.value, want.d_mean});
  CHECK(gammut::lbeta(2, dual<double, 1>{3, {1}}).d[0] == gammut::lbeta_grad(2.0, 3.0).d_b);
  CHECK(poisson_model(dual<double, 1>{2, {1}}).d[0] == doctest::Approx(0.5));
}

TEST_BOTH_TYPES("autodiff: the chain rule rounds each product, and adds them in the order of the arguments") {
  const auto compute = [] {
    using S = dual<T, 2>;
    const S y = gammut::gamma_logpdf(S{0.75, {0.1F, 0}}, S{2.5, {-7.3F, tiniest<T>}}, S{1.25, {3.7F, 0}});
    return std::vector<T>{y.d[0], y.d[1]};
  };
  const auto at = gammut::gamma_logpdf_grad(T(0.75), T(2.5), T(1.25));
  const volatile T by_x = at.d_x * T(0.1F), by_shape = at.d_shape * T(-7.3F), by_rate = at.d_rate * T(3.7F);
  expect_same_bits(compute(), {by_x + by_shape + by_rate, at.d_shape * tiniest<T>});
  expect_independent_of_environment<T>(compute);
}

TEST_CASE("autodiff: nested scalars carry the curvature of their arguments") {
  // ln(exp(x)) has the derivatives 1 and 0.
  const auto same = gammut::log(gammut::exp(variable<second_order<double>>(0.7, 0)));
  CHECK(same.d[0].value == doctest::Approx(1).epsilon(1e-15));
  CHECK(std::abs(same.d[0].d[0]) < 1e-15);

  // One success in one trial has probability a/(a + b). With a = e^u and b = e^v, that is p = 1/(1 + e^(v - u)).
  const auto a = gammut::exp(variable<second_order<double>>(0.25, 0));
  const auto b = gammut::exp(variable<second_order<double>>(1.0, 1));
  const double p = 1 / (1 + gammut::exp(0.75)), q = 1 - p;
  const std::vector<double> got = flattened(gammut::beta_binomial_logpmf(1, 1, a, b), 2);
  const std::vector<double> want{gammut::log(p), q, -q, -p * q, p * q, p * q, -p * q};
  for (std::size_t i = 0; i < want.size(); ++i) expect_close<double>(got[i], want[i], 64, {1});
}

TEST_BOTH_TYPES("autodiff: a tangent of 0 adds nothing, even where the derivative is infinite") {
  // P(1/2, x) rises as √x from 0.
  const auto y = gammut::gammainc(dual<T, 2>{0.5, {1, 0}}, dual<T, 2>{0, {0, 1}});
  expect_same_bits<T>({y.value, y.d[0], y.d[1]}, {0, 0, inf<T>});

  const auto constant = gammut::log(second_order<T>{});
  expect_same_bits<T>(flattened(constant, 1), {-inf<T>, 0, 0});
  const auto invalid = gammut::lbeta(dual<T, 2>{-1, {1, 0}}, 2);
  expect_same_bits<T>({invalid.value, invalid.d[0], invalid.d[1]}, {nan<T>, nan<T>, 0});
}

}  // namespace
}  // namespace test
