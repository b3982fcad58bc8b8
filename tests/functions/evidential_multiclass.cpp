// The shared checks know functions of two rows. So here the second row holds the label in its first place, or else the
// votes, and its last element is the divergence's weight too.
#include <gammut/evidential_multiclass.hpp>

#include "case.hpp"

namespace test {

template <class Call, class Gradient, class Case>
struct row_calls;
template <class Define, class Case>
struct of_rows;

}  // namespace test

namespace test::evidential_multiclass_case {

/// A role's caller, which takes the second row apart.
template <class Call, bool HasLabel>
struct unpacking {
  template <class T, class... Out>
  static void on_host(const matrix_in<T>& alpha, const matrix_in<T>& other, const Out&... out) {
    const vector_in<T> weights = other.column(other.cols() == 0 ? 0 : other.cols() - 1);
    if constexpr (HasLabel) {
      Call::on_host(alpha, other.column(0), weights, out...);
    } else {
      Call::on_host(alpha, other, weights, out...);
    }
  }

  template <class T, class... Out>
  GAMMUT_HOST_DEVICE static T anywhere(const vector_in<T>& alpha, const vector_in<T>& other, const Out&... out) {
    if constexpr (HasLabel) {
      return Call::anywhere(alpha, other[0], other[other.size() - 1], out...);
    } else {
      return Call::anywhere(alpha, other, other[other.size() - 1], out...);
    }
  }

  template <class N>
  static N in(const std::vector<N>& alpha, const std::vector<N>& other, std::vector<N>& d_alpha) {
    if constexpr (HasLabel) {
      return Call::template in<N>(alpha, other[0], other.back(), d_alpha);
    } else {
      return Call::template in<N>(alpha, other, other.back(), d_alpha);
    }
  }
};

// GAMMUT_ROW_FORMS finds these in place of the roles' own.
template <class Call, class Gradient, class Case>
using row_calls = test::row_calls<unpacking<Call, Case::has_label>, unpacking<Gradient, Case::has_label>, Case>;
template <class Define, class Case>
using of_rows = test::of_rows<unpacking<Define, Case::has_label>, Case>;

/// The floors that the divergence gives, where `targets` is 0 for the classes whose evidence it penalises.
template <class N>
std::vector<N> divergence_floors(const N& epsilon, std::vector<N> alpha, const std::vector<N>& targets,
                                 const N& kl_weight) {
  std::vector<N> all(1 + alpha.size());
  if (kl_weight == 0) return all;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (targets[i] != 0) alpha[i] = 1;
  }
  const std::vector<N> of_kl = dirichlet_kl_floors(epsilon, alpha, std::vector<N>(alpha.size(), 1));
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    if (targets[i] == 0) all[1 + i] = kl_weight * of_kl[1 + i];
  }
  return all;
}

struct evidential_log_loss : row_function_arguments {
  static constexpr bool other_is_first = false, has_label = true;
  static constexpr row_pin pins[] = {{{"evidential_log_loss", 0xfc7103056d6421de, 0xe1559c6a7943106b}}};

  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    for (std::size_t j = 0; j < width; ++j) {
      drawn.p.push_back(samples::parameter(random, samples::somewhere(random, kind, width)));
    }
    const T kl_weight = samples::or_wild(random, kind, random.one_in(4) ? T{0} : random.binades(-6, 1));
    const T label = samples::or_wild(random, kind, static_cast<T>(random.below(width)));
    drawn.q.push_back(label);
    drawn.q.insert(drawn.q.end(), width - 1, kl_weight);
  }

  /// The concentrations, and a row that begins with the label and ends with kl_weight. It serves the other two losses
  /// of a label too.
  template <class T>
  static detail::row_pairs<T> hard() {
    detail::row_pairs<T> all = detail::halved(detail::with_specials<T, 4>(
        {{3.25, 0.75, 0, 0.125}, {1e8, 1, 0, 1}, {1, 1e8, 0, 0}, {1e8, 1e8, 1, 0}, {1e-8, 1e-3, 0, 0}, {2, 3, 2, 1}}));
    for (const T kl_weight : {T{0}, T{1}}) {
      for (const T a : {T{0x1p-30}, T{1}, T{0x1p30}}) all.push_back({{0x1p27, a, 1 + 0x1p-20}, {1, 0, kl_weight}});
    }
    return all;
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& alpha, const std::vector<N>& other) {
    std::vector<N> y;
    for (std::size_t i = 0; i < alpha.size(); ++i) y.push_back(other[0] == N(i) ? 1 : 0);
    return divergence_floors(epsilon, alpha, y, other.back());
  }
};

