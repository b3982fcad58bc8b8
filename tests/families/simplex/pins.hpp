// The simplex family's hashes, which the host and every CUDA build must reproduce.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "families/simplex/samples.hpp"
#include "support/pins.hpp"

namespace test::simplex {

constexpr pin pins[] = {
    {"softmax", 0xa92e44308965f27f, 0xde40497ea3e15cb1},
    {"softmax_backward", 0xee33eb3e2791abaa, 0x6bf9b04e27f236a8},
    {"log_softmax", 0x7c614c2cd578910a, 0x99449869dac5d6f9},
    {"log_softmax_backward", 0x5c286d27750567a5, 0xdf8757dbbd12fcb6},
    {"logsumexp", 0x0d733c3b71cebd3b, 0x327a2c4aee51ca71},
    {"logsumexp_backward", 0x2402188e93abdb4b, 0x482899553f6446d0},
    {"sparsemax", 0x683a4b7fbc6483fe, 0x333be0d0f1d0794e},
    {"sparsemax_backward", 0x0ba5d8409bc6fe7d, 0xcf4d3507be7a2c20},
    {"sparsemax_support", 0x978bb96f15617282, 0x7d519e6b73967061},
    {"sparsemax_loss", 0x519b512a82a928d7, 0x6715b4422ef765d9},
    {"sparsemax_loss_grad", 0xade90bbefdebef46, 0xed585a5be3140705},
    {"entmax15", 0x4fb1f167e74e40ee, 0x2d112cb79f2a471c},
    {"entmax15_backward", 0x9a654c5cc4a38f87, 0xb7098d5f135aad59},
    {"entmax15_support", 0x912ebe4fca30f0bc, 0x8e0424eac9f552b1},
    {"entmax15_loss", 0x6d7d83d8f54af2db, 0x4c10a284dbc3994c},
    {"entmax15_loss_grad", 0xcdfea0c0e7975cf9, 0x00153c900be76e3a},
    {"entmax", 0x25adf0a8105097a9, 0x64099a054831d030},
    {"entmax_backward", 0x8899ac2d7cbc6d3f, 0x29f58dea5ada1cca},
    {"entmax_backward_alpha", 0x015aaef6669a41b2, 0x41b7936c20c6f1ff},
    {"entmax_support", 0xd8c6f2899962827f, 0x4852605f52ba9225},
    {"entmax_loss", 0x4c21fc45290de814, 0xd7e1204cf15783b1},
    {"entmax_loss_grad", 0xf92bbb4bee6c740c, 0xf104f5b46c778c8a},
};

/// The allocator provides memory that both the host and the form can reach.
template <template <class> class Allocator = std::allocator, class T>
std::vector<named_hash> hashes(form<T> make) {
  random_source<T> random;
  std::vector<batch<T>> models;
  for (const std::size_t width : {2, 3, 7, 37}) models.push_back(mixed_rows(random, 2 * all_shapes, width));
  models.push_back(mixed_rows(random, 2, 300, 2));
  models.push_back(steep_edged_row(random));

  std::vector<named_hash> found;
  for (const function f : all_functions) {
    digest hash;
    for (const batch<T>& model : models) hash.add(run<Allocator>(make, f, inputs_of<Allocator>(make, f, model)).all());
    found.push_back({name_of(f), hash.value()});
  }
  return found;
}

}  // namespace test::simplex
