#include <gammut/gpu/distributions.cuh>

#include "cuda/distributions_forms.hpp"
#include "cuda/for_each_thread.cuh"
#include "pinned/one_by_one.hpp"
#include "support/distribution_calls.hpp"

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
GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_DEFINE_GPU_CALL)

template <class Call, class T>
void elementwise_call(const vector_in<T>* in, const vector_out<T>* out) {
  call_on_arrays<Call>([in](std::size_t j) { return in[j]; }, out);
  finish();
}

template <class T>
void dirichlet_multinomial_logpmf(const row_arguments<T>& x) {
  if (x.d_alpha.cols() != 0) {
    gpu::dirichlet_multinomial_logpmf_grad(x.other, x.alpha, x.value, x.d_alpha, stream());
  } else {
    gpu::dirichlet_multinomial_logpmf(x.other, x.alpha, x.value, stream());
  }
  finish();
}

template <class T>
void dirichlet_logpdf(const row_arguments<T>& x) {
  if (x.d_other.cols() != 0) {
    gpu::dirichlet_logpdf_grad(x.other, x.alpha, x.value, x.d_alpha, x.d_other, stream());
  } else if (x.d_alpha.cols() != 0) {
    gpu::dirichlet_logpdf_grad(x.other, x.alpha, x.value, x.d_alpha, stream());
  } else {
    gpu::dirichlet_logpdf(x.other, x.alpha, x.value, stream());
  }
  finish();
}

template <class T>
void dirichlet_entropy(const row_arguments<T>& x) {
  if (x.d_alpha.cols() != 0) {
    gpu::dirichlet_entropy_grad(x.alpha, x.value, x.d_alpha, stream());
  } else {
    gpu::dirichlet_entropy(x.alpha, x.value, stream());
  }
  finish();
}

template <class T>
void dirichlet_expected_log(const row_arguments<T>& x) {
  gpu::dirichlet_expected_log(x.alpha, x.d_alpha, stream());
  finish();
}

template <class Call, class T>
struct one_row {
  row_arguments<T> arguments;
  GAMMUT_HOST_DEVICE void operator()(std::size_t i) const { Call::row(arguments, i); }
};

template <class Call, class T>
void each_row(const row_arguments<T>& arguments) {
  for_each_thread::run(arguments.alpha.rows(), one_row<Call, T>{arguments});
}

}  // namespace

template <class T>
distribution_form<T> distribution_gpu_calls() {
#define GAMMUT_TEST_ENTRY(function, inputs, outputs, sampler) elementwise_call<gpu_##function, T>,
#define GAMMUT_TEST_ROW_ENTRY(function, other, value, matrices, sampler) function<T>,
  return {"gammut::gpu",
          {GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_ENTRY)},
          {GAMMUT_TEST_ROW_DISTRIBUTIONS(GAMMUT_TEST_ROW_ENTRY)}};
}

template <class T>
distribution_form<T> distribution_user_kernels() {
#define GAMMUT_TEST_USER_ENTRY(function, inputs, outputs, sampler) \
  one_by_one::elementwise<for_each_thread, calls::function, T>,
#define GAMMUT_TEST_USER_ROW_ENTRY(function, other, value, matrices, sampler) each_row<calls::function, T>,
  return {"user kernel",
          {GAMMUT_TEST_ELEMENTWISE_DISTRIBUTIONS(GAMMUT_TEST_USER_ENTRY)},
          {GAMMUT_TEST_ROW_DISTRIBUTIONS(GAMMUT_TEST_USER_ROW_ENTRY)}};
}

template distribution_form<float> distribution_gpu_calls();
template distribution_form<double> distribution_gpu_calls();
template distribution_form<float> distribution_user_kernels();
template distribution_form<double> distribution_user_kernels();

void multinomial_of_integers(matrix_in<int> counts, matrix_in<float> alpha, vector_out<float> out) {
  gpu::dirichlet_multinomial_logpmf(counts, alpha, out, stream());
  finish();
}

}  // namespace test
