// A call of every function that a kernel may use. NVRTC and the host's compiler both read this, so it includes nothing
// but gammut. The file that includes it defines GAMMUT_TEST_EXPORT(name), which comes after each run_NAME.
#pragma once

#include <gammut/gammut.hpp>

namespace test::nvrtc {

constexpr std::size_t width = 5, most_inputs = 4, most_outputs = 10;

template <class T>
struct inputs {
  T x[most_inputs], entmax_alpha;
  T a[width], b[width], p[width], log_p[width];  // two positive rows, and one on the simplex with its logarithms
  int counts[width];
  unsigned index;
};

template <class T>
struct outputs {
  T returned[most_outputs], u[width], v[width];
};

template <class T, class Result>
GAMMUT_HOST_DEVICE void keep(outputs<T>& out, const Result& result) {
  static_assert(sizeof result <= sizeof out.returned);
  memcpy(out.returned, &result, sizeof result);
}
template <class T>
GAMMUT_HOST_DEVICE void keep(outputs<T>& out, const gammut::support_result<T>& result) {
  out.returned[0] = static_cast<T>(result.size), out.returned[1] = result.threshold;
}

template <class T>
GAMMUT_HOST_DEVICE T accumulated(const inputs<T>& in) {
  gammut::accumulator<T> total, products;
  total.add(in.x[0]), total.add(gammut::rows(in.a, 1)), products.add_products(in.a, in.b);
  total.merge(products);
  return total.value();
}

#define GAMMUT_TEST_RUNS(name, ...)                                                           \
  template <class T>                                                                          \
  GAMMUT_HOST_DEVICE void run_##name(const inputs<T>& in, outputs<T>& out) {                  \
    [[maybe_unused]] const gammut::random_key key = gammut::random_key(2027).split(in.index); \
    __VA_ARGS__;                                                                              \
  }                                                                                           \
  GAMMUT_TEST_EXPORT(name)
#define GAMMUT_TEST_RETURNS(name, ...) GAMMUT_TEST_RUNS(name, keep(out, gammut::name(__VA_ARGS__)))
#define GAMMUT_TEST_WRITES(name, ...) GAMMUT_TEST_RUNS(name, gammut::name(__VA_ARGS__))

#include "cuda/scalar_calls.inc"

GAMMUT_TEST_RETURNS(evidential_sample_loss, in.x[0], in.x[1], in.p[0])
GAMMUT_TEST_RETURNS(evidential_sample_loss_grad, in.x[0], in.x[1], in.p[0])

GAMMUT_TEST_RETURNS(evidential_log_loss, in.a, 2, in.p[0])
GAMMUT_TEST_RETURNS(evidential_log_loss_grad, in.a, 2, in.p[0], out.u)
GAMMUT_TEST_RETURNS(evidential_digamma_loss, in.a, 2, in.p[0])
GAMMUT_TEST_RETURNS(evidential_digamma_loss_grad, in.a, 2, in.p[0], out.u)
GAMMUT_TEST_RETURNS(evidential_mse_loss, in.a, 2, in.p[0])
GAMMUT_TEST_RETURNS(evidential_mse_loss_grad, in.a, 2, in.p[0], out.u)
GAMMUT_TEST_RETURNS(evidential_votes_loss, in.a, in.counts, in.p[0])
GAMMUT_TEST_RETURNS(evidential_votes_loss_grad, in.a, in.counts, in.p[0], out.u)

GAMMUT_TEST_RUNS(accumulator, keep(out, accumulated(in)))
GAMMUT_TEST_RETURNS(sum, gammut::span<const T>(in.a, 4))
GAMMUT_TEST_RETURNS(dot, in.a, gammut::strided_span<const T>(&in.log_p[width - 1], width, -1))
GAMMUT_TEST_WRITES(cumsum, in.a, out.u)

