// lane<T>: as many values of T as this namespace's vectors hold, or one. Every operation rounds once, to nearest.

// The functions of these names are friends of a lane or a mask, found through their arguments. A user's type or
// variable of the same name, such as std::any after `using namespace std`, would stop that search unless a function
// hides it here.
template <int>
void any() = delete;
template <int>
void all() = delete;
template <int>
void holds_at() = delete;
template <int>
void bits() = delete;
template <int>
void store() = delete;
template <int>
void element() = delete;
template <int>
void select() = delete;

#if GAMMUT_VECTOR_BYTES
template <class T>
inline constexpr int lane_count = GAMMUT_VECTOR_BYTES / sizeof(T);

// A condition per element. A scalar lane's condition is a plain bool, so kernels use !, && and || on both.
template <class T>
struct vector_mask {
  using raw = register_of<std::make_signed_t<typename format<T>::word>>;
  raw r;

  friend GAMMUT_INLINE vector_mask operator!(vector_mask a) { return {~a.r}; }
  friend GAMMUT_INLINE vector_mask operator&&(vector_mask a, vector_mask b) { return {a.r & b.r}; }
  friend GAMMUT_INLINE vector_mask operator||(vector_mask a, vector_mask b) { return {a.r | b.r}; }
  friend GAMMUT_INLINE bool any(vector_mask a) { return any_set(a.r); }
  friend GAMMUT_INLINE bool all(vector_mask a) { return all_set(a.r); }
  friend GAMMUT_INLINE bool holds_at(vector_mask a, int i) { return a.r[i] != 0; }
};
template <class T>
using mask_of = vector_mask<T>;
#else
template <class T>
inline constexpr int lane_count = 1;
template <class T>
using mask_of = bool;

[[maybe_unused]] GAMMUT_INLINE bool any(bool m) { return m; }
[[maybe_unused]] GAMMUT_INLINE bool all(bool m) { return m; }
[[maybe_unused]] GAMMUT_INLINE bool holds_at(bool m, int /*i*/) { return m; }
#endif

template <class T>
struct lane {
  static constexpr int size = lane_count<T>;
  using value_type = T;
  using raw = register_of<T>;
  using words = register_of<typename format<T>::word>;
  using mask = mask_of<T>;
  raw r;

  lane() = default;
  GAMMUT_INLINE lane(T x) {  // NOLINT(google-explicit-constructor): kernels mix lanes and constants
    const auto word = bit_cast<typename format<T>::word>(x);
    auto filled = words{} + word;
    // Fast-math simplifies 0 - x and x + 0, and so loses the sign of a zero.
    if (GAMMUT_MAY_BE_SIMPLIFIED(word) && word == 0) filled = opaque(filled);
    r = recast<raw>(filled);
  }

  static GAMMUT_INLINE lane from_raw(raw x) {
    lane v;
    v.r = x;
    return v;
  }
  static GAMMUT_INLINE lane from_bits(words w) { return from_raw(recast<raw>(w)); }
  static GAMMUT_INLINE lane load(const T* p) {
    lane v;
    memcpy(&v.r, p, sizeof v.r);
    return v;
  }
  // *p in every element. It is no constant, so it needs none of the constructor's care.
  static GAMMUT_INLINE lane broadcast(const T* p) {
    return from_bits(words{} + bit_cast<typename format<T>::word>(*p));
  }
  // A constant pattern of bits. g++ 12 builds an integer vector in three instructions, but loads a real one in one.
  static GAMMUT_INLINE words pattern(typename format<T>::word word) {
    const auto filled = words{} + word;
#if GAMMUT_AVX && !defined(__clang__)
    return recast<words>(opaque(recast<raw>(filled)));
#else
    return filled;
#endif
  }
  friend GAMMUT_INLINE void store(T* p, lane v) { memcpy(p, &v.r, sizeof v.r); }
  friend GAMMUT_INLINE words bits(lane v) { return recast<words>(v.r); }

  friend GAMMUT_INLINE lane operator+(lane a, lane b) { return from_raw(rounded_add<T>(a.r, b.r)); }
  friend GAMMUT_INLINE void operator+=(lane& a, lane b) { a.r = added_in_place<T>(a.r, b.r); }
  friend GAMMUT_INLINE lane operator-(lane a, lane b) { return from_raw(rounded_sub<T>(a.r, b.r)); }
  friend GAMMUT_INLINE lane operator*(lane a, lane b) { return from_raw(rounded_mul<T>(a.r, b.r)); }
  friend GAMMUT_INLINE lane operator/(lane a, lane b) { return from_raw(rounded_div<T>(a.r, b.r)); }
  friend GAMMUT_INLINE lane operator-(lane a) { return from_bits(bits(a) ^ pattern(format<T>::sign)); }

