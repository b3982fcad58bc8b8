// Sums and dot products on device memory. A row that fits in a tile is summed in one window, and rounded from there.
// A warp sums each segment of a longer one, tile by tile, into exact digits in shared memory.
#pragma once

#include <gammut/detail/gpu/occupancy.cuh>
#include <gammut/detail/gpu/row_tiles.cuh>
#include <gammut/detail/rows/sum_call.hpp>

namespace gammut::detail {
namespace {

// How rows are cut so that there are warps enough to fill a large GPU.
struct segments {
  std::size_t rows, length, per_row;

  segments(std::size_t row_count, std::size_t width) : rows(row_count) {
    // The longest keeps a shared_rest, which cannot carry while threads add to it, from overflowing.
    constexpr std::size_t enough = 4096, shortest = 2048, longest = std::size_t{1} << 26U;
    constexpr std::size_t tile = tile_share<float>::per_warp;  // a multiple of every other tile
    const std::size_t last = width == 0 ? 0 : width - 1;
    const std::size_t even = last / ((enough - 1) / rows + 1) / tile * tile + tile;
    length = even < shortest ? shortest : even < longest ? even : longest;
    per_row = last / length + 1;
  }

  __host__ __device__ std::size_t count() const { return rows * per_row; }
  __device__ bool begins_row(std::size_t segment) const { return per_row == 1 || segment % per_row == 0; }

