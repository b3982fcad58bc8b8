// Hashes what a way of calling a function makes of fixed inputs, and compares that with its pin.
// An Allocator provides memory that both the host and the call can reach.
#pragma once

#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string_view>
#include <vector>

#include "support/bits.hpp"
#include "support/records.hpp"

namespace test {

/// FNV-1a over whole values, with a fold so that a sign bit reaches the low half too.
class digest {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_each(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  template <class Values>
  void add_each(const Values& values) {
    for (const auto& x : values) {
      state_ = (state_ ^ canonical_bits(x)) * 0x100000001b3U;
      state_ ^= state_ >> 32U;
    }
  }

  std::uint64_t state_ = 0xcbf29ce484222325U;
};

/// Whether the hashes that match are printed too.
inline bool prints_every_hash = false;

/// 1, after printing both, if the hash is not the pinned one; else 0. `how` names the way of calling.
template <class T>
int mismatches(const pin& pinned, std::uint64_t found, const char* how) {
  constexpr bool is_float = sizeof(T) == sizeof(float);
  const std::uint64_t want = is_float ? pinned.of_float : pinned.of_double;
  if (found == want && !prints_every_hash) return 0;
  std::printf("%s, %s, %s: 0x%016" PRIx64 " %s the pinned 0x%016" PRIx64 "\n", pinned.name,
              is_float ? "float" : "double", how, found, found == want ? "is" : "is not", want);
  return found == want ? 0 : 1;
}

struct named_hash {
  const char* name;
  std::uint64_t value;
};

/// For a family's table of pins. A hash that it lacks is a mismatch.
template <class T, class Pins>
int count_mismatches(const std::vector<named_hash>& hashes, const Pins& pins, const char* how) {
  int count = 0;
  for (const named_hash& found : hashes) {
    pin pinned{found.name, 0, 0};
    for (const pin& row : pins) {
      if (std::string_view(found.name) == row.name) pinned = row;
    }
    count += mismatches<T>(pinned, found.value, how);
  }
  return count;
}

/// A family that has its own calls adds one of these to the program of pins.
struct pinned_family {
  const char* name;
  int (*count_mismatches)();
};

template <class Buffer, class T = typename Buffer::value_type>
vector_out<T> whole(Buffer& values) {
  return {values.data(), values.size(), 1};
}

/// `call` is like an array_call.
template <template <class> class Allocator = std::allocator, class T, class Call>
int count_mismatches(const elementwise_function<T>& f, const Call& call, const char* how) {
  using buffer = std::vector<T, Allocator<T>>;
  random_source<T> random;
  std::vector<buffer> in;
  for (const auto& values : f.draw(random, all_spreads, f.pinned_per_spread))
    in.emplace_back(values.begin(), values.end());
  std::vector<buffer> out(f.outputs, buffer(in[0].size()));
  std::vector<vector_in<T>> in_views(in.size());
  std::vector<vector_out<T>> out_views(out.size());
  for (std::size_t j = 0; j < in.size(); ++j) in_views[j] = whole(in[j]);
  for (std::size_t j = 0; j < out.size(); ++j) out_views[j] = whole(out[j]);
  call(in_views.data(), out_views.data());
  digest hash;
  for (const buffer& values : out) hash.add(values);
  return mismatches<T>(f.pinned, hash.value(), how);
}

template <template <class> class Allocator = std::allocator, class T>
int count_mismatches(const row_function<T>& f, row_call<T> call, const char* how) {
  using buffer = std::vector<T, Allocator<T>>;
  int count = 0;
  for (const auto& [pinned, only] : f.pins) {
    random_source<T> random;
    digest hash;
    for (const spread kind : all_spreads) {
      for (const auto& [rows, width] : f.pinned_shapes) {
        const auto in = f.draw(random, kind, rows, width);
        const buffer alpha(in.p.begin(), in.p.end()), other(in.q.begin(), in.q.end());
        for (std::size_t matrices = f.fewest_matrices(); matrices <= f.matrices; ++matrices) {
          if (only != row_pin::all_forms && only != matrices) continue;
          buffer value(rows), d_alpha(only == 0 ? 0 : alpha.size()), d_other(d_alpha.size());
          buffer common(f.is_hessian ? rows : 0);
          call({gammut::rows(alpha, width), gammut::rows(other, width), whole(value),
                matrices > 0 ? gammut::rows(d_alpha, width) : matrix_out<T>{},
                matrices > 1 ? gammut::rows(d_other, width) : matrix_out<T>{}, whole(common)});
          hash.add(value, d_alpha, d_other, common);
        }
      }
    }
    count += mismatches<T>(pinned, hash.value(), how);
  }
  return count;
}

/// For both of the host's ways of calling each case that is linked.
template <class T>
int count_mismatches_on_host() {
  int count = 0;
  for (const elementwise<T>& f : every<elementwise<T>>()) {
    const auto one_by_one = [&](const vector_in<T>* in, const vector_out<T>* out) {
      std::vector<T> arguments(f.inputs);
      for (std::size_t i = 0; i < out[0].size(); ++i) {
        for (std::size_t j = 0; j < f.inputs; ++j) arguments[j] = in[j][i];
        const std::vector<T> results = f.results(arguments);
        for (std::size_t j = 0; j < f.outputs; ++j) out[j][i] = results[j];
      }
    };
    count += count_mismatches(f, one_by_one, "one by one") + count_mismatches(f, f.strided, "array");
  }
  for (const rows_of<T>& f : every<rows_of<T>>()) {
    count += count_mismatches(f, f.row_by_row, "row by row") + count_mismatches(f, f.batch, "batch");
  }
  return count;
}

}  // namespace test
