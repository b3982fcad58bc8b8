#include <gammut/dirichlet_logpdf_of_log.hpp>

#include "case.hpp"

namespace test::dirichlet_logpdf_of_log_case {

struct dirichlet_logpdf_of_log : row_function_arguments {
  static constexpr std::size_t matrices = 2;
  static constexpr row_pin pins[] = {{{"dirichlet_logpdf_of_log", 0xbcee332a821adb8e, 0xf98c88a351ece7ac}}};

  /// Some components are too small to count. The others are powers of two, made by halving one of those so far.
  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    std::vector<int> halvings{0};
    const std::size_t shares = random.one_in(2) ? width : 1 + random.below(width);
    while (halvings.size() < shares) {
      const int halved = ++halvings[random.below(halvings.size())];
      halvings.push_back(halved);
    }
    for (std::size_t j = 0; j < width; ++j) {
      const spread here = samples::somewhere(random, kind, width);
      const bool zero = j >= shares && here == spread::wild && random.one_in(3);
      drawn.p.push_back(zero && random.one_in(2) ? 1 : samples::shape(random, here));
      const T depth = j < shares ? static_cast<T>(halvings[j]) * static_cast<T>(0.6931471805599453)
                                 : random.binades(4, here == spread::wild ? 100 : 12);
      const auto bits = (zero ? detail::infinity_bits<T> : to_bits(depth)) | detail::sign_bit<T>;
      drawn.q.push_back(samples::or_wild(random, here, from_bits<T>(bits)));
    }
  }

  template <class T>
  static detail::row_pairs<T> hard() {
    constexpr double half = -0.6931471805599453, never = -detail::inf<double>;
    return detail::halved(detail::with_specials<T, 4>({{-200, 0, 0.02, 0.02},
                                                       {half, half, 1e12, 1e12},
                                                       {-1e30, 0, 1e-30, 1e-30},
                                                       {-1e30, 0, 1, 2},
                                                       {-27.6310211159, -1e-12, 1, 1e12},
                                                       {never, 0, 0.5, 2},
                                                       {never, 0, 1, 2},
                                                       {never, 0, 3, 2}}));
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& alpha, const std::vector<N>& log_x) {
    const N s = total(alpha);
    N overshoot = -1;
    std::vector<N> all{(alpha.size() - 1) * (1 + ln(1 + s))};
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      const N term = alpha[i] == 1 ? N(0) : (alpha[i] - 1) * log_x[i];
      overshoot = overshoot + exp(log_x[i]);
      all[0] = all[0] + positive_part(term) + abs(term) / 16;
      all.push_back(larger(density_slope(alpha[i], s), epsilon) + abs(log_x[i]) / 16);
    }
    all[0] = alpha.size() == 1 ? N(0) : all[0] + s * (abs(overshoot) + epsilon);
    return all;
  }
};

GAMMUT_ROW_FORMS(dirichlet_logpdf_of_log, dirichlet_logpdf_of_log_grad, dirichlet_logpdf_of_log);

#if defined(GAMMUT_TEST_CHECKS)

template <class T>
std::vector<T> density(const std::vector<T>& log_x, const std::vector<T>& alpha) {
  return row_form<T>("dirichlet_logpdf_of_log").results(alpha, log_x);
}

TEST_BOTH_TYPES("dirichlet_logpdf_of_log is -inf off the simplex") {
  const table<T> points{{0, 0, -50},        {-2, -2, -2},        {0.002F, -50, -50}, {-0.002F, -50, -50},
                        {inf<T>, -50, -50}, {largest<T>, 0, -1}, {1000, -inf<T>, 0}, {-inf<T>, -inf<T>, -inf<T>}};
  for (const std::vector<T>& log_x : points) {
    for (const T a : {T{0.5}, T{2}, largest<T>}) expect_special(density<T>(log_x, {a, 1, 3}), -inf<T>, T{0});
  }
  expect_special(density<T>({0, nan<T>, 5}, {2, 1, 3}), nan<T>, nan<T>);
  // Within the tolerance, log_x is taken as it is.
  expect_close<T>(density<T>({-70, 0x1p-11}, {1, 3})[0], std::log(3.0) + 0x1p-10, 16, {4});
}