  // Under fast-math a comparison with NaN may go either way; classify with the tests on bits below.
  friend GAMMUT_INLINE mask operator<(lane a, lane b) { return as_mask(compare_lt(a.r, b.r)); }
  friend GAMMUT_INLINE mask operator<=(lane a, lane b) { return as_mask(compare_le(a.r, b.r)); }
  friend GAMMUT_INLINE mask operator==(lane a, lane b) { return as_mask(compare_eq(a.r, b.r)); }
  friend GAMMUT_INLINE mask operator>(lane a, lane b) { return b < a; }
  friend GAMMUT_INLINE mask operator>=(lane a, lane b) { return b <= a; }

#if GAMMUT_VECTOR_BYTES
  template <class R>
  static GAMMUT_INLINE mask as_mask(R x) {
    return {recast<typename mask::raw>(x)};
  }
  static GAMMUT_INLINE mask top_bit(words w) { return as_mask(as_mask(w).r >> (format<T>::width - 1)); }
  friend GAMMUT_INLINE lane select(mask m, lane a, lane b) {
#if GAMMUT_AVX && GAMMUT_VECTOR_BYTES == 32
    return from_raw(blend(m.r, a.r, b.r));
#else
    const auto w = recast<words>(m.r);
    return from_bits((w & bits(a)) | (~w & bits(b)));
#endif
  }
#else
  static GAMMUT_INLINE mask as_mask(bool x) { return x; }
  static GAMMUT_INLINE mask top_bit(words w) { return (w & format<T>::sign) != 0; }
  friend GAMMUT_INLINE lane select(mask m, lane a, lane b) { return from_raw(m ? a.r : b.r); }
#endif

  friend GAMMUT_INLINE T element(lane v, int i) {
    T each[size];
    store(each, v);
    return each[i];
  }
};

// g++ 11 and 12 clear the upper half (vzeroupper) of a returned struct that holds just one AVX vector, unless the
// struct was laid out while AVX was enabled. A target attribute on a function is not enough; this pragma is.
// Every such struct must be completed here.
#if GAMMUT_AVX && !defined(__clang__)
#pragma GCC push_options
#if GAMMUT_VECTOR_BYTES == 64
#pragma GCC target("avx512f")
#else
#pragma GCC target("avx2")
#endif
static_assert(sizeof(values<lane<float>, 1>) + sizeof(values<lane<double>, 1>) + sizeof(vector_mask<float>) +
                  sizeof(vector_mask<double>) ==
              4 * GAMMUT_VECTOR_BYTES);
#pragma GCC pop_options
#endif

using doubles = lane<double>;

// Fast-math assumes that it will never see these two, so it must not see them made.
template <class V>
GAMMUT_INLINE V infinity() {
  return V::from_bits(opaque(typename V::words{} + format<typename V::value_type>::infinity));
}
template <class V>
GAMMUT_INLINE V quiet_nan() {
  return V::from_bits(opaque(typename V::words{} + format<typename V::value_type>::quiet_nan));
}

// Whether the bits of x lie in [low, high), which are those of non-negative numbers. False for x <= -0.
template <class T>
GAMMUT_INLINE mask_of<T> bits_within(lane<T> x, typename format<T>::word low, typename format<T>::word high) {
  const auto w = opaque(bits(x));
#if GAMMUT_VECTOR_BYTES  // not every instruction set has an unsigned comparison of vectors
  return lane<T>::top_bit((lane<T>::pattern(low - 1) - w) & (w - lane<T>::pattern(high)));
#else
  return w - low < high - low;
#endif
}

// Whether 2^low <= x < 2^high. False for NaN.
template <class T>
GAMMUT_INLINE mask_of<T> in_binades(lane<T> x, int low, int high) {
  return bits_within(x, format<T>::power_of_two(low), format<T>::power_of_two(high));
}

template <class T>
GAMMUT_INLINE lane<T> abs(lane<T> x) {
  return lane<T>::from_bits(bits(x) & lane<T>::pattern(~format<T>::sign));
}
template <class T>
GAMMUT_INLINE lane<T> sqrt(lane<T> x) {
  return lane<T>::from_raw(rounded_sqrt<T>(x.r));
}
template <class T>
GAMMUT_INLINE lane<T> larger(lane<T> a, lane<T> b) {
  return lane<T>::from_raw(extreme<T, true>(a.r, b.r));
}
template <class T>
GAMMUT_INLINE lane<T> smaller(lane<T> a, lane<T> b) {
  return lane<T>::from_raw(extreme<T, false>(a.r, b.r));
}
template <class T>
GAMMUT_INLINE mask_of<T> sign_bit(lane<T> x) {
  return lane<T>::top_bit(opaque(bits(x)));
}
template <class T>
GAMMUT_INLINE mask_of<T> is_zero(lane<T> x) {
  return bits_within(abs(x), 0, 1);
}
template <class T>
GAMMUT_INLINE mask_of<T> is_finite(lane<T> x) {
  return bits_within(abs(x), 0, format<T>::infinity);
}
template <class T>
GAMMUT_INLINE mask_of<T> is_nan(lane<T> x) {
  return !bits_within(abs(x), 0, format<T>::infinity + 1);
}
template <class T>
GAMMUT_INLINE mask_of<T> is_positive_finite(lane<T> x) {
  return bits_within(x, 1, format<T>::infinity);
}
// Whether x is finite and not below zero. True for -0.
template <class T>
GAMMUT_INLINE mask_of<T> is_nonnegative_finite(lane<T> x) {
  return is_positive_finite(x) || is_zero(x);
}