  template <class U>
  __device__ strided_span<U> of(matrix_view<U> m, std::size_t segment) const {
    const std::size_t row = per_row == 1 ? segment : segment / per_row;
    return part_of(m.row(row), (segment - row * per_row) * length, length);
  }
};

// Rare paths are out of line, to keep their registers from the common ones.
template <class T>
__device__ GAMMUT_NEVER_INLINE void add_outlier(shared_rest<T> rest, T x) {
  rest.take(term_of<T>(unpack(convert<double>(x))));
}
template <class T>
__device__ GAMMUT_NEVER_INLINE void add_outlier(shared_rest<T> rest, T a, T b) {
  for (const sum_term& term : product_terms<T>(convert<double>(a), convert<double>(b)).v) rest.take(term);
}
template <class T, class X>
__device__ GAMMUT_NEVER_INLINE T sum_in_one_thread(strided_span<const X> x) {
  return serial_sum(summands<T, X>{x});
}

// The sum of a team's infinities and NaNs.
template <class T, int Count>
__device__ T sum_of_specials(tile_team team, const values<T, Count>& x) {
  using V = scalar::lane<T>;
  V sum = 0;
#pragma unroll
  for (const T value : x.v) sum = sum + select(is_finite(V(value)), V(0), V(value));
  for (unsigned distance = 1; distance < team.size(); distance *= 2) {
    sum = sum + V(__shfl_xor_sync(whole_warp, sum.r, distance));
  }
  return sum.r;
}

template <class Share, class X, class T>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    short_sums_kernel(matrix_view<const X> x, tile_team team, strided_span<T> out) {
  team.for_rows(x.rows(), [&](std::size_t row, bool is_own) {
    auto own = x.cols() == 0 ? values<T, Share::count>{} : Share::interleaved(team).load(x.row(row));
    const unsigned size = team.largest_size(own);
    const bool finite = sum_window<T>::is_finite_size(size);
    const T specials = __all_sync(whole_warp, finite) ? T(0) : sum_of_specials(team, own);
    const auto window = sum_window<T>::for_size(size);
    bool in_doubt = !window.exists();
    const T sum = window.rounded(team.total(window.take(own)), in_doubt);
    if (is_own && team.member() == 0) out[row] = !finite ? specials : in_doubt ? sum_in_one_thread<T>(x.row(row)) : sum;
  });
}

// Every thread of the warp must call the next five functions.

// Adds a sum that all threads hold, apart from its slack. Thread i shifts word i of the four, and adds to one digit.
template <class T>
__device__ void add_window(const shared_rest<T>& rest, sum_window<T> window, const window_sum& sum) {
  constexpr unsigned words = 4;
  const unsigned lane = warp_lane(), position = window.unit() - exact_sum<T>::least_exponent;
  const auto word = static_cast<std::uint32_t>((lane < 2 ? sum.low : sum.high) >> (lane % 2 * digit_bits));
  const std::int64_t value = lane < words - 1 ? std::int64_t{word} : lane < words ? static_cast<std::int32_t>(word) : 0;
  const std::int64_t shifted = value * (std::int64_t{1} << position % digit_bits);
  const int from_below = __shfl_up_sync(whole_warp, static_cast<int>(shifted >> digit_bits), 1);
  const auto first = static_cast<int>(position / digit_bits);
  exact_sum<T>& exact = rest.digits();
  __syncwarp();
  if (lane <= words) exact.digits[first + lane] += (shifted & 0xffffffff) + (lane == 0 ? 0 : from_below);
  if (lane == 0) note_shared(exact, first, first + words + 1);
  __syncwarp();
}

// Adds a tile that the window holds. Each window takes the leading digits of what is left, and mostly one takes all.
template <class T, int Count>
__device__ void add_in_windows(const shared_rest<T>& rest, sum_window<T> window, values<T, Count> x) {
  const tile_team warp{};
  for (;; window = sum_window<T>::for_size(warp.largest_size(x))) {
    const window_sum sum = warp.total(window.take(x));
    add_window(rest, window, sum);
    if (sum.slack == 0) return;
  }
}

template <class T, int Count>
__device__ void add_tile(const shared_rest<T>& rest, values<T, Count> x) {
  using Window = sum_window<T>;
  Window window = Window::for_size(tile_team{}.largest_size(x));
  if (!window.exists()) {
#pragma unroll
    for (T& value : x.v) {
      if (!Window::for_size(Window::size_of(value)).exists()) add_outlier(rest, value), value = 0;
    }
    window = Window::for_size(tile_team{}.largest_size(x));
  }
  add_in_windows(rest, window, x);
}

template <class T, class X>
__device__ void add_segment(const shared_rest<T>& rest, strided_span<const X> x) {
  using Share = tile_share<T>;
  for (std::size_t first = 0; first < x.size(); first += Share::per_warp) {
    add_tile(rest, Share::interleaved({}).load(part_of(x, first, Share::per_warp)));
  }
}

// A product is its rounded value and its error. The error's last bit lies 2·digits below the product's first, and so
// cannot underflow from 2^least_product on. A thread with any other product, zero apart, takes all its own as outliers.
template <class T, class X, class Y>
__device__ void add_segment(const shared_rest<T>& rest, strided_span<const X> x, strided_span<const Y> y) {
  using V = scalar::lane<T>;
  using F = format<T>;
  using Share = tile_share<T, F::single ? tile_packets / 2 : tile_packets>;  // 16 terms in either type
  constexpr int least_product = 2 + F::digits - F::bias;
  for (std::size_t first = 0; first < x.size(); first += Share::per_warp) {
    const Share share = Share::interleaved({});
    const auto factors = share.load(part_of(x, first, Share::per_warp), part_of(y, first, Share::per_warp));
    values<T, 2 * Share::count> terms;
    bool are_ordinary = true;
#pragma unroll
    for (int i = 0; i < Share::count; ++i) {
      const V a = factors.v[0].v[i], b = factors.v[1].v[i];
      const auto product = scalar::two_product(a, b);
      terms.v[2 * i] = product.hi.r, terms.v[2 * i + 1] = product.lo.r;
      if (in_binades(abs(product.hi), least_product, sum_window<T>::value_limit)) continue;
      if (!is_zero(product.hi) || !(is_zero(a) || is_zero(b))) are_ordinary = false;
    }
    if (!are_ordinary) terms = {};
    add_in_windows(rest, sum_window<T>::for_size(tile_team{}.largest_size(terms)), terms);
    if (are_ordinary) continue;
#pragma unroll 1
    for (int i = 0; i < Share::count; ++i) {
      const std::size_t j = first + share.place(i);
      if (j < x.size()) add_outlier(rest, convert<T>(x[j]), convert<T>(y[j]));
    }
  }
  __syncwarp();
}

// Segment i joins totals[i / per_total]. With no totals, each is a whole row, and is rounded into `out`.
template <class T, class... X>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    segment_sums_kernel(segments cut, exact_sum<T>* totals, std::size_t per_total, strided_span<T> out,
                        matrix_view<const X>... factors) {
  for (std::size_t i = thread_index() / warp_threads; i < cut.count(); i += thread_count() / warp_threads) {
    const shared_rest<T> rest;
    add_segment(rest, cut.of(factors, i)...);
    if (totals != nullptr) {
      merge_rest(rest, totals[i / per_total]);
    } else if (warp_lane() == 0) {
      out[i] = rounded_sum<T>(rest.digits());
    }
  }
}

template <class T>
__global__ void __launch_bounds__(block_threads) round_totals_kernel(exact_sum<T>* totals, strided_span<T> out) {
  for (std::size_t i = thread_index(); i < out.size(); i += thread_count()) out[i] = rounded_sum<T>(totals[i]);
}

template <class T, class... X>
void sum_in_segments(const gpu_call& gpu, std::size_t width, strided_span<T> out, matrix_view<const X>... factors) {
  const segments cut(out.size(), width);
  const std::size_t threads = cut.count() * warp_threads;
  const auto kernel = segment_sums_kernel<T, X...>;
  if (cut.per_row == 1) return gpu.launch(kernel, threads, largest_grid, cut, {}, 1, out, factors...);
  const scratch<exact_sum<T>> totals(gpu, out.size());
  gpu.launch(kernel, threads, largest_grid, cut, totals.data(), cut.per_row, out, factors...);
  gpu.launch(round_totals_kernel<T>, out.size(), largest_grid, totals.data(), out);
}

template <class T, class X, class Y>
void execute(const gpu_call& gpu, const sum_call<T, matrix_view<const X>, Y>& call) {
  const std::size_t width = call.x.cols();
  if (call.out.empty()) return;
  if constexpr (!std::is_void_v<Y>) {
    sum_in_segments(gpu, width, call.out, call.x, matrix_view<const Y>(call.y.data(), 1, width, 0, call.y.stride()));
  } else if (width > tile_share<T>::per_warp) {
    sum_in_segments(gpu, width, call.out, call.x);
  } else {
    with_row_in_one_tile<T>(width, [&](auto share, tile_team team) {
      gpu.launch(short_sums_kernel<decltype(share), X, T>, call.out.size() << team.log_size, largest_grid, call.x, team,
                 call.out);
    });
  }
}

}  // namespace
}  // namespace gammut::detail
