// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011), for a counter in
// each element of a lane. It turns a key of 64 bits and a counter of four 32-bit words into four random words.
//
// A round multiplies two of the words into 64 bits. So each word is held in the low half of a 64-bit element, whose
// high half means nothing, and a lane of floats takes two registers for it.
#if !defined(GAMMUT_DETAIL_DRIVERS_PHILOX)
#define GAMMUT_DETAIL_DRIVERS_PHILOX

#include <gammut/detail/lanes/lanes.hpp>

#define GAMMUT_KERNELS "gammut/detail/drivers/philox.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

#if GAMMUT_VECTOR_BYTES
using philox_word = register_of<std::uint64_t>;
#else
using philox_word = std::uint32_t;  // which spares a GPU the high halves
#endif

struct philox_state {
  philox_word word[4];
};

struct philox_product {
  philox_word high, low;
};

[[maybe_unused]] GAMMUT_INLINE philox_product philox_times(philox_word x, std::uint32_t multiplier) {
#if defined(GAMMUT_BACKEND_CUDA)  // nvcc would widen all the rounds, and their keys, to 64 bits
  philox_product y;
  asm("{ .reg .b64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p; }"
      : "=r"(y.low), "=r"(y.high)
      : "r"(x), "r"(multiplier));
  return y;
#elif !GAMMUT_VECTOR_BYTES
  const std::uint64_t product = std::uint64_t{x} * multiplier;
  return {static_cast<philox_word>(product >> 32U), static_cast<philox_word>(product)};
#else
  const philox_word factor = doubles::pattern(multiplier);
  // g++ does not see that the high halves are not needed, and takes three multiplications.
#if GAMMUT_AVX
  __asm__("vpmuludq {%2, %1, %0|%0, %1, %2}" : "=v"(x) : "v"(x), "v"(factor));
#elif defined(GAMMUT_BACKEND_X86) && GAMMUT_VECTOR_BYTES == 16 && !defined(__AVX__)
  __asm__("pmuludq {%1, %0|%0, %1}" : "+x"(x) : "x"(factor));
#else
  x = (x & 0xffffffffU) * factor;
#endif
  return {x >> 32U, x};
#endif
}

[[maybe_unused]] GAMMUT_INLINE philox_state philox_round(philox_state x, philox_word low_key, philox_word high_key) {
  const philox_product first = philox_times(x.word[0], 0xd2511f53U), second = philox_times(x.word[2], 0xcd9e8d57U);
  return {{second.high ^ (x.word[1] ^ low_key), second.low, first.high ^ (x.word[3] ^ high_key), first.low}};
}

// The counters of a lane. A vector of floats has two states, for its even and its odd elements.
template <class V>
struct philox_lane {
  static constexpr bool has_odd = V::size > 1 && format<typename V::value_type>::single;
  philox_state even, odd;
};

template <class V>
GAMMUT_INLINE void philox_advance(philox_lane<V>& x, philox_word low_key, philox_word high_key) {
  x.even = philox_round(x.even, low_key, high_key);
  if constexpr (philox_lane<V>::has_odd) x.odd = philox_round(x.odd, low_key, high_key);
}

// The rounds from this one to the tenth. The lanes go through them side by side, since each round waits for the last.
template <std::uint32_t Round = 0, class... Lanes>
GAMMUT_INLINE void philox(std::uint64_t key, Lanes&... lanes) {
  const std::uint32_t low_key = static_cast<std::uint32_t>(key) + Round * 0x9e3779b9U;
  const std::uint32_t high_key = static_cast<std::uint32_t>(key >> 32U) + Round * 0xbb67ae85U;
  (philox_advance(lanes, philox_word{} + low_key, philox_word{} + high_key), ...);
  if constexpr (Round < 9) philox<Round + 1>(key, lanes...);
}

// 64 random bits for each element, as two numbers below 2^32.
template <class V>
struct random_bits {
  typename V::words high, low;
};

// Words 0 and 1 of a counter's result, and words 2 and 3.
template <class V>
struct random_block {
  random_bits<V> first, second;
};

// Each element's counter is the low and the high half of start + offset, then `third` and `fourth`.
template <class V>
GAMMUT_INLINE philox_lane<V> counters_of(std::uint64_t start, typename V::words offset, std::uint32_t third,
                                         std::uint32_t fourth) {
#if GAMMUT_VECTOR_BYTES
  const philox_word offsets = recast<philox_word>(offset), c = philox_word{} + third, d = philox_word{} + fourth;
  const philox_word even = (offsets & doubles::pattern(0xffffffffU)) + start, odd = (offsets >> 32U) + start;
  return {{{even, even >> 32U, c, d}}, {{odd, odd >> 32U, c, d}}};
#else
  const std::uint64_t index = start + offset;
  return {{{static_cast<philox_word>(index), static_cast<philox_word>(index >> 32U), third, fourth}}, {}};
#endif
}

template <class V>
GAMMUT_INLINE typename V::words word_of(const philox_lane<V>& x, int i) {
#if GAMMUT_VECTOR_BYTES
  const philox_word even = x.even.word[i] & doubles::pattern(0xffffffffU);
  return recast<typename V::words>(philox_lane<V>::has_odd ? even | x.odd.word[i] << 32U : even);
#else
  return x.even.word[i];
#endif
}

template <class V>
GAMMUT_INLINE random_block<V> bits_of_lane(const philox_lane<V>& x) {
  return {{word_of(x, 0), word_of(x, 1)}, {word_of(x, 2), word_of(x, 3)}};
}

template <class V>
GAMMUT_INLINE random_block<V> philox_block(std::uint64_t key, std::uint64_t start, typename V::words offset,
                                           std::uint32_t third, std::uint32_t fourth) {
  philox_lane<V> x = counters_of<V>(start, offset, third, fourth);
  philox(key, x);
  return bits_of_lane(x);
}

// The 64 bits m as the fraction (m + 1/2)/2^64, to about a rounding. It is above 0, and may round to 1.
// Each piece of m fills the fraction of a number whose exponent gives it its weight.
template <class V>
GAMMUT_INLINE V fraction_of(random_bits<V> m) {
  using F = format<typename V::value_type>;
  if constexpr (F::single) {
    const auto middle = (m.high << 14U | m.low >> 18U) & V::pattern(F::fraction), last = m.low & V::pattern(0x3ffff);
    return (V::from_bits(m.high >> 9U | V::pattern(F::power_of_two(0))) - 1) +
           ((V::from_bits(middle | V::pattern(F::power_of_two(-23))) - 0x1p-23F) +
            (V::from_bits(last | V::pattern(F::power_of_two(-41))) - 0x1.fffffep-42F));
  } else {
    return (V::from_bits(m.high | V::pattern(F::power_of_two(20))) - 0x1p20) +
           (V::from_bits(m.low | V::pattern(F::power_of_two(-12))) - 0x1.fffffffffffffp-13);
  }
}

// That fraction u by its distance from the nearer of 0 and 1, so that both ends keep all 64 bits.
template <class V>
struct folded_fraction {
  V tail;  // at most 1/2
  typename V::mask is_upper;
};

template <class V>
GAMMUT_INLINE folded_fraction<V> folded(random_bits<V> m) {
  const auto flip = (typename V::words{} - (m.high >> 31U)) & V::pattern(0xffffffffU);
  return {fraction_of(random_bits<V>{m.high ^ flip, m.low ^ flip}),
          V::top_bit(m.high << (format<typename V::value_type>::width - 32))};
}

#endif
