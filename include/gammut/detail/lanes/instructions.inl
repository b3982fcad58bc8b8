// The operations that a compiler may not be trusted with, on raw scalars and vectors.
// T is the element type and R the register type.

template <class T>
using register_of = typename pack<T, GAMMUT_VECTOR_BYTES ? GAMMUT_VECTOR_BYTES / sizeof(T) : 1>::type;

// The same bits in another type.
template <class To, class R>
GAMMUT_INLINE To recast(R r) {
#if GAMMUT_VECTOR_BYTES
  return reinterpret_cast<To>(r);
#else
  return bit_cast<To>(r);
#endif
}

// Keeps the optimiser from fusing, reordering or simplifying across this value.
template <class R>
GAMMUT_INLINE R opaque(R r) {
#if defined(GAMMUT_BACKEND_VECTOR)
  if constexpr (std::is_integral_v<R>) {
    __asm__("" : "+r"(r));
  } else if constexpr (sizeof(R) > 16 && !GAMMUT_AVX) {
    __asm__("" : "+m"(r));
  } else {
    __asm__("" : "+" GAMMUT_REGISTER(r));
  }
#elif defined(GAMMUT_BACKEND_STANDARD)
  r = pin(r);
#endif
  return r;
}

// clang-format off
#if defined(GAMMUT_BACKEND_CUDA)  // No operand is both read and written: nvcc 13.0 can drop the copy into such a one.
#define GAMMUT_ROUNDED(name, op)                                                                \
  template <class T> GAMMUT_INLINE T rounded_##name(T a, T b) {                                 \
    if constexpr (sizeof(T) == 4) asm(#name ".rn.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));  \
    else asm(#name ".rn.f64 %0, %1, %2;" : "=d"(a) : "d"(a), "d"(b));                           \
    return a;                                                                                   \
  }
#define GAMMUT_COMPARISON(name, op)                                                             \
  template <class T> GAMMUT_INLINE bool compare_##name(T a, T b) {                              \
    if constexpr (sizeof(T) == 8) return a op b;                                                \
    else {                                                                                      \
      int yes;                                                                                  \
      asm("{ .reg .pred p; setp." #name ".f32 p, %1, %2; selp.s32 %0, 1, 0, p; }"               \
          : "=r"(yes) : "f"(a), "f"(b));                                                        \
      return yes != 0;                                                                          \
    }                                                                                           \
  }
#else
#define GAMMUT_ROUNDED(name, op) \
  template <class T, class R> GAMMUT_INLINE R rounded_##name(R a, R b) { return opaque(a op b); }
// Fast-math would reuse what a scalar comparison says of its operand, and lose the sign of a zero.
#define GAMMUT_COMPARISON(name, op)                                                             \
  template <class R> GAMMUT_INLINE auto compare_##name(R a, R b) {                              \
    if constexpr (std::is_floating_point_v<R>) return opaque(a) op b;                           \
    else return a op b;                                                                         \
  }
#endif

// One x86 instruction, with the suffix that T and R call for.
#define GAMMUT_X86(mnemonic, operands, ...)                                                             \
  if constexpr (std::is_same_v<R, float>) __asm__(mnemonic "ss " operands : __VA_ARGS__);               \
  else if constexpr (std::is_same_v<R, double>) __asm__(mnemonic "sd " operands : __VA_ARGS__);         \
  else if constexpr (sizeof(T) == 4) __asm__(mnemonic "ps " operands : __VA_ARGS__);                    \
  else __asm__(mnemonic "pd " operands : __VA_ARGS__)

// The same for AArch64, whose operands carry the type.
#define GAMMUT_NEON(scalar_float, scalar_double, vector_float, vector_double, ...)              \
  if constexpr (std::is_same_v<R, float>) __asm__(scalar_float : __VA_ARGS__);                  \
  else if constexpr (std::is_same_v<R, double>) __asm__(scalar_double : __VA_ARGS__);           \
  else if constexpr (sizeof(T) == 4) __asm__(vector_float : __VA_ARGS__);                       \
  else __asm__(vector_double : __VA_ARGS__)

GAMMUT_ROUNDED(add, +)
GAMMUT_ROUNDED(sub, -)
GAMMUT_ROUNDED(mul, *)
GAMMUT_COMPARISON(lt, <)
GAMMUT_COMPARISON(le, <=)
GAMMUT_COMPARISON(eq, ==)
// clang-format on

