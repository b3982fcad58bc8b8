// One call of every scalar function, for the checks that look at what the compiler makes of them.
#pragma once

#include <cstring>
#include <gammut/gammut.hpp>

#include "support/function_list.hpp"

// The first few elements of an array, as an argument list.
#define GAMMUT_TEST_FIRST_1(a) (a)[0]
#define GAMMUT_TEST_FIRST_2(a) GAMMUT_TEST_FIRST_1(a), (a)[1]
#define GAMMUT_TEST_FIRST_3(a) GAMMUT_TEST_FIRST_2(a), (a)[2]
#define GAMMUT_TEST_FIRST_4(a) GAMMUT_TEST_FIRST_3(a), (a)[3]
#define GAMMUT_TEST_FIRST_5(a) GAMMUT_TEST_FIRST_4(a), (a)[4]
#define GAMMUT_TEST_FIRST_6(a) GAMMUT_TEST_FIRST_5(a), (a)[5]

/// Stores a value, or a value with its gradients, so that the call cannot be optimised away.
template <class T, class Result>
static void append(T*& out, const Result& result) {
  std::memcpy(out, &result, sizeof(Result));
  out += sizeof(Result) / sizeof(T[1]);
}

template <class T>
static void call_every_scalar_function(const T* in, std::size_t n, T* out) {
#define GAMMUT_TEST_CALL(function, inputs, outputs, sampler) \
  append(out, gammut::function(GAMMUT_TEST_FIRST_##inputs(in)));
  GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_CALL)
#undef GAMMUT_TEST_CALL

  const gammut::evidential_options<T> options;
  append(out, gammut::evidential_sample_loss(in[0], in[1], in[2], options));
  append(out, gammut::evidential_sample_loss_grad(in[0], in[1], in[2], options));

  const gammut::span<const T> p{in, n}, q{in + n, n};
  const gammut::span<T> d_p{out, n}, d_q{out + n, n};
  out += 2 * n;
  append(out, gammut::dirichlet_kl(p, q));
  append(out, gammut::dirichlet_kl_grad(p, q, d_p));
  append(out, gammut::dirichlet_kl_grad(p, q, d_p, d_q));
}
