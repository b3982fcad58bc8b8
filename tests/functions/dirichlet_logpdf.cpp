#include <gammut/dirichlet_logpdf.hpp>

#include "case.hpp"

namespace test::dirichlet_logpdf_case {

struct dirichlet_logpdf : row_function_arguments {
  static constexpr std::size_t matrices = 2;
  static constexpr row_pin pins[] = {{{"dirichlet_logpdf", 0x10e45a8982ff336d, 0x2b3226d3828b3c4f}}};

  /// The point is whole multiples of 2^-24 that add up to 1, or nearly to 1.
  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    std::size_t left = (std::size_t{1} << 24U) - random.below(3);
    for (std::size_t j = 0; j < width; ++j) {
      const spread here = samples::somewhere(random, kind, width);
      const bool zero = here == spread::wild && random.one_in(4);
      const std::size_t part = zero ? 0 : j + 1 == width ? left : 1 + random.below(left / (width - j));
      left -= part;
      drawn.p.push_back(zero && random.one_in(2) ? 1 : samples::shape(random, here));
      drawn.q.push_back(samples::or_wild(random, here, static_cast<T>(part) * T{0x1p-24}));
    }
  }

  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 4>(
        {{0.25, 0.75, 3.25, 0.75}, {0.5, 0.5, 1e12, 1e12}, {0, 1, 0.5, 2}, {0, 1, 1, 2}, {0, 1, 3, 2}, {-1, 2, 3, 2}}));
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& alpha, const std::vector<N>& x) {
    const N s = total(alpha);
    std::vector<N> all{(alpha.size() - 1) * (1 + ln(1 + s)) + s * (abs(total(x) - 1) + epsilon)};
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      all[0] = all[0] + positive_part((alpha[i] - 1) * ln(x[i]));
      all.push_back(larger(density_slope(alpha[i], s), epsilon));
    }
    if (alpha.size() == 1) all[0] = 0;
    return all;
  }
};

GAMMUT_ROW_FORMS(dirichlet_logpdf, dirichlet_logpdf_grad, dirichlet_logpdf);

namespace hessian {
struct with_hessian : dirichlet_logpdf {
  static constexpr std::size_t matrices = 2;
  static constexpr bool is_hessian = true;
  static constexpr row_pin pins[] = {{{"dirichlet_logpdf_hessian", 0x4022105e2c3cf7be, 0x222d97a1c595c5be}}};
};
GAMMUT_ROW_FORMS(dirichlet_logpdf_hessian, dirichlet_logpdf_hessian, with_hessian);
}  // namespace hessian

#if defined(GAMMUT_TEST_CHECKS)

template <class T>
std::vector<T> density(const std::vector<T>& x, const std::vector<T>& alpha) {
  return row_form<T>("dirichlet_logpdf").results(alpha, x);
}

TEST_BOTH_TYPES("dirichlet_logpdf is -inf off the simplex") {
  const table<T> points{{0.5, 0.75, -0.25}, {0.25, 0.25, 0.25}, {0.5, 0.25, 0.2512F}, {0.5, 0.25, 0.2488F},
                        {0, 0, 0},          {inf<T>, 0, 0},     {inf<T>, -inf<T>, 1}, {largest<T>, largest<T>, 1}};
  for (const std::vector<T>& x : points) {
    for (const T a : {T{0.5}, T{2}, largest<T>}) expect_special(density<T>(x, {a, 1, 3}), -inf<T>, T{0});
  }
  expect_special(density<T>({0.5, nan<T>, -1}, {2, 1, 3}), nan<T>, nan<T>);
  // Within the tolerance, x is taken as it is.
  const T x = 0.25F + 0x1p-10F;
  expect_close<T>(density<T>({0.5, 0.25, x}, {1, 1, 3})[0], std::log(12.0 * x * x), 16, {6});
}

TEST_BOTH_TYPES("an x of 0 adds +inf, 0 or -inf to dirichlet_logpdf") {
  expect_special(density<T>({0, 0.5, 0.5}, {0.5, 0.5, 0.5}), inf<T>, nan<T>);
  expect_special(density<T>({0.5, -T{0}, 0.5}, {0.5, 2, 0.5}), -inf<T>, T{0});
  expect_special(density<T>({0, 0, 1}, {1, 0.5, 3}), inf<T>, nan<T>);
  expect_special(density<T>({0, 0, 1}, {2, 0.5, 3}), nan<T>, nan<T>);
  const std::vector<T> results = density<T>({0, 1}, {1, 2});
  expect_close<T>(results[0], 0.693147180559945309417232121458, 4, {1});
  expect_close<T>(results[2], 0.5, 16, {0.5});
  expect_same_bits<T>({results[1], results[3], results[4]}, {-inf<T>, 0, 1});
}

