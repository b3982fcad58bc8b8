#include <gammut/dirichlet_expected_log.hpp>

#include "case.hpp"
#include "functions/concentrations.hpp"

namespace test::dirichlet_expected_log_case {

struct without_value : dirichlet_entropy {
  static constexpr bool has_value = false;
  static constexpr row_pin pins[] = {{{"dirichlet_expected_log", 0x154a59d14e39c08a, 0xe83c609f5c2db73d}}};
};

GAMMUT_ROW_FORMS(dirichlet_expected_log, dirichlet_expected_log, without_value);

struct dirichlet_expected_log_backward : row_function_arguments {
  static constexpr bool has_value = false, other_is_first = false;
  static constexpr row_pin pins[] = {{{"dirichlet_expected_log_backward", 0x203d1a536f9b5dc3, 0xab34496f3859b747}}};

  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    const std::size_t sparsity = random.one_in(3) ? width : 1;
    for (std::size_t j = 0; j < width; ++j) {
      const spread here = samples::somewhere(random, kind, width);
      drawn.p.push_back(samples::parameter(random, here));
      drawn.q.push_back(random.one_in(sparsity) ? random.either_sign(samples::parameter(random, here)) : 0);
    }
  }

  /// The concentrations and d_out.
  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 4>(
        {{3.25, 0.75, 2, -0.25}, {1e8, 1, 1, 0}, {1e8, 1e8, 1, 1}, {1e12, 1e-6, -1, 1e-20}, {1e-6, 1e-6, 1, 3}}));
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& alpha, const std::vector<N>& d_out) {
    const N at_total = psi1(total(alpha));
    N size = 0;
    for (const N& g : d_out) size = size + abs(g);
    std::vector<N> all;
    for (const N& g : d_out) all.push_back((size - abs(g)) * at_total);
    return all;
  }
};

namespace backward {
GAMMUT_ROW_FORMS(dirichlet_expected_log_backward, dirichlet_expected_log_backward, dirichlet_expected_log_backward);
}  // namespace backward

#if defined(GAMMUT_TEST_CHECKS)

TEST_BOTH_TYPES("dirichlet_expected_log is 0 for one component, and never above 0") {
  const auto f = row_form<T>("dirichlet_expected_log");
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>}) CHECK(f.results({a}) == std::vector<T>{0});
  for_short_rows<T>([&](const auto& alpha, const auto& /*counts*/) {
    for (const T y : f.results(alpha)) CHECK(y <= 0);
  });
}

TEST_ACCURACY("dirichlet_expected_log keeps its bound") {
  bound_check<T> check("dirichlet_expected_log");
  check_widths(check, [](const std::vector<T>& alpha) { return alpha; });
}

TEST_ACCURACY("a long row keeps the sum of its other components beside one that dwarfs them") {
  // Equal terms round alike. Merging components does not change the expected logarithm of another.
  constexpr size_t others = size_t{1} << 20U;
  const auto small = static_cast<T>(sizeof(T) == 4 ? 1e-9 : 1e-18);
  const auto f = row_form<T>("dirichlet_expected_log");
  for (const T large : {T{0x1p39}, T{0x1p121}}) {
    std::vector<T> alpha(1 + others, small);
    alpha[37] = large;
    const T merged = f.results({large, small * others})[0];
    expect_close<T>(f.results(alpha)[37], merged, 4, {merged});
  }
}

TEST_BOTH_TYPES("dirichlet_expected_log_backward is 0 for one component, and NaN for a d_out that is not finite") {
  const auto f = row_form<T>("dirichlet_expected_log_backward");
  for (const T a : {tiniest<T>, T{0.3F}, T{7e6}, largest<T>}) {
    for (const T g : {T{-2}, T{0}, largest<T>}) CHECK(f.results({a}, {g}) == std::vector<T>{0});
  }
  for (const size_t width : {2, 40}) {
    for (const T g : {inf<T>, -inf<T>, nan<T>}) {
      std::vector<T> d_out(width, 1);
      d_out.back() = g;
      expect_special(f.results(std::vector<T>(width, 2), d_out), nan<T>, nan<T>);
    }
  }
}

TEST_BOTH_TYPES("dirichlet_expected_log_backward keeps ψ′(a) - ψ′(a + 1) = 1/a² at 1e8") {
  const std::vector<T> d_alpha = row_form<T>("dirichlet_expected_log_backward").results({1e8, 1}, {1, 0});
  expect_close<T>(d_alpha[0], 1e-16, 4, {1e-16});
}

TEST_ACCURACY("dirichlet_expected_log_backward keeps its bound") {
  bound_check<T> check("dirichlet_expected_log_backward");
  random_source<T>& random = check.random;
  // d_out is of either sign, picks the largest component, nearly does, is alpha itself, or is of any size.
  const auto with_d_out = [&](const std::vector<T>& alpha) {
    const size_t kind = random.below(5);
    const T most = *std::max_element(alpha.begin(), alpha.end());
    std::vector<T> all = alpha;
    for (const T a : alpha) {
      const T usual = random.either_sign(random.binades(-4, 4)), any = random.either_sign(random.any_positive());
      const T of_kind[] = {usual, a == most ? usual : 0, a == most ? usual : usual * T{0x1p-30}, a, any};
      all.push_back(of_kind[kind]);
    }
    return all;
  };
  check_widths(check, with_d_out);
  for (const size_t width : {2, 5, 1100}) {
    check.on("one component is sure, K = " + std::to_string(width), 1 + 60 / width, [&] {
      std::vector<T> alpha(width);
      for (T& a : alpha) a = 1 + random.binades(-24, 4);
      alpha[random.below(width)] = random.binades(20, 36);
      return with_d_out(alpha);
    });
  }
}

#endif

}  // namespace test::dirichlet_expected_log_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_expected_log) {
  for (const std::size_t width : {16, 1024}) {
    time_on({"dirichlet_expected_log"}, "K=" + std::to_string(width), {concentrations(27)}, width);
    time_on({"dirichlet_expected_log_backward"}, "K=" + std::to_string(width), {concentrations(27), uniform(28, -1, 1)},
            width);
  }
  add_call("dirichlet_expected_log", boost_math::name, [lib = boost_math{}](auto& w) {
    for (std::size_t first = 0; first < w.count; first += w.width) {
      const textbook::row<number_of<decltype(w)>> r{&w.in[0][first], nullptr, w.width};
      const auto shared = lib.digamma(r.total(r.alpha));
      for (std::size_t i = 0; i < r.size; ++i) w.out[0][first + i] = lib.digamma(r.alpha[i]) - shared;
    }
  });
  add_call("dirichlet_expected_log_backward", boost_math::name, [lib = boost_math{}](auto& w) {
    for (std::size_t first = 0; first < w.count; first += w.width) {
      const textbook::row<number_of<decltype(w)>> r{&w.in[0][first], &w.in[1][first], w.width};
      const auto shared = r.total(r.other) * lib.trigamma(r.total(r.alpha));
      for (std::size_t i = 0; i < r.size; ++i) w.out[0][first + i] = r.other[i] * lib.trigamma(r.alpha[i]) - shared;
    }
  });
}
#endif