GAMMUT_ROW_FORMS(evidential_log_loss, evidential_log_loss_grad, evidential_log_loss);

namespace cross_entropy {
struct with_digammas : evidential_log_loss {
  static constexpr row_pin pins[] = {{{"evidential_digamma_loss", 0xc457449803e34547, 0x400f8d327cf9b32c}}};
};
GAMMUT_ROW_FORMS(evidential_digamma_loss, evidential_digamma_loss_grad, with_digammas);
}  // namespace cross_entropy

namespace squared_error {
struct with_squares : evidential_log_loss {
  static constexpr row_pin pins[] = {{{"evidential_mse_loss", 0x266f83f869c3003f, 0xae74e4e1717f3993}}};

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& alpha, const std::vector<N>& other) {
    std::vector<N> all = evidential_log_loss::floors(epsilon, alpha, other);
    const N s = total(alpha), scale = s * (s + 1);
    N rest = 0, squares = 0;
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      if (other[0] != N(i)) rest = rest + alpha[i], squares = squares + alpha[i] * alpha[i];
    }
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      if (alpha.size() == 2 || other[0] == N(i)) continue;
      const N u = rest - alpha[i], v = squares - alpha[i] * alpha[i];
      all[1 + i] = all[1 + i] + (u * u + (2 * s + 1) * v) / (scale * scale);
    }
    return all;
  }
};
GAMMUT_ROW_FORMS(evidential_mse_loss, evidential_mse_loss_grad, with_squares);
}  // namespace squared_error

struct evidential_votes_loss : row_function_arguments {
  static constexpr bool other_is_first = false, has_label = false;
  static constexpr row_pin pins[] = {{{"evidential_votes_loss", 0x84cb2e0eddade5ee, 0xc78a0abafab70dff}}};

  template <class T>
  static void draw(random_source<T>& random, spread kind, std::size_t width, samples::dirichlet_rows<T>& drawn) {
    samples::counts_row(random, kind, width, drawn);
    if (random.one_in(2)) drawn.q.back() = 1;
  }

  /// The concentrations and the votes. The last count serves as kl_weight too.
  template <class T>
  static detail::row_pairs<T> hard() {
    return detail::halved(detail::with_specials<T, 6>({{3.25, 0.75, 2, 0, 2, 1},
                                                       {1e8, 1, 1, 3, 0, 0},
                                                       {1, 1e8, 1, 0, 0, 3},
                                                       {1e8, 1e8, 1e8, 1, 1, 1},
                                                       {1, 1 + 0x1p-20, 1e8, 0, 0, 1},
                                                       {2, 3, 5, 0, 0, 0}}));
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& alpha, const std::vector<N>& votes) {
    std::vector<N> all = divergence_floors(epsilon, alpha, votes, votes.back());
    const N s = total(alpha), n = total(votes);
    for (std::size_t i = 0; i < alpha.size(); ++i) all[1 + i] = all[1 + i] + brackets<1>(alpha[i], votes[i], s, n);
    return all;
  }
};

namespace of_raters {
GAMMUT_ROW_FORMS(evidential_votes_loss, evidential_votes_loss_grad, evidential_votes_loss);
}  // namespace of_raters

#if defined(GAMMUT_TEST_CHECKS)

