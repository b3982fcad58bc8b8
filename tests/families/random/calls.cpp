#include "families/random/calls.hpp"

#include "families/random/forms.hpp"

namespace test::sampler_calls {

template <class T>
void compiled<T>::on_matrices(const call<T>& c) {
  call_on_matrices(c);
}

template <class T>
void compiled<T>::one_by_one(const call<T>& c) {
  call_one_by_one(c);
}

template <class T>
void compiled<T>::on_arrays(const call<T>& c) {
  const auto in = [&](int j) { return c.in[j].column(0); };
  const auto out = [&](int j) { return c.out[j].column(0); };
  call_with(c, in, out);
}

template <class T>
void compiled<T>::with_shared_inputs(const call<T>& c) {
  const auto row = [&](int j) { return c.in[j].row(0); };
  const auto number = [&](int j) { return c.in[j](0, 0); };
  const auto out = [&](int j) { return c.out[j]; };
  draws_rows(c.f) ? call_rows_with(c, c.first, row, out, number(0)) : call_with(c, number, out);
}

template struct compiled<float>;
template struct compiled<double>;

}  // namespace test::sampler_calls
