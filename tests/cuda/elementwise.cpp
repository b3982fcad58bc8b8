// The elementwise calls of gammut::gpu against their reference, in every shape that changes how they are launched.
#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "cuda/harness.hpp"
#include "cuda/records.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

struct arrangement {
  layout in = layout::packed, out = layout::packed;
  size_t in_offset = 0;
  size_t last_out_offset = 0;  ///< Only the last output, so that it alone can rule out wide stores.
  bool in_place = false;
};

template <class T>
void check(const gpu_elementwise<T>& function, size_t n, arrangement how) {
  random_source<T> random(n);
  // Extreme arguments are slow, so long arrays have few of them.
  const auto arguments = function.draw(random, std::array{n < 100 ? spread::wild : spread::wide}, n);

  std::vector<on_device<T>> in, out;
  for (const std::vector<T>& values : arguments) in.emplace_back(values, 1, how.in, how.in_offset);
  for (size_t j = 1; j <= function.outputs; ++j) {
    out.emplace_back(n, 1, how.out, j == function.outputs ? how.last_out_offset : 0);
  }
  if (how.in_place) out.front() = in.back();
  std::vector<vector_in<T>> in_views(in.size());
  for (size_t j = 0; j < in.size(); ++j) in_views[j] = in[j].vector();
  if (how.in_place) in_views.back() = out.front().vector();

  std::vector<on_device<T>> want(out.size(), on_device<T>(n, 1));
  std::vector<vector_out<T>> out_views(out.size());
  for (size_t j = 0; j < out.size(); ++j) out_views[j] = want[j].vector();
  function.reference()(in_views.data(), out_views.data());
  for (size_t j = 0; j < out.size(); ++j) out_views[j] = out[j].vector();
  function.queued(in_views.data(), out_views.data());
  for (size_t j = 0; j < out.size(); ++j) expect_output(out[j], want[j].values(), case_name(function.name, {n, j}));
}

template <class T>
void check_all(std::initializer_list<size_t> lengths, arrangement how) {
  for (const gpu_elementwise<T>& function : every<gpu_elementwise<T>>()) {
    for (const size_t n : lengths) check(function, n, how);
  }
}

GPU_TEST_OF_REALS(elementwise, lengths_around_a_packet_a_warp_and_a_block) {
  check_all<T>({0, 1, 2, 3, 4, 5, 7, 8, 31, 32, 33, 127, 128, 129, 257}, {});
}

GPU_TEST_OF_REALS(elementwise, lengths_around_a_warp_and_a_block_of_packets) {
  constexpr size_t packet = 16 / sizeof(T);
  for (const gpu_elementwise<T>& function : every<gpu_elementwise<T>>()) {
    if (function.inputs != 1) continue;
    for (const size_t edge : {32 * packet, 256 * packet}) {
      for (const size_t n : {edge - 1, edge, edge + 1, edge + packet}) check(function, n, {});
    }
  }
}

GPU_TEST_OF_REALS(elementwise, unaligned) {
  for (size_t offset = 1; offset < 16 / sizeof(T); ++offset) {
    check_all<T>({37}, {layout::packed, layout::packed, offset, 0});
    check_all<T>({37}, {layout::packed, layout::packed, 0, offset});
  }
  check_all<T>({257}, {layout::packed, layout::packed, 1, 1});
}

GPU_TEST_OF_REALS(elementwise, strided) {
  check_all<T>({0, 1, 37}, {layout::padded, layout::packed});
  check_all<T>({37}, {layout::packed, layout::reversed});
  check_all<T>({257}, {layout::reversed, layout::padded});
}

GPU_TEST_OF_REALS(elementwise, in_place) {
  check_all<T>({3, 259}, {layout::packed, layout::packed, 0, 0, true});
  check_all<T>({37}, {layout::reversed, layout::padded, 0, 0, true});
}

// A full tile holds 256 or 512 elements.
GPU_TEST_OF_REALS(elementwise, full_tiles) {
  runtime_spy spy;
  spy.feigns_long_arrays = true;
  check_all<T>({512}, {layout::packed, layout::packed, 0, 0, true});
  EXPECT(*std::max_element(spy.grids.begin(), spy.grids.end()) <= 2);
  check_all<T>({513}, {layout::packed, layout::packed, 0, 1});
}

GPU_TEST_OF_REALS(elementwise, more_elements_than_the_grid_has_threads) {
  runtime_spy spy;
  spy.most_blocks = 1;
  check_all<T>({131}, {});
  spy.feigns_long_arrays = true;
  check_all<T>({1031}, {});
}

}  // namespace
}  // namespace test
