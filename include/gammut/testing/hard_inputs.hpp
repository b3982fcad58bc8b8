// For each function, inputs on which implementations go wrong: roots, poles, thresholds, subnormals, cancellation, and
// values outside the domain. They are ready for `sweep`, and the same on every platform.
//
// A list also serves its function's gradient and other forms. T is float or double. Lists may grow between releases.
#pragma once

#include <array>
#include <cstddef>
#include <gammut/testing/points.hpp>
#include <utility>
#include <vector>

namespace gammut::testing {
namespace detail {

template <class T, std::size_t N>
using argument_lists = std::vector<std::array<T, N>>;
template <class T>
using row_list = std::vector<std::vector<T>>;
template <class T>
using row_pairs = std::vector<std::pair<std::vector<T>, std::vector<T>>>;

/// Each list of arguments as two rows of equal length.
template <class T, std::size_t N>
row_pairs<T> halved(const argument_lists<T, N>& cases) {
  row_pairs<T> all;
  for (const auto& x : cases) all.push_back({{x.begin(), x.begin() + N / 2}, {x.begin() + N / 2, x.end()}});
  return all;
}

template <class T, std::size_t N>
row_list<T> as_rows(const argument_lists<T, N>& cases) {
  row_list<T> all;
  for (const auto& x : cases) all.emplace_back(x.begin(), x.end());
  return all;
}

}  // namespace detail

namespace hard_inputs {

template <class T>
[[nodiscard]] std::vector<T> log() {
  using namespace detail;
  const std::vector<T> square_roots = rounded<T>({0.7071067811865476, 1.4142135623730951});
  return joined<T>({special_numbers<T>(), around(breakpoints<T>(-12, 12, 2)), around(square_roots)});
}

template <class T>
[[nodiscard]] std::vector<T> log1p() {
  using namespace detail;
  std::vector<T> all = joined<T>({special_numbers<T>(), around<T>({-1, limits<T>::epsilon() / 2})});
  for (const T y : hard_inputs::log<T>()) {
    if (is_finite(y)) all.push_back(y - 1);
  }
  return all;
}

/// Multiples of ln(2)/2, and the points of overflow and underflow. It serves expm1 too.
template <class T>
[[nodiscard]] std::vector<T> exp() {
  using namespace detail;
  constexpr double ln2 = 0.6931471805599453;
  std::vector<T> edges{limits<T>::epsilon() / 2, -limits<T>::epsilon() / 4};
  for (int halves = 1; halves <= 120; ++halves) {
    edges.insert(edges.end(), {static_cast<T>(halves * ln2 / 2), static_cast<T>(-halves * ln2 / 2)});
  }
  for (const int power : {subnormal_exponent<T> - 1, subnormal_exponent<T>, normal_exponent<T>, overflow_exponent<T>}) {
    edges.push_back(static_cast<T>(power * ln2));
  }
  return joined<T>({special_numbers<T>(), around(edges)});
}

/// It serves gammasgn too.
template <class T>
[[nodiscard]] std::vector<T> lgamma() {
  using namespace detail;
  const std::vector<T> negative_roots =
      rounded<T>({-2.4570247382208006, -2.7476826467274127, -3.14358088834998, -3.955294284858598, -4.039361839740537});
  const double overflows = sizeof(T) == 4 ? 4.0850034e36 : 2.5599833278516383e305;
  return joined<T>({gamma_points<T>(), around(negative_roots), around(rounded<T>({overflows})),
                    rounded<T>({2.0000100135803223, 1e27})});
}

template <class T>
[[nodiscard]] std::vector<T> digamma() {
  using namespace detail;
  const std::vector<T> roots = rounded<T>({1.4616321449683622, -0.5040830082644554, -1.5734984731623904,
                                           -2.6107208684441447, -3.635293366436901, -4.653237761743142});
  return joined<T>({gamma_points<T>(), around(roots), rounded<T>({0.0061492919921875, -1.9999998807907104})});
}

template <class T>
[[nodiscard]] std::vector<T> trigamma() {
  using namespace detail;
  return joined<T>({gamma_points<T>(), around<T>({std::ldexp(T{1}, -overflow_exponent<T> / 2)})});
}

template <class T>
[[nodiscard]] std::vector<T> inverse_digamma() {
  using namespace detail;
  const double overflows = 0.6931471805599453 * overflow_exponent<T>;
  return joined<T>({special_numbers<T>(), around(rounded<T>({-2.22, -0.5772156649015329, overflows}))});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 2> lbeta() {
  constexpr double inf = detail::inf<double>;
  return detail::with_specials<T, 2>({{9999991, 11}, {1, 1}, {1e12, 1e12}, {1e-30, 1e30}, {0, inf}, {inf, inf}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 2> lchoose() {
  return detail::with_specials<T, 2>({{7, 2}, {7, 7}, {7, 8}, {7.5, 7}, {1e7, 1}, {1e7, 5e6}, {1e30, 3}, {0, 0}});
}

/// It serves digamma_difference too.
template <class T>
[[nodiscard]] detail::argument_lists<T, 2> log_rising_factorial() {
  return detail::with_specials<T, 2>(
      {{2.5, 3}, {1, 1}, {1e15, 1}, {1e-20, 1e-25}, {1.4616321449683622, 1e-5}, {3, -3}, {3, -0x1.7ffffep+1}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 2> poisson_logpmf() {
  return detail::with_specials<T, 2>({{3, 2.5}, {1e7, 1e7}, {1e15, 1.000001e15}, {0, 1e-30}, {0, 0}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 3> binomial_logpmf() {
  return detail::with_specials<T, 3>(
      {{3, 7, 0.25}, {5e6, 1e7, 0.5}, {0, 7, 1e-30}, {7, 7, 0x1.fffffep-1}, {0, 7, 0}, {7, 7, 1}, {0, 0, 1}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 3> negative_binomial_logpmf() {
  return detail::with_specials<T, 3>(
      {{3, 2.5, 0.25}, {3, 2.5, 1e-18}, {1e7, 1e7, 1e-9}, {0, 1e-10, 1e-10}, {0, 1e10, 1e10}, {0, 0, 2}, {0, 0, 0}});
}

/// It serves the Hessian and the tails too.
template <class T>
[[nodiscard]] detail::argument_lists<T, 4> beta_binomial_logpmf() {
  return detail::with_specials<T, 4>({{1, 3, 1e7, 1e7},
                                      {1, 3, 1e5, 1e5},
                                      {500, 1000, 5e12, 5e12},
                                      {0, 3, 1e-10, 1e10},
                                      {3, 3, 1e10, 1e-10},
                                      {60, 100, 2, 200},
                                      {4, 3, 2, 2},
                                      {0, 0, 2, 2}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 4> beta_binomial_rho_logpmf() {
  return detail::with_specials<T, 4>({{3, 7, 0.25, 0.125},
                                      {3, 7, 0.25, 1e-18},
                                      {3, 7, 0.25, 0x1.fffffep-1},
                                      {0, 7, 1e-20, 0.5},
                                      {0, 7, 0, 0.5},
                                      {7, 7, 1, 0.5},
                                      {7, 7, 1, 0}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 3> gamma_logpdf() {
  return detail::with_specials<T, 3>(
      {{1.75, 3.25, 0.75}, {1, 1e12, 1e12}, {1e-30, 1e-6, 1e-30}, {0, 0.5, 4}, {0, 1, 4}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 3> beta_logpdf() {
  return detail::with_specials<T, 3>(
      {{0.25, 3.25, 0.75}, {0.5, 1e12, 1e12}, {1e-20, 1, 1e20}, {0.3, 1, 1}, {0, 1, 4}, {1, 4, 1}, {0, 0.5, 4}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 4> gamma_kl() {
  return detail::with_specials<T, 4>({{3.25, 0.75, 1.5, 2.25}, {2, 3, 2, 3}, {1e7, 1e7, 1e7 + 1, 1e7}, {1e8, 1, 1, 1}});
}

template <class T>
[[nodiscard]] detail::argument_lists<T, 4> beta_kl() {
  return detail::with_specials<T, 4>({{3.25, 0.75, 1.5, 2.25},
                                      {1, 1, 1, 1},
                                      {1e4, 1e4, 10001, 1e4},
                                      {1e8, 1, 1, 1},
                                      {1, 1, 0x1.000002p0, 1},
                                      {1e-6, 1e12, 2e-6, 1e12}});
}

/// For the default options.
template <class T>
[[nodiscard]] detail::argument_lists<T, 3> evidential_sample_loss() {
  return detail::with_specials<T, 3>({{2.25, 6.5, 1}, {1, 1, 0.5}, {1e7, 1e7, 0.3}, {1e8, 1, 0}, {2, 3, 1.5}});
}

template <class T>
[[nodiscard]] detail::row_pairs<T> dirichlet_kl() {
  detail::row_pairs<T> all = detail::halved(hard_inputs::beta_kl<T>());
  all.push_back({{1e7}, {3}});
  all.push_back({std::vector<T>(33, 1e6), std::vector<T>(33, 1e6 + 1)});
  return all;
}

template <class T>
[[nodiscard]] detail::row_pairs<T> dirichlet_multinomial_logpmf() {
  return detail::halved(detail::with_specials<T, 4>(
      {{4, 9, 3.25, 0.75}, {0, 0, 1, 1}, {3, 2, 2e18, 1e18}, {1e6, 1e6, 1e9, 1e9}, {7, 0, 1e10, 1e-10}}));
}

template <class T>
[[nodiscard]] detail::row_pairs<T> dirichlet_logpdf() {
  return detail::halved(detail::with_specials<T, 4>(
      {{0.25, 0.75, 3.25, 0.75}, {0.5, 0.5, 1e12, 1e12}, {0, 1, 0.5, 2}, {0, 1, 1, 2}, {0, 1, 3, 2}, {-1, 2, 3, 2}}));
}

/// It serves dirichlet_expected_log too.
template <class T>
[[nodiscard]] detail::row_list<T> dirichlet_entropy() {
  return detail::as_rows(detail::with_specials<T, 2>({{3.25, 0.75}, {1, 1}, {1e12, 1e12}, {1e12, 1e-6}, {1e-6, 1e-6}}));
}

/// Logits, for all of softmax, sparsemax and entmax: ties, large offsets, masks, and the edges of the supports.
template <class T>
[[nodiscard]] detail::row_list<T> softmax() {
  using namespace detail;
  row_list<T> all = as_rows(with_specials<T, 3>(
      {{0.25, -0.125, 0.5}, {1e7, 1e7 + 1, 1e7}, {-1e30, -1e30, -1e30}, {1000, 0, -1000}, {0, -40, -40}}));
  for (const T edge : around<T>({-1, -2})) all.push_back({0, edge});
  all.insert(all.end(), {{3}, {-inf<T>, 3}, {-inf<T>, -inf<T>}, {largest<T>, -largest<T>}, std::vector<T>(1000, 0)});
  return all;
}

/// Rows whose partial sums cancel, tie or overflow. It serves cumsum too.
template <class T>
[[nodiscard]] detail::row_list<T> sum() {
  using namespace detail;
  constexpr T half_ulp = limits<T>::epsilon() / 2;
  return {{},
          {negated(T{0})},
          {largest<T>, 1, -largest<T>},
          {largest<T>, largest<T>, -largest<T>},
          {largest<T>, largest<T>},
          {1, half_ulp},
          {tiniest<T>, 1, half_ulp},
          {tiniest<T>, tiniest<T>, -limits<T>::min()},
          {inf<T>, 1, -inf<T>},
          {1, nan<T>},
          std::vector<T>(1000, static_cast<T>(0.1))};
}

/// Products that cancel in their low halves, overflow or underflow.
template <class T>
[[nodiscard]] detail::row_pairs<T> dot() {
  using namespace detail;
  constexpr T eps = limits<T>::epsilon();
  row_pairs<T> all{{{1 + eps, 1}, {1 - eps, -1}},
                   {{largest<T>, largest<T>, 1}, {largest<T>, -largest<T>, 3}},
                   {{tiniest<T>, tiniest<T>}, {0.5, tiniest<T>}},
                   {{inf<T>, 1}, {0, 1}}};
  for (const std::vector<T>& x : hard_inputs::sum<T>()) all.emplace_back(x, std::vector<T>(x.size(), 1));
  return all;
}

}  // namespace hard_inputs
}  // namespace gammut::testing
