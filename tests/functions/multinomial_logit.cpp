#include <gammut/multinomial_logit.hpp>

#include "case.hpp"
#include "functions/class_counts.hpp"

namespace test::multinomial_logit_case {

struct multinomial_logit_logpmf : row_function_arguments {
  static constexpr bool takes_logits = true;
  static constexpr row_pin pins[] = {{{"multinomial_logit_logpmf", 0xe3b1f2d5f187b245, 0x418a850354a35bcd}}};

  /// Some logits tie, and some are masked. Wide ones reach past where their weights underflow.
  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    const std::size_t sparsity = random.one_in(3) ? width : 1;
    const int highest = kind == spread::ordinary ? 3 : random.pick({7, 10, 42});
    for (std::size_t j = 0; j < width; ++j) {
      const spread here = samples::somewhere(random, kind, width);
      const bool is_masked = j > 0 && random.one_in(8), is_tied = j > 0 && random.one_in(8);
      const T z = is_tied ? drawn.p[drawn.p.size() - j] : random.either_sign(random.binades(-4, highest));
      drawn.p.push_back(samples::or_wild(random, here, is_masked ? -detail::inf<T> : z));
      drawn.q.push_back((!is_masked || here == spread::wild) && random.one_in(sparsity) ? samples::count(random, here)
                                                                                        : 0);
    }
  }

  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 6>({{4, 0, 9, 0.25, -1, 1.5},
                                                       {0, 0, 0, 1, 2, 3},
                                                       {1, 0, 0, 92, 0, 0},
                                                       {1e9, 0, 0, 0, -105, -720},
                                                       {9, 1, 0, 17, 0, -1e30},
                                                       {1, 2, 3, 1000, 0, -1000},
                                                       {1, 1, 0, 1e38, -1e38, 0},
                                                       {5, 5, 5, -1e30, -1e30, -1e30},
                                                       {5, 5, 0, 1e-20, 0, -1e9},
                                                       {1e6, 2e6, 4e6, 0, 0.6931471805599453, 1.3862943611198906},
                                                       {1e15, 1e15, 1e15, 1e7, 1e7, 1e7}}));
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& logits, const std::vector<N>& counts) {
    const N n = total(counts), top = *std::max_element(logits.begin(), logits.end()), root = sqrt(epsilon);
    if (n == *std::max_element(counts.begin(), counts.end())) return {};
    std::vector<N> weights(logits.size()), all{epsilon * epsilon * n};
    for (std::size_t i = 0; i < logits.size(); ++i) weights[i] = exp(logits[i] - top);
    const N scale = n / total(weights);
    for (std::size_t i = 0; i < logits.size(); ++i) {
      all[0] = all[0] + root * abs(counts[i] - scale * weights[i]);
      all.push_back(root * counts[i] * (n - counts[i]) / n);
    }
    return all;
  }
};

GAMMUT_ROW_FORMS(multinomial_logit_logpmf, multinomial_logit_logpmf_grad, multinomial_logit_logpmf);

#if defined(GAMMUT_TEST_CHECKS)

template <class T>
std::vector<T> logpmf(const std::vector<T>& counts, const std::vector<T>& logits) {
  return row_form<T>("multinomial_logit_logpmf").results(logits, counts);
}

TEST_BOTH_TYPES("multinomial_logit_logpmf is 0 for no counts, and -inf outside the support") {
  for (const size_t width : {2, 40}) {
    for (const T z : {T{-1}, -largest<T>, largest<T>}) {
      expect_support_of_counts(row_form<T>("multinomial_logit_logpmf"), std::vector<T>(width, z));
    }
  }
  expect_special(logpmf<T>({1, 2}, {-inf<T>, 1}), -inf<T>, T{0});
  expect_special(logpmf<T>({0, 0}, {-inf<T>, -inf<T>}), nan<T>, nan<T>);
}

TEST_BOTH_TYPES("a masked class without a count adds nothing to multinomial_logit_logpmf") {
  for (const T z : {T{0.5}, T{-1e20F}}) {
    const std::vector<T> without = logpmf<T>({4, 9}, {z, 2 * z});
    for (const T mask : {-inf<T>, -largest<T>}) {
      expect_same_bits(logpmf<T>({4, 0, 9}, {z, mask, 2 * z}), {without[0], without[1], 0, without[2]});
      expect_special(logpmf<T>({0, 7}, {mask, z}), T{0}, T{0});
    }
  }
}