// The nearest whole number to x >= 0, ties to even.
template <class T>
GAMMUT_INLINE lane<T> round_to_whole(lane<T> x) {
  const auto all_whole = bit_cast<T>(format<T>::power_of_two(format<T>::fraction_bits));
  return select(x < all_whole, (x + all_whole) - all_whole, x);
}
// For a finite x >= 0.
template <class T>
GAMMUT_INLINE mask_of<T> is_whole(lane<T> x) {
  return round_to_whole(x) == x;
}

// a·b + c, rounded once or twice. Only for a product that is exact, or a result that is only an estimate.
template <class T>
GAMMUT_INLINE lane<T> multiply_add(lane<T> a, lane<T> b, lane<T> c) {
  if constexpr (has_fma) {
    return lane<T>::from_raw(fused<T>(a.r, b.r, c.r));
  } else {
    return a * b + c;
  }
}

// The leading half of x's digits. The product of two such halves is exact, and so is x minus its half.
template <class T>
GAMMUT_INLINE lane<T> leading_half(lane<T> x) {
  constexpr auto kept = ~typename format<T>::word{0} << (format<T>::digits + 1) / 2;
  return lane<T>::from_bits(bits(x) & lane<T>::pattern(kept));
}

// A biased exponent, held in the low bits of each word, as the number that it stands for.
template <class T>
GAMMUT_INLINE lane<T> unbiased(typename lane<T>::words biased) {
  constexpr auto unit = format<T>::power_of_two(format<T>::fraction_bits);
  return lane<T>::from_bits(biased | lane<T>::pattern(unit)) - bit_cast<T>(unit | format<T>::bias);
}

// x = mantissa · 2^exponent, with the mantissa in [3/4, 3/2).
template <class V>
struct binade {
  V mantissa, exponent;
  V inverse_scale;  // 2^-exponent, where that is normal
};

// For a positive normal x.
template <class T>
GAMMUT_INLINE binade<lane<T>> split_binade(lane<T> x) {
  using F = format<T>;
  using V = lane<T>;
  constexpr auto one = F::power_of_two(0), half_fraction = (F::fraction + 1) / 2;
  const auto shifted = bits(x) + V::pattern(half_fraction), fraction = V::pattern(F::fraction);
  return {V::from_bits((shifted & fraction) + V::pattern(one - half_fraction)),
          unbiased<T>(shifted >> F::fraction_bits), V::from_bits(V::pattern(2 * one) - (shifted & ~fraction))};
}

// a·b - p exactly, for p = a·b rounded. In float, every back end rounds an underflowing result alike.
// In double, operands must be below 2^995 and a nonzero p above 2^-968.
template <class T>
GAMMUT_INLINE lane<T> product_error(lane<T> a, lane<T> b, lane<T> p) {
  using V = lane<T>;
  if constexpr (has_fma) {
    return V::from_raw(fused<T>(a.r, b.r, (-p).r));
  } else if constexpr (format<T>::single) {
#if GAMMUT_VECTOR_BYTES
    // Only the last conversion rounds, so fusing or reordering changes nothing. Each half fills a register.
    using both_halves = typename pack<double, V::size>::type;
    using halves = typename lane<double>::raw;
    const both_halves product = __builtin_convertvector(a.r, both_halves) * __builtin_convertvector(b.r, both_halves);
    halves held[2];
    memcpy(held, &product, sizeof held);
    held[0] = opaque(held[0]), held[1] = opaque(held[1]);
    both_halves exact;
    memcpy(&exact, held, sizeof held);
    const both_halves error = exact - __builtin_convertvector(p.r, both_halves);
    return V::from_raw(opaque(__builtin_convertvector(error, typename V::raw)));
#else
    const lane<double> product = lane<double>(convert<double>(a.r)) * convert<double>(b.r);
    return convert<T>((product - convert<double>(p.r)).r);
#endif
  } else {  // Dekker's product, on Veltkamp's split
    constexpr T splitter = 0x1p27 + 1;
    const V a_scaled = a * splitter, a_high = a_scaled - (a_scaled - a), a_low = a - a_high;
    const V b_scaled = b * splitter, b_high = b_scaled - (b_scaled - b), b_low = b - b_high;
    return (((a_high * b_high - p) + a_high * b_low) + a_low * b_high) + a_low * b_low;
  }
}
