// Draws of counts: Poisson, binomial, negative binomial and beta-binomial.
//
// They are drawn in double, so the same parameters give the same count for any type of output. An array of outputs may
// hold integers. There, a draw that is NaN or does not fit has all its bits set: it is -1, or an unsigned type's
// largest value.
//
// Family:   random
// Method:   A mean below 10 is searched for, term by term. Any other takes Hörmann's transformed rejection, whose test
//           is `poisson_logpmf` or `binomial_logpmf`. The other two draw their mean from a gamma, or their chance from
//           a beta. A GPU settles nearly all the comparisons in float, with bounds on their errors, and makes only the
//           others in double. The share of those grows with the mean, and from a mean of 2^22 on it is all of them.
// Limits:   Beyond 2^53 a count is rounded, and so are the steps that draw it. A float rounds a count beyond 2^24.
// Example:  const gammut::random_key key(2027);
//           std::vector<int> counts(4);
//           gammut::poisson_sample(key, 0, std::vector{0.5, 20.0, 1e6, -1.0}, counts);  // counts = {1, 15, 999665, -1}
//           double hits = gammut::beta_binomial_sample(key, 0, 100, 2, 5);              // hits = 29
#pragma once

#include <gammut/detail/random/counts.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A draw with the pmf of `poisson_logpmf`.
///
/// Domain:   finite mean >= 0; NaN elsewhere.
/// Error:    exact, but for rounding.
template <class Mean>
[[nodiscard]] GAMMUT_API detail::result_t<detail::poisson_draw, Mean> poisson_sample(random_key key,
                                                                                     std::uint64_t index,
                                                                                     Mean mean) noexcept {
  return detail::draw_count<detail::poisson_draw>(key.value(), index, mean);
}
template <class Mean, class Out>
GAMMUT_HOST_API void poisson_sample(random_key key, std::uint64_t first, const Mean& mean, Out&& out) {
  detail::draw_counts<detail::poisson_draw>("poisson_sample", key.value(), first, mean, out);
}

/// A draw with the pmf of `binomial_logpmf`.
///
/// Domain:   whole 0 <= n < 2^120, and 0 <= p <= 1; NaN elsewhere.
/// Error:    exact, but for rounding.
template <class N, class P>
[[nodiscard]] GAMMUT_API detail::result_t<detail::binomial_draw, N, P> binomial_sample(random_key key,
                                                                                       std::uint64_t index, N n,
                                                                                       P p) noexcept {
  return detail::draw_count<detail::binomial_draw>(key.value(), index, n, p);
}
template <class N, class P, class Out>
GAMMUT_HOST_API void binomial_sample(random_key key, std::uint64_t first, const N& n, const P& p, Out&& out) {
  detail::draw_counts<detail::binomial_draw>("binomial_sample", key.value(), first, n, p, out);
}

/// A draw with the pmf of `negative_binomial_logpmf`.
///
/// Domain:   finite mean >= 0 and dispersion >= 0; NaN elsewhere.
/// Special:  +inf where the draw overflows.
/// Error:    exact, but for rounding.
template <class Mean, class Dispersion>
[[nodiscard]] GAMMUT_API detail::result_t<detail::negative_binomial_draw, Mean, Dispersion> negative_binomial_sample(
    random_key key, std::uint64_t index, Mean mean, Dispersion dispersion) noexcept {
  return detail::draw_count<detail::negative_binomial_draw>(key.value(), index, mean, dispersion);
}
template <class Mean, class Dispersion, class Out>
GAMMUT_HOST_API void negative_binomial_sample(random_key key, std::uint64_t first, const Mean& mean,
                                              const Dispersion& dispersion, Out&& out) {
  detail::draw_counts<detail::negative_binomial_draw>("negative_binomial_sample", key.value(), first, mean, dispersion,
                                                      out);
}

/// A draw with the pmf of `beta_binomial_logpmf`.
///
/// Domain:   whole 0 <= n < 2^120, and finite a > 0 and b > 0; NaN elsewhere.
/// Error:    exact, but for rounding.
template <class N, class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_binomial_draw, N, A, B> beta_binomial_sample(random_key key,
                                                                                                    std::uint64_t index,
                                                                                                    N n, A a,
                                                                                                    B b) noexcept {
  return detail::draw_count<detail::beta_binomial_draw>(key.value(), index, n, a, b);
}
template <class N, class A, class B, class Out>
GAMMUT_HOST_API void beta_binomial_sample(random_key key, std::uint64_t first, const N& n, const A& a, const B& b,
                                          Out&& out) {
  detail::draw_counts<detail::beta_binomial_draw>("beta_binomial_sample", key.value(), first, n, a, b, out);
}

}  // namespace gammut
