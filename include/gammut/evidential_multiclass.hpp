// Evidential losses for any number of classes.
//
// They are for a classifier whose outputs are the concentrations alpha of a Dirichlet distribution, with the total S.
// The three that take a label are those of Sensoy, Kaplan and Kandemir, "Evidential deep learning to quantify
// classification uncertainty" (2018). The fourth takes several raters' votes. Each is one call with its divergence and
// its gradient.
//
// A batch has a row of alpha for each sample, and gives a loss for each; `sum` then gives a total that no order of the
// samples can change. The labels and kl_weight are each a number for all, or an array with an element for each row.
// Such an array holds integers or alpha's type. An array of one element serves for all, and so may one row of alpha or
// of votes. A bad label or weight gives NaN in its row alone.
//
// `evidential_loss` is for two classes, with a prior and weights for the classes. Its divergence covers both classes.
//
// Family:   losses
// Method:   The wrong classes are summed on their own, so S - alpha[c] is never a difference. The squared error is a
//           quotient of positive terms. The rest is as in `dirichlet_kl` and `dirichlet_multinomial_logpmf`.
// Limits:   In float, labels for more than 2^24 classes are a bad call.
// Example:  std::vector<float> alpha{1e8, 1, 1, 2, 3, 5}, loss(2), d_alpha(6);
//           std::vector<int> labels{0, 2};
//           gammut::evidential_digamma_loss_grad(gammut::rows(alpha, 3), labels, 0.1, loss, gammut::rows(d_alpha, 3));
//           float of_true_class = d_alpha[0];  // of_true_class = -2.0000e-16, loss = {2.0000e-8, 0.80075}
//           // Three raters, of whom two chose the last class.
//           std::vector<double> row{2, 3, 5};
//           std::vector<int> votes{0, 1, 2};
//           double of_votes = gammut::evidential_votes_loss(row, votes, 0.1);  // of_votes = 1.61349
#pragma once

#include <gammut/detail/losses/multiclass_call.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/dirichlet_multinomial.hpp>

namespace gammut {

/// The type-II likelihood loss of one row of K >= 1 concentrations, with the true class c = label:
///   ln S - ln alpha[c] + kl_weight · KL(Dir(α̃) ‖ Dir(1)).
/// α̃ is alpha with 1 in place of alpha[c], so only the evidence for the wrong classes is penalised. In a CUDA kernel,
/// alpha is a view. The loss is never below 0.
///
/// Domain:   finite positive concentrations, a label that is a whole number in [0, K), and a finite kl_weight >= 0,
///           where 0 skips the divergence; NaN elsewhere.
/// Error:    under 32 ULP.
template <class Alpha, class Label, class Weight>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> evidential_log_loss(const Alpha& alpha, const Label& label,
                                                                     const Weight& kl_weight) {
  return detail::multiclass_row<detail::fit_kind::log_likelihood>("evidential_log_loss", alpha, label, kl_weight);
}

/// The loss of each row.
template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_log_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight, Out&& out) {
  detail::multiclass_rows<detail::fit_kind::log_likelihood>(detail::on_host{"evidential_log_loss"}, alpha, labels,
                                                            kl_weight, out);
}

/// evidential_log_loss(alpha, label, kl_weight), which also writes the derivatives. With R = S - alpha[c],
///   d_alpha[c] = -R/(S alpha[c])
///   d_alpha[j] = 1/S + kl_weight · d_p[j]   for each other j,
/// where d_p is that of `dirichlet_kl_grad` at p = α̃ and q = 1.
///
/// Special:  every derivative is NaN where the value is.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    d_alpha[c] has none. Another crosses zero, since d_p[j] can be negative. Its floor is kl_weight times
///           that of d_p[j].
/// Worst:    6.9 ULP in float and 6.6 in double, the value included.
template <class Alpha, class Label, class Weight, class DAlpha>
GAMMUT_API detail::real_for<Alpha> evidential_log_loss_grad(const Alpha& alpha, const Label& label,
                                                            const Weight& kl_weight, DAlpha&& d_alpha) {
  return detail::multiclass_row<detail::fit_kind::log_likelihood>("evidential_log_loss_grad", alpha, label, kl_weight,
                                                                  d_alpha);
}

