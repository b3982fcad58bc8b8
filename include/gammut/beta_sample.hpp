// Beta draws, their logits, and gradients through them.
//
// A derivative is the implicit one, as for `gamma_sample_grad`: the draw's `beta_cdf` stays as it is.
//
// Family:   random
// Method:   The first of two gamma draws over their sum. Their factors that can underflow are divided as logarithms.
//           The derivatives come from the methods of `betainc_grad`, at the lesser of x and 1 - x.
// Example:  const gammut::random_key key(2027);
//           auto [x, d_a, d_b] = gammut::beta_sample_grad(key, 7, 2.0, 5.0);  // x = 0.235832, d_a = 0.11248
//           float logit = gammut::beta_logit_sample(key, 7, 1e-4F, 1e-4F);    // logit = 8983.0
#pragma once

#include <gammut/detail/random/beta.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A beta draw, whose mean is a/(a + b).
///
/// Domain:   finite a > 0 and b > 0; NaN elsewhere.
/// Special:  it may round to 0 or to 1, as most draws of tiny shapes do. `beta_logit_sample` keeps those apart.
/// Error:    exact, but for rounding.
template <class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_draw<1>, A, B> beta_sample(random_key key, std::uint64_t index,
                                                                                  A a, B b) noexcept {
  return detail::draw_one<detail::beta_draw<1>>(key.value(), index, a, b).v[0];
}
template <class A, class B, class Out>
GAMMUT_HOST_API void beta_sample(random_key key, std::uint64_t first, const A& a, const B& b, Out&& out) {
  detail::draw<detail::beta_draw<1>>("beta_sample", key.value(), first, a, b, out);
}

template <class T>
struct beta_sample_grad_result {
  T value, d_a, d_b;
};

/// beta_sample with its derivatives. They are taken before the draw is rounded, so they have their digits beside 1 too.
///
/// Special:  both are 0 where x or 1 - x has underflowed to 0.
/// Error:    under 64 ULP of the derivatives at the draw, where x and 1 - x are normal numbers.
/// Worst:    5.6 ULP in float and 7.9 in double. A rare draw can meet that of `dirichlet_sample_backward`.
template <class A, class B>
[[nodiscard]] GAMMUT_API beta_sample_grad_result<detail::result_t<detail::beta_draw<3>, A, B>> beta_sample_grad(
    random_key key, std::uint64_t index, A a, B b) noexcept {
  const auto y = detail::draw_one<detail::beta_draw<3>>(key.value(), index, a, b);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void beta_sample_grad(random_key key, std::uint64_t first, const A& a, const B& b, Value&& value,
                                      DA&& d_a, DB&& d_b) {
  detail::draw<detail::beta_draw<3>>("beta_sample_grad", key.value(), first, a, b, value, d_a, d_b);
}

/// ln(x/(1 - x)) of the same draw x as beta_sample's, also where that rounds to 0 or 1. `log_expit` gives ln x from it.
///
/// Domain:   finite a > 0 and b > 0; NaN elsewhere.
/// Special:  ±inf only where the logit itself overflows.
/// Error:    exact, but for rounding.
template <class A, class B>
[[nodiscard]] GAMMUT_API detail::result_t<detail::beta_logit_draw<1>, A, B> beta_logit_sample(random_key key,
                                                                                              std::uint64_t index, A a,
                                                                                              B b) noexcept {
  return detail::draw_one<detail::beta_logit_draw<1>>(key.value(), index, a, b).v[0];
}
template <class A, class B, class Out>
GAMMUT_HOST_API void beta_logit_sample(random_key key, std::uint64_t first, const A& a, const B& b, Out&& out) {
  detail::draw<detail::beta_logit_draw<1>>("beta_logit_sample", key.value(), first, a, b, out);
}

template <class T>
struct beta_logit_sample_grad_result {
  T value, d_a, d_b;
};

/// beta_logit_sample with its derivatives.
///
/// Error:    under 64 ULP of the derivatives at the draw, as it is before its logit is rounded.
/// Worst:    5.4 ULP in float and 9.0 in double. A rare draw can meet that of `dirichlet_sample_backward`.
template <class A, class B>
[[nodiscard]] GAMMUT_API beta_logit_sample_grad_result<detail::result_t<detail::beta_logit_draw<3>, A, B>>
beta_logit_sample_grad(random_key key, std::uint64_t index, A a, B b) noexcept {
  const auto y = detail::draw_one<detail::beta_logit_draw<3>>(key.value(), index, a, b);
  return {y.v[0], y.v[1], y.v[2]};
}
template <class A, class B, class Value, class DA, class DB>
GAMMUT_HOST_API void beta_logit_sample_grad(random_key key, std::uint64_t first, const A& a, const B& b, Value&& value,
                                            DA&& d_a, DB&& d_b) {
  detail::draw<detail::beta_logit_draw<3>>("beta_logit_sample_grad", key.value(), first, a, b, value, d_a, d_b);
}

}  // namespace gammut
