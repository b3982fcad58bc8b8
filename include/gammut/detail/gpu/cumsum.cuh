// Running sums on device memory. A warp scans each segment of a long row, tile by tile, from the exact sum of the
// segments before it. A thread holds adjacent elements of a tile, and learns the sum before them from a window.
//
// Three ways to round are tried in turn, each only if the last leaves a doubt: in two words of T, in the window, and
// in exact digits. The last reads the tile again, which may be the output, so nothing is stored until all is settled.
#pragma once

#include <gammut/detail/gpu/sums.cuh>
#include <gammut/detail/rows/cumsum_call.hpp>

namespace gammut::detail {
namespace {

// a + b rounded up or down. Under --use_fast_math, CUDA's own functions for this would flush subnormals.
template <bool Up, class T>
__device__ T directed_sum(T a, T b) {
  T sum;
  if constexpr (format<T>::single && Up) asm("add.rp.f32 %0, %1, %2;" : "=f"(sum) : "f"(a), "f"(b));
  if constexpr (format<T>::single && !Up) asm("add.rm.f32 %0, %1, %2;" : "=f"(sum) : "f"(a), "f"(b));
  if constexpr (!format<T>::single && Up) asm("add.rp.f64 %0, %1, %2;" : "=d"(sum) : "d"(a), "d"(b));
  if constexpr (!format<T>::single && !Up) asm("add.rm.f64 %0, %1, %2;" : "=d"(sum) : "d"(a), "d"(b));
  return sum;
}

// The sum lies between hi + least and hi + most. Those two collect the exact errors of hi, rounded down and up, so they
// stay equal while two words can hold the sum, and then settle ties too. An overflow makes them NaN.
template <class T>
struct bracketed_sum {
  using V = scalar::lane<T>;
  V hi;
  T least, most;

  __device__ void add(T x) {
    const auto sum = two_sum(hi, V(x));
    *this = {sum.hi, directed_sum<false>(least, sum.lo.r), directed_sum<true>(most, sum.lo.r)};
  }