constexpr const char* label_losses[] = {"evidential_log_loss", "evidential_digamma_loss", "evidential_mse_loss"};

template <class T>
std::vector<T> second_row(size_t width, T label, T kl_weight) {
  std::vector<T> other(width, kl_weight);
  other[0] = label;
  return other;
}

/// The value and the gradient.
template <class T>
std::vector<T> labelled(const char* name, const std::vector<T>& alpha, T label, T kl_weight) {
  return row_form<T>(name).results(alpha, second_row(alpha.size(), label, kl_weight));
}

template <class T>
std::vector<T> voted(const std::vector<T>& alpha, const std::vector<T>& votes, T kl_weight) {
  std::vector<T> all(1 + alpha.size());
  all[0] = gammut::evidential_votes_loss_grad(alpha, votes, kl_weight, gammut::span<T>(&all[1], alpha.size()));
  return all;
}

TEST_BOTH_TYPES("a K-class loss is NaN for a label that is no class, or a weight that is negative or not finite") {
  for (const size_t width : {2, 5, 40}) {
    const std::vector<T> alpha(width, 2);
    for (const char* name : label_losses) {
      for (const T label : {T{-1}, T{0.5}, tiniest<T>, static_cast<T>(width), inf<T>, nan<T>}) {
        expect_special(labelled<T>(name, alpha, label, 1), nan<T>, nan<T>);
      }
      for (const T kl_weight : {T{-1}, -tiniest<T>, inf<T>, nan<T>}) {
        expect_special(labelled<T>(name, alpha, 1, kl_weight), nan<T>, nan<T>);
        expect_special(voted(alpha, alpha, kl_weight), nan<T>, nan<T>);
      }
    }
  }
}

TEST_BOTH_TYPES("evidential_votes_loss is inf for votes outside the support, and the divergence alone for none") {
  const std::vector<T> alpha{2, 3, 5}, ones(3, 1);
  for (const T k : {T{-1}, T{0.5}, inf<T>}) expect_special(voted<T>(alpha, {1, k, 0}, 1), inf<T>, T{0});
  expect_special(voted<T>(alpha, {1, nan<T>, 0}, 1), nan<T>, nan<T>);
  expect_special(voted<T>(alpha, {0, 0, 0}, 0), T{0}, T{0});
  std::vector<T> kl(4);
  kl[0] = gammut::dirichlet_kl_grad(alpha, ones, gammut::span<T>(&kl[1], 3));
  expect_same_bits(voted<T>(alpha, {0, 0, 0}, 1), kl);
}

TEST_BOTH_TYPES("a K-class loss is 0 for one class, and never below 0") {
  for (const T a : {tiniest<T>, T{0.3F}, T{1}, T{7e6}, largest<T>}) {
    for (const char* name : label_losses) expect_special(labelled<T>(name, {a}, 0, 0), T{0}, T{0});
    CHECK(gammut::evidential_mse_loss(std::vector<T>{a}, 0, 1) == 0);
    expect_special(voted<T>({a}, {3}, 1), T{0}, T{0});
  }
  for_short_rows<T>([](const auto& alpha, const auto& counts) {
    for (const char* name : label_losses) CHECK(labelled<T>(name, alpha, 0, 0.5)[0] >= 0);
    CHECK(voted<T>(alpha, counts, 0.5)[0] >= 0);
  });
}

TEST_BOTH_TYPES("the divergence leaves out the true class, and one vote is a label") {
  for (const size_t width : {3, 70}) {
    std::vector<T> alpha(width), votes(width, 0);
    std::iota(alpha.begin(), alpha.end(), T{0.75});
    const size_t label = width - 2;
    std::vector<T> wrong = alpha, d_kl(width);
    wrong[label] = votes[label] = 1;
    const T kl = gammut::dirichlet_kl_grad(wrong, std::vector<T>(width, 1), d_kl);
    for (const char* name : label_losses) {
      std::vector<T> want = labelled<T>(name, alpha, static_cast<T>(label), 0);
      want[0] += kl;
      for (size_t i = 0; i < width; ++i) want[1 + i] += i == label ? 0 : d_kl[i];
      expect_same_bits(labelled<T>(name, alpha, static_cast<T>(label), 1), want);
    }
    const std::vector<T> of_label = labelled<T>("evidential_log_loss", alpha, static_cast<T>(label), 0.25);
    const std::vector<T> of_vote = voted<T>(alpha, votes, 0.25);
    for (size_t i = 0; i <= width; ++i) expect_close<T>(of_vote[i], of_label[i], 64, {of_label[i], 1 / alpha[label]});
  }
}

