// Fills in an `elementwise` for one of the types in calls.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <vector>
#include <xsimd/xsimd.hpp>

#include "support/calls.hpp"
#include "support/compiled.hpp"

namespace test {

template <class Call, class T>
struct call_forms {
  static void scalar(const T* in, T* out) {
    call_by_value<Call>([&](std::size_t i) { return in[i]; }, out);
  }

  static void strided(const vector_in<T>* in, const vector_out<T>* out) {
    call_on_arrays<Call>([&](std::size_t i) { return in[i]; }, out);
  }

  static void contiguous(const vector_in<T>* in, const vector_out<T>* out) {
    std::vector<gammut::span<T>> spans;
    for (std::size_t i = 0; i < Call::outputs; ++i) spans.push_back({out[i].data(), out[i].size()});
    call_on_arrays<Call>(
        [&](std::size_t i) {
          return gammut::span<const T>{in[i].data(), in[i].size()};
        },
        spans.data());
  }

  template <std::size_t Position, class Substitute>
  static void substituting(const Substitute& substitute, const vector_in<T>* in, const vector_out<T>* out) {
    const auto input = [&](auto i) -> const auto& {
      if constexpr (decltype(i)::value == Position) {
        return substitute;
      } else {
        return in[i];
      }
    };
    call_on_arrays<Call>(input, out);
  }

  static void with_number(std::size_t position, T number, const vector_in<T>* in, const vector_out<T>* out) {
    const auto by_position = [](auto... i) { return std::array{&substituting<decltype(i)::value, T>...}; };
    with_inputs<Call>(by_position).at(position)(number, in, out);
  }

  static void with_integers(const std::vector<int>& integers, const vector_in<T>* in, const vector_out<T>* out) {
    substituting<0>(integers, in, out);
  }

  static void batches(const vector_in<T>* in, const vector_out<T>* out) {
    using batch = xsimd::batch<T>;
    for (std::size_t first = 0; first < out[0].size(); first += batch::size) {
      std::array<batch, Call::outputs> results{};
      call_by_value<Call>([&](std::size_t i) { return batch::load_unaligned(in[i].data() + first); }, results.data());
      for (std::size_t i = 0; i < Call::outputs; ++i) results[i].store_unaligned(out[i].data() + first);
    }
  }

  static elementwise<T> all() {
    return {Call::name,  Call::inputs,  Call::outputs, Call::template sample<T>, scalar, strided, contiguous,
            with_number, with_integers, batches};
  }

  /// Leaves out the kinds of argument that the drivers alone deal with, and that are slow to compile.
  static elementwise<T> scalar_and_strided() {
    return {Call::name, Call::inputs, Call::outputs, Call::template sample<T>, scalar, strided, strided,
            nullptr,    nullptr,      nullptr};
  }
};

}  // namespace test
