// The second derivatives of the negative binomial log-pmf.
//
// Family:   distributions
// Method:   ψ and ψ′ are split into logarithms, poles and remainders, and all that would cancel as the dispersion
//           vanishes is combined on paper. One formula serves every dispersion, 0 included.
// Example:  auto at = gammut::negative_binomial_logpmf_hessian(3, 2.5, 1e-6);  // at.d_dispersion_dispersion = 3.33332
#pragma once

#include <gammut/detail/distributions/negative_binomial_hessian.hpp>
#include <gammut/negative_binomial.hpp>

namespace gammut {

template <class T>
struct negative_binomial_logpmf_hessian_result {
  T value, d_mean, d_dispersion, d_mean_mean, d_mean_dispersion, d_dispersion_dispersion;
};

/// `negative_binomial_logpmf_grad`, and the second derivatives. At a dispersion of 0,
///   d_dispersion_dispersion = k mean² - 2 mean³/3 - k (k - 1)(2k - 1)/6.
///
/// Domain:   finite mean >= 0 and dispersion >= 0; NaN elsewhere.
/// Special:  the derivatives are NaN where the value is, and 0 for an impossible k.
/// Error:    under 32 ULP of the result or its floor.
/// Floor:    d_dispersion has its floor in the gradient, and d_dispersion_dispersion the square of that. d_mean_mean
///           crosses zero too, where terms of the size k/(mean (1 + mean · dispersion))² cancel.
/// Worst:    11.9 ULP in float and 17.2 in double.
template <class K, class Mean, class Dispersion>
[[nodiscard]] GAMMUT_API
    negative_binomial_logpmf_hessian_result<detail::result_t<detail::negative_binomial_hessian_op, K, Mean, Dispersion>>
    negative_binomial_logpmf_hessian(K k, Mean mean, Dispersion dispersion) noexcept {
  const auto y = detail::call(detail::negative_binomial_hessian_op{}, k, mean, dispersion);
  return {y.v[0], y.v[1], y.v[2], y.v[3], y.v[4], y.v[5]};
}
template <class K, class Mean, class Dispersion, class Value, class DMean, class DDispersion, class DMeanMean,
          class DMeanDispersion, class DDispersionDispersion>
GAMMUT_HOST_API void negative_binomial_logpmf_hessian(const K& k, const Mean& mean, const Dispersion& dispersion,
                                                      Value&& value, DMean&& d_mean, DDispersion&& d_dispersion,
                                                      DMeanMean&& d_mean_mean, DMeanDispersion&& d_mean_dispersion,
                                                      DDispersionDispersion&& d_dispersion_dispersion) {
  detail::map<detail::negative_binomial_hessian_op>("negative_binomial_logpmf_hessian", k, mean, dispersion, value,
                                                    d_mean, d_dispersion, d_mean_mean, d_mean_dispersion,
                                                    d_dispersion_dispersion);
}

}  // namespace gammut
