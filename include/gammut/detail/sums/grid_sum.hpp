// A sum that does not depend on its order, at a fixed cost per term. Each term is rounded to a fixed grid, and the
// multiples are added as integers. So zeros change nothing, and neither does the number of lanes or threads.
//
// Adding an anchor of 3 · 2^Exponent puts a term in the anchor's binade, where its bits count steps of the grid. The
// only error is that rounding: half a step for each term.
#if !defined(GAMMUT_DETAIL_SUMS_GRID_SUM)
#define GAMMUT_DETAIL_SUMS_GRID_SUM

#include <gammut/detail/lanes/lanes.hpp>

#define GAMMUT_KERNELS "gammut/detail/sums/grid_sum.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Terms of magnitude at most 2^Exponent, each rounded to a multiple of 2^(Exponent - 51). At most 2^32 of them.
template <int Exponent>
class grid_level {
  using F = format<double>;
  using words = doubles::words;
  static constexpr std::uint64_t anchor = F::power_of_two(Exponent + 1) + (F::fraction + 1) / 2;
  // The sum of the bits wraps, so `high_` follows how many times 2^32 it is above steps · least. A thread adds each
  // term's high half to that. A vector is quicker if it only catches up now and then, in carry().
  static constexpr std::uint64_t least = doubles::size == 1 ? 0 : anchor - (F::fraction + 1);

 public:
  // No term's bits are 2^53 above `least`, so this many cannot wrap unseen.
  static constexpr std::uint64_t steps_per_carry = 1024;

  GAMMUT_INLINE grid_level() : wrapped_{}, high_{} {}

  // Returns what the rounding left out.
  GAMMUT_INLINE doubles add(doubles x) {
    const doubles shifted = x + bit_cast<double>(anchor);
    count(bits(shifted));
    return x - (shifted - bit_cast<double>(anchor));
  }

#if defined(GAMMUT_BACKEND_CUDA)
  // The same multiple without double, which most GPUs are slow at. Three anchors in float split x into steps of 2^-22,
  // 2^-45 and 2^-51. The first two parts are even multiples of the last step, so a tie goes the same way.
  GAMMUT_INLINE void add(lane<float> x) {
    static_assert(Exponent == 0);
    using V = lane<float>;
    const V first = 3, second = 0x3p-23F, third = 0x3p-29F;
    const V upper = x + first, rest = x - (upper - first);
    const V middle = rest + second, lower = (rest - (middle - second)) + third;
    count(steps_of(upper, middle, lower) + (anchor - steps_of(first, second, third)));
  }
#endif

  // Both of these come after `steps` calls of add.
  GAMMUT_INLINE void carry(std::uint64_t steps) { high_ += uncarried(steps) >> 32U; }

  // The exact sum.
  template <class Team>
  GAMMUT_INLINE double_word<doubles> total(const Team& team, std::uint64_t steps) const {
    const words low = uncarried(steps), high = high_ - steps * ((anchor - least) >> 32U) + (low >> 32U);
    const words rest = low & doubles::pattern(0xffffffff);
    if constexpr (doubles::size == 1) {
      const halves sum = team.reduce(halves{high, rest}, sum_of_two{});
      return fast_two_sum(in_units<32>(sum.high), in_units<0>(sum.low));
    } else {
      return fast_two_sum(team.reduce(in_units<32>(high), sum_of_two{}), team.reduce(in_units<0>(rest), sum_of_two{}));
    }
  }

 private:
  struct halves {
    words high, low;
    GAMMUT_INLINE halves operator+(halves other) const { return {high + other.high, low + other.low}; }
  };

  GAMMUT_INLINE void count(words shifted) {
    wrapped_ += shifted;
    if constexpr (least == 0) high_ += shifted >> 32U;
  }
  GAMMUT_INLINE words uncarried(std::uint64_t steps) const { return (wrapped_ - steps * least) - (high_ << 32U); }

#if defined(GAMMUT_BACKEND_CUDA)
  // The lower two are joined modulo 2^32. Their anchors give 0x61c00000, which a term moves by less than 2^29.
  GAMMUT_INLINE static words steps_of(lane<float> upper, lane<float> middle, lane<float> lower) {
    return words{bits(upper)} * (1U << 29U) + (bits(middle) * 64 + bits(lower));
  }
#endif

  // An integer below 2^51 in magnitude, times 2^Shift grid steps.
  template <int Shift>
  GAMMUT_INLINE static doubles in_units(words count) {
    constexpr std::uint64_t zero = anchor + (std::uint64_t{Shift} << F::fraction_bits);
    return doubles::from_bits(count + doubles::pattern(zero)) - bit_cast<double>(zero);
  }

  words wrapped_, high_;
};

// Terms of magnitude at most 1, each rounded to a multiple of 2^-51 for a result in float, and of 2^-102 in double.
template <class T>
class grid_sum {
 public:
  GAMMUT_INLINE grid_sum() : steps_(0) {}

  GAMMUT_INLINE void add(doubles x) {
    const doubles left = coarse_.add(x);
    if constexpr (!format<T>::single) fine_.add(left);
    advance(1);
  }
  GAMMUT_INLINE void add(double_word<doubles> x) {
    const doubles left = coarse_.add(x.hi);
    if constexpr (!format<T>::single) fine_.add(left + x.lo);
    advance(1);
  }
  GAMMUT_INLINE void add(lane<float> x) {
    static_assert(format<T>::single);
#if defined(GAMMUT_BACKEND_CUDA)
    coarse_.add(x), ++steps_;
#else
    float each[lane<float>::size];
    store(each, x);
    coarse_.add(load_doubles(each));
    if constexpr (doubles::size > 1) coarse_.add(load_doubles(each + doubles::size));
    advance(lane<float>::size / doubles::size);
#endif
  }

  // Normalised, and in every element of the team's row.
  template <class Team>
  GAMMUT_INLINE double_word<doubles> total(const Team& team) const {
    if constexpr (format<T>::single) {
      return coarse_.total(team, steps_);
    } else {
      return normalised(accumulate(coarse_.total(team, steps_), fine_.total(team, steps_)));
    }
  }

 private:
  GAMMUT_INLINE void advance(std::uint64_t steps) {
    steps_ += steps;
    if (GAMMUT_LIKELY(doubles::size == 1 || steps_ % grid_level<0>::steps_per_carry >= steps)) return;
    coarse_.carry(steps_);
    if constexpr (!format<T>::single) fine_.carry(steps_);
  }

  grid_level<0> coarse_;
  grid_level<-51> fine_;
  std::uint64_t steps_;
};

// A power of two that brings a finite bound to at most 1, and no further than it must unless the bound is tiny.
template <class T>
GAMMUT_INLINE lane<T> scale_for(lane<T> bound) {
  using F = format<T>;
  using V = lane<T>;
  const V binade =
      V::from_bits(bits(larger(bound, V(bit_cast<T>(F::power_of_two(1 - F::bias))))) & V::pattern(F::infinity));
  return 0.5 / binade;
}

// x / scale, for a result of scale_for that a team knows. In double, any such float has a normal reciprocal.
template <class T>
GAMMUT_INLINE doubles unscaled(doubles x, lane<T> scale) {
  if constexpr (format<T>::single) {
    return x * doubles::from_bits(doubles::pattern(2 * format<double>::power_of_two(0)) - bits(as<double>(scale)));
  } else {
    return x / scale;
  }
}

#endif
