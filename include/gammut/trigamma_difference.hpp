// A difference of trigammas that does not cancel.
//
// Family:   special
// Method:   The difference of the poles 1/x² in closed form, and a divided difference of the series for ψ′(x + 1).
// Example:  // In double, trigamma(1e16 + 1) - trigamma(1e16) is 0.
//           double y = gammut::trigamma_difference(1e16, 1.0);  // y = -1.00000e-32
#pragma once

#include <gammut/detail/drivers/array_call.hpp>
#include <gammut/detail/special/trigamma_difference.hpp>

namespace gammut {

/// ψ′(x + d) - ψ′(x), with the sum x + d taken exactly. It is the derivative of `digamma_difference` by x.
///
/// Domain:   finite x > 0, and d of either sign with x + d > 0; NaN elsewhere.
/// Special:  +0 for d = 0; -ψ′(x) for d = +inf.
/// Error:    under 8 ULP.
/// Worst:    5.5 ULP in float and 4.8 in double.
template <class X, class D>
[[nodiscard]] GAMMUT_API detail::result_t<detail::trigamma_difference_op, X, D> trigamma_difference(X x, D d) noexcept {
  return detail::call(detail::trigamma_difference_op{}, x, d).v[0];
}
template <class X, class D, class Out>
GAMMUT_HOST_API void trigamma_difference(const X& x, const D& d, Out&& out) {
  detail::map<detail::trigamma_difference_op>("trigamma_difference", x, d, out);
}

}  // namespace gammut
