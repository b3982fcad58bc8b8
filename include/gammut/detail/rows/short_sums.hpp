// The sums and running sums of short rows, a bundle (interleaved.hpp) at a time.
//
// Each row is added in one or two doubles, as in running_total.hpp. If nothing falls out of those, they are the exact
// sum. Where something does, which an infinity or a NaN also causes, the bundle's rows are added one by one.
#if !defined(GAMMUT_DETAIL_ROWS_SHORT_SUMS)
#define GAMMUT_DETAIL_ROWS_SHORT_SUMS

#include <gammut/detail/drivers/dispatch.hpp>
#include <gammut/detail/rows/interleaved.hpp>
#include <gammut/detail/sums/estimate.hpp>

namespace gammut::detail {
namespace {

// `out` has the shape of x for running sums, and otherwise one column. The job notes which rows it has done.
template <class T, bool Running>
struct short_sums_job {
  matrix_view<const T> x;
  matrix_view<T> out;
  bool* is_done;
};

// Calls singly(i) for those of rows [first, last) that it leaves. Needs a default_fp_mode in scope.
template <bool Running, class T, class Singly>
void sum_in_bundles(const any_matrix<T>& x, std::size_t first, std::size_t last, matrix_view<T> out,
                    const Singly& singly) {
  constexpr std::size_t widest = Running ? 128 : 64;  // a longer row is quicker by itself
  const std::size_t width = x.cols();
  const std::size_t most =
      width == 0 || width > widest ? 0 : bundled_elements / (width + width % 2) / most_bundle_rows * most_bundle_rows;
  T room[bundled_elements];
  bool is_done[bundled_elements / 2];
  for (std::size_t count = 0; most != 0 && last - first >= most_bundle_rows; first += count) {
    count = last - first < most ? last - first : most;
    memset(is_done, 0, count);
    dispatch(short_sums_job<T, Running>{x.part(first, count, room), some_rows(out, first, count), is_done});
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_done[i]) singly(first + i);
    }
  }
  for (; first < last; ++first) singly(first);
}

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/rows/short_sums.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Sets bits of `left`, other than the sign, if the sum rounds. Taking the larger addend from it again is always exact,
// and gives the other back only if it did not.
[[maybe_unused]] GAMMUT_INLINE void add_exactly(doubles& sum, doubles x, doubles::words& left) {
  const doubles before = sum;
  sum = before + x;
  left |=
      (bits(multiply_add<double>(before, -1, sum)) ^ bits(x)) | (bits(multiply_add<double>(x, -1, sum)) ^ bits(before));
}

// False if what it stored is not to be trusted.
template <int Words, bool Running, class T>
GAMMUT_INLINE bool sum_bundle(const T* x, std::size_t width, T* out) {
  double_word<doubles> sum{0, 0};
  doubles::words left{};
  interval_rounding<T> rounding;
  for (std::size_t j = 0; j < width; ++j) {
    doubles addend = load_doubles(x + j * bundle_rows);
    if constexpr (Words == 2) {
      const auto high = two_sum(sum.hi, addend);
      sum.hi = high.hi, addend = high.lo;
    }
    add_exactly(Words == 2 ? sum.lo : sum.hi, addend, left);
    if (!Running && j + 1 < width) continue;
    T* const to = out + (Running ? j * bundle_rows : 0);
    if constexpr (Words == 2 && format<T>::single) {
      // The words' sum rounds once before it becomes a float. The margin covers that, and its own roundings.
      const doubles margin = select(sum.lo == 0, doubles(0), (abs(sum.hi) + abs(sum.lo)) * 0x1p-51);
      const auto floats = rounding(sum.hi, sum.lo, margin);
      memcpy(to, &floats, sizeof floats);
    } else {
      store_rounded(to, Words == 1 ? sum.hi : rounded(sum));
    }
  }
  return all(is_zero(doubles::from_bits(left))) && !rounding.in_doubt();
}

template <class T, bool Running>
GAMMUT_FN void run(target /*isa*/, [[maybe_unused]] const short_sums_job<T, Running>& job) {
  if constexpr (bundle_rows > 1) {
    alignas(64) T room[2][bundled_elements];
    bool is_refused[bundles<T>::most];
    const std::size_t width = job.x.cols(), count = job.x.rows() / bundle_rows;
    const bundles<T> in(room[0], width), out(room[1], job.out.cols());
    interleave_rows(job.x, in, T(0));
    for (std::size_t i = 0; i < count; ++i) {
      const bool in_one_word = format<T>::single && sum_bundle<1, Running>(in.row(i).data, width, out.row(i).data);
      is_refused[i] = !in_one_word && !sum_bundle<2, Running>(in.row(i).data, width, out.row(i).data);
      memset(job.is_done + i * bundle_rows, !is_refused[i], bundle_rows);
    }
    separate_rows(out, job.out, is_refused);
  }
}

#endif