TEST_BOTH_TYPES("the true class keeps its gradient at 1e8, where a difference of trigammas in float is 0") {
  const double a = 1e8;
  const std::vector<T> alpha{static_cast<T>(a), 1};
  // ψ(a + 1) - ψ(a) = 1/a, and the squared error is 4/((a + 1)(a + 2)).
  const double slopes[] = {-1 / (a * (a + 1)), -1 / (a * a), -4 * (2 * a + 3) / std::pow((a + 1) * (a + 2), 2)};
  for (size_t i = 0; i < 3; ++i) {
    expect_close<T>(labelled<T>(label_losses[i], alpha, 0, 0.5)[1], slopes[i], 8, {slopes[i]});
  }
  expect_close<T>(voted<T>(alpha, {1, 0}, 0.5)[1], slopes[0], 8, {slopes[0]});
}

TEST_BOTH_TYPES("labels, votes and weights may be integers, numbers or arrays of any stride") {
  constexpr size_t rows = 37;
  for (const size_t width : {3, 40}) {
    random_source<T> random;
    std::vector<T> alpha(rows * width), by_label, by_votes, for_all, out(rows);
    std::vector<long long> labels(rows);
    std::vector<int> votes(alpha.size());
    for (T& a : alpha) a = random.binades(-4, 7);
    for (int& k : votes) k = static_cast<int>(random.below(3));
    const T kl_weight = 0.25;
    for (size_t i = 0; i < rows; ++i) {
      const std::vector<T> row = slice(alpha, i * width, width);
      labels[i] = static_cast<long long>(random.below(width + 2)) - 1;
      by_label.push_back(labelled<T>("evidential_mse_loss", row, static_cast<T>(labels[i]), kl_weight)[0]);
      for_all.push_back(labelled<T>("evidential_mse_loss", row, 2, 1)[0]);
      by_votes.push_back(voted<T>(row, {&votes[i * width], &votes[i * width] + width}, kl_weight)[0]);
    }
    const matrix_in<T> batch = gammut::rows(alpha, width);
    gammut::evidential_mse_loss(batch, labels, 0.25, out);
    expect_same_bits(out, by_label);
    gammut::evidential_mse_loss(batch, 2, 1, out);
    expect_same_bits(out, for_all);
    gammut::evidential_votes_loss(batch, gammut::rows(votes, width), vector_in<T>(&kl_weight, rows, 0), out);
    expect_same_bits(out, by_votes);
    out.assign(rows, kl_weight);
    gammut::evidential_mse_loss(batch, labels, out, out);
    expect_same_bits(out, by_label);
  }
}

TEST_CASE("a K-class loss refuses labels or weights that do not fit") {
  std::vector<float> alpha(15, 2), out(5), four(4);
  const auto batch = gammut::rows(alpha, 3);
  const char* const name = "evidential_log_loss";
  expect_bad_call([&] { gammut::evidential_log_loss(batch, four, 1, out); }, name, {4, 5});
  expect_bad_call([&] { gammut::evidential_log_loss(batch, 0, four, out); }, name, {4, 5});
  expect_bad_call([&] { gammut::evidential_log_loss(batch, 0, vector_in<float>(&out[4], 5, -1), out); }, name, {5});
  constexpr size_t too_many = (size_t{1} << 24U) + 1;
  const vector_in<float> long_row(alpha.data(), too_many, 0);
  expect_bad_call([&] { static_cast<void>(gammut::evidential_log_loss(long_row, 0, 1)); }, name, {too_many});
}

