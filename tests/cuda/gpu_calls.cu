#include <gammut/cuda.hpp>

#include "cuda/forms.hpp"
#include "support/calls.hpp"

namespace test {
namespace {

namespace gpu = gammut::gpu;

#define GAMMUT_TEST_DEFINE_GPU_CALL(function, inputs, outputs, sampler) \
  struct gpu_##function : calls::function {                             \
    template <class... Arguments>                                       \
    static void call(const Arguments&... arguments) {                   \
      gpu::function(arguments..., stream());                            \
    }                                                                   \
  };
GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DEFINE_GPU_CALL)

template <class Call, class T>
void elementwise_call(const vector_in<T>* in, const vector_out<T>* out) {
  call_on_arrays<Call>([in](std::size_t j) { return in[j]; }, out);
  finish();
}

template <class T>
void dirichlet_kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> kl, matrix_out<T> d_p, matrix_out<T> d_q) {
  if (d_q.cols() != 0) {
    gpu::dirichlet_kl_grad(p, q, kl, d_p, d_q, stream());
  } else if (d_p.cols() != 0) {
    gpu::dirichlet_kl_grad(p, q, kl, d_p, stream());
  } else {
    gpu::dirichlet_kl(p, q, kl, stream());
  }
  finish();
}

template <class T>
void sample_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
                 matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_sample_loss_grad(alpha, labels, head, loss, d_alpha, stream());
  } else {
    gpu::evidential_sample_loss(alpha, labels, head, loss, stream());
  }
  finish();
}

template <class T>
void mean_loss(matrix_in<T> alpha, vector_in<T> labels, const gammut::evidential_options<T>& head, vector_out<T> loss,
               matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_loss_grad(alpha, labels, head, loss, d_alpha, stream());
  } else {
    gpu::evidential_loss(alpha, labels, head, loss, stream());
  }
  finish();
}

template <class T>
void multihead_loss(matrix_in<T> alpha, matrix_in<T> labels, gammut::span<const gammut::evidential_options<T>> heads,
                    vector_out<T> loss, matrix_out<T> d_alpha) {
  if (d_alpha.cols() != 0) {
    gpu::evidential_multihead_loss_grad(alpha, labels, heads, loss, d_alpha, stream());
  } else {
    gpu::evidential_multihead_loss(alpha, labels, heads, loss, stream());
  }
  finish();
}

}  // namespace

template <class T>
form<T> gpu_calls() {
#define GAMMUT_TEST_ENTRY(function, inputs, outputs, sampler) elementwise_call<gpu_##function, T>,
  return {"gammut::gpu",   {GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_ENTRY)},
          dirichlet_kl<T>, sample_loss<T>,
          mean_loss<T>,    multihead_loss<T>};
}

template form<float> gpu_calls();
template form<double> gpu_calls();

}  // namespace test
