// One way of calling every function, behind plain signatures: on the host or a GPU, by arrays or one by one.
#pragma once

#include <array>
#include <cstddef>
#include <gammut/evidential_loss.hpp>
#include <iterator>
#include <vector>

#include "support/compiled.hpp"

namespace test {

template <class T>
struct elementwise_function {
  const char* name;
  std::size_t inputs;
  std::size_t outputs;
  std::vector<T> (*sample)(random_source<T>& random, spread kind);

  /// `count` arguments of each of the kinds, as an array per input.
  template <class Kinds>
  std::vector<std::vector<T>> draw(random_source<T>& random, const Kinds& kinds, std::size_t count) const {
    std::vector<std::vector<T>> in(inputs);
    for (const spread kind : kinds) {
      for (std::size_t i = 0; i < count; ++i) {
        const std::vector<T> drawn = sample(random, kind);
        for (std::size_t j = 0; j < inputs; ++j) in[j].push_back(drawn[j]);
      }
    }
    return in;
  }
};

#define GAMMUT_TEST_DESCRIBE(function, inputs, outputs, sampler) {#function, inputs, outputs, samples::sampler<T>},
template <class T>
constexpr elementwise_function<T> elementwise_functions[] = {GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DESCRIBE)};
#undef GAMMUT_TEST_DESCRIBE

constexpr std::size_t elementwise_count = std::size(elementwise_functions<float>);

/// A gradient without columns is not wanted, and selects the function that does not compute it.
template <class T>
struct form {
  using options = gammut::evidential_options<T>;

  const char* name;
  /// In the order of elementwise_functions.
  std::array<void (*)(const vector_in<T>* in, const vector_out<T>* out), elementwise_count> elementwise;
  void (*dirichlet_kl)(matrix_in<T> p, matrix_in<T> q, vector_out<T> kl, matrix_out<T> d_p, matrix_out<T> d_q);
  void (*sample_loss)(matrix_in<T> alpha, vector_in<T> labels, const options& head, vector_out<T> loss,
                      matrix_out<T> d_alpha);
  // Only array forms have these two. `loss` has one element.
  void (*mean_loss)(matrix_in<T> alpha, vector_in<T> labels, const options& head, vector_out<T> loss,
                    matrix_out<T> d_alpha) = nullptr;
  void (*multihead_loss)(matrix_in<T> alpha, matrix_in<T> labels, gammut::span<const options> heads, vector_out<T> loss,
                         matrix_out<T> d_alpha) = nullptr;
};

}  // namespace test
