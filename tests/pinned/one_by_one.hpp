// The scalar and span calls as a form. Loop::run(n, body) calls body(0) to body(n - 1), on the host or in a kernel.
#pragma once

#include <cstddef>
#include <utility>

#include "pinned/form.hpp"
#include "support/calls.hpp"

namespace test {
namespace one_by_one {

template <class Call, class T>
struct element {
  vector_in<T> in[Call::inputs];
  vector_out<T> out[Call::outputs];

  GAMMUT_HOST_DEVICE void operator()(std::size_t i) const { at(i, std::make_index_sequence<Call::inputs>{}); }

  template <std::size_t... J>
  GAMMUT_HOST_DEVICE void at(std::size_t i, std::index_sequence<J...> /*inputs*/) const {
    T results[Call::outputs];
    store_results<Call>(Call::scalar(in[J][i]...), results);
    for (std::size_t j = 0; j < Call::outputs; ++j) out[j][i] = results[j];
  }
};

template <class T>
struct dirichlet_row {
  matrix_in<T> p, q;
  vector_out<T> kl;
  matrix_out<T> d_p, d_q;

  GAMMUT_HOST_DEVICE void operator()(std::size_t i) const {
    if (d_q.cols() != 0) {
      kl[i] = gammut::dirichlet_kl_grad(p.row(i), q.row(i), d_p.row(i), d_q.row(i));
    } else if (d_p.cols() != 0) {
      kl[i] = gammut::dirichlet_kl_grad(p.row(i), q.row(i), d_p.row(i));
    } else {
      kl[i] = gammut::dirichlet_kl(p.row(i), q.row(i));
    }
  }
};

template <class T>
struct sample {
  matrix_in<T> alpha;
  vector_in<T> labels;
  gammut::evidential_options<T> head;
  vector_out<T> loss;
  matrix_out<T> d_alpha;

  GAMMUT_HOST_DEVICE void operator()(std::size_t i) const {
    if (d_alpha.cols() != 0) {
      const auto result = gammut::evidential_sample_loss_grad(alpha(i, 0), alpha(i, 1), labels[i], head);
      loss[i] = result.value;
      d_alpha(i, 0) = result.d_alpha0;
      d_alpha(i, 1) = result.d_alpha1;
    } else {
      loss[i] = gammut::evidential_sample_loss(alpha(i, 0), alpha(i, 1), labels[i], head);
    }
  }
};

template <class Loop, class Call, class T>
void elementwise(const vector_in<T>* in, const vector_out<T>* out) {
  element<Call, T> body;
  for (std::size_t j = 0; j < Call::inputs; ++j) body.in[j] = in[j];
  for (std::size_t j = 0; j < Call::outputs; ++j) body.out[j] = out[j];
  Loop::run(out[0].size(), body);
}

template <class Loop, class T>
void dirichlet_kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> kl, matrix_out<T> d_p, matrix_out<T> d_q) {
  Loop::run(kl.size(), dirichlet_row<T>{p, q, kl, d_p, d_q});
}

template <class Loop, class T>
void sample_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
                 matrix_out<T> d_alpha) {
  Loop::run(loss.size(), sample<T>{alpha, labels, head, loss, d_alpha});
}

}  // namespace one_by_one

template <class Loop, class T>
form<T> one_by_one_form(const char* name) {
#define GAMMUT_TEST_ENTRY(function, inputs, outputs, sampler) one_by_one::elementwise<Loop, calls::function, T>,
  return {name,
          {GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_ENTRY)},
          one_by_one::dirichlet_kl<Loop, T>,
          one_by_one::sample_loss<Loop, T>};
#undef GAMMUT_TEST_ENTRY
}

}  // namespace test
