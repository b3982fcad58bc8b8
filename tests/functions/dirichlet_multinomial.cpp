#include <gammut/dirichlet_multinomial.hpp>

#include "case.hpp"

namespace test::dirichlet_multinomial_case {

struct dirichlet_multinomial_logpmf : row_function_arguments {
  static constexpr row_pin pins[] = {{{"dirichlet_multinomial_logpmf", 0x0435721d589497df, 0xb7a3f7c23e15c7b3}}};

  template <class T>
  static constexpr auto draw = samples::counts_row<T>;

  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 4>(
        {{4, 9, 3.25, 0.75}, {0, 0, 1, 1}, {3, 2, 2e18, 1e18}, {1e6, 1e6, 1e9, 1e9}, {7, 0, 1e10, 1e-10}}));
  }

  template <class N>
  static std::vector<N> floors(const N& /*epsilon*/, const std::vector<N>& alpha, const std::vector<N>& counts) {
    const N s = total(alpha), n = total(counts);
    std::vector<N> all{0};
    for (std::size_t i = 0; i < alpha.size(); ++i) all.push_back(brackets<1>(alpha[i], counts[i], s, n));
    return all;
  }
};

GAMMUT_ROW_FORMS(dirichlet_multinomial_logpmf, dirichlet_multinomial_logpmf_grad, dirichlet_multinomial_logpmf);

namespace hessian {
struct with_hessian : dirichlet_multinomial_logpmf {
  static constexpr std::size_t matrices = 2;
  static constexpr bool is_hessian = true;
  static constexpr row_pin pins[] = {
      {{"dirichlet_multinomial_logpmf_hessian", 0x920d191776ffd39c, 0xbeb9ab9d6d853600}}};
};
GAMMUT_ROW_FORMS(dirichlet_multinomial_logpmf_hessian, dirichlet_multinomial_logpmf_hessian, with_hessian);
}  // namespace hessian

#if defined(GAMMUT_TEST_CHECKS)

template <class T>
std::vector<T> multinomial(const std::vector<T>& counts, const std::vector<T>& alpha) {
  return row_form<T>("dirichlet_multinomial_logpmf").results(alpha, counts);
}

TEST_BOTH_TYPES("dirichlet_multinomial_logpmf is 0 for no counts, and -inf outside the support") {
  for (const size_t width : {2, 40}) {
    for (const T a : {T{1}, tiniest<T>, largest<T>}) {
      const std::vector<T> alpha(width, a);
      std::vector<T> counts(width, 0);
      CHECK(multinomial(counts, alpha) == std::vector<T>(1 + width, 0));
      counts[0] = 3;
      for (const T k : {T{-1}, T{0.5}, tiniest<T>, inf<T>, -inf<T>}) {
        counts.back() = k;
        expect_special(multinomial(counts, alpha), -inf<T>, T{0});
      }
      counts.back() = nan<T>;
      expect_special(multinomial(counts, alpha), nan<T>, nan<T>);
    }
  }
}

TEST_BOTH_TYPES("the Dirichlet-multinomial pmf sums to 1, and becomes the multinomial") {
  double mass = 0;
  for (T i = 0; i <= 9; ++i) {
    for (T j = 0; i + j <= 9; ++j) mass += std::exp(double{multinomial<T>({i, j, 9 - i - j}, {0.25, 3, 1.5})[0]});
  }
  expect_close<T>(mass, 1, 60, {1});
  // 6!/(3! 2! 1!) · (1/2)³ (1/4)² (1/4)
  const auto huge = static_cast<T>(1e18);
  expect_close<T>(multinomial<T>({3, 2, 1}, {2 * huge, huge, huge})[0], std::log(60.0 / 512), 16, {2});
}

inline std::vector<double> of_integers(const std::vector<int>& counts, const std::vector<double>& alpha) {
  std::vector<double> out(counts.size() / alpha.size());
  gammut::dirichlet_multinomial_logpmf(gammut::rows(counts, alpha.size()), alpha, out);
  return out;
}

TEST_CASE("dirichlet_multinomial_logpmf({9, 1}, {19.5, 7}) has the same last bit alone and in a batch") {
  std::vector<int> counts;
  for (int i = 0; i < 8; ++i) counts.insert(counts.end(), {9, 1});
  expect_same_bits(of_integers(counts, {19.5, 7}), std::vector<double>(8, multinomial<double>({9, 1}, {19.5, 7})[0]));
}

TEST_CASE("dirichlet_multinomial_logpmf takes integer counts") {
  const std::vector<int> counts{3, 0, 9, 0, 0, 4, 1, -1, 2};
  const std::vector<double> alpha{0.25, 3, 1.5};
  std::vector<double> want;
  for (size_t i = 0; i < counts.size(); i += 3)
    want.push_back(multinomial<double>({&counts[i], &counts[i] + 3}, alpha)[0]);
  expect_same_bits(of_integers(counts, alpha), want);
}

