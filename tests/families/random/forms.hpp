// The ways to make a call of a sampler. Each takes long to compile, so most tests use those of calls.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gammut/beta_sample.hpp>
#include <gammut/count_sample.hpp>
#include <gammut/dirichlet_sample.hpp>
#include <gammut/gamma_sample.hpp>
#include <gammut/multinomial_sample.hpp>
#include <gammut/normal_sample.hpp>
#include <type_traits>

#include "families/random/call.hpp"

// The cases of a switch on the function. They pass `key`, `first` and the operands in(j), out(j) and `trials` to
// GAMMUT_TEST_CALL(name, ...), which the switch's file defines for the host or for gammut::gpu.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GAMMUT_TEST_NUMBER_CASE(name, inputs, outputs, ...) \
  case function::name:                                      \
    return GAMMUT_TEST_CALL(name, key, first, GAMMUT_TEST_EACH_##inputs(in), GAMMUT_TEST_EACH_##outputs(out));
#define GAMMUT_TEST_BACKWARD_CASE(name, ...) \
  case function::name:                       \
    return GAMMUT_TEST_CALL(name, in(0), in(1), in(2), out(0));
#define GAMMUT_TEST_CLASS_CASE(name, ...) \
  case function::name:                    \
    return GAMMUT_TEST_CALL(name, key, first, trials, in(1), out(0));
// NOLINTEND(bugprone-macro-parentheses)

#define GAMMUT_TEST_ROW_CASES                              \
  GAMMUT_TEST_DIRICHLET_SAMPLERS(GAMMUT_TEST_NUMBER_CASE)  \
  GAMMUT_TEST_BACKWARD_SAMPLERS(GAMMUT_TEST_BACKWARD_CASE) \
  GAMMUT_TEST_CLASS_SAMPLERS(GAMMUT_TEST_CLASS_CASE)

#if defined(__CUDACC__)
#define GAMMUT_TEST_ANYWHERE __host__ __device__
#else
#define GAMMUT_TEST_ANYWHERE
#endif

namespace test::sampler_calls {
namespace {

#define GAMMUT_TEST_CALL(name, ...) gammut::name(__VA_ARGS__)

/// A sampler of numbers, on whatever in(j) and out(j) give.
template <class T, class Inputs, class Outputs>
void call_with(const call<T>& c, const Inputs& in, const Outputs& out) {
  const gammut::random_key key(c.seed);
  const std::uint64_t first = c.first;
  switch (c.f) {
    GAMMUT_TEST_NUMBER_SAMPLERS(GAMMUT_TEST_NUMBER_CASE)
    default:
      return;
  }
}

/// A sampler of rows, on whatever in(j) and out(j) give.
template <class T, class Inputs, class Outputs, class Trials>
GAMMUT_TEST_ANYWHERE void call_rows_with(const call<T>& c, std::uint64_t first, const Inputs& in, const Outputs& out,
                                         const Trials& trials) {
  const gammut::random_key key(c.seed);
  switch (c.f) {
    GAMMUT_TEST_ROW_CASES
    default:
      return;
  }
}

/// A sampler of counts, which may read and write integers.
template <class In, class Out>
void call_for_counts(const call<In, Out>& c) {
  const gammut::random_key key(c.seed);
  const std::uint64_t first = c.first;
  const auto in = [&](int j) { return c.in[j]; };
  const auto out = [&](int j) { return c.out[j]; };
  const auto trials = c.in[0].column(0);
  switch (c.f) {
    GAMMUT_TEST_COUNT_SAMPLERS(GAMMUT_TEST_NUMBER_CASE)
    GAMMUT_TEST_CLASS_SAMPLERS(GAMMUT_TEST_CLASS_CASE)
    default:
      return;
  }
}

#undef GAMMUT_TEST_CALL

template <class T>
void call_on_matrices(const call<T>& c) {
  const auto in = [&](int j) { return c.in[j]; };
  const auto out = [&](int j) { return c.out[j]; };
  draws_rows(c.f) ? call_rows_with(c, c.first, in, out, c.in[0].column(0)) : call_with(c, in, out);
}

template <class Result, class V>
GAMMUT_TEST_ANYWHERE void unpack(const Result& result, V (&y)[3]) {
  if constexpr (std::is_same_v<Result, V>) {
    y[0] = result;
  } else {
    const auto& [value, by_first, by_second] = result;
    y[0] = value, y[1] = by_first, y[2] = by_second;
  }
}

/// A sampler of numbers, on numbers or on batches. It returns how many outputs that has, and 0 for a sampler of rows.
template <class V>
GAMMUT_TEST_ANYWHERE int call_by_value(function f, gammut::random_key key, std::uint64_t index, const V (&x)[3],
                                       V (&y)[3]) {
  const auto in = [&](int j) { return x[j]; };
  switch (f) {
#define GAMMUT_TEST_CASE(name, inputs, outputs, ...)                    \
  case function::name:                                                  \
    unpack(gammut::name(key, index, GAMMUT_TEST_EACH_##inputs(in)), y); \
    return (outputs);
    GAMMUT_TEST_NUMBER_SAMPLERS(GAMMUT_TEST_CASE)
#undef GAMMUT_TEST_CASE
    default:
      return 0;
  }
}

/// Draw i of a sampler of numbers, by its scalar call.
template <class T>
GAMMUT_TEST_ANYWHERE void call_on_element(const call<T>& c, std::size_t i) {
  const std::size_t row = i / c.out[0].cols(), col = i % c.out[0].cols();
  T x[3] = {}, y[3] = {};
  for (int j = 0; j < 3 && c.in[j].cols() != 0; ++j) x[j] = c.in[j](row, col);
  const int outputs = call_by_value(c.f, gammut::random_key(c.seed), c.first + i, x, y);
  for (int j = 0; j < outputs; ++j) c.out[j](row, col) = y[j];
}

/// Draw i of a sampler of rows, by its call on arrays.
template <class T>
GAMMUT_TEST_ANYWHERE void call_on_row(const call<T>& c, std::size_t i) {
  const auto in = [&](int j) { return c.in[j].row(i); };
  const auto out = [&](int j) { return c.out[j].row(i); };
  call_rows_with(c, c.first + i, in, out, c.in[0](i, 0));
}

template <class T>
void call_one_by_one(const call<T>& c) {
  const std::size_t draws = c.out[0].rows() * (draws_rows(c.f) ? 1 : c.out[0].cols());
  for (std::size_t i = 0; i < draws; ++i) draws_rows(c.f) ? call_on_row(c, i) : call_on_element(c, i);
}

}  // namespace
}  // namespace test::sampler_calls
