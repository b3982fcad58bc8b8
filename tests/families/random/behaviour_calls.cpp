// A bad call of a sampler throws before it writes, and an empty one does nothing.
#include <cstddef>
#include <string>
#include <vector>

#include "families/random/calls.hpp"
#include "support/expect.hpp"

namespace test::sampler_calls {
namespace {

using std::size_t;

template <class T>
gammut::matrix_view<T> resized(gammut::matrix_view<T> m, size_t rows, size_t cols) {
  return {m.data(), rows, cols, m.row_stride(), m.col_stride()};
}

TEST_BOTH_TYPES("a bad call of a sampler throws before anything is written") {
  random_source<T> random;
  for (const function f : all_functions) {
    std::vector<form<T>> forms{compiled<T>::on_matrices};
    if (!draws_rows(f)) forms.push_back(compiled<T>::on_arrays);
    const batch<T> given = drawn_batch(random, f, 3, 5);
    const operands<T> memory(given);
    // `change` spoils a good call.
    const auto expect_refused = [&](form<T> make, const std::vector<size_t>& sizes, const auto& change) {
      call<T> c = memory.made;
      change(c);
      expect_bad_call([&] { make(c); }, name_of(f), sizes);
      CHECK_MESSAGE(memory.unwritten(), name_of(f));
    };
    for (size_t j = 0; j < given.in.size(); ++j) {
      for (const form<T> make : forms) {
        expect_refused(make, {7, 9}, [&](call<T>& c) { c.in[j] = resized(c.in[j], 7, c.in[j].cols()); });
        expect_refused(make, {}, [&](call<T>& c) {
          for (auto& in : c.in) in = resized(in, 8, in.cols());
          for (auto& out : c.out) out = resized(out, 8, out.cols());
          c.in[j] = {&c.out[0](1, 0), 8, c.in[j].cols(), 5, 1};
        });
      }
      if (is_column(f, j)) continue;
      expect_refused(forms[0], {4, 5}, [&](call<T>& c) { c.in[j] = resized(c.in[j], 9, 4); });
    }
    for (const form<T> make : forms) {
      expect_refused(make, {}, [](call<T>& c) { c.out[0] = {c.out[0].data(), 9, 5, 0, 1}; });
      if (signature_of(f).outputs == 1) continue;
      expect_refused(make, {7, 9}, [](call<T>& c) { c.out[2] = resized(c.out[2], 7, 5); });
      expect_refused(make, {}, [](call<T>& c) { c.out[2] = c.out[1]; });
    }
    if (!draws_rows(f)) continue;
    expect_refused(forms[0], {}, [&](call<T>& c) {
      for (size_t j = 0; j < given.in.size(); ++j) c.in[j] = resized(c.in[j], 9, is_column(f, j) ? 1 : 0);
      c.out[0] = resized(c.out[0], 9, 0);
    });
    if constexpr (sizeof(size_t) > 4) {  // a component's number must fit a word of the counter
      const size_t too_wide = size_t{0xffffffffU} + 2;
      expect_refused(forms[0], {too_wide}, [&](call<T>& c) { c.out[0] = resized(c.out[0], 9, too_wide); });
    }
    // A row that serves for all would be overwritten by the first draw.
    expect_refused(compiled<T>::with_shared_inputs, {}, [&](call<T>& c) { c.in[given.in.size() - 1] = c.out[0]; });
  }
}

TEST_BOTH_TYPES("a sampler takes a call with no draws") {
  random_source<T> random;
  for (const function f : all_functions) {
    const operands<T> memory(drawn_batch(random, f, 1, 2));
    for (const bool has_rows : {false, true}) {
      if (has_rows && draws_rows(f)) continue;
      call<T> c = memory.made;
      for (auto& in : c.in) in = has_rows ? resized(in, 3, 0) : resized(in, 0, in.cols());
      for (auto& out : c.out) out = has_rows ? resized(out, 3, 0) : resized(out, 0, out.cols());
      compiled<T>::on_matrices(c);
      CHECK_MESSAGE(memory.unwritten(), name_of(f));
    }
  }
}

}  // namespace
}  // namespace test::sampler_calls
