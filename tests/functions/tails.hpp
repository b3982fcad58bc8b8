// What the cases of tails and quantiles share.
#pragma once

#include "case.hpp"

namespace test::tails {

/// A shape and an x: often near the mean, where the methods differ most.
template <class T>
std::vector<T> gamma_arguments(random_source<T>& random, spread kind) {
  if (random.one_in(2)) return samples::two_parameters(random, kind);
  const T a = samples::parameter(random, kind == spread::wild ? spread::wide : kind);
  return {a, random.close_to(a, -1)};
}

/// Two shapes and an x, likewise.
template <class T>
std::vector<T> beta_arguments(random_source<T>& random, spread kind) {
  if (random.one_in(2)) {
    return {samples::parameter(random, kind), samples::parameter(random, kind), samples::fraction(random, kind)};
  }
  const T a = samples::parameter(random, kind == spread::wild ? spread::wide : kind);
  return random.one_in(2) ? std::vector<T>{a, a * 7, random.close_to(0.125, -1)}
                          : std::vector<T>{a * 3, a, random.close_to(0.75, 3)};
}

/// A probability and the parameters of a law of counts. Unless they are wild, its tails at neighbouring counts are far
/// apart, so that a rounding does not decide which of them reaches the probability.
template <class T, class Parameters>
std::vector<T> count_quantile_arguments(random_source<T>& random, spread kind, const Parameters& parameters) {
  const T q =
      kind == spread::wild ? samples::fraction(random, kind) : random.binades(kind == spread::wide ? -36 : -5, -1);
  return detail::joined<T>({{q}, parameters(kind == spread::wild ? kind : spread::ordinary)});
}

/// The floors of a quantile and its derivatives, from the reference's `slopes`. An infinite b stands for the gamma.
template <class N>
std::vector<N> quantile_floors(const N& a, const N& b, const N& p, bool is_upper, const std::vector<N>& slopes = {}) {
  const auto condition = quantile_condition(a, b, p, is_upper);
  std::vector<N> all{condition.of_x};
  for (const N& slope : slopes) all.push_back(condition.of_u * abs(slope));
  return all;
}

}  // namespace test::tails

#if defined(GAMMUT_TEST_CHECKS)
#include "functions/reported.hpp"
#include "functions/tail_checks.hpp"
#endif

#if defined(GAMMUT_TEST_PEERS)
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace bench {

inline input chances() { return uniform(40, 0, 1); }

/// Quantiles of `chances()` for the shapes of stream 41, and for the beta's second shape those of stream 42.
/// The gamma has its shape times `scale`, and that rate. So 0.5 gives the chi-squared.
inline input gamma_quantiles(double scale = 1) {
  return mapped([=](const auto& x) { return boost::math::gamma_p_inv(x[0] * scale, x[1]) / scale; },
                {shapes(41), chances()});
}
inline input beta_quantiles() {
  return mapped([](const auto& x) { return boost::math::ibeta_inv(x[0], x[1], x[2]); },
                {shapes(41), shapes(42), chances()});
}

/// Boost.Math's `Law`, for the type of x.
template <template <class, class> class Law, class T, class... Parameters>
auto boost_law(T /*x*/, Parameters... parameters) {
  using least_count = policies::discrete_quantile<policies::integer_round_up>;
  return Law<T, policies::normalise<unpromoted, least_count>::type>(parameters...);
}

}  // namespace bench
#endif
