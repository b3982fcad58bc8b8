// The host's two forms. Each file that asks for one compiles every kernel again.
#pragma once

#include <cstddef>

#include "pinned/one_by_one.hpp"

namespace test {
namespace host {

struct loop {
  template <class Body>
  static void run(std::size_t n, const Body& body) {
    for (std::size_t i = 0; i < n; ++i) body(i);
  }
};

template <class Call, class T>
void elementwise(const vector_in<T>* in, const vector_out<T>* out) {
  call_on_arrays<Call>([in](std::size_t j) { return in[j]; }, out);
}

template <class T>
void dirichlet_kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> kl, matrix_out<T> d_p, matrix_out<T> d_q) {
  if (d_q.cols() != 0) return gammut::dirichlet_kl_grad(p, q, kl, d_p, d_q);
  if (d_p.cols() != 0) return gammut::dirichlet_kl_grad(p, q, kl, d_p);
  gammut::dirichlet_kl(p, q, kl);
}

template <class T>
void sample_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
                 matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) return gammut::evidential_sample_loss_grad(alpha, labels, head, loss, d_alpha);
  gammut::evidential_sample_loss(alpha, labels, head, loss);
}

template <class T>
void mean_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
               matrix_out<T> d_alpha) {
  loss[0] = d_alpha.cols() != 0 ? gammut::evidential_loss_grad(alpha, labels, head, d_alpha)
                                : gammut::evidential_loss(alpha, labels, head);
}

template <class T>
void multihead_loss(matrix_in<T> alpha, matrix_in<T> labels, gammut::span<const gammut::evidential_options<T>> heads,
                    vector_out<T> loss, matrix_out<T> d_alpha) {
  loss[0] = d_alpha.cols() != 0 ? gammut::evidential_multihead_loss_grad(alpha, labels, heads, d_alpha)
                                : gammut::evidential_multihead_loss(alpha, labels, heads);
}

}  // namespace host

template <class T>
form<T> host_one_by_one_form() {
  return one_by_one_form<host::loop, T>("one by one");
}

template <class T>
form<T> host_array_form() {
#define GAMMUT_TEST_ENTRY(function, inputs, outputs, sampler) host::elementwise<calls::function, T>,
  return {"array",
          {GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_ENTRY)},
          host::dirichlet_kl<T>,
          host::sample_loss<T>,
          host::mean_loss<T>,
          host::multihead_loss<T>};
#undef GAMMUT_TEST_ENTRY
}

}  // namespace test