// sum + x, in the register of the sum. Left to itself, g++ copies many of a loop's sums once on every round.
template <class T, class R>
GAMMUT_INLINE R added_in_place(R sum, R x) {
#if GAMMUT_AVX
  GAMMUT_X86("vadd", "{%1, %0, %0|%0, %0, %1}", "+v"(sum) : "v"(x));
  return sum;
#else
  return rounded_add<T>(sum, x);
#endif
}

// Division is spelled out, because fast-math replaces it with a reciprocal or an estimate of one.
#if defined(GAMMUT_BACKEND_CUDA)
GAMMUT_ROUNDED(div, /)
#else
template <class T, class R>
GAMMUT_INLINE R rounded_div(R a, R b) {
#if defined(GAMMUT_BACKEND_X86)
  if constexpr (sizeof(R) > 16 && !GAMMUT_AVX) {
    for (std::size_t i = 0; i < sizeof(R) / sizeof(T); ++i) a[i] = rounded_div<T, T>(a[i], b[i]);
  } else {
#if GAMMUT_AVX || defined(__AVX__)
    GAMMUT_X86("vdiv", "{%2, %1, %0|%0, %1, %2}", "=v"(a) : "v"(a), "v"(b));
#else
    GAMMUT_X86("div", "{%1, %0|%0, %1}", "+x"(a) : "x"(b));
#endif
  }
  return a;
#elif defined(GAMMUT_BACKEND_NEON)
  GAMMUT_NEON("fdiv %s0, %s1, %s2", "fdiv %d0, %d1, %d2", "fdiv %0.4s, %1.4s, %2.4s", "fdiv %0.2d, %1.2d, %2.2d",
              "=w"(a)
              : "w"(a), "w"(b));
  return a;
#else
  return pin(pin(a) / pin(b));
#endif
}
#endif

// So is the square root, of a number that is not negative.
template <class T, class R>
GAMMUT_INLINE R rounded_sqrt(R a) {
#if defined(GAMMUT_BACKEND_CUDA)
  if constexpr (sizeof(T) == 4) {
    asm("sqrt.rn.f32 %0, %1;" : "=f"(a) : "f"(a));
  } else {
    asm("sqrt.rn.f64 %0, %1;" : "=d"(a) : "d"(a));
  }
#elif defined(GAMMUT_BACKEND_X86)
  if constexpr (sizeof(R) > 16 && !GAMMUT_AVX) {
    for (std::size_t i = 0; i < sizeof(R) / sizeof(T); ++i) a[i] = rounded_sqrt<T, T>(a[i]);
  } else {
#if GAMMUT_AVX || defined(__AVX__)
    if constexpr (std::is_floating_point_v<R>) {
      GAMMUT_X86("vsqrt", "%0, %0, %0", "+v"(a));
    } else {
      GAMMUT_X86("vsqrt", "%0, %0", "+v"(a));
    }
#else
    GAMMUT_X86("sqrt", "%0, %0", "+x"(a));
#endif
  }
#elif defined(GAMMUT_BACKEND_NEON)
  GAMMUT_NEON("fsqrt %s0, %s0", "fsqrt %d0, %d0", "fsqrt %0.4s, %0.4s", "fsqrt %0.2d, %0.2d", "+w"(a));
#else
  a = convert<T>(std::sqrt(convert<double>(a)));  // double has so many more digits that float rounds as if once
#endif
  return a;
}

// The larger or the smaller of two numbers. It may be either one if they are zeros, or if one is NaN.
template <class T, bool Larger, class R>
GAMMUT_INLINE R extreme(R a, R b) {
#if GAMMUT_AVX
  if constexpr (Larger) {
    GAMMUT_X86("vmax", "{%2, %1, %0|%0, %1, %2}", "=v"(a) : "v"(a), "v"(b));
  } else {
    GAMMUT_X86("vmin", "{%2, %1, %0|%0, %1, %2}", "=v"(a) : "v"(a), "v"(b));
  }
  return a;
#else
  return opaque((Larger ? compare_lt(b, a) : compare_lt(a, b)) ? a : b);
#endif
}

// As many values of T as a register holds doubles.
template <class T>
using narrow_register_of = typename pack<T, GAMMUT_VECTOR_BYTES ? GAMMUT_VECTOR_BYTES / 8 : 1>::type;

template <class T>
GAMMUT_INLINE register_of<double> to_doubles(narrow_register_of<T> r) {
  if constexpr (std::is_same_v<T, double>) {
    return r;
  } else {
#if GAMMUT_AVX  // g++ would convert each half on its own
    register_of<double> doubles;
    __asm__("vcvtps2pd {%1, %0|%0, %1}" : "=v"(doubles) : "v"(r));
    return doubles;
#elif GAMMUT_VECTOR_BYTES
    return opaque(__builtin_convertvector(r, register_of<double>));
#else
    return convert<double>(r);
#endif
  }
}

