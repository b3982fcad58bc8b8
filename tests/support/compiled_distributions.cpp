#include "support/compiled_distributions.hpp"

#include <type_traits>

#include "support/call_forms.hpp"
#include "support/distribution_calls.hpp"
#include "support/placed.hpp"

namespace test::compiled {
namespace {

/// The function with the most outputs stands for all in the tests of numbers, integers and batches as arguments.
template <class Call, class T>
elementwise<T> forms_of() {
  if constexpr (std::is_same_v<Call, calls::beta_binomial_logpmf_hessian>) {
    return call_forms<Call, T>::all();
  } else {
    return call_forms<Call, T>::scalar_and_strided();
  }
}

}  // namespace

#define GAMMUT_TEST_DEFINE(function, inputs, outputs, sampler) \
  template <class T>                                           \
  elementwise<T> function() {                                  \
    return forms_of<calls::function, T>();                     \
  }                                                            \
  template elementwise<float> function();                      \
  template elementwise<double> function();
GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_DEFINE)

template <class T>
rows_of<T>::rows_of(std::size_t index) : row_function<T>(row_functions<T>[index]), batch(), row() {
#define GAMMUT_TEST_CHOOSE(function, other, value, matrices, sampler) \
  if (index == row_index::function) batch = calls::function::batch<T>, row = calls::function::row<T>;
  GAMMUT_TEST_ROW_DISTRIBUTIONS(GAMMUT_TEST_CHOOSE)
}

template <class T>
std::vector<T> rows_of<T>::results(const std::vector<T>& alpha, const std::vector<T>& other) const {
  const std::size_t width = alpha.size();
  std::vector<T> value(this->has_value ? 1 : 0), d_alpha(width), d_other(this->matrices > 1 ? width : 0);
  row({gammut::rows(alpha, width), gammut::rows(this->has_other ? other : alpha, width), view(value),
       gammut::rows(d_alpha, width), d_other.empty() ? matrix_out<T>{} : gammut::rows(d_other, width)},
      0);
  return joined<T>({value, d_alpha, d_other});
}

template struct rows_of<float>;
template struct rows_of<double>;

std::vector<double> multinomial_of_integers(const std::vector<int>& counts, const std::vector<double>& alpha) {
  std::vector<double> out(counts.size() / alpha.size());
  gammut::dirichlet_multinomial_logpmf(gammut::rows(counts, alpha.size()), alpha, out);
  return out;
}

}  // namespace test::compiled
