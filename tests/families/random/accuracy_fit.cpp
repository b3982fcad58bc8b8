// Each sampler against its law, from tiny to huge parameters; and samplers that are slightly wrong, which must fail.
#include <array>
#include <gammut/beta_sample.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>

#include "families/random/fit_laws.hpp"

namespace test::fit {
namespace {

TEST_SUITE_BEGIN("accuracy");

using std::size_t;
using cases = std::vector<std::vector<parameter>>;

// For the tails that are slow: those of extreme parameters, and the beta-binomial's.
constexpr size_t few = 1U << 13U;
// For the wrong samplers.
constexpr size_t many = 1U << 17U;

template <class T>
std::string typed(const std::string& sampler) {
  return sampler + (sizeof(T) == 4 ? "<float>" : "<double>");
}

template <class T>
double just_below(T x) {
  return std::nextafter(x, T{0});
}

size_t draws_for(const std::vector<parameter>& parameters) {
  const auto is_extreme = [](parameter each) { return each.low < 0x1p-120 || each.high > 0x1p120; };
  return std::any_of(parameters.begin(), parameters.end(), is_extreme) ? few : 4 * few;
}

// The widest law of a type whose draws are still spread over thousands of its numbers.
template <class T>
constexpr double huge_shape = sizeof(T) == 4 ? 1e7 : 1e15;

// The lifts begin below this.
constexpr double lifted = 0x1p-64;

TEST_BOTH_TYPES("uniform draws fit") {
  const T most = largest<T>;
  for (const auto& [low, high] : std::vector<std::array<T, 2>>{{0, 1}, {-3, 5}, {-most, most}, {0, limits<T>::min()}}) {
    trial t(typed<T>("uniform"), {low, high});
    std::vector<T> x(t.size);
    gammut::uniform_sample(t.key, t.first, low, high, x);
    t.expect_uniform(t.transformed(in_double(x), uniform_law(low, high, cell_of<T>)));
  }
}

TEST_BOTH_TYPES("normal draws fit") {
  for (const auto& p : cases{{0, 1}, {-1000, 3}, {0, {limits<T>::min(), largest<T> / 16}}}) {
    trial t(typed<T>("normal"), p);
    const std::vector<T> sd = t.spread<T>(p[1]);
    std::vector<T> x(t.size);
    gammut::normal_sample(t.key, t.first, static_cast<T>(p[0].low), sd, x);
    t.expect_uniform(t.transformed(in_double(x), normal_law(p[0].low, in_double(sd), cell_of<T>)));
  }
}

template <class T>
void expect_gamma_fits(bool logarithm, const cases& all) {
  for (const auto& p : all) {
    trial t(typed<T>(logarithm ? "gamma_log" : "gamma"), p, draws_for(p));
    const std::vector<T> shape = t.spread<T>(p[0]), rate = t.spread<T>(p[1]);
    std::vector<T> x(t.size);
    if (logarithm) {
      gammut::gamma_log_sample(t.key, t.first, shape, rate, x);
    } else {
      gammut::gamma_sample(t.key, t.first, shape, rate, x);
    }
    const auto law_of = logarithm ? log_gamma_law<T> : gamma_law<T>;
    t.expect_uniform(t.transformed(in_double(x), law_of(in_double(shape), in_double(rate))));
  }
}

TEST_BOTH_TYPES("gamma draws and their logarithms fit") {
  const double least = tiniest<T>, most = largest<T>, huge = huge_shape<T>;
  // At this shape, two fifths of the draws of the rate 1 underflow, and a tiny rate brings many of them back.
  const double underflowing = -1 / std::log(least);
  for (const bool logarithm : {false, true}) {
    expect_gamma_fits<T>(logarithm,
                         {{underflowing, 1}, {0.02, 1}, {0.5, 3}, {just_below<T>(1), 1}, {1, 1}, {2.5, 0.1}});
    expect_gamma_fits<T>(logarithm, {{100, 1}, {huge, 1}, {huge, huge}, {{0.1, 10}, 1}, {{1e-3, huge}, {1e-9, 1e9}}});
    expect_gamma_fits<T>(logarithm, {{underflowing, least}, {underflowing, 1e-30}, {2, 2 / most}, {30, most}});
  }
  expect_gamma_fits<T>(false, {{1e15, 1}});
  expect_gamma_fits<T>(true, {{1e-6, 1}, {{1e-30, 1}, 1}, {1 / most, 1}, {{least, lifted}, {least, most}}, {least, 1}});
}

template <class T>
void expect_beta_fits(bool logit, const cases& all) {
  for (const auto& p : all) {
    trial t(typed<T>(logit ? "beta_logit" : "beta"), p, draws_for(p));
    const std::vector<T> a = t.spread<T>(p[0]), b = t.spread<T>(p[1]);
    std::vector<T> x(t.size);
    if (logit) {
      gammut::beta_logit_sample(t.key, t.first, a, b, x);
    } else {
      gammut::beta_sample(t.key, t.first, a, b, x);
    }
    const auto law_of = logit ? logit_beta_law<T> : beta_law<T>;
    t.expect_uniform(t.transformed(in_double(x), law_of(in_double(a), in_double(b), cell_of<T>)));
  }
}

TEST_BOTH_TYPES("beta draws and their logits fit") {
  const double least = tiniest<T>, most = largest<T>, huge = huge_shape<T>;
  for (const bool logit : {false, true}) {
    expect_beta_fits<T>(logit, {{0.02, 0.05}, {1, just_below<T>(1)}, {just_below<T>(1), 1}, {2, 5}, {huge, huge / 3}});
    expect_beta_fits<T>(logit, {{0.3, 1e15}, {{1e-3, 1e4}, {1e-3, 1e4}}, {least, 3 * least}});
    expect_beta_fits<T>(logit, {{{lifted / 4, lifted * 4}, {lifted / 4, lifted * 4}}});
  }
  expect_beta_fits<T>(true, {{1e15, 1e-6}, {1 / most, 2 / most}, {2, 1 / most}, {{least, 1}, {least, 1}}});
}

TEST_CASE("Poisson draws fit") {
  const cases all{{1e-3}, {0.7},  {just_below(10.0)}, {10},         {10.5},        {47.3},
                  {1e6},  {1e15}, {1e15 + 0.5},       {{0.01, 10}}, {{5.0, 20.0}}, {{1e-20, 1e15}}};
  for (const auto& p : all) {
    trial t("poisson", {p[0]});
    const column mean = t.spread(p[0]);
    column k(t.size);
    gammut::poisson_sample(t.key, t.first, mean, k);
    t.expect_uniform(t.transformed(k, poisson_law(mean)));
  }
}

column whole(column x) {
  for (double& each : x) each = std::round(each);
  return x;
}

TEST_CASE("binomial draws fit") {
  const double below_half = just_below(0.5), above_half = 0.5 + 0x1p-53;
  cases all{{1, 0.3}, {5, 0.9}, {19, 0.5}, {20, below_half}, {20, 0.5}, {20, above_half}, {21, above_half}};
  all.insert(all.end(), {{100, 0.0999}, {100, 0.1001}, {1000, 0.99}, {1e6, 0.3}, {1e15, 0.5}, {1e15 - 1, 0.7}});
  all.insert(all.end(), {{1e15, 3e-15}, {1e15, 1.2e-14}, {1e15, 1 - 0x1p-48}, {1e15, 1 - 0x1p-45}});
  all.insert(all.end(), {{{1, 200}, {0.05, 1}}, {{1, 1e15}, {1e-15, 1}}});
  for (const auto& p : all) {
    trial t("binomial", p);
    const column n = whole(t.spread(p[0])), chance = t.spread(p[1]);
    column k(t.size);
    gammut::binomial_sample(t.key, t.first, n, chance, k);
    t.expect_uniform(t.transformed(k, binomial_law(n, chance)));
  }
}

TEST_CASE("negative binomial draws fit") {
  cases all{{0.01, 2}, {3, 0.5}, {10, 1}, {10, 1 + 0x1p-52}, {1000, 100}, {1e6, 1e-6}, {1e13, 2}, {1e15, 1e-15}};
  all.insert(all.end(), {{12, 0}, {12, {0x1p-122, 0x1p-118}}, {{0.01, 1e9}, {1e-12, 100}}});
  for (const auto& p : all) {
    trial t("negative_binomial", p, draws_for(p));
    const column mean = t.spread(p[0]), dispersion = t.spread(p[1]);
    column k(t.size);
    gammut::negative_binomial_sample(t.key, t.first, mean, dispersion, k);
    t.expect_uniform(t.transformed(k, negative_binomial_law(mean, dispersion)));
  }
}

law any_beta_binomial_law(const column& n, const column& a, const column& b) {
  return n[0] > 1e12 ? huge_beta_binomial_law(n, a, b) : beta_binomial_law(n, a, b);
}

TEST_CASE("beta-binomial draws fit") {
  const double least = tiniest<double>;
  cases all{{1, 2, 3}, {12, 0.5, 0.5}, {60, 5, 2}, {30, 0.02, 1}, {40, 1e15, 2e15}, {3, least, 3 * least}};
  all.insert(all.end(), {{1e15, 1, 1}, {1e15, 0.5, 7}, {1e15, 1e15, 3e15}, {{1, 50}, {0.01, 100}, {0.01, 100}}});
  for (const auto& p : all) {
    trial t("beta_binomial", p, draws_for(p));
    const column n = whole(t.spread(p[0])), a = t.spread(p[1]), b = t.spread(p[2]);
    column k(t.size);
    gammut::beta_binomial_sample(t.key, t.first, n, a, b, k);
    t.expect_uniform(t.transformed(k, any_beta_binomial_law(n, a, b)));
  }
}

// A batch of rows, stored one component after another.
template <class T>
struct rows {
  rows(size_t count, size_t components) : height(count), width(components), values(count * components) {}
  rows(trial& t, const std::vector<parameter>& each) : height(t.size), width(each.size()) {
    for (const parameter& range : each) {
      const std::vector<T> next = t.spread<T>(range);
      values.insert(values.end(), next.begin(), next.end());
    }
  }

