// The tails and quantiles of the gamma, chi-squared, beta and F distributions.
#pragma once

#include <gammut/reference/incomplete.hpp>

namespace gammut::reference {
namespace detail {

inline tracked_tails gamma_tails(const tracked& x, const tracked& shape, const tracked& rate) {
  if (!are_positive(shape, rate)) return invalid_tails();
  return gammainc_tails(shape, x < 0 ? 0 : x * rate);
}
inline tracked gamma_quantile(const tracked& q, const tracked& shape, const tracked& rate, bool is_upper) {
  return are_positive(rate) ? gammainc_root(shape, q, is_upper) / rate : not_a_number;
}

inline tracked_tails chi2_tails(const tracked& x, const tracked& df) { return gamma_tails(x, df / 2, 0.5); }
inline tracked chi2_quantile(const tracked& q, const tracked& df, bool is_upper) {
  return gamma_quantile(q, df / 2, 0.5, is_upper);
}

inline tracked_tails beta_tails(const tracked& x, const tracked& a, const tracked& b) {
  return are_positive(a, b) ? betainc_tails(a, b, x < 0 ? 0 : x > 1 ? 1 : x) : invalid_tails();
}

/// x dfn/dfd is the odds of a beta.
inline tracked_tails f_tails(const tracked& x, const tracked& dfn, const tracked& dfd) {
  if (!are_positive(dfn, dfd) || is_nan(x)) return invalid_tails();
  if (!are_positive(x)) return certain_tails(x > 0);
  return shaped_law{dfn / 2, dfd / 2}.tails(point_of_log_odds(ln(x * dfn / dfd)));
}
inline tracked f_quantile(const tracked& q, const tracked& dfn, const tracked& dfd, bool is_upper) {
  if (!are_positive(dfn, dfd)) return not_a_number;
  return positive_quantile({dfn / 2, dfd / 2}, q, is_upper, infinity,
                           [&](const tracked& u) { return exponential(u) * dfd / dfn; });
}

}  // namespace detail

template <class Real>
[[nodiscard]] Real gamma_cdf(detail::scalar<Real> x, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_tails, x, shape, rate).cdf;
}

template <class Real>
[[nodiscard]] Real gamma_sf(detail::scalar<Real> x, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_tails, x, shape, rate).sf;
}

template <class Real>
[[nodiscard]] Real gamma_logcdf(detail::scalar<Real> x, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_tails, x, shape, rate).logcdf;
}

template <class Real>
[[nodiscard]] Real gamma_logsf(detail::scalar<Real> x, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_tails, x, shape, rate).logsf;
}

template <class Real>
[[nodiscard]] Real gamma_ppf(detail::scalar<Real> q, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_quantile, q, shape, rate, false);
}

template <class Real>
[[nodiscard]] Real gamma_isf(detail::scalar<Real> q, detail::scalar<Real> shape, detail::scalar<Real> rate) {
  return detail::from_tracked<Real>(detail::gamma_quantile, q, shape, rate, true);
}

template <class Real>
[[nodiscard]] Real chi2_cdf(detail::scalar<Real> x, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_tails, x, df).cdf;
}

template <class Real>
[[nodiscard]] Real chi2_sf(detail::scalar<Real> x, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_tails, x, df).sf;
}

template <class Real>
[[nodiscard]] Real chi2_logcdf(detail::scalar<Real> x, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_tails, x, df).logcdf;
}

template <class Real>
[[nodiscard]] Real chi2_logsf(detail::scalar<Real> x, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_tails, x, df).logsf;
}

template <class Real>
[[nodiscard]] Real chi2_ppf(detail::scalar<Real> q, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_quantile, q, df, false);
}

template <class Real>
[[nodiscard]] Real chi2_isf(detail::scalar<Real> q, detail::scalar<Real> df) {
  return detail::from_tracked<Real>(detail::chi2_quantile, q, df, true);
}

template <class Real>
[[nodiscard]] Real beta_cdf(detail::scalar<Real> x, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::beta_tails, x, a, b).cdf;
}

template <class Real>
[[nodiscard]] Real beta_sf(detail::scalar<Real> x, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::beta_tails, x, a, b).sf;
}

template <class Real>
[[nodiscard]] Real beta_logcdf(detail::scalar<Real> x, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::beta_tails, x, a, b).logcdf;
}

template <class Real>
[[nodiscard]] Real beta_logsf(detail::scalar<Real> x, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::beta_tails, x, a, b).logsf;
}

template <class Real>
[[nodiscard]] Real beta_ppf(detail::scalar<Real> q, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::betainc_root, a, b, q, false);
}

template <class Real>
[[nodiscard]] Real beta_isf(detail::scalar<Real> q, detail::scalar<Real> a, detail::scalar<Real> b) {
  return detail::from_tracked<Real>(detail::betainc_root, a, b, q, true);
}

template <class Real>
[[nodiscard]] Real f_cdf(detail::scalar<Real> x, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_tails, x, dfn, dfd).cdf;
}

template <class Real>
[[nodiscard]] Real f_sf(detail::scalar<Real> x, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_tails, x, dfn, dfd).sf;
}

template <class Real>
[[nodiscard]] Real f_logcdf(detail::scalar<Real> x, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_tails, x, dfn, dfd).logcdf;
}

template <class Real>
[[nodiscard]] Real f_logsf(detail::scalar<Real> x, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_tails, x, dfn, dfd).logsf;
}

template <class Real>
[[nodiscard]] Real f_ppf(detail::scalar<Real> q, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_quantile, q, dfn, dfd, false);
}

template <class Real>
[[nodiscard]] Real f_isf(detail::scalar<Real> q, detail::scalar<Real> dfn, detail::scalar<Real> dfd) {
  return detail::from_tracked<Real>(detail::f_quantile, q, dfn, dfd, true);
}

}  // namespace gammut::reference