TEST_BOTH_TYPES("a log_x of -inf adds +inf, 0 or -inf to dirichlet_logpdf_of_log") {
  expect_special(density<T>({-inf<T>, 0}, {0.5, 0.5}), inf<T>, nan<T>);
  expect_special(density<T>({-inf<T>, 0}, {2, 0.5}), -inf<T>, T{0});
  expect_special(density<T>({-inf<T>, -inf<T>, 0}, {2, 0.5, 3}), nan<T>, nan<T>);
  const std::vector<T> results = density<T>({-inf<T>, 0}, {1, 2});
  expect_close<T>(results[0], 0.693147180559945309417232121458, 4, {1});
  expect_close<T>(results[2], 0.5, 16, {0.5});
  expect_same_bits<T>({results[1], results[3], results[4]}, {-inf<T>, 0, 1});
}

TEST_BOTH_TYPES("dirichlet_logpdf_of_log is 0 for one component") {
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>})
    CHECK(density<T>({0}, {a}) == std::vector<T>{0, 0, a - 1});
}

/// The logarithms of a point that is like a draw, unrelated or very deep, normalised and then rounded.
template <class T>
std::vector<T> with_point(random_source<T>& random, const std::vector<T>& alpha) {
  const size_t kind = random.below(5);
  std::vector<double> logs;
  for (const T a : alpha) {
    const double likely =
        std::log(double{beside(random, a + 1.0, a + 1.0)}) - (a < 1 ? random.binades(-6, 3) / double{a} : 0);
    logs.push_back(kind < 3 ? std::max<double>(likely, -largest<T> / 2) : -random.binades(-2, kind == 3 ? 11 : 101));
  }
  const auto top = std::max_element(logs.begin(), logs.end());
  double others = 0;
  for (auto log = logs.begin(); log != logs.end(); ++log) others += log == top ? 0 : std::exp(*log - *top);
  std::vector<T> all = alpha;
  for (const double log : logs) all.push_back(static_cast<T>((log - *top) - std::log1p(others)));
  return all;
}

TEST_ACCURACY("dirichlet_logpdf_of_log and its gradient keep their bound") {
  bound_check<T> check("dirichlet_logpdf_of_log_grad");
  random_source<T>& random = check.random;
  check_widths(check, [&](const std::vector<T>& alpha) { return with_point(random, alpha); });
  check.on("where a logarithm is raised", 60, [&] {
    const T log_x = -random.close_to(random.template pick<T>({55, 550, 3000}));
    return std::vector<T>{shape_from<T>(random, [&] { return at_vector_limits(random); }), at_vector_limits(random),
                          log_x, 0};
  });
  check.on("one component, beside 1", 40, [&] {
    const T a = random.pick({random.close_to(1), random.binades(-20, 20), random.binades(-100, 100)});
    return std::vector<T>{a, random.either_sign(random.binades(-60, -11))};
  });
}

#endif

}  // namespace test::dirichlet_logpdf_of_log_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_logpdf_of_log) {
  const auto logarithm = [](const std::vector<double>& x) { return std::log(x[0]); };
  time_on({"dirichlet_logpdf_of_log", "dirichlet_logpdf_of_log_grad"}, "K=16",
          {concentrations(27), mapped(logarithm, {normalised(concentrations(29), 16)})}, 16);
  textbook_row_peers("dirichlet_logpdf_of_log", [](auto lib, auto r) {
    const auto total = r.total(r.alpha), shared = r.with_gradient ? lib.digamma(total) : 0;
    auto y = lib.lgamma(total);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto a = r.alpha[i], log_x = r.other[i];
      y += (a - 1) * log_x - lib.lgamma(a);
      if (r.with_gradient) r.d_alpha[i] = log_x - lib.digamma(a) + shared, r.d_other[i] = a - 1;
    }
    return y;
  });
}
#endif