TEST_BOTH_TYPES("multinomial_logit_logpmf keeps its digits for a dominant class, and for a far one") {
  const double rest = 2e6 * std::exp(-92.0);  // N (1 - p), though 1 - p is subnormal in float
  const std::vector<T> y = logpmf<T>({1e6, 0, 0}, {92, 0, 0});
  expect_close<T>(y[0], -rest, 4, {rest});
  expect_close<T>(y[1], rest, 4, {rest});
  expect_close<T>(y[2], -rest / 2, 4, {rest});
  expect_close<T>(logpmf<T>({9, 1}, {5000, 0})[0], std::log(10.0) - 5000, 4, {5000});
  expect_same_bits(logpmf<T>({0, 1}, {0, -largest<T>}), {-largest<T>, -1, 1});
}

TEST_BOTH_TYPES("the multinomial pmf by logits sums to 1, is never above 0, and is level where the counts fit") {
  const auto f = row_form<T>("multinomial_logit_logpmf");
  expect_close<T>(mass_of_nine_draws<T>(f, {0.25, -1, 1.5}), 1, 60, {1});
  for_short_rows<T>([&](const auto& logits, const auto& counts) { CHECK(f.results(logits, counts)[0] <= 0); });
  expect_same_bits(slice(logpmf<T>({1e9, 1e9, 1e9}, {0.3F, 0.3F, 0.3F}), 1, 3), {0, 0, 0});
}

TEST_ACCURACY("multinomial_logit_logpmf and its gradient keep their bound") {
  bound_check<T> check("multinomial_logit_logpmf_grad");
  random_source<T>& random = check.random;
  const auto on = [&](const char* group, const draw_one<T>& logit) {
    check_totals(check, group, [&](size_t width, T n) {
      const T offset = random.one_in(4) ? random.either_sign(random.binades(0, 12)) : 0;
      std::vector<T> row(width, offset);
      for (size_t i = 1; i < width; ++i) row[i] = random.one_in(8) ? row[random.below(i)] : offset + logit();
      std::swap(row[0], row[random.below(width)]);
      const double top = *std::max_element(row.begin(), row.end());
      std::vector<double> weights(width);
      for (size_t i = 0; i < width; ++i) weights[i] = std::exp(row[i] - top);
      return with_class_counts(random, row, means(weights), n);
    });
  };
  on("like logits", [&] { return random.either_sign(random.binades(random.one_in(4) ? -40 : -3, 2)); });
  on("a dominant class", [&] { return -random.binades(2, 6); });
  on("weights that underflow", [&] { return (sizeof(T) == 4 ? -70 : -660) - 140 * uniform(random); });
  on("weights that underflow beside any total",
     [&] { return (sizeof(T) == 4 ? -150 : -1350) - 400 * uniform(random); });
  on("far logits", [&] { return random.either_sign(random.one_in(3) ? extreme(random) : random.binades(6, 43)); });
}

TEST_ACCURACY("a long row keeps the weights of many classes that each underflow") {
  // Merging equal classes without a count changes neither the value nor another class's derivative.
  constexpr size_t others = size_t{1} << 16U;
  const T z = sizeof(T) == 4 ? -110 : -730, n = 0x1p39;
  std::vector<T> logits(1 + others, z), counts(logits.size(), 0);
  logits[37] = 0, counts[37] = n;
  const double half = std::exp(z / 2.0), want = (n * half) * (others * half);
  const std::vector<T> y = logpmf(counts, logits);
  expect_close<T>(y[0], -want, 4, {want});
  expect_close<T>(y[1 + 37], want, 4, {want});
}

#endif

}  // namespace test::multinomial_logit_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(multinomial_logit) {
  for (const std::size_t width : {16, 1024}) {
    time_on({"multinomial_logit_logpmf", "multinomial_logit_logpmf_grad"}, "K=" + std::to_string(width),
            {uniform(29, -5, 5), counts(28, 100)}, width);
  }
  textbook_row_peers("multinomial_logit_logpmf", [](auto lib, auto r) {
    const auto n = r.total(r.other), top = *std::max_element(r.alpha, r.alpha + r.size);
    auto weights = n * 0, y = lib.lgamma(n + 1);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto weight = std::exp(r.alpha[i] - top);
      weights += weight;
      y += r.other[i] * (r.alpha[i] - top) - lib.lgamma(r.other[i] + 1);
      if (r.with_gradient) r.d_alpha[i] = weight;
    }
    for (std::size_t i = 0; r.with_gradient && i < r.size; ++i) r.d_alpha[i] = r.other[i] - n / weights * r.d_alpha[i];
    return y - n * std::log(weights);
  });
}
#endif