template <class T>
GAMMUT_INLINE narrow_register_of<T> from_doubles(register_of<double> r) {
#if GAMMUT_VECTOR_BYTES
  return __builtin_convertvector(r, narrow_register_of<T>);
#else
  if constexpr (std::is_same_v<T, double>) {
    return r;
  } else {
    return convert<T>(r);
  }
#endif
}

// a·b + c with one rounding, where the hardware has it. Only exact uses keep the bits the same everywhere.
#if defined(GAMMUT_BACKEND_CUDA) || defined(GAMMUT_BACKEND_NEON) || \
    (defined(GAMMUT_BACKEND_X86) && (GAMMUT_AVX || (defined(__FMA__) && GAMMUT_VECTOR_BYTES <= 16)))
inline constexpr bool has_fma = true;
template <class T, class R>
GAMMUT_INLINE R fused(R a, R b, R c) {
#if defined(GAMMUT_BACKEND_CUDA)
  if constexpr (sizeof(T) == 4) {
    asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(c) : "f"(a), "f"(b), "f"(c));
  } else {
    asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(c) : "d"(a), "d"(b), "d"(c));
  }
#elif defined(GAMMUT_BACKEND_NEON)
  GAMMUT_NEON("fmadd %s0, %s1, %s2, %s0", "fmadd %d0, %d1, %d2, %d0", "fmla %0.4s, %1.4s, %2.4s",
              "fmla %0.2d, %1.2d, %2.2d", "+w"(c)
              : "w"(a), "w"(b));
#else
  GAMMUT_X86("vfmadd231", "{%2, %1, %0|%0, %1, %2}", "+v"(c) : "v"(a), "v"(b));
#endif
  return c;
}
#else
inline constexpr bool has_fma = false;
template <class T, class R>
GAMMUT_TARGET R fused(R a, R b, R c) = delete;
#endif

#if GAMMUT_VECTOR_BYTES
// A mask's elements are all ones or all zeros. This gives a bit for each four bytes of it.
template <class R>
GAMMUT_INLINE unsigned mask_bits(R r) {
#if GAMMUT_AVX && GAMMUT_VECTOR_BYTES == 64
  std::uint16_t signs;
  __asm__("vpmovd2m {%1, %0|%0, %1}" : "=k"(signs) : "v"(r));
#elif defined(GAMMUT_BACKEND_X86) && GAMMUT_VECTOR_BYTES < 64
  unsigned signs;
#if GAMMUT_AVX || defined(__AVX__)
  __asm__("vmovmskps {%1, %0|%0, %1}" : "=r"(signs) : "x"(r));
#else
  __asm__("movmskps {%1, %0|%0, %1}" : "=r"(signs) : "x"(r));
#endif
#else
  const auto words = recast<register_of<std::uint32_t>>(r);
  unsigned signs = 0;
  for (unsigned i = 0; i < sizeof r / 4; ++i) signs |= words[i] & 1U << i;
#endif
  return signs;
}

template <class R>
GAMMUT_INLINE bool any_set(R r) {
#if defined(GAMMUT_BACKEND_NEON)
  const auto halves = recast<register_of<std::uint64_t>>(r);
  return (halves[0] | halves[1]) != 0;
#else
  return mask_bits(r) != 0;
#endif
}
template <class R>
GAMMUT_INLINE bool all_set(R r) {
#if defined(GAMMUT_BACKEND_NEON)
  return !any_set(~r);
#else
  return mask_bits(r) == (1U << sizeof r / 4) - 1;
#endif
}
#endif

#if GAMMUT_AVX && GAMMUT_VECTOR_BYTES == 32
// a where the mask is set, and b elsewhere.
template <class Mask, class R>
GAMMUT_INLINE R blend(Mask m, R a, R b) {
  __asm__("vblendvps {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(a) : "x"(b), "x"(a), "x"(m));
  return a;
}
#endif

// SSE code runs several times slower while the upper halves of the AVX registers are in use. g++ forgets to clear them
// around a call to a function of the same file, and then returns to its caller like that too.
[[maybe_unused]] GAMMUT_INLINE void leave_vectors() {
#if GAMMUT_AVX
  __asm__ volatile("vzeroupper" ::
                       : "memory", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
                         "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
#endif
}

#undef GAMMUT_ROUNDED
#undef GAMMUT_COMPARISON
#undef GAMMUT_X86
#undef GAMMUT_NEON