  gammut::matrix_view<T> view() { return {values.data(), height, width, 1, static_cast<std::ptrdiff_t>(height)}; }
  column component(size_t j) const { return {values.data() + j * height, values.data() + (j + 1) * height}; }

  size_t height, width;
  std::vector<T> values;
};

column plus(column x, const column& y) {
  for (size_t i = 0; i < x.size(); ++i) x[i] += y[i];
  return x;
}

column over(column x, const column& y) {
  for (size_t i = 0; i < x.size(); ++i) x[i] /= y[i];
  return x;
}

// In a Dirichlet draw, each component's share of the sum up to it is a beta draw, and these are independent. This gives
// their fractions, from component 1 on.
template <class T>
std::vector<column> dirichlet_fractions(trial& t, bool logarithm, const rows<T>& alpha, const rows<T>& x,
                                        size_t from = 1) {
  std::vector<column> fractions;
  column earlier = x.component(0), earlier_alpha = alpha.component(0);
  for (size_t j = 1; j < x.width; ++j) {
    const column own_alpha = alpha.component(j);
    column own = x.component(j);
    if (logarithm) {
      for (size_t i = 0; i < own.size(); ++i) {
        const double top = std::max(own[i], earlier[i]);
        own[i] -= earlier[i];
        earlier[i] = std::isinf(top) ? top : top + std::log1p(std::exp(-std::abs(own[i])));
      }
    } else {
      earlier = plus(earlier, own);
      own = over(own, earlier);
    }
    const auto law_of = logarithm ? logit_beta_law<T> : beta_law<T>;
    if (j >= from) fractions.push_back(t.transformed(own, law_of(own_alpha, earlier_alpha, cell::point)));
    earlier_alpha = plus(earlier_alpha, own_alpha);
  }
  return fractions;
}

void expect_independent_uniforms(const trial& t, const std::vector<column>& fractions) {
  for (size_t j = 0; j < fractions.size(); ++j) {
    t.expect_uniform(fractions[j]);
    if (j > 0) t.expect_uniform(differences(fractions[j], fractions[j - 1]));
  }
}

// Where the earlier components can all underflow, only the last one has a share.
template <class T>
void expect_dirichlet_fits(bool logarithm, bool last_only, const cases& all) {
  for (const auto& p : all) {
    trial t(typed<T>(logarithm ? "dirichlet_log" : "dirichlet"), p, p.size() > 4 ? few : draws_for(p));
    rows<T> alpha(t, p), x(t.size, p.size());
    if (logarithm) {
      gammut::dirichlet_log_sample(t.key, t.first, alpha.view(), x.view());
    } else {
      gammut::dirichlet_sample(t.key, t.first, alpha.view(), x.view());
    }
    expect_independent_uniforms(t, dirichlet_fractions(t, logarithm, alpha, x, last_only ? p.size() - 1 : 1));
  }
}

TEST_BOTH_TYPES("Dirichlet draws and their logarithms fit") {
  const double least = tiniest<T>, most = largest<T>, huge = huge_shape<T> / 10;
  const parameter near_lift(lifted / 4, lifted * 4), mixed(0.5, 1000);
  for (const bool logarithm : {false, true}) {
    expect_dirichlet_fits<T>(logarithm, false, {{0.5, 1, 8}, {huge, 2 * huge, huge}, {mixed, mixed, mixed}});
    expect_dirichlet_fits<T>(logarithm, true, {{least, 2 * least, least}, {near_lift, near_lift, near_lift}});
    expect_dirichlet_fits<T>(logarithm, true, {{1e15, 0.02, 3}, std::vector<parameter>(50, 0.02)});
  }
  expect_dirichlet_fits<T>(true, false, {{0.02, 1e-6, 0.3}, {1e-30, 3e-30, 2e-30}});
  expect_dirichlet_fits<T>(true, true, {{1 / most, 1 / most, 3 / most}, {least, 2, 1 / most}});
}

// Given the sum of the counts up to a class, its own count is a binomial or a beta-binomial. The samplers go the other
// way, and draw each class against the later ones.
std::vector<column> class_fractions(trial& t, bool dirichlet, const rows<double>& weights, const rows<double>& counts) {
  std::vector<column> fractions;
  column trials = counts.component(0), earlier = weights.component(0);
  for (size_t j = 1; j < counts.width; ++j) {
    const column k = counts.component(j), own = weights.component(j), total = plus(earlier, own);
    trials = plus(trials, k);
    fractions.push_back(t.transformed(
        k, dirichlet ? any_beta_binomial_law(trials, own, earlier) : binomial_law(trials, over(own, total))));
    earlier = total;
  }
  return fractions;
}

// The first parameter is the number of trials. A multinomial's weights are scaled to add up to 1.
void expect_classes_fit(bool dirichlet, const cases& all) {
  for (const auto& p : all) {
    trial t(dirichlet ? "dirichlet_multinomial" : "multinomial", p, draws_for(p));
    const column n = whole(t.spread(p[0]));
    rows<double> weights(t, {p.begin() + 1, p.end()}), counts(t.size, weights.width);
    if (dirichlet) {
      gammut::dirichlet_multinomial_sample(t.key, t.first, n, weights.view(), counts.view());
    } else {
      column total(t.size);
      for (size_t j = 0; j < weights.width; ++j) total = plus(total, weights.component(j));
      for (size_t i = 0; i < weights.values.size(); ++i) weights.values[i] /= total[i % t.size];
      gammut::multinomial_sample(t.key, t.first, n, weights.view(), counts.view());
    }
    expect_independent_uniforms(t, class_fractions(t, dirichlet, weights, counts));
  }
}

TEST_CASE("multinomial draws fit") {
  const parameter any(1e-6, 1);
  expect_classes_fit(false, {{1, 1, 2, 3}, {40, 5, 1, 3, 1}, {1e15, 1, 2, 4}, {1e15, 1, 2e-15, 3e-14}});
  expect_classes_fit(false, {{{1, 1e15}, any, any, any}});
}

TEST_CASE("Dirichlet-multinomial draws fit") {
  const double least = tiniest<double>;
  const parameter any(0.01, 100);
  expect_classes_fit(true, {{25, 0.5, 1, 4}, {2, least, 2 * least, least}, {30, 1e15, 2e15, 1e15}, {1e15, 2, 3, 0.5}});
  expect_classes_fit(true, {{1e15, 1e15, 2e15, 1e15}, {{1, 30}, any, any, any}});
}

// The tails cannot see a count's last digits, which are a ten-millionth of its deviation.
TEST_CASE("the last digits of huge draws are uniform") {
  static constexpr double n = 1e15;
  const auto expect_digits = [](const std::string& sampler, const std::function<void(trial&, column&)>& draw) {
    trial t("digits of " + sampler, {n});
    column k(t.size);
    draw(t, k);
    for (const int modulus : {256, 210}) t.expect_uniform(t.remainders(k, modulus));
  };
  expect_digits("poisson", [](trial& t, column& k) { gammut::poisson_sample(t.key, t.first, n + 0.5, k); });
  expect_digits("poisson beside 2^53", [](trial& t, column& k) { gammut::poisson_sample(t.key, t.first, 9e15, k); });
  expect_digits("binomial", [](trial& t, column& k) { gammut::binomial_sample(t.key, t.first, n, 0.7, k); });
  expect_digits("negative_binomial",
                [](trial& t, column& k) { gammut::negative_binomial_sample(t.key, t.first, n, 0.01, k); });
  expect_digits("beta_binomial", [](trial& t, column& k) { gammut::beta_binomial_sample(t.key, t.first, n, 2, 3, k); });
  expect_digits("multinomial", [](trial& t, column& k) {
    rows<double> counts(t.size, 3);
    gammut::multinomial_sample(t.key, t.first, n, column{0.2, 0.5, 0.3}, counts.view());
    k = counts.component(1);
  });
  expect_digits("gamma, in its units of 1/8",
                [](trial& t, column& x) { gammut::gamma_sample(t.key, t.first, n, 0.125, x); });
}

TEST_CASE("the tests reject a parameter that is slightly wrong") {
  trial t("wrong parameters", {}, many);
  const auto all = [&](double value) { return column(t.size, value); };
  column x(t.size);
  const auto expect_misfit = [&](const law& of) { t.expect_rejected(t.transformed(x, of)); };

  gammut::normal_sample(t.key, t.first, 0, 1.02, x);
  expect_misfit(normal_law(0, all(1), cell::point));
  gammut::gamma_sample(t.key, t.first, 2.55, 1, x);
  expect_misfit(gamma_law<double>(all(2.5), all(1)));
  gammut::gamma_sample(t.key, t.first, 1e15 + 1e6, 1, x);
  expect_misfit(gamma_law<double>(all(1e15), all(1)));
  gammut::gamma_log_sample(t.key, t.first, 1.04e-30, 1, x);
  expect_misfit(log_gamma_law<double>(all(1e-30), all(1)));
  gammut::beta_sample(t.key, t.first, 2, 5.1, x);
  expect_misfit(beta_law<double>(all(2), all(5)));
  gammut::beta_logit_sample(t.key, t.first, 1.06e-6, 1e-6, x);
  expect_misfit(logit_beta_law<double>(all(1e-6), all(1e-6)));
  gammut::poisson_sample(t.key, t.first, 10.1, x);
  expect_misfit(poisson_law(all(10)));
  gammut::binomial_sample(t.key, t.first, 1001, 0.5, x);
  expect_misfit(binomial_law(all(1000), all(0.5)));
  gammut::negative_binomial_sample(t.key, t.first, 100, 0.525, x);
  expect_misfit(negative_binomial_law(all(100), all(0.5)));
  gammut::beta_binomial_sample(t.key, t.first, 12, 2.08, 3, x);
  expect_misfit(beta_binomial_law(all(12), all(2), all(3)));
  gammut::beta_binomial_sample(t.key, t.first, 1e15, 1.1e15, 1.1e15, x);
  expect_misfit(huge_beta_binomial_law(all(1e15), all(1e15), all(1e15)));

  rows<double> alpha(t, {1, 2}), draws(t.size, 2);
  gammut::dirichlet_log_sample(t.key, t.first, column{1, 2.06}, draws.view());
  t.expect_rejected(dirichlet_fractions(t, true, alpha, draws)[0]);
  gammut::dirichlet_multinomial_sample(t.key, t.first, 100, column{1e3 / 3, 2e3 / 3}, draws.view());
  t.expect_rejected(class_fractions(t, false, alpha, draws)[0]);
}

TEST_CASE("the tests reject the usual approximations and slips") {
  trial t("approximations", {}, many);
  const auto all = [&](double value) { return column(t.size, value); };
  column z(t.size);
  gammut::normal_sample(t.key, t.first, 0, 1, z);
  const auto each_of = [&](const std::function<double(double)>& f) {
    column x = z;
    for (double& each : x) each = f(each);
    return x;
  };
  const law normal = normal_law(0, all(1), cell::point);
  t.expect_uniform(t.transformed(z, normal));

  // Wilson and Hilferty's cube, which is the gamma without its rejections; and a rounded normal for a Poisson.
  const auto cube = [](double each) { return 1.5 * std::pow(1 - 1 / 13.5 + each / std::sqrt(13.5), 3); };
  t.expect_rejected(t.transformed(each_of(cube), gamma_law<double>(all(1.5), all(1))));
  const auto rounded = [](double each) { return std::round(50 + std::sqrt(50.0) * each); };
  t.expect_rejected(t.transformed(each_of(rounded), poisson_law(all(50))));

  // Tails that end at 3.5 deviations; one draw at -9.1; and draws on a grid of 1/128 of a deviation.
  t.expect_rejected(t.transformed(each_of([](double each) { return std::abs(each) > 3.5 ? each / 2 : each; }), normal));
  t.expect_rejected(t.transformed(each_of([&](double each) { return each == z[0] ? -9.1 : each; }), normal));
  t.expect_rejected(t.transformed(each_of([](double each) { return std::round(each * 128) / 128; }), normal));

  // Huge counts, one in ten of which has lost its last bit.
  column k(t.size);
  gammut::poisson_sample(t.key, t.first, 1e15, k);
  for (size_t i = 0; i < k.size(); i += 10) k[i] -= std::fmod(k[i], 2);
  t.expect_rejected(t.remainders(k, 256));

  // Two normals with a correlation of 0.1.
  column other(t.size);
  gammut::normal_sample(t.key.split(1), t.first, each_of([](double each) { return each / 10; }), std::sqrt(0.99),
                        other);
  t.expect_rejected(differences(t.transformed(z, normal), t.transformed(other, normal)));
}

TEST_SUITE_END();

}  // namespace
}  // namespace test::fit
