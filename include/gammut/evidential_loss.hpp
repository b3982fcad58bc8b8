// The evidential loss.
//
// It is the loss of a classifier head that predicts concentrations (α0, α1), for labels that average n raters' votes.
// examples/evidential_training.cpp trains with it.
//
// A head's settings are an `evidential_options<T>`. Set its members by assignment, since it is not an aggregate. In the
// calls on a batch, alpha and d_alpha have a row (α0, α1) per sample, and invalid options are a bad call.
//
// Family:   losses
// Method:   Those of `beta_binomial_logpmf` and `dirichlet_kl`. A mean is the exact `sum` of the samples' losses,
//           rounded once, over their number.
// Example:  gammut::evidential_options<double> options;  // options.annotators = 3, options.kl_weight = 0.050
//           options.prior = {2, 0.5};
//           std::vector<double> alpha{2, 3, 8, 1}, labels{1, 0};
//           double mean = gammut::evidential_loss(gammut::rows(alpha, 2), labels, options);  // mean = 0.824920
#pragma once

#include <gammut/accumulator.hpp>
#include <gammut/beta_binomial.hpp>
#include <gammut/detail/losses/evidential_call.hpp>
#include <gammut/dirichlet_kl.hpp>

namespace gammut {

template <class T>
struct evidential_sample_loss_grad_result {
  T value, d_alpha0, d_alpha1;
};

/// The loss of one sample:
///   w · -beta_binomial_logpmf(k, n, α1, α0) + kl_weight · dirichlet_kl(α, prior),
/// where n is `annotators`, k is label·n rounded to the nearest whole number, ties to even, and w is positive_weight if
/// k >= n/2 + 1, in integer division, and negative_weight otherwise.
///
/// Domain:   finite α > 0, a label in [0, 1] and valid options; NaN elsewhere. The options are
///             annotators >= 1;
///             positive_weight and negative_weight, finite and >= 0, and 1 by default;
///             kl_weight, finite and >= 0, where 0 skips the divergence;
///             prior, a concentration_pair<T> in the order (α0, α1), finite and > 0, and {1, 1} by default.
/// Error:    under 32 ULP.
template <class A0, class A1, class Label>
[[nodiscard]] GAMMUT_API detail::sample_result_t<A0, A1, Label> evidential_sample_loss(
    A0 alpha0, A1 alpha1, Label label, const detail::sample_options_t<A0, A1, Label>& options = {}) noexcept {
  return detail::evidential_sample<1>(alpha0, alpha1, label, options).v[0];
}

/// The same, with its derivatives by α0 and α1.
///
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    the weighted sum of those of `beta_binomial_logpmf_grad` and `dirichlet_kl_grad`.
/// Worst:    6.1 ULP in float and 6.2 in double, the value included.
template <class A0, class A1, class Label>
[[nodiscard]] GAMMUT_API evidential_sample_loss_grad_result<detail::sample_result_t<A0, A1, Label>>
evidential_sample_loss_grad(A0 alpha0, A1 alpha1, Label label,
                            const detail::sample_options_t<A0, A1, Label>& options = {}) noexcept {
  const auto y = detail::evidential_sample<3>(alpha0, alpha1, label, options);
  return {y.v[0], y.v[1], y.v[2]};
}

/// The loss of each sample.
template <class T = void, class Labels, class Out, class Alpha = matrix_view<T>,
          std::enable_if_t<!std::is_void_v<detail::entry_t<Out>>, int> = 0>
GAMMUT_HOST_API void evidential_sample_loss(const Alpha& alpha, const Labels& labels,
                                            const detail::options_for<Alpha>& options, Out&& out) {
  detail::evidential<detail::losses_of::samples>(detail::on_host{"evidential_sample_loss"}, alpha, labels,
                                                 {&options, 1, 1}, out);
}

/// The loss of each sample, and the derivatives of that loss.
template <class T = void, class Labels, class Out, class Alpha = matrix_view<T>,
          class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API void evidential_sample_loss_grad(const Alpha& alpha, const Labels& labels,
                                                 const detail::options_for<Alpha>& options, Out&& out,
                                                 DAlpha&& d_alpha) {
  detail::evidential<detail::losses_of::samples>(detail::on_host{"evidential_sample_loss_grad"}, alpha, labels,
                                                 {&options, 1, 1}, out, d_alpha);
}

/// The mean loss of a batch that is not empty. The samples' losses are summed exactly and rounded once before the
/// division, so their order cannot matter.
///
/// Error:    the bound of `evidential_sample_loss` for each sample; the sum and the division then round once each.
template <class T = void, class Labels, class Alpha = matrix_view<T>>
[[nodiscard]] GAMMUT_HOST_API detail::real_for<Alpha> evidential_loss(const Alpha& alpha, const Labels& labels,
                                                                      const detail::options_for<Alpha>& options = {}) {
  return detail::evidential_value("evidential_loss", alpha, labels, {&options, 1, 1});
}

/// The mean loss, and the derivatives of that mean.
///
/// Error:    the bound of `evidential_sample_loss_grad` for each sample, before the division by their number.
template <class T = void, class Labels, class Alpha = matrix_view<T>, class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API detail::real_for<Alpha> evidential_loss_grad(const Alpha& alpha, const Labels& labels,
                                                             const detail::options_for<Alpha>& options,
                                                             DAlpha&& d_alpha) {
  return detail::evidential_value("evidential_loss_grad", alpha, labels, {&options, 1, 1}, d_alpha);
}

/// The sum of H heads' mean losses, exact and rounded once. Head h has columns 2h and 2h + 1 of alpha, column h of
/// labels, and options[h].
///
/// Error:    the bound of `evidential_loss` for each head; their sum then rounds once.
template <class T = void, class Label = void, class Options, class Alpha = matrix_view<T>,
          class Labels = matrix_view<Label>>
[[nodiscard]] GAMMUT_HOST_API detail::real_for<Alpha> evidential_multihead_loss(const Alpha& alpha,
                                                                                const Labels& labels,
                                                                                const Options& options) {
  return detail::evidential_value("evidential_multihead_loss", alpha, labels, detail::options_of_heads(options));
}

/// That sum, and its derivatives in the shape of alpha.
///
/// Error:    the bound of `evidential_loss_grad` for each head.
template <class T = void, class Label = void, class Options, class Alpha = matrix_view<T>,
          class Labels = matrix_view<Label>, class DAlpha = detail::gradient_for<Alpha>>
GAMMUT_HOST_API detail::real_for<Alpha> evidential_multihead_loss_grad(const Alpha& alpha, const Labels& labels,
                                                                       const Options& options, DAlpha&& d_alpha) {
  return detail::evidential_value("evidential_multihead_loss_grad", alpha, labels, detail::options_of_heads(options),
                                  d_alpha);
}

}  // namespace gammut
