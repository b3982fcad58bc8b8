// Draws of counts in several classes: multinomial and Dirichlet-multinomial.
//
// The output is an array for one draw, or a matrix whose row i is the draw first + i. p or alpha has its shape, or is
// one row for all, and n is one number, or an array with one for each row. In a CUDA kernel, pass views. The output may
// hold integers, as for `poisson_sample`.
//
// Family:   random
// Method:   The classes take their counts in turn from the trials that are left, each as a `binomial_sample` or a
//           `beta_binomial_sample` against the later classes. So the work does not grow with n.
// Example:  const gammut::random_key key(2027);
//           std::vector<int> counts(3);
//           gammut::multinomial_sample(key, 0, 1000, std::vector{0.25, 0.0, 0.75}, counts);  // counts = {241, 0, 759}
#pragma once

#include <gammut/detail/random/multinomial.hpp>
#include <gammut/random_key.hpp>

namespace gammut {

/// A draw of n trials, with the chances p/Σp. Up to 2^53, its counts add up to n.
///
/// Domain:   whole 0 <= n < 2^120, 0 <= p <= 1 and |Σp - 1| <= 2^-10; a row of NaN elsewhere.
/// Special:  a class whose p is 0 has a count of 0.
/// Error:    exact, but for rounding.
template <class N, class P, class Counts>
GAMMUT_API void multinomial_sample(random_key key, std::uint64_t first, const N& n, const P& p, Counts&& counts) {
  detail::count_into_rows<detail::multinomial_sampler>(detail::on_caller{"multinomial_sample"}, key.value(), first,
                                                       counts, p, n);
}

/// A draw of n trials, with the pmf of `dirichlet_multinomial_logpmf`.
///
/// Domain:   whole 0 <= n < 2^120, and alpha > 0 with a finite sum; a row of NaN elsewhere.
/// Error:    exact, but for rounding.
template <class N, class Alpha, class Counts>
GAMMUT_API void dirichlet_multinomial_sample(random_key key, std::uint64_t first, const N& n, const Alpha& alpha,
                                             Counts&& counts) {
  detail::count_into_rows<detail::dirichlet_multinomial_sampler>(detail::on_caller{"dirichlet_multinomial_sample"},
                                                                 key.value(), first, counts, alpha, n);
}

}  // namespace gammut