/// The loss of each row, and the derivatives of that loss.
template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_log_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                              Value&& value, DAlpha&& d_alpha) {
  detail::multiclass_rows<detail::fit_kind::log_likelihood>(detail::on_host{"evidential_log_loss_grad"}, alpha, labels,
                                                            kl_weight, value, d_alpha);
}

/// The expected cross-entropy, with the arguments and the divergence of `evidential_log_loss`:
///   ψ(S) - ψ(alpha[c]) + kl_weight · KL(Dir(α̃) ‖ Dir(1)).
///
/// Domain:   that of `evidential_log_loss`.
/// Error:    under 32 ULP.
template <class Alpha, class Label, class Weight>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> evidential_digamma_loss(const Alpha& alpha, const Label& label,
                                                                         const Weight& kl_weight) {
  return detail::multiclass_row<detail::fit_kind::cross_entropy>("evidential_digamma_loss", alpha, label, kl_weight);
}

/// The loss of each row.
template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_digamma_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                             Out&& out) {
  detail::multiclass_rows<detail::fit_kind::cross_entropy>(detail::on_host{"evidential_digamma_loss"}, alpha, labels,
                                                           kl_weight, out);
}

/// evidential_digamma_loss(alpha, label, kl_weight), which also writes the derivatives:
///   d_alpha[c] = ψ′(S) - ψ′(alpha[c])
///   d_alpha[j] = ψ′(S) + kl_weight · d_p[j]   for each other j.
///
/// Special:  every derivative is NaN where the value is.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    that of `evidential_log_loss_grad`, so none for d_alpha[c].
/// Worst:    10.6 ULP in float and 6.5 in double, the value included.
template <class Alpha, class Label, class Weight, class DAlpha>
GAMMUT_API detail::real_for<Alpha> evidential_digamma_loss_grad(const Alpha& alpha, const Label& label,
                                                                const Weight& kl_weight, DAlpha&& d_alpha) {
  return detail::multiclass_row<detail::fit_kind::cross_entropy>("evidential_digamma_loss_grad", alpha, label,
                                                                 kl_weight, d_alpha);
}

/// The loss of each row, and the derivatives of that loss.
template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_digamma_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                                  Value&& value, DAlpha&& d_alpha) {
  detail::multiclass_rows<detail::fit_kind::cross_entropy>(detail::on_host{"evidential_digamma_loss_grad"}, alpha,
                                                           labels, kl_weight, value, d_alpha);
}

/// The expected squared error, with the arguments and the divergence of `evidential_log_loss`. With p = alpha/S, and a
/// y that is 1 at c and 0 elsewhere, it is
///   Σ [(y[i] - p[i])² + p[i] (1 - p[i])/(S + 1)] + kl_weight · KL(Dir(α̃) ‖ Dir(1)).
///
/// Domain:   that of `evidential_log_loss`.
/// Error:    under 32 ULP.
template <class Alpha, class Label, class Weight>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> evidential_mse_loss(const Alpha& alpha, const Label& label,
                                                                     const Weight& kl_weight) {
  return detail::multiclass_row<detail::fit_kind::squared_error>("evidential_mse_loss", alpha, label, kl_weight);
}

/// The loss of each row.
template <class Alpha, class Labels, class Weight, class Out>
GAMMUT_HOST_API void evidential_mse_loss(const Alpha& alpha, const Labels& labels, const Weight& kl_weight, Out&& out) {
  detail::multiclass_rows<detail::fit_kind::squared_error>(detail::on_host{"evidential_mse_loss"}, alpha, labels,
                                                           kl_weight, out);
}

