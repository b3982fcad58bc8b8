// Each distribution as a type, as in calls.hpp.
#pragma once

#include <cstddef>
#include <gammut/distributions.hpp>

#include "support/calls.hpp"
#include "support/distribution_rows.hpp"

namespace test::calls {

GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_DEFINE_CALL)

// `batch` makes one call for all the rows, and `row` the call on arrays for row i.

struct dirichlet_multinomial_logpmf {
  template <class T>
  static void batch(const row_arguments<T>& x) {
    if (x.d_alpha.cols() == 0) return gammut::dirichlet_multinomial_logpmf(x.other, x.alpha, x.value);
    gammut::dirichlet_multinomial_logpmf_grad(x.other, x.alpha, x.value, x.d_alpha);
  }
  template <class T>
  GAMMUT_HOST_DEVICE static void row(const row_arguments<T>& x, std::size_t i) {
    x.value[i] = x.d_alpha.cols() == 0
                     ? gammut::dirichlet_multinomial_logpmf(x.other.row(i), x.alpha.row(i))
                     : gammut::dirichlet_multinomial_logpmf_grad(x.other.row(i), x.alpha.row(i), x.d_alpha.row(i));
  }
};

struct dirichlet_logpdf {
  template <class T>
  static void batch(const row_arguments<T>& x) {
    if (x.d_other.cols() != 0) return gammut::dirichlet_logpdf_grad(x.other, x.alpha, x.value, x.d_alpha, x.d_other);
    if (x.d_alpha.cols() != 0) return gammut::dirichlet_logpdf_grad(x.other, x.alpha, x.value, x.d_alpha);
    gammut::dirichlet_logpdf(x.other, x.alpha, x.value);
  }
  template <class T>
  GAMMUT_HOST_DEVICE static void row(const row_arguments<T>& x, std::size_t i) {
    if (x.d_other.cols() != 0) {
      x.value[i] = gammut::dirichlet_logpdf_grad(x.other.row(i), x.alpha.row(i), x.d_alpha.row(i), x.d_other.row(i));
    } else if (x.d_alpha.cols() != 0) {
      x.value[i] = gammut::dirichlet_logpdf_grad(x.other.row(i), x.alpha.row(i), x.d_alpha.row(i));
    } else {
      x.value[i] = gammut::dirichlet_logpdf(x.other.row(i), x.alpha.row(i));
    }
  }
};

struct dirichlet_entropy {
  template <class T>
  static void batch(const row_arguments<T>& x) {
    if (x.d_alpha.cols() == 0) return gammut::dirichlet_entropy(x.alpha, x.value);
    gammut::dirichlet_entropy_grad(x.alpha, x.value, x.d_alpha);
  }
  template <class T>
  GAMMUT_HOST_DEVICE static void row(const row_arguments<T>& x, std::size_t i) {
    x.value[i] = x.d_alpha.cols() == 0 ? gammut::dirichlet_entropy(x.alpha.row(i))
                                       : gammut::dirichlet_entropy_grad(x.alpha.row(i), x.d_alpha.row(i));
  }
};

struct dirichlet_expected_log {
  template <class T>
  static void batch(const row_arguments<T>& x) {
    gammut::dirichlet_expected_log(x.alpha, x.d_alpha);
  }
  template <class T>
  GAMMUT_HOST_DEVICE static void row(const row_arguments<T>& x, std::size_t i) {
    gammut::dirichlet_expected_log(x.alpha.row(i), x.d_alpha.row(i));
  }
};

}  // namespace test::calls