TEST_BOTH_TYPES("dirichlet_logpdf is 0 for one component") {
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>})
    CHECK(density<T>({1}, {a}) == std::vector<T>{0, 0, a - 1});
}

/// A point that is likely or unrelated, normalised and then rounded.
template <class T>
std::vector<T> with_point(random_source<T>& random, const std::vector<T>& alpha) {
  const size_t kind = random.below(4);
  std::vector<T> weights(alpha.size());
  for (size_t i = 0; i < alpha.size(); ++i) {
    weights[i] = kind == 0   ? random.binades(-3, 0)
                 : kind == 1 ? random.binades(-90, 0)
                             : beside(random, alpha[i], alpha[i]);
  }
  std::vector<T> all = alpha;
  for (const double x : means(weights)) all.push_back(std::max(static_cast<T>(x), tiniest<T>));
  return all;
}

TEST_ACCURACY("dirichlet_logpdf and its gradient keep their bound") {
  bound_check<T> check("dirichlet_logpdf_grad");
  check_widths(check, [&](const std::vector<T>& alpha) { return with_point(check.random, alpha); });
  random_source<T>& random = check.random;
  check.on("one component, beside 1", 60, [&] {
    const T a = random.pick({random.close_to(1), random.binades(-20, 20), random.binades(-100, 100)});
    return std::vector<T>{a, stepped(T{1}, random.pick({-1, 1}) * random.count(12))};
  });
}

TEST_BOTH_TYPES("dirichlet_logpdf_hessian begins with the bits of the gradient") {
  expect_hessian_extends(row_form<T>("dirichlet_logpdf"), row_form<T>("dirichlet_logpdf_hessian"));
}

TEST_BOTH_TYPES("the Hessian of dirichlet_logpdf is finite at an x of 0, 0 off the simplex, and NaN at a pole") {
  const auto f = row_form<T>("dirichlet_logpdf_hessian");
  constexpr double trigamma_of_1 = 1.64493406684822643647;  // π²/6
  const std::vector<T> y = f.results({1, 2}, {0, 1});
  expect_close<T>(y[3], -trigamma_of_1, 4, {1});
  expect_close<T>(y[4], 1 - trigamma_of_1, 4, {0.5});
  expect_close<T>(y[5], trigamma_of_1 - 1.25, 4, {0.5});
  expect_special(f.results({1, 2}, {0.5, 1}), -inf<T>, T{0});
  expect_special(f.results({0.5, 2}, {0, 1}), inf<T>, nan<T>);
}

TEST_ACCURACY("dirichlet_logpdf_hessian keeps its bound") {
  bound_check<T> check("dirichlet_logpdf_hessian");
  check_widths(check, [&](const std::vector<T>& alpha) { return with_point(check.random, alpha); });
}

#endif

}  // namespace test::dirichlet_logpdf_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_logpdf) {
  const names all = {"dirichlet_logpdf", "dirichlet_logpdf_grad", "dirichlet_logpdf_hessian"};
  time_on(all, "K=16", {concentrations(27), normalised(concentrations(29), 16)}, 16);
  time_on(all, "K=1024", {concentrations(27), normalised(concentrations(30), 1024)}, 1024);
  const auto formula = [](auto lib, auto r) {
    const auto total = r.total(r.alpha), shared = r.with_gradient ? lib.digamma(total) : 0;
    auto y = lib.lgamma(total);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto a = r.alpha[i], x = r.other[i], ln_x = std::log(x);
      y += (a - 1) * ln_x - lib.lgamma(a);
      if (r.with_gradient) r.d_alpha[i] = ln_x - lib.digamma(a) + shared, r.d_other[i] = (a - 1) / x;
    }
    return y;
  };
  textbook_row_peers("dirichlet_logpdf", formula);
  textbook_hessian_peers("dirichlet_logpdf_hessian", formula, [](auto lib, auto r) {
    for (std::size_t i = 0; i < r.size; ++i) r.d_other[i] = -lib.trigamma(r.alpha[i]);
    return lib.trigamma(r.total(r.alpha));
  });
}
#endif
