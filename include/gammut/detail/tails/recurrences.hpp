// What the series and continued fractions of the two functions share.
//
// Each runs backward, which keeps its rounding errors from growing, from a number of terms that is known beforehand. A
// test of convergence would not do: a whole shape ends a fraction, but not its derivative. Every element of a vector
// starts at its own count, so its neighbours change nothing.
#if !defined(GAMMUT_DETAIL_TAILS_RECURRENCES)
#define GAMMUT_DETAIL_TAILS_RECURRENCES

#include <gammut/detail/special/polygamma_gaps.hpp>
#include <gammut/detail/tails/dual.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/recurrences.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The largest of the counts, rounded down.
template <class V>
GAMMUT_INLINE int longest(V count) {
  if constexpr (is_wide<V>) {
    return static_cast<int>(count.template to<double>());
  } else {
    return convert<int>(element(largest(lane_team{}, count), 0));
  }
}

// Whether an element has term n, for n up to longest(terms). An element that is alone has them all.
template <class V>
GAMMUT_INLINE typename V::mask has_term(V terms, V n) {
  if constexpr (V::size == 1) {
    return true;
  } else {
    return terms >= n;
  }
}

// The tail of a continued fraction, as top/bottom. So no division lies on the chain of dependent steps. The caller
// scales its terms by a power of two, which keeps both in range.
template <class V, int N>
struct fraction_tail {
  dual<V, N> top = constant<N>(V(0)), bottom = constant<N>(V(1));

  GAMMUT_INLINE fraction_tail() {}  // NOLINT(modernize-use-equals-default): it needs the target's attributes

  // Where `is_started`, the tail becomes numerator/(denominator + tail).
  GAMMUT_INLINE void climb(typename V::mask is_started, dual<V, N> numerator, dual<V, N> denominator) {
    const dual<V, N> next = denominator * bottom + top;
    top = select(is_started, numerator * bottom, top);
    bottom = select(is_started, next, bottom);
  }
};

// aᵃ exp(-a)/Γ(a + 1) = exp(whole - rest)/√(2π size). Below 1 the size is a + 1 and `whole` is 1, which keeps the rest
// small, and so its rounding too.
template <class V>
struct stirling_parts {
  V whole, rest, size;
};

template <class V>
GAMMUT_SHARED_ON_HOST stirling_parts<V> stirling_split(V a) {
  const auto below_one = a < 1;
  const V rest = shifted_stirling(select(below_one, a, a - 1)), whole = select(below_one, V(1), V(0));
  return {whole, any(below_one) ? select(below_one, rest + a * nonnegative_log1p(1 / a), rest) : rest, a + whole};
}

#endif
