// What the drivers need to know of an elementwise function.
//
// A function is a tag type that derives from `operation` or `composite`, and overloads on lanes:
//   formula(tag, inputs...)        the outputs, as values<V, Outputs>
// A composite's formula may assume valid inputs of moderate size. It has two more overloads:
//   is_ordinary(tag, inputs...)    where that holds; it should hold for the tag's fillers. The formula also runs,
//                                  for a result that is discarded, on inputs that are all 1.
//   special_value(tag, inputs...)  for one other element: its outputs, if they are special.
//                                  If they are not, the formula runs on the type `wide`.
// A staged function is formula(tag, second_stage(tag, first_stage(tag, x))). An array call runs each stage over many
// lanes before the next. That pays where one chain of dependent steps is too long for a CPU to overlap with the next.
#pragma once

#include <gammut/detail/lanes/wide.hpp>

namespace gammut::detail {
namespace {

// The first Counts inputs are counts, where an integer argument does not promote the result to double.
template <int Inputs, int Outputs = 1, int Counts = 0>
struct operation {
  static constexpr int inputs = Inputs, outputs = Outputs, counts = Counts;
  static constexpr bool is_composite = false, is_staged = false;
  // What pads an input to a whole lane.
  GAMMUT_HOST_DEVICE static constexpr float filler(int /*input*/) { return 1; }
};

template <int Inputs, int Outputs = 1, int Counts = 0>
struct composite : operation<Inputs, Outputs, Counts> {
  static constexpr bool is_composite = true;
};

template <int Outputs>
struct staged : operation<1, Outputs> {
  static constexpr bool is_staged = true;
};

// A special result, if `found`: the function's value, and the value of each of its derivatives.
template <class V>
struct special {
  bool found;
  V value, gradient;
};

// Contiguous inputs and outputs of `count` elements.
template <class Op, class T>
struct elementwise_job {
  Op op;
  std::size_t count;
  const T* in[Op::inputs];
  T* out[Op::outputs];
};

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/drivers/operation.inl"
#include <gammut/detail/lanes/for_each_isa.inl>