GAMMUT_TEST_RETURNS(dirichlet_entropy, in.a)
GAMMUT_TEST_RETURNS(dirichlet_entropy_grad, in.a, out.u)
GAMMUT_TEST_WRITES(dirichlet_expected_log, in.a, out.u)
GAMMUT_TEST_WRITES(dirichlet_expected_log_backward, in.a, in.log_p, out.u)
GAMMUT_TEST_RETURNS(dirichlet_kl, in.a, in.b)
GAMMUT_TEST_RETURNS(dirichlet_kl_grad, in.a, in.b, out.u, out.v)
GAMMUT_TEST_RETURNS(dirichlet_logpdf, in.p, in.a)
GAMMUT_TEST_RETURNS(dirichlet_logpdf_grad, in.p, in.a, out.u, out.v)
GAMMUT_TEST_RETURNS(dirichlet_logpdf_hessian, in.p, in.a, out.u, out.v)
GAMMUT_TEST_RETURNS(dirichlet_logpdf_of_log, in.log_p, in.a)
GAMMUT_TEST_RETURNS(dirichlet_logpdf_of_log_grad, in.log_p, in.a, out.u, out.v)
GAMMUT_TEST_RETURNS(dirichlet_multinomial_logpmf, in.counts, in.a)
GAMMUT_TEST_RETURNS(dirichlet_multinomial_logpmf_grad, in.counts, in.a, out.u)
GAMMUT_TEST_RETURNS(dirichlet_multinomial_logpmf_hessian, in.counts, in.a, out.u, out.v)
GAMMUT_TEST_RETURNS(multinomial_logpmf, in.counts, in.p)
GAMMUT_TEST_RETURNS(multinomial_logpmf_grad, in.counts, in.p, out.u)
GAMMUT_TEST_RETURNS(multinomial_logit_logpmf, in.counts, in.a)
GAMMUT_TEST_RETURNS(multinomial_logit_logpmf_grad, in.counts, in.a, out.u)

GAMMUT_TEST_WRITES(dirichlet_sample, key, in.index, in.a, out.u)
GAMMUT_TEST_WRITES(dirichlet_log_sample, key, in.index, in.a, out.u)
GAMMUT_TEST_WRITES(dirichlet_sample_backward, in.p, in.a, in.b, out.u)
GAMMUT_TEST_WRITES(dirichlet_log_sample_backward, in.log_p, in.a, in.b, out.u)
GAMMUT_TEST_WRITES(multinomial_sample, key, in.index, in.counts[0], in.p, out.u)
GAMMUT_TEST_WRITES(dirichlet_multinomial_sample, key, in.index, in.counts[0], in.a, out.u)

GAMMUT_TEST_WRITES(softmax, in.a, out.u)
GAMMUT_TEST_WRITES(softmax_backward, in.p, in.a, out.u)
GAMMUT_TEST_WRITES(log_softmax, in.a, out.u)
GAMMUT_TEST_WRITES(log_softmax_backward, in.log_p, in.a, out.u)
GAMMUT_TEST_RETURNS(logsumexp, in.a)
GAMMUT_TEST_WRITES(logsumexp_backward, in.a, in.x[0], out.u)
GAMMUT_TEST_WRITES(sparsemax, in.a, out.u)
GAMMUT_TEST_RETURNS(sparsemax_support, in.a)
GAMMUT_TEST_WRITES(sparsemax_backward, in.p, in.a, out.u)
GAMMUT_TEST_RETURNS(sparsemax_loss, in.a, 2)
GAMMUT_TEST_RETURNS(sparsemax_loss_grad, in.a, 2, out.u)
GAMMUT_TEST_WRITES(entmax15, in.a, out.u)
GAMMUT_TEST_RETURNS(entmax15_support, in.a)
GAMMUT_TEST_WRITES(entmax15_backward, in.p, in.a, out.u)
GAMMUT_TEST_RETURNS(entmax15_loss, in.a, 2)
GAMMUT_TEST_RETURNS(entmax15_loss_grad, in.a, 2, out.u)
GAMMUT_TEST_WRITES(entmax, in.a, in.entmax_alpha, out.u)
GAMMUT_TEST_RETURNS(entmax_support, in.a, in.entmax_alpha)
GAMMUT_TEST_WRITES(entmax_backward, in.p, in.entmax_alpha, in.a, out.u)
GAMMUT_TEST_RETURNS(entmax_backward_alpha, in.p, in.entmax_alpha, in.a)
GAMMUT_TEST_RETURNS(entmax_loss, in.a, in.entmax_alpha, 2)
GAMMUT_TEST_RETURNS(entmax_loss_grad, in.a, in.entmax_alpha, 2, out.u)

}  // namespace test::nvrtc