/// Rows as a classifier gives them, and the ones on which the textbook formulas cancel. `complete` makes a case of the
/// concentrations and the class that stands out.
template <class T>
void check_classifiers(bound_check<T>& check, const std::function<std::vector<T>(std::vector<T>, size_t)>& complete) {
  random_source<T>& random = check.random;
  const auto on = [&](const char* group, size_t count, size_t width, const draw_one<T>& usual, const draw_one<T>& own) {
    check.on(group, count, [&] {
      std::vector<T> alpha(width != 0 ? width : 2 + random.below(4));
      std::generate(alpha.begin(), alpha.end(), usual);
      const size_t place = random.below(alpha.size());
      alpha[place] = own();
      return complete(alpha, place);
    });
  };
  const draw_one<T> evidence = [&] { return 1 + random.binades(-24, 4); };
  const draw_one<T> huge = [&] { return random.binades(20, 36); }, tiny = [&] { return random.binades(-36, -12); };
  on("one class is sure", 24, 0, evidence, huge);
  on(
      "little evidence", 16, 0, [&] { return random.close_to(1); }, evidence);
  on("all huge", 16, 0, huge, huge);
  on("all tiny", 16, 0, tiny, tiny);
  on("one among tiny ones", 16, 0, tiny, [&] { return random.binades(-12, 36); });
  on("K = 32", 2, 32, evidence, huge);
  on("K = 1100", 1, 1100, evidence, [&] { return random.binades(0, 28); });
  check_widths(check, [&](const std::vector<T>& alpha) { return complete(alpha, random.below(alpha.size())); });
}

TEST_ACCURACY("the losses of a label and their gradients keep their bound") {
  bound_check<T> check({"evidential_log_loss_grad", "evidential_digamma_loss_grad", "evidential_mse_loss_grad"});
  random_source<T>& random = check.random;
  check_classifiers<T>(check, [&](const std::vector<T>& alpha, size_t place) {
    const size_t label = random.one_in(2) ? place : random.below(alpha.size());
    const T unusual = random.any_positive(), usual = random.binades(-10, 1);
    const T kl_weight = random.pick({T{0}, T{0}, T{1}, usual, usual, unusual});
    return joined<T>({alpha, second_row(alpha.size(), static_cast<T>(label), kl_weight)});
  });
}

TEST_ACCURACY("evidential_votes_loss and its gradient keep their bound") {
  bound_check<T> check("evidential_votes_loss_grad");
  random_source<T>& random = check.random;
  check_classifiers<T>(check, [&](std::vector<T> alpha, size_t place) {
    if (random.one_in(2)) std::swap(alpha[place], alpha.back()), place = alpha.size() - 1;
    std::vector<T> votes(alpha.size(), 0);
    const T each = random.one_in(4) ? trials(random) : 1;
    const bool unanimous = random.one_in(2);
    for (size_t rater = random.below(6); rater < 6; ++rater) {
      votes[unanimous || random.one_in(2) ? place : random.below(votes.size())] += each;
    }
    return joined<T>({alpha, votes});
  });
}

