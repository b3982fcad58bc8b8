#include "support/compiled.hpp"

#include <array>
#include <cstddef>
#include <utility>
#include <vector>
#include <xsimd/xsimd.hpp>

#include "support/calls.hpp"

namespace test {
namespace {

using std::size_t;

template <class Call, class T>
struct forms {
  static void scalar(const T* in, T* out) {
    call_by_value<Call>([&](size_t i) { return in[i]; }, out);
  }

  static void strided(const vector_in<T>* in, const vector_out<T>* out) {
    call_on_arrays<Call>([&](size_t i) { return in[i]; }, out);
  }

  static void contiguous(const vector_in<T>* in, const vector_out<T>* out) {
    std::vector<gammut::span<T>> spans;
    for (size_t i = 0; i < Call::outputs; ++i) spans.push_back({out[i].data(), out[i].size()});
    call_on_arrays<Call>([&](size_t i) { return gammut::span<const T>{in[i].data(), in[i].size()}; }, spans.data());
  }

  template <size_t Position, class Substitute>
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

  static void with_number(size_t position, T number, const vector_in<T>* in, const vector_out<T>* out) {
    const auto by_position = [](auto... i) { return std::array{&substituting<decltype(i)::value, T>...}; };
    with_inputs<Call>(by_position).at(position)(number, in, out);
  }

  static void with_integers(const std::vector<int>& integers, const vector_in<T>* in, const vector_out<T>* out) {
    substituting<0>(integers, in, out);
  }

  static void batches(const vector_in<T>* in, const vector_out<T>* out) {
    using batch = xsimd::batch<T>;
    for (size_t first = 0; first < out[0].size(); first += batch::size) {
      std::array<batch, Call::outputs> results{};
      call_by_value<Call>([&](size_t i) { return batch::load_unaligned(in[i].data() + first); }, results.data());
      for (size_t i = 0; i < Call::outputs; ++i) results[i].store_unaligned(out[i].data() + first);
    }
  }

  static elementwise<T> all() {
    return {Call::name,  Call::inputs,  Call::outputs, Call::template sample<T>, scalar, strided, contiguous,
            with_number, with_integers, batches};
  }
};

}  // namespace

namespace compiled {

#define GAMMUT_TEST_DEFINE(function, inputs, outputs, sampler) \
  template <class T>                                           \
  elementwise<T> function() {                                  \
    return forms<calls::function, T>::all();                   \
  }                                                            \
  template elementwise<float> function();                      \
  template elementwise<double> function();
GAMMUT_TEST_ELEMENTWISE_FUNCTIONS(GAMMUT_TEST_DEFINE)

}  // namespace compiled
}  // namespace test