TEST_BOTH_TYPES("dirichlet_multinomial_logpmf is 0 for one component, and never above 0") {
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>}) {
    for (const T k : {T{0}, T{1}, T{1e9}}) CHECK(multinomial<T>({k}, {a}) == std::vector<T>{0, 0});
  }
  for_short_rows<T>([](const auto& alpha, const auto& counts) { CHECK(multinomial(counts, alpha)[0] <= 0); });
}

/// Counts that are likely, unrelated, sparse or all in one place.
template <class T>
std::vector<T> with_counts(random_source<T>& random, const std::vector<T>& alpha) {
  const T n = trials(random);
  const size_t kind = random.below(5), place = random.below(alpha.size());
  std::vector<T> all = alpha;
  for (const double p : means(alpha)) {
    const T likely = std::round(beside(random, n * p, n * p));
    const bool at_place = all.size() - alpha.size() == place;
    const T sparse = at_place ? n : kind == 3 && random.one_in(alpha.size()) ? 1 : 0;
    all.push_back(kind < 2 ? likely : kind == 2 ? std::floor(n * uniform(random)) : sparse);
  }
  return all;
}

TEST_BOTH_TYPES("dirichlet_multinomial_logpmf_hessian begins with the bits of the gradient") {
  expect_hessian_extends(row_form<T>("dirichlet_multinomial_logpmf"),
                         row_form<T>("dirichlet_multinomial_logpmf_hessian"));
}

TEST_BOTH_TYPES(
    "the Dirichlet-multinomial's Hessian is a short sum for few counts, and 0 for none or outside the support") {
  const auto f = row_form<T>("dirichlet_multinomial_logpmf_hessian");
  const std::vector<T> y = f.results({2, 5}, {1, 2});
  const double common = 1.0 / 49 + 1.0 / 64 + 1.0 / 81;  // ψ′(x) - ψ′(x + 1) = 1/x²
  expect_close<T>(y[3], -0.25, 8, {0.25});
  expect_close<T>(y[4], -(1.0 / 25 + 1.0 / 36), 8, {y[4]});
  expect_close<T>(y[5], common, 8, {common});
  expect_special(f.results({2, 5}, {0, 0}), T{0}, T{0});
  expect_special(f.results({2, 5}, {1, 0.5}), -inf<T>, T{0});
}

TEST_ACCURACY("dirichlet_multinomial_logpmf, its gradient and its Hessian keep their bound") {
  bound_check<T> check({"dirichlet_multinomial_logpmf_grad", "dirichlet_multinomial_logpmf_hessian"});
  random_source<T>& random = check.random;
  check_widths(check, [&](const std::vector<T>& alpha) { return with_counts(random, alpha); });
  check.on("towards the multinomial limit", 30, [&] {
    std::vector<T> alpha(2 + random.below(4));
    const T scale = random.binades(30, 57);
    for (T& a : alpha) a = scale * random.binades(-3, 3);
    return with_counts(random, alpha);
  });
}

#endif

}  // namespace test::dirichlet_multinomial_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_multinomial) {
  for (const std::size_t width : {16, 1024}) {
    time_on(
        {"dirichlet_multinomial_logpmf", "dirichlet_multinomial_logpmf_grad", "dirichlet_multinomial_logpmf_hessian"},
        "K=" + std::to_string(width), {concentrations(27), counts(28, 100)}, width);
  }
  const auto formula = [](auto lib, auto r) {
    const auto total = r.total(r.alpha), n = r.total(r.other);
    const auto shared = r.with_gradient ? lib.digamma(total) - lib.digamma(total + n) : 0;
    auto y = lib.lgamma(n + 1) + lib.lgamma(total) - lib.lgamma(total + n);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto a = r.alpha[i], k = r.other[i];
      y += lib.lgamma(a + k) - lib.lgamma(a) - lib.lgamma(k + 1);
      if (r.with_gradient) r.d_alpha[i] = lib.digamma(a + k) - lib.digamma(a) + shared;
    }
    return y;
  };
  textbook_row_peers("dirichlet_multinomial_logpmf", formula);
  textbook_hessian_peers("dirichlet_multinomial_logpmf_hessian", formula, [](auto lib, auto r) {
    for (std::size_t i = 0; i < r.size; ++i)
      r.d_other[i] = lib.trigamma(r.alpha[i] + r.other[i]) - lib.trigamma(r.alpha[i]);
    const auto total = r.total(r.alpha);
    return lib.trigamma(total) - lib.trigamma(total + r.total(r.other));
  });
}
#endif
