// The simplex family's hashes, which the host and every CUDA build must reproduce. To print the table, build
// pinned_hashes.cpp and pinned/simplex.cpp with -DGAMMUT_TEST_EVERY_PIN, and run that with --print.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "pinned_hashes.hpp"
#include "support/simplex_samples.hpp"

namespace test::simplex {

constexpr pin pins[] = {
    {"softmax", 0x7caf73f1c44ea5c2, 0x77b4c18c53777c38},
    {"softmax_backward", 0xe1c4837f93a6271a, 0x06b37d6580a5079b},
    {"log_softmax", 0x20e4533a0490698c, 0xde3470ca21f56346},
    {"log_softmax_backward", 0x2c94e407bca4c46f, 0x1a520d6f273ee33a},
    {"logsumexp", 0x2f2a6fa2b72dfff8, 0x076f0c5210a07f59},
    {"logsumexp_backward", 0xae3594547896031b, 0x823410c37ca90b10},
    {"sparsemax", 0xfc6d8a1920298529, 0xd00707c54636155d},
    {"sparsemax_backward", 0x46f6872e15322dae, 0xbe8a91ecba84d6c2},
    {"sparsemax_support", 0x10e5511aa0316707, 0x42204ecd01e271b9},
    {"sparsemax_loss", 0x7de8e5603926fe39, 0x061bedb35704d615},
    {"sparsemax_loss_grad", 0xae97fbb68658e28c, 0x6727b736d011ec4d},
    {"entmax15", 0xefe9ed18a7c68e2a, 0x39747206d2653aa6},
    {"entmax15_backward", 0x7948c8eb3dca46d1, 0x169402895c7885c2},
    {"entmax15_support", 0x0154731f12c7c20b, 0x18b05a3d213176ac},
    {"entmax15_loss", 0x1b25ed3632e21ff5, 0xa3859f748593bb86},
    {"entmax15_loss_grad", 0xc3a07f23b4ebb18b, 0x153c321e1fcfd2a9},
    {"entmax", 0xc163a165ef698b59, 0xc41a4adc63b76abe},
    {"entmax_backward", 0x1c652029a7b87089, 0xb5af47cf845352a3},
    {"entmax_backward_alpha", 0x38530ac7bbae095a, 0x30b7bad2f551d446},
    {"entmax_support", 0x215da5654a1366ac, 0x11f88ff9374bd6a8},
    {"entmax_loss", 0xb880201da253b215, 0x965a0b2f57c18176},
    {"entmax_loss_grad", 0xb9aab6fa7c6ff0de, 0x64be844dd2e101e4},
};

/// The allocator provides memory that both the host and the form can reach.
template <template <class> class Allocator = std::allocator, class T>
std::vector<named_hash> hashes(form<T> make,
                               const std::vector<function>& functions = {all_functions.begin(), all_functions.end()}) {
  random_source<T> random;
  std::vector<batch<T>> models;
  for (const std::size_t width : {2, 3, 7, 37}) models.push_back(mixed_rows(random, 2 * all_shapes, width));
  models.push_back(mixed_rows(random, 2, 300, 2));

  std::vector<named_hash> found;
  for (const function f : functions) {
    digest hash;
    for (const batch<T>& model : models) hash.add(run<Allocator>(make, f, inputs_of<Allocator>(make, f, model)).all());
    found.push_back({name_of(f), hash.value()});
  }
  return found;
}

}  // namespace test::simplex