#endif

}  // namespace test::evidential_multiclass_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(evidential_multiclass) {
  // Class 1 is true, or the last class and about a tenth of the others have a vote. Either way the weight is 1.
  for (const std::size_t width : {16, 1024}) {
    const std::string label = "K=" + std::to_string(width);
    time_on({"evidential_log_loss", "evidential_log_loss_grad", "evidential_digamma_loss",
             "evidential_digamma_loss_grad", "evidential_mse_loss", "evidential_mse_loss_grad"},
            label, {concentrations(27), constant(1)}, width);
    const input votes = [width](double (*rounded)(double)) {
      std::vector<double> all = counts(28, 9)(rounded);
      for (std::size_t i = 0; i < all.size(); ++i) all[i] = all[i] == 0 || i % width == width - 1 ? 1 : 0;
      return all;
    };
    time_on({"evidential_votes_loss", "evidential_votes_loss_grad"}, label, {concentrations(27), votes}, width);
  }

  // It adds to the gradient. `supported(i)` says which classes it leaves out.
  const auto divergence = [](auto lib, auto r, auto supported) {
    using T = decltype(r.total(r.alpha));
    const T classes = static_cast<T>(r.size), weight = r.other[r.size - 1];
    T total = 0;
    for (std::size_t i = 0; i < r.size; ++i) total += supported(i) ? 1 : r.alpha[i];
    const T of_total = lib.digamma(total), shared = r.with_gradient ? (total - classes) * lib.trigamma(total) : 0;
    T kl = lib.lgamma(total) - lib.lgamma(classes);
    for (std::size_t i = 0; i < r.size; ++i) {
      if (supported(i)) continue;
      const T a = r.alpha[i];
      kl += (a - 1) * (lib.digamma(a) - of_total) - lib.lgamma(a);
      if (r.with_gradient) r.d_alpha[i] += weight * ((a - 1) * lib.trigamma(a) - shared);
    }
    return weight * kl;
  };
  // `fit(lib, row, label, total)` is the fit, and writes its gradient.
  const auto label_peers = [=](const char* function, auto fit) {
    textbook_row_peers(function, [=](auto lib, auto r) {
      const auto label = static_cast<std::size_t>(r.other[0]);
      const auto value = fit(lib, r, label, r.total(r.alpha));
      return value + divergence(lib, r, [=](std::size_t i) { return i == label; });
    });
  };
  label_peers("evidential_log_loss", [](auto /*lib*/, auto r, std::size_t label, auto total) {
    if (r.with_gradient) std::fill_n(r.d_alpha, r.size, 1 / total), r.d_alpha[label] -= 1 / r.alpha[label];
    return std::log(total) - std::log(r.alpha[label]);
  });
  label_peers("evidential_digamma_loss", [](auto lib, auto r, std::size_t label, auto total) {
    if (r.with_gradient) {
      std::fill_n(r.d_alpha, r.size, lib.trigamma(total));
      r.d_alpha[label] -= lib.trigamma(r.alpha[label]);
    }
    return lib.digamma(total) - lib.digamma(r.alpha[label]);
  });
  label_peers("evidential_mse_loss", [](auto /*lib*/, auto r, std::size_t label, auto total) {
    decltype(total) error = 0, variance = 0, along_p = 0;
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto p = r.alpha[i] / total, miss = i == label ? p - 1 : p;
      error += miss * miss, variance += p * (1 - p) / (total + 1);
      if (r.with_gradient) r.d_alpha[i] = 2 * miss + (1 - 2 * p) / (total + 1), along_p += p * r.d_alpha[i];
    }
    for (std::size_t i = 0; r.with_gradient && i < r.size; ++i) {
      r.d_alpha[i] = (r.d_alpha[i] - along_p) / total - variance / (total + 1);
    }
    return error + variance;
  });
  textbook_row_peers("evidential_votes_loss", [=](auto lib, auto r) {
    const auto total = r.total(r.alpha), n = r.total(r.other);
    if (r.with_gradient) std::fill_n(r.d_alpha, r.size, lib.digamma(total + n) - lib.digamma(total));
    auto value = lib.lgamma(total + n) - lib.lgamma(total) - lib.lgamma(n + 1);
    for (std::size_t i = 0; i < r.size; ++i) {
      const auto a = r.alpha[i], k = r.other[i];
      if (k == 0) continue;
      value -= lib.lgamma(a + k) - lib.lgamma(a) - lib.lgamma(k + 1);
      if (r.with_gradient) r.d_alpha[i] -= lib.digamma(a + k) - lib.digamma(a);
    }
    return value + divergence(lib, r, [=](std::size_t i) { return r.other[i] > 0; });
  });
}
#endif
