#include <gammut/beta_logpdf.hpp>

#include "case.hpp"

namespace test::beta_logpdf_case {

struct beta_logpdf : elementwise_arguments<3> {
  static constexpr std::size_t pinned_per_spread = 101;

  template <class T>
  static std::vector<T> draw(random_source<T>& random, spread kind) {
    const T x =
        kind == spread::wild && random.one_in(4) ? static_cast<T>(random.below(2)) : samples::fraction(random, kind);
    return {x, samples::shape(random, kind), samples::shape(random, kind)};
  }

  template <class T>
  static detail::argument_lists<T, 3> hard() {
    return detail::with_specials<T, 3>(
        {{0.25, 3.25, 0.75}, {0.5, 1e12, 1e12}, {1e-20, 1, 1e20}, {0.3, 1, 1}, {0, 1, 4}, {1, 4, 1}, {0, 0.5, 4}});
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const N& x, const N& a, const N& b) {
    const N from_poles = larger(positive_part((a - 1) * ln(x)), positive_part((b - 1) * ln(1 - x)));
    std::vector<N> all{larger(1 + ln(1 + a + b), from_poles), density_slope(a, a + b), density_slope(b, a + b),
                       larger(over(a - 1, x), over(b - 1, 1 - x)) * epsilon};
    all.resize(9);  // Of the second derivatives, only the last has one.
    all.push_back(larger(over(a - 1, x * x), over(b - 1, (1 - x) * (1 - x))) * epsilon);
    return all;
  }
};

GAMMUT_FORM(beta_logpdf, beta_logpdf, 0xe270d71cbde6ad52, 0x57b9a8496312a6ab);
GAMMUT_FORM(beta_logpdf_grad, beta_logpdf, 0xd89febc2f7888722, 0xd2bb44b9818b759c);
GAMMUT_FORM(beta_logpdf_hessian, beta_logpdf, 0xc0dc2659230e02a4, 0xfba3e3d6c3168a4b);

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("beta_logpdf outside its support and its domain") {
  const with_gradient<T> f("beta_logpdf");
  for (const T a : {tiniest<T>, T{1}, T{3}}) {
    f.expect_outside_support({1, a, 2}, {-tiniest<T>, stepped(T{1}, 1), inf<T>, -inf<T>});
  }
  for (const std::size_t position : {1, 2}) {
    for (const T x : {T{0}, T{0.5}, T{-1}}) f.expect_positive_parameter({x, 2, 3}, position);
  }
  f.expect_consistent(1, inf<T>);
}

TEST_BOTH_TYPES("beta_logpdf at an end of its support is its limit there") {
  const with_gradient<T> f("beta_logpdf");
  for (const T zero : {T{0}, -T{0}}) {
    for (const T a : {tiniest<T>, stepped(T{1}, -1)}) {
      f.expect({zero, a, 4}, inf<T>, nan<T>);
      f.expect({1, 4, a}, inf<T>, nan<T>);
    }
    for (const T a : {stepped(T{1}, 1), largest<T>}) {
      f.expect({zero, a, 0.5}, -inf<T>, 0);
      f.expect({1, 0.5, a}, -inf<T>, 0);
    }
    f.expect_near({zero, 1, 4}, {std::log(4.0), -inf<double>, 0.25, -3});
  }
  f.expect_near({1, 4, 1}, {std::log(4.0), 0.25, -inf<double>, 3});
}

TEST_BOTH_TYPES("the uniform density's logarithm is 0") {
  for (const T x : {T{0}, tiniest<T>, T{0.3F}, T{1}}) expect_exactly(form<T>("beta_logpdf"), {{x, 1, 1, 0}});
}

TEST_BOTH_TYPES("beta_logpdf_hessian begins with the bits of beta_logpdf_grad, and has its special values") {
  const auto gradient = form<T>("beta_logpdf_grad"), hessian = form<T>("beta_logpdf_hessian");
  expect_results(hessian, 0, [&](const std::vector<T>& x) { return gradient.results(x); });
  const with_gradient<T> f(hessian, hessian);
  f.expect_outside_support({0.5, 3, 2}, {0, 1, -1, 2});
  for (const std::size_t position : {1, 2}) f.expect_positive_parameter({0.5, 2, 3}, position);
  f.expect({1, 4, 0.5}, inf<T>, nan<T>);
  f.expect_consistent(1, inf<T>);
  const double ln2 = std::log(2.0), at_3 = 1.6449340668482264 - 1.25;  // ψ′(3) = π²/6 - 1 - 1/4
  for (const T zero : {T{0}, -T{0}}) {
    f.expect_near({zero, 1, 2}, {ln2, -inf<double>, 0.5, -1, -1.25, at_3, inf<double>, -0.25, -1, -1});
  }
  f.expect_near({1, 2, 1}, {ln2, 0.5, -inf<double>, 1, -0.25, at_3, 1, -1.25, -inf<double>, -1});
}

// The Hessian begins with the bits of the other two.
TEST_ACCURACY("beta_logpdf and its derivatives keep their bound") {
  bound_check<T> check("beta_logpdf_hessian");
  random_source<T>& random = check.random;
  check_parameter_ranges<T>(check, "any point", 150, [&](const draw_one<T>& parameter) {
    const T a = shape_from(random, parameter);
    const T b = shape_from(random, parameter);
    const double mean = 1 / (1 + double{b} / a);
    const T likely = std::min(beside(random, mean, mean * (1 - mean) / (1.0 + a + b)), stepped(T{1}, -1));
    return std::vector<T>{random.pick({chance_from(random, parameter()), random.binades(-100, 0), likely, likely}), a,
                          b};
  });
  check.on("at the mode, where the derivative by x vanishes", 60, [&] {
    const T a = 1 + random.binades(-10, 36), b = 1 + (a - 1) * random.binades(-6, 6);
    return std::vector<T>{(a - 1) / ((a - 1) + (b - 1)), a, b};
  });
  check.on("where the second derivative by x vanishes", 60, [&] {
    const T below = random.binades(-10, 0), above = 1 + random.binades(-10, 30);
    const T a = random.pick({below, above}), b = a < 1 ? above : below;
    return std::vector<T>{static_cast<T>(1 / (1 + std::sqrt((b - 1.0) / (1.0 - a)))), a, b};
  });
}

TEST_CASE("beta_logpdf's derivative by x is right where its two terms are 1e7 times larger") {
  const auto y = evaluate(form<float>("beta_logpdf_grad"), {{0.36898357F, 10762272768.0F, 18405074944.0F}});
  CHECK(ulp_error(y[0][3], 3332.85993216513836) <= 4);
}

#endif

}  // namespace test::beta_logpdf_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(beta_logpdf) {
  time_on({"beta_logpdf", "beta_logpdf_grad", "beta_logpdf_hessian"}, "C",
          {uniform(25, 0, 1), concentrations(21), concentrations(22)});
  textbook_peers("beta_logpdf", [](auto lib, auto x, auto a, auto b) {
    return (a - 1) * std::log(x) + (b - 1) * lib.log1p(-x) - textbook::lbeta(lib, a, b);
  });
  const auto gradient = [](auto lib, auto x, auto a, auto b) {
    const auto [normaliser, by_a, by_b] = textbook::lbeta_grad(lib, a, b);
    const auto ln_x = std::log(x), ln_rest = lib.log1p(-x);
    return std::array{(a - 1) * ln_x + (b - 1) * ln_rest - normaliser, ln_x - by_a, ln_rest - by_b,
                      (a - 1) / x - (b - 1) / (1 - x)};
  };
  textbook_peers("beta_logpdf_grad", gradient);
  textbook_peers("beta_logpdf_hessian", [=](auto lib, auto x, auto a, auto b) {
    const auto [y, d_a, d_b, d_x] = gradient(lib, x, a, b);
    const auto d_a_b = lib.trigamma(a + b), d_a_a = d_a_b - lib.trigamma(a), d_b_b = d_a_b - lib.trigamma(b);
    const auto d_x_x = (1 - a) / (x * x) + (1 - b) / ((1 - x) * (1 - x));
    return std::array{y, d_a, d_b, d_x, d_a_a, d_a_b, 1 / x, d_b_b, 1 / (x - 1), d_x_x};
  });
}
#endif
