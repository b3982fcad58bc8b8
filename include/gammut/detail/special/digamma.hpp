// The digamma function ψ.
//
//   0 < x < 1/16    ψ(1 + x) - 1/x (DLMF 5.5.2), with a series for the first term
//   up to 32        a polynomial from the table of pieces.hpp
//   from 32 on      ln x - 1/(2x) - P(1/x²)/x² (DLMF 5.11.2)
//   x < 0           the reflection formula (DLMF 5.5.4) in two words; beside a root, again with more digits
//
// For x > 0 the leading term has two parts, so most of the error is the last rounding. For x < 0 the error is absolute.
#if !defined(GAMMUT_DETAIL_SPECIAL_DIGAMMA)
#define GAMMUT_DETAIL_SPECIAL_DIGAMMA

#include <gammut/detail/drivers/masked_loop.hpp>
#include <gammut/detail/special/pieces.hpp>
#include <gammut/detail/special/precise_log.hpp>
#include <gammut/detail/tables/digamma.hpp>
#include <gammut/detail/tables/fine.hpp>
#include <gammut/detail/tables/reflection.hpp>

namespace gammut::detail {
struct digamma_op : piecewise_op<1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/digamma.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// For x that is clear of the pole.
template <class V>
GAMMUT_INLINE V positive_digamma(const piece_value<V>& table) {
  const auto [x, piece, y] = table;
  if (all(piece)) return rounded(y);

  const V inverse = 1 / x, square = inverse * inverse;
  const auto pole = refine_reciprocal(x, inverse);
  const V below = (polynomial<digamma_small_series>(x) - pole.tail) - pole.head;
  const auto ln = finish_log(x, y, V(0));
  const V above = ln.head + (ln.tail - (inverse * 0.5 + square * polynomial<digamma_large_series>(square)));
  return select(piece, rounded(y), select(x < 1, below, above));
}

// ψ(-z) = ψ(1 + z) + π cot(πr), for z = n + r. It has a root between any two poles, so both terms are
// kept in two words. The three series set the absolute error.
template <template <class> class Log, template <class> class Digamma, template <class> class Cotangent, class V>
GAMMUT_FN V negative_digamma(V z, V r) {
  // The series for ψ holds from half below this on; ψ(y) = ψ(y + 1) - 1/y climbs there.
  constexpr double asymptotic = 8;
  const V to_climb = asymptotic - round_to_whole(z), steps = select(to_climb > 1, to_climb, V(1));
  const auto y = two_sum(z, steps), inverse = reciprocal(y), square = multiply(inverse, inverse);
  const auto series = multiply(square, precise_polynomial<Digamma>(square));
  auto sum = accumulate(precise_log<Log>(y), -accumulate(series, double_word<V>{inverse.hi * 0.5, inverse.lo * 0.5}));
  const auto cotangent = multiply(precise_polynomial<Cotangent>(two_product(r, r)), r);
  sum = accumulate(sum, accumulate(reciprocal(double_word<V>{r, 0}), -cotangent));
  for (masked_loop<V> j(1, steps); j.any_left(); j.next()) {
    j.update(sum, accumulate(sum, -reciprocal(two_sum(z, j.index()))));
  }
  return rounded(sum);
}

// ψ(-z) beside a root, on the scalar lane. Those roots are too many for a table.
template <class T, class V = doubles>
GAMMUT_FN T digamma_beside_root(T z) {
  const V mirrored = convert<double>(z), r = split_whole(mirrored).r;
  if constexpr (format<T>::single) {
    // No float is so near to a root that one word of double is too few. Two would take twice the registers of a GPU.
    const auto piece = evaluate_piece<digamma_pieces, true>(first_stage(piecewise{}, mirrored + 1));
    return convert<T>((positive_digamma(piece) + (1 / r - r * polynomial<precise_cotangent_series>(r * r))).r);
  } else {  // to an absolute error near 2^-99
    return negative_digamma<fine_log_series, fine_digamma_series, fine_cotangent_series>(mirrored, r).r;
  }
}

// Replaces the elements of y = ψ(-z) that are beside a root. About one in 5,000 is, so they go one at a time.
template <class T>
GAMMUT_INLINE lane<T> patch_roots(lane<T> z, mask_of<T> near_root, lane<T> y) {
  T each[lane<T>::size];
  store(each, y);
  for (int i = 0; i < lane<T>::size; ++i) {
    if (holds_at(near_root, i)) each[i] = scalar::digamma_beside_root(element(z, i));
  }
  return lane<T>::load(each);
}

// Everything that is not clear of the pole.
template <class V>
GAMMUT_RARE V unusual_digamma(V x) {
  const V z = abs(x), r = split_whole(z).r;
  V y = select(is_finite(x) && z < 1, -1 / x, select(sign_bit(x), quiet_nan<V>(), x));
  if (const auto regular = is_clear_of_pole(-x) && !is_zero(r); any(regular)) {
    constexpr double without_steps = 16;  // for the other elements
    const V reflected = negative_digamma<precise_log_series, precise_digamma_series, precise_cotangent_series>(
        select(regular, z, V(without_steps)), r);
    y = select(regular, reflected, y);
    if (const auto near_root = regular && abs(reflected) < beside_root; any(near_root)) {
      y = patch_roots(z, near_root, y);
    }
  }
  return y;
}

template <class V>
GAMMUT_INLINE piece_value<V> second_stage(digamma_op /*op*/, const piece_location<V>& at) {
  return evaluate_piece<digamma_pieces, true>(at);
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(digamma_op /*op*/, const piece_value<V>& table) {
  const V y = positive_digamma(table);
  const auto usual = is_clear_of_pole(table.x);
  return {GAMMUT_LIKELY(all(usual)) ? y : select(usual, y, unusual_digamma(table.x))};
}

#endif
