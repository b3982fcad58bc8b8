#include <gammut/gamma_logpdf.hpp>

#include "case.hpp"

namespace test::gamma_logpdf_case {

struct gamma_logpdf : elementwise_arguments<3> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T x = kind == spread::wild && random.one_in(6) ? 0 : samples::parameter(random, kind);
    return {x, samples::shape(random, kind), samples::parameter(random, kind)};
  }

  template <class T>
  static detail::argument_lists<T, 3> hard() {
    return detail::with_specials<T, 3>(
        {{1.75, 3.25, 0.75}, {1, 1e12, 1e12}, {1e-30, 1e-6, 1e-30}, {0, 0.5, 4}, {0, 1, 4}});
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const N& x, const N& a, const N& rate) {
    const N from_pole = a < 1 ? positive_part((a - 1) * ln(rate * x)) : N(0);
    return {larger(larger(1, positive_part(ln(rate))), from_pole), ln(a) - psi(a)};
  }
};

GAMMUT_FORM(gamma_logpdf, gamma_logpdf, 0x885f5b30dad9414b, 0x25a9829bd839710f);
GAMMUT_FORM(gamma_logpdf_grad, gamma_logpdf, 0x351fe676499f6bcf, 0x120ecd1fae216331);
GAMMUT_FORM(gamma_logpdf_hessian, gamma_logpdf, 0x7a542746e30b244b, 0xececf36161407b6f);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("gamma_logpdf outside its support and its domain") {
  const with_gradient<T> f("gamma_logpdf");
  for (const T a : {tiniest<T>, T{1}, T{3}}) f.expect_outside_support({1, a, 2}, {-tiniest<T>, -1, inf<T>, -inf<T>});
  for (const std::size_t position : {1, 2}) {
    for (const T x : {T{0}, T{0.5}, T{-1}}) f.expect_positive_parameter({x, 2, 3}, position);
  }
  f.expect_consistent(1, inf<T>);
}

TEST_BOTH_TYPES("gamma_logpdf at 0 is its limit there") {
  const with_gradient<T> f("gamma_logpdf");
  for (const T zero : {T{0}, -T{0}}) {
    for (const T a : {tiniest<T>, stepped(T{1}, -1)}) f.expect({zero, a, 4}, inf<T>, nan<T>);
    for (const T a : {stepped(T{1}, 1), largest<T>}) f.expect({zero, a, 4}, -inf<T>, 0);
    f.expect_near({zero, 1, 4}, {std::log(4.0), -inf<double>, 0.25, -4});
  }
}

TEST_BOTH_TYPES("gamma_logpdf takes a rate, not a scale") {
  // The exponential distribution with rate 4 has the density 4 exp(-4x).
  expect_close<T>(form<T>("gamma_logpdf")(3, 1, 4), std::log(4.0) - 12, 16, {12});
}

TEST_BOTH_TYPES("gamma_logpdf_hessian begins with the bits of gamma_logpdf_grad, and has its special values") {
  const auto gradient = form<T>("gamma_logpdf_grad"), hessian = form<T>("gamma_logpdf_hessian");
  expect_results(hessian, 0, [&](const std::vector<T>& x) { return gradient.results(x); });
  const with_gradient<T> f(hessian, hessian);
  f.expect_outside_support({1, 3, 2}, {0, -1, inf<T>});
  for (const std::size_t position : {1, 2}) f.expect_positive_parameter({0.5, 2, 3}, position);
  f.expect({0, 0.5, 4}, inf<T>, nan<T>);
  f.expect_consistent(1, inf<T>);
  for (const T zero : {T{0}, -T{0}}) {
    f.expect_near({zero, 1, 4},
                  {std::log(4.0), -inf<double>, 0.25, -4, -1.6449340668482264, 0.25, inf<double>, -0.0625, -1, 0});
  }
}

// The Hessian begins with the bits of the other two.
TEST_ACCURACY("gamma_logpdf and its derivatives keep their bound") {
  bound_check<T> check("gamma_logpdf_hessian");
  random_source<T>& random = check.random;
  check_parameter_ranges<T>(check, "any point", 250, [&](const draw_one<T>& parameter) {
    const T a = shape_from(random, parameter);
    const T rate = parameter();
    const T likely = beside(random, double{a} / rate, double{a} / rate / rate);
    return std::vector<T>{random.pick({parameter(), random.binades(-100, 0), likely, likely}), a, rate};
  });
}

#endif

}  // namespace test::gamma_logpdf_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(gamma_logpdf) {
  time_on({"gamma_logpdf", "gamma_logpdf_grad", "gamma_logpdf_hessian"}, "C",
          {concentrations(23), concentrations(21), concentrations(22)});
  const auto value = [](auto lib, auto x, auto a, auto rate) {
    return a * std::log(rate) + (a - 1) * std::log(x) - rate * x - lib.lgamma(a);
  };
  textbook_peers("gamma_logpdf", value);
  const auto gradient = [=](auto lib, auto x, auto a, auto rate) {
    return std::array{value(lib, x, a, rate), std::log(rate) + std::log(x) - lib.digamma(a), a / rate - x,
                      (a - 1) / x - rate};
  };
  textbook_peers("gamma_logpdf_grad", gradient);
  textbook_peers("gamma_logpdf_hessian", [=](auto lib, auto x, auto a, auto rate) {
    const auto [y, d_a, d_rate, d_x] = gradient(lib, x, a, rate);
    return std::array<decltype(x), 10>{
        y, d_a, d_rate, d_x, -lib.trigamma(a), 1 / rate, 1 / x, -a / (rate * rate), -1, (1 - a) / (x * x)};
  });
}
#endif
