// The density of the Dirichlet distribution, from the logarithms of a point.
//
// A draw of a small alpha has components that underflow, and `dirichlet_logpdf` is then infinite. Their logarithms,
// from `dirichlet_log_sample`, stay in range.
//
// Family:   distributions
// Method:   That of `dirichlet_logpdf`, at exp(log_x) in two words. Where that would be tiny, the log-density is
//           continued as the straight line in log_x that it is.
// Limits:   Merely rounding log_x costs up to ε Σ|(alpha - 1) log_x| / 2.
// Example:  std::vector<double> log_x{-2000, 0}, alpha{0.001, 1}, d_alpha(2), d_log_x(2);
//           double y = gammut::dirichlet_logpdf_of_log(log_x, alpha);  // y = 1991.092
//           gammut::dirichlet_logpdf_of_log_grad(log_x, alpha, d_alpha, d_log_x);  // d_log_x = {-0.999, 0}
#pragma once

#include <gammut/detail/distributions/dirichlet_call.hpp>
#include <gammut/detail/distributions/dirichlet_logpdf_of_log.hpp>

namespace gammut {

/// The log-density of Dir(alpha) at x = exp(log_x), Σ(alpha - 1) log_x - ln B(alpha), for two arrays of K >= 1
/// elements; in a CUDA kernel, two views. It is the density of x, not that of ln x. log_x is taken as it is, and not
/// normalised.
///
/// Domain:   finite positive concentrations; NaN elsewhere.
/// Special:  -inf unless |Σx - 1| <= 2^-10. A log_x of -inf contributes +inf, 0 or -inf, for a concentration below, at
///           or above 1; both infinities together give NaN.
/// Error:    under 16 ULP of the result or its floor.
/// Floor:    that of `dirichlet_logpdf`, plus Σ|(alpha - 1) log_x|/16. So the bound allows for moving each log_x by one
///           ULP.
template <class LogX, class Alpha>
[[nodiscard]] GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf_of_log(const LogX& log_x, const Alpha& alpha) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_of_log_op>("dirichlet_logpdf_of_log", alpha, log_x);
}

/// The log-density of each row. Either of log_x and alpha may be one row, which then serves for all.
template <class LogX, class Alpha, class Out>
GAMMUT_HOST_API void dirichlet_logpdf_of_log(const LogX& log_x, const Alpha& alpha, Out&& out) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(detail::on_host{"dirichlet_logpdf_of_log"}, alpha, log_x,
                                                             out);
}

/// dirichlet_logpdf_of_log(log_x, alpha), which also writes the derivatives by alpha and, if asked, by log_x. With
/// a = alpha[i] and A = Σalpha,
///   d_alpha[i] = log_x[i] - ψ(a) + ψ(A),   d_log_x[i] = a - 1.
///
/// Special:  the derivatives are NaN where the value is NaN or has a pole, and 0 where the density is 0. At a log_x of
///           -inf with a concentration of 1, that d_alpha is -inf and the others are finite.
/// Error:    under 16 ULP; for d_alpha, of the result or its floor.
/// Floor:    that of `dirichlet_logpdf_grad`, plus |log_x[i]|/16.
/// Worst:    4.9 ULP in float and 4.5 in double, the value included.
template <class LogX, class Alpha, class DAlpha>
GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha,
                                                                DAlpha&& d_alpha) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_of_log_op>("dirichlet_logpdf_of_log_grad", alpha, log_x,
                                                                   d_alpha);
}
template <class LogX, class Alpha, class DAlpha, class DLogX, std::enable_if_t<!detail::is_matrix<DLogX>, int> = 0>
GAMMUT_API detail::real_for<Alpha> dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha, DAlpha&& d_alpha,
                                                                DLogX&& d_log_x) {
  return detail::dirichlet_row<detail::dirichlet_logpdf_of_log_op>("dirichlet_logpdf_of_log_grad", alpha, log_x,
                                                                   d_alpha, d_log_x);
}

/// The same for each row. A gradient has a row per value, even where its input is one row for all.
template <class LogX, class Alpha, class Value, class T = void, class DAlpha = matrix_view<T>,
          std::enable_if_t<detail::is_matrix<DAlpha>, int> = 0>
GAMMUT_HOST_API void dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha, Value&& value,
                                                  DAlpha&& d_alpha) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(detail::on_host{"dirichlet_logpdf_of_log_grad"}, alpha,
                                                             log_x, value, d_alpha);
}
template <class LogX, class Alpha, class Value, class DAlpha, class DLogX>
GAMMUT_HOST_API void dirichlet_logpdf_of_log_grad(const LogX& log_x, const Alpha& alpha, Value&& value,
                                                  DAlpha&& d_alpha, DLogX&& d_log_x) {
  detail::dirichlet_rows<detail::dirichlet_logpdf_of_log_op>(detail::on_host{"dirichlet_logpdf_of_log_grad"}, alpha,
                                                             log_x, value, d_alpha, d_log_x);
}

}  // namespace gammut