/// evidential_mse_loss(alpha, label, kl_weight), which also writes the derivatives.
///
/// Special:  every derivative is NaN where the value is.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    that of `evidential_log_loss_grad`, so none for d_alpha[c]. For K > 2, evidence for a wrong class j can
///           also lower the squared error, by taking from the other wrong classes. If their concentrations sum to u,
///           and their squares to v, the floor of d_alpha[j] has this negative part added:
///             (u² + (2S + 1) v)/(S (S + 1))².
/// Worst:    10.9 ULP in float and 11.8 in double, the value included.
template <class Alpha, class Label, class Weight, class DAlpha>
GAMMUT_API detail::real_for<Alpha> evidential_mse_loss_grad(const Alpha& alpha, const Label& label,
                                                            const Weight& kl_weight, DAlpha&& d_alpha) {
  return detail::multiclass_row<detail::fit_kind::squared_error>("evidential_mse_loss_grad", alpha, label, kl_weight,
                                                                 d_alpha);
}

/// The loss of each row, and the derivatives of that loss.
template <class Alpha, class Labels, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_mse_loss_grad(const Alpha& alpha, const Labels& labels, const Weight& kl_weight,
                                              Value&& value, DAlpha&& d_alpha) {
  detail::multiclass_rows<detail::fit_kind::squared_error>(detail::on_host{"evidential_mse_loss_grad"}, alpha, labels,
                                                           kl_weight, value, d_alpha);
}

/// The loss for several raters, of whom votes[i] chose class i. The votes may be integers.
///   -dirichlet_multinomial_logpmf(votes, alpha) + kl_weight · KL(Dir(α̃) ‖ Dir(1)).
/// α̃ is alpha with 1 for every class that has a vote, so only evidence that no rater supports is penalised. One vote
/// gives `evidential_log_loss`, and a row with none has the divergence alone. The loss is never below 0.
///
/// Domain:   finite positive concentrations and a finite kl_weight >= 0, where 0 skips the divergence; NaN elsewhere.
/// Special:  inf unless every count of votes is a whole number >= 0.
/// Error:    under 32 ULP, for up to 2^53 votes.
template <class Alpha, class Votes, class Weight>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> evidential_votes_loss(const Alpha& alpha, const Votes& votes,
                                                                       const Weight& kl_weight) {
  return detail::multiclass_row<detail::fit_kind::votes>("evidential_votes_loss", alpha, votes, kl_weight);
}

/// The loss of each row.
template <class Alpha, class Votes, class Weight, class Out>
GAMMUT_HOST_API void evidential_votes_loss(const Alpha& alpha, const Votes& votes, const Weight& kl_weight, Out&& out) {
  detail::multiclass_rows<detail::fit_kind::votes>(detail::on_host{"evidential_votes_loss"}, alpha, votes, kl_weight,
                                                   out);
}

/// evidential_votes_loss(alpha, votes, kl_weight), which also writes the derivatives.
///
/// Special:  the derivatives are NaN where the value is, and 0 for votes outside the support.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    for a class with votes, that of `dirichlet_multinomial_logpmf_grad`. For any other, that of
///           `evidential_log_loss_grad`.
/// Worst:    8.1 ULP in float and 7.5 in double, the value included.
template <class Alpha, class Votes, class Weight, class DAlpha>
GAMMUT_API detail::real_for<Alpha> evidential_votes_loss_grad(const Alpha& alpha, const Votes& votes,
                                                              const Weight& kl_weight, DAlpha&& d_alpha) {
  return detail::multiclass_row<detail::fit_kind::votes>("evidential_votes_loss_grad", alpha, votes, kl_weight,
                                                         d_alpha);
}

/// The loss of each row, and the derivatives of that loss.
template <class Alpha, class Votes, class Weight, class Value, class DAlpha>
GAMMUT_HOST_API void evidential_votes_loss_grad(const Alpha& alpha, const Votes& votes, const Weight& kl_weight,
                                                Value&& value, DAlpha&& d_alpha) {
  detail::multiclass_rows<detail::fit_kind::votes>(detail::on_host{"evidential_votes_loss_grad"}, alpha, votes,
                                                   kl_weight, value, d_alpha);
}

}  // namespace gammut