  __device__ T rounded(bool& in_doubt) const {
    const V result = hi + most;
    if (!(result == hi + least)) in_doubt = true;
    return result.r;
  }
};

// The running sums of x after `start`, in two words. About one float in a million is left in doubt.
template <class T, int Count>
__device__ values<T, Count> scan_in_words(sum_window<T> window, const window_sum& start, values<T, Count> x,
                                          bool& in_doubt) {
  const scalar::lane<T> slack = window.slack_of(start);
  bracketed_sum<T> sum{0, (-slack).r, slack.r};
  const auto pieces = window.pieces_of(start);
#pragma unroll
  for (const T piece : pieces.v) sum.add(piece);
#pragma unroll
  for (T& value : x.v) sum.add(value), value = sum.rounded(in_doubt);
  return x;
}

// The same in the window. This is rare, so it stays a loop, and x is rotated since registers cannot be indexed.
template <class T, int Count>
__device__ values<T, Count> scan_in_window(sum_window<T> window, window_sum sum, values<T, Count> x, bool& in_doubt) {
#pragma unroll 1
  for (int done = 0; done < Count; ++done) {
    values<T, 1> next{{x.v[0]}};
    sum = sum + window.take(next);
#pragma unroll
    for (int i = 1; i < Count; ++i) x.v[i - 1] = x.v[i];
    x.v[Count - 1] = window.rounded(sum, in_doubt);
  }
  return x;
}

template <class T, int Count>
struct scanned_tile {
  values<T, Count> prefixes;
  window_sum through_own;  // the tile's elements up to this thread's last
  bool in_doubt;           // anywhere in the team
};

template <class T, int Count>
__device__ scanned_tile<T, Count> scan_tile(tile_team team, sum_window<T> window, const window_sum& before,
                                            const values<T, Count>& x) {
  values<T, Count> left = x;
  const window_sum own = window.take(left), earlier = team.total_before(own), start = before + earlier;
  bool needs_window = false, in_doubt = !window.exists();
  values<T, Count> prefixes = scan_in_words(window, start, x, needs_window);
  if (needs_window && !in_doubt) prefixes = scan_in_window(window, start, x, in_doubt);
  __syncwarp();  // all loads come before any store
  return {prefixes, earlier + own, team.anywhere(in_doubt)};
}

template <class T, class X>
__device__ GAMMUT_NEVER_INLINE void scan_in_one_thread(strided_span<const X> x, strided_span<T> out) {
  serial_cumsum(x, out);
}

// The same from the sum in the rest, which the elements join.
template <class T, class X>
__device__ GAMMUT_NEVER_INLINE void scan_in_one_thread(shared_rest<T> rest, strided_span<const X> x,
                                                       strided_span<T> out) {
  running_total<T, shared_rest<T>> total(rest);
  total.flushed();
  total.refreshed();
  scan_serially(total, x, out);
  total.flushed();
}

template <class Share, class X, class T>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    short_scans_kernel(matrix_view<const X> x, tile_team team, matrix_view<T> out) {
  team.for_rows(x.rows(), [&](std::size_t row, bool is_own) {
    const Share share = Share::adjacent(team);
    const auto own = share.load(x.row(row));
    const auto scan = scan_tile(team, sum_window<T>::for_size(team.largest_size(own)), {}, own);
    if (is_own && !scan.in_doubt) share.store(out.row(row), scan.prefixes);
    if (is_own && scan.in_doubt && team.member() == 0) scan_in_one_thread(x.row(row), out.row(row));
  });
}

// Turns each segment's sum into that of its row up to its end. A warp takes one digit of one row, or its specials.
template <class T>
__global__ void __launch_bounds__(block_threads) scan_totals_kernel(exact_sum<T>* totals, segments cut) {
  constexpr std::size_t digits = exact_sum<T>::digit_count;
  constexpr std::int64_t minus_unit = std::int64_t{1} << 32U;  // the two infinities are counted in the halves of a word
  constexpr unsigned each = 8;                                 // segments that a thread loads at once
  for (std::size_t i = thread_index() / warp_threads; i < cut.rows * (digits + 1); i += thread_count() / warp_threads) {
    exact_sum<T>* const row = totals + i / (digits + 1) * cut.per_row;
    const std::size_t digit = i % (digits + 1);
    std::int64_t before = 0;
    for (std::size_t first = 0; first < cut.per_row; first += each * warp_threads) {
      const std::size_t own = first + each * warp_lane();
      std::int64_t found[each], sum = 0;
#pragma unroll
      for (unsigned j = 0; j < each; ++j) {
        found[j] = 0;
        if (own + j >= cut.per_row) continue;
        const exact_sum<T>& total = row[own + j];
        found[j] = digit < digits ? total.digits[digit] : total.specials % 2 + total.specials / 2 * minus_unit;
      }
#pragma unroll
      for (const std::int64_t x : found) sum += x;
      sum = before + static_cast<std::int64_t>(tile_team{}.total_before(window_sum::of(sum)).low);
#pragma unroll
      for (unsigned j = 0; j < each; ++j) {
        sum += found[j];
        if (own + j >= cut.per_row) continue;
        if (digit < digits) {
          row[own + j].digits[digit] = sum;
        } else {
          row[own + j].specials =
              (sum % minus_unit != 0 ? plus_infinity : 0) | (sum >= minus_unit ? minus_infinity : 0);
        }
      }
      before = __shfl_sync(whole_warp, sum, warp_threads - 1);
    }
  }
}

// A tile of a warp. The rest holds the sum before it, and after it on return.
template <class T, class X>
__device__ void scan_next_tile(const shared_rest<T>& rest, strided_span<const X> x, strided_span<T> out) {
  using Share = tile_share<T>;
  const tile_team warp{};
  auto own = Share::adjacent(warp).load(x);
  exact_sum<T>& before = rest.digits();
  __syncwarp();
  if (warp_lane() == 0) carry(before);
  __syncwarp();
  if (before.specials != 0) {
    const scalar::lane<T> special = bit_cast<T>(special_bits<T>(before.specials));
    if (is_nan(special) || special + sum_of_specials(warp, own) == special) {  // nothing here changes it
#pragma unroll
      for (T& value : own.v) value = special.r;
      __syncwarp();
      return Share::adjacent(warp).store(out, own);
    }
  }
  const auto window = sum_window<T>::for_size(warp.largest_size(own)).with_room_for(before);
  const auto scan = scan_tile(warp, window, window.view_of(before), own);
  if (scan.in_doubt) {
    if (warp_lane() == 0) scan_in_one_thread(rest, x, out);
    return;
  }
  Share::adjacent(warp).store(out, scan.prefixes);
  const window_sum sum =
      scan.through_own.fetched([](auto word) { return __shfl_sync(whole_warp, word, warp_threads - 1); });
  sum.slack == 0 ? add_window(rest, window, sum) : add_in_windows(rest, window, own);
}

template <class X, class T>
__global__ void __launch_bounds__(block_threads, reduction_blocks<T>)
    segment_scans_kernel(matrix_view<const X> x, segments cut, const exact_sum<T>* totals, matrix_view<T> out) {
  constexpr unsigned tile = tile_share<T>::per_warp;
  for (std::size_t i = thread_index() / warp_threads; i < cut.count(); i += thread_count() / warp_threads) {
    const shared_rest<T> rest(cut.begins_row(i) ? nullptr : &totals[i - 1]);
    const strided_span<const X> from = cut.of(x, i);
    T* const to = cut.of(out, i).data();
    for (auto first = 0U, size = static_cast<unsigned>(from.size()); first < size; first += tile) {
      const std::size_t count = umin(size - first, tile);
      scan_next_tile<T, X>(rest, {&from[first], count, x.col_stride()},
                           {to + first * out.col_stride(), count, out.col_stride()});
    }
  }
}

template <class T, class X>
void execute(const gpu_call& gpu, const cumsum_call<T, matrix_view<const X>>& call) {
  const matrix_view<const X> x = call.x;
  const matrix_view<T> out = call.out;
  if (x.rows() == 0 || x.cols() == 0) return;
  if (x.cols() <= tile_share<T>::per_warp) {
    return with_row_in_one_tile<T>(x.cols(), [&](auto share, tile_team team) {
      gpu.launch(short_scans_kernel<decltype(share), X, T>, x.rows() << team.log_size, largest_grid, x, team, out);
    });
  }
  const segments cut(x.rows(), x.cols());
  const std::size_t threads = cut.count() * warp_threads;
  if (cut.per_row == 1) return gpu.launch(segment_scans_kernel<X, T>, threads, largest_grid, x, cut, {}, out);
  const scratch<exact_sum<T>> totals(gpu, cut.count());
  gpu.launch(segment_sums_kernel<T, X>, threads, largest_grid, cut, totals.data(), 1, {}, x);
  gpu.launch(scan_totals_kernel<T>, cut.rows * (exact_sum<T>::digit_count + 1) * warp_threads, largest_grid,
             totals.data(), cut);
  gpu.launch(segment_scans_kernel<X, T>, threads, largest_grid, x, cut, totals.data(), out);
}

}  // namespace
}  // namespace gammut::detail
