// The running sums of a block, each rounded once.
//
// Two anchors cut every value into a coarse part, a fine part and a remainder, which is zero unless the block and the
// sum before it span more than 90 digits. The parts add exactly, so a vector can scan them in any order, and a prefix
// is the sum of two exact words. A remainder only widens that to an interval, whose ends must round alike.
#if !defined(GAMMUT_DETAIL_SUMS_PREFIX_SUMS)
#define GAMMUT_DETAIL_SUMS_PREFIX_SUMS

#include <gammut/detail/sums/exact_pass.hpp>
#include <gammut/detail/sums/running_total.hpp>

namespace gammut::detail {
namespace {

// Contiguous elements that follow what the total holds, and join it.
template <class T>
struct scan_job {
  const T* x;
  T* out;
  std::size_t count;
  running_total<T>& total;
};

// An element at a time, for any input. Needs a default_fp_mode in scope.
template <class T, class Rest, class X>
GAMMUT_HOST_DEVICE void scan_serially(running_total<T, Rest>& total, strided_span<const X> x,
                                      strided_span<working_t<T>> out) {
  const summands<T, X> terms{x};
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (i % anchored_block == anchored_block - 1) total.refreshed();
    terms.add_to(total, i);
    out[i] = total.rounded();
  }
}

template <class T, class X>
GAMMUT_HOST_DEVICE void serial_cumsum(strided_span<const X> x, strided_span<T> out) {
  own_rest<T> rest;
  running_total<T> total(rest);
  scan_serially(total, x, out);
}

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/sums/prefix_sums.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

struct two_grids {
  doubles coarse, fine;

  // What the coarse grid leaves of a block and two more values sums to less than 2^-41 of the bound's binade.
  GAMMUT_INLINE explicit two_grids(doubles bound) : coarse(anchor_for(bound)), fine(coarse * 0x1p-42) {
    static_assert(anchored_block <= 512);
  }
  // What the fine grid leaves of them, and more than a rounding of their fine parts.
  GAMMUT_INLINE doubles most_left() const { return coarse * 0x1p-85; }

  // Sets bits of `left` if the parts miss anything.
  GAMMUT_INLINE double_word<doubles> parts(doubles x, doubles::words& left) const {
    const doubles hi = on_grid(x, coarse), rest = multiply_add<double>(hi, -1, x), lo = on_grid(rest, fine);
    left |= bits(lo) ^ bits(rest);
    return {hi, lo};
  }
};

struct scanned_block {
  bool certified;  // if not, what was stored is to be overwritten
  bool whole;      // whether hi + lo is the block's exact sum
  double hi, lo;
};

// x holds `count` lanes, `magnitude` their absolute sums, and `before` the sum that they follow. The prefixes go to
// `out`, lane by lane. Meanwhile `next`, the following block, is prefetched.
template <class T>
GAMMUT_INLINE scanned_block scan_block(const doubles* x, std::size_t count, doubles magnitude,
                                       const sum_estimate& before, T* out, const T* next) {
  const lane_team team{};
  const doubles slack = before.slack, first = before.hi, own = team.reduce(magnitude, sum_of_two{});
  if (all(is_nan(first) || (!is_finite(first) && is_finite(own)))) {  // nothing here can change it
    for (std::size_t i = 0; i < count; ++i) store_rounded(out + i * doubles::size, first);
    return {true, true, 0, 0};
  }
  const doubles bound = own + (abs(first) + abs(doubles(before.lo)));
  if (!all(is_summable(bound) && is_finite(slack))) return {};
  const two_grids grids(bound);
  doubles::words start_left{};
  const auto high = grids.parts(before.hi, start_left), low = grids.parts(before.lo, start_left);
  const double_word<doubles> start{high.hi + low.hi, high.lo + low.lo};
  // A float is rounded from a sum of the two words, which itself rounds unless the fine one is zero.
  const doubles inexact_sum = format<T>::single ? bound * 0x1p-51 : doubles(0);

  // Only a margin of zero can settle a tie, so that is tried first.
  for (bool hopeful = all(is_zero(slack)) && !any_bit(start_left << 1U);; hopeful = false) {
    const doubles least_margin = hopeful ? doubles(0) : (slack + grids.most_left()) * 2 + inexact_sum;
    const doubles margin = hopeful ? inexact_sum : least_margin;
    interval_rounding<T> rounding;
    doubles::words left{};
    double_word<doubles> sum = start;
    for (std::size_t i = 0; i < count; ++i) {
      const auto part = grids.parts(x[i], left);
      const doubles own_hi = team.prefix_sums(part.hi), own_lo = team.prefix_sums(part.lo);
      const doubles hi = sum.hi + own_hi, lo = sum.lo + own_lo;
      const auto prefixes = rounding(hi, lo, format<T>::single ? select(lo == 0, least_margin, margin) : margin);
      memcpy(out + i * doubles::size, &prefixes, sizeof prefixes);
      prefetch(next, i * doubles::size);
      sum = {team.last(hi), team.last(lo)};
    }
    const bool whole = !any_bit(left << 1U);  // the shift drops the sign of a zero
    if (whole || !hopeful) {
      return {!rounding.in_doubt(), whole, element(sum.hi - start.hi, 0), element(sum.lo - start.lo, 0)};
    }
  }
}

template <class T>
GAMMUT_FN void run(target /*isa*/, const scan_job<T>& job) {
  constexpr std::size_t size = doubles::size, capacity = anchored_block / size;
  running_total<T>& total = job.total;
  const T* x = job.x;
  T* out = job.out;
  doubles block[capacity];  // a copy, since the output may be the input
  for (std::size_t lanes = job.count / size, count = 0; lanes > 0; lanes -= count) {
    count = lanes < capacity ? lanes : capacity;
    doubles magnitude = count % 2 == 0 ? doubles(0) : abs(block[0] = load_doubles(x));
    for (std::size_t i = count % 2; i < count; i += 2) {  // in pairs, to halve the chain of additions
      const doubles first = load_doubles(x + i * size), second = load_doubles(x + (i + 1) * size);
      block[i] = first, block[i + 1] = second;
      magnitude += abs(first) + abs(second);
    }
    const scanned_block scan = scan_block<T>(block, count, magnitude, total.refreshed(), out, x + count * size);
    if (!scan.certified) {
      double saved[anchored_block];
      memcpy(saved, block, count * sizeof(doubles));
      leave_vectors();
      scan_serially(total, strided_span<const double>(saved, count * size, 1), {out, count * size, 1});
    } else if (scan.whole) {
      total.add(scan.hi);
      total.add(scan.lo);
    } else {
      peel(block, count, magnitude, total);
    }
    x += count * size, out += count * size;
  }
  for (std::size_t i = 0; i < job.count % size; ++i) {
    total.add(convert<double>(x[i]));
    out[i] = total.rounded();
  }
}

#endif
