// ln|Γ(x)| and the sign of Γ(x).
//
//   0 < x < 1/16    lgamma(1 + x) - ln x (DLMF 5.5.1), with a series for the first term
//   up to 32        a polynomial from the table of pieces.hpp
//   from 32 on      Stirling's series (DLMF 5.11.1)
//   -24 < x < 0     -ln|1/Γ(x)|, which is a product; beside a root, a polynomial about that root
//   x <= -24        the reflection formula (DLMF 5.5.3)
//
// Each region ends in two words whose leading term is exact, so most of the error is the rounding of their sum.
#if !defined(GAMMUT_DETAIL_SPECIAL_LGAMMA)
#define GAMMUT_DETAIL_SPECIAL_LGAMMA

#include <gammut/detail/drivers/masked_loop.hpp>
#include <gammut/detail/special/digamma.hpp>
#include <gammut/detail/tables/lgamma.hpp>
#include <gammut/detail/tables/negative_roots.hpp>
#include <gammut/detail/tables/reflection.hpp>

namespace gammut::detail {
struct lgamma_op : piecewise_op<1> {};
struct lgamma_grad_op : piecewise_op<2> {};
struct gammasgn_op : operation<1> {};
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/special/lgamma.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// lgamma(|x|) where |x| is clear of the pole, as two words that are not normalised.
template <class V>
GAMMUT_INLINE double_word<V> positive_lgamma(const piece_value<V>& table) {
  const auto [signed_x, piece, y] = table;
  if (all(piece)) return y;

  const V x = abs(signed_x);
  const auto below_table = x < 1;
  const auto m = finish_log(x, y, select(below_table, V(0), V(1)));
  const double_word<V> below{-m.head, x * polynomial<lgamma_small_series>(x) - m.tail};
  // Stirling's series as x·m - m/2 + (ln 2π - 1)/2 + S(x), with m = ln x - 1.
  constexpr auto constant = constants<typename V::value_type>::half_ln_2pi - 0.5F;
  const V inverse = 1 / x, x_head = leading_half(x);
  const V remainder = inverse * polynomial<lgamma_large_series>(inverse * inverse) + constant;
  const V rest = ((x - x_head) * m.head + (x - 0.5) * m.tail) + (remainder - m.head * 0.5);
  return select(piece, y, select(below_table, below, double_word<V>{x_head * m.head, rest}));
}

// 1/Γ(r - n) = r (r-1) ... (r-n) / Γ(1 + r), in two words, for |r| <= 1/2 and a whole n. Each factor is exact.
template <class V>
GAMMUT_INLINE double_word<V> inverse_gamma(V r, V n) {
  auto product = multiply(precise_polynomial<inverse_gamma_series>(double_word<V>{r, 0}), r);
  for (masked_loop<V> j(1, n + 1); j.any_left(); j.next()) product = multiply(product, j.or_else(r - j.index(), V(1)));
  return product;
}

// For x beside a negative root. There is one in each half of (-n - 1, -n) from n = 2 on, and each has a row about the
// number nearest to it. So the offset is exact, and the row's constant cancels at most half of the linear term.
// Roots after the last row are so near to their poles that no number comes beside them.
template <class T>
GAMMUT_INLINE lane<T> lgamma_beside_root(lane<T> x, mask_of<T> near_root) {
  using V = lane<T>;
  using F = format<T>;
  // Adding this rounds to a whole number, and leaves it in the low bits. The row is floor(-2x) - 4.
  constexpr T shifter = T(std::uint64_t{1} << F::fraction_bits);
  constexpr double in_first_row = -2.375;  // for the other elements
  const V point = select(near_root, x, V(in_first_row));
  const auto row = bits((point * -2 - 4.5) + shifter) & V::pattern(F::fraction);
  return rounded(
      evaluate_piece<lgamma_root_pieces, true>(piece_location<V>{x, point, near_root, row * piece_length<T>}).y);
}

// Everything that is not clear of the pole, given lgamma(z) for z = |x| = n + r. Each case is -(ln|w| + rest). For a
// tiny z, w is z, which 2^64 makes normal. For the reflection, w is z sin(πr)/π and the rest is lgamma(z).
template <class V>
GAMMUT_RARE V unusual_lgamma(V x, V mirrored_hi, V mirrored_lo) {
  // Down to -24 the result can cross zero, so w is 1/Γ(x) itself. Below that, no double is so near to a pole that the
  // two terms of the reflection formula cancel by much.
  constexpr double reflect_from = 24;
  const V z = abs(x);
  const auto [n, r] = split_whole(z);
  const auto tiny = !is_clear_of_pole(z), by_product = !tiny && z < reflect_from;
  V w = select(tiny, z * 0x1p64, z * r * polynomial<sinc_series>(r * r));
  auto rest = select(tiny, double_word<V>{0, 0}, double_word<V>{mirrored_hi, mirrored_lo});
  if (any(by_product)) {
    const auto inverse = inverse_gamma(-r, select(by_product, n, V(0)));
    w = select(by_product, inverse.hi, w);
    rest = select(by_product, double_word<V>{0, inverse.lo / inverse.hi}, rest);
  }
  auto argument = reduce_log(abs(w));
  argument.e = select(tiny, argument.e - 64, argument.e);
  V y = -rounded(accumulate(rest, log_words(argument)));
  const auto regular = is_finite(x) && !is_zero(r), near_root = regular && sign_bit(x) && abs(y) < beside_root;
  if (any(near_root)) y = select(near_root, lgamma_beside_root(x, near_root), y);
  return select(regular, y, select(is_nan(x), x, infinity<V>()));
}

template <class V>
GAMMUT_INLINE piece_value<V> second_stage(lgamma_op /*op*/, const piece_location<V>& at) {
  return evaluate_piece<lgamma_pieces>(at);
}

template <class V>
GAMMUT_INLINE values<V, 1> formula(lgamma_op /*op*/, const piece_value<V>& table) {
  const auto y = positive_lgamma(table);
  const auto usual = is_clear_of_pole(table.x);
  return {all(usual) ? rounded(y) : select(usual, rounded(y), unusual_lgamma(table.x, y.hi, y.lo))};
}

template <class V>
GAMMUT_INLINE values<piece_value<V>, 2> second_stage(lgamma_grad_op /*op*/, const piece_location<V>& at) {
  return {{second_stage(lgamma_op{}, at), second_stage(digamma_op{}, at)}};
}

template <class V>
GAMMUT_INLINE values<V, 2> formula(lgamma_grad_op /*op*/, const values<piece_value<V>, 2>& tables) {
  return {{formula(lgamma_op{}, tables.v[0]).v[0], formula(digamma_op{}, tables.v[1]).v[0]}};
}

// Γ is negative on (-1, 0), (-3, -2)...: where |x|/2 lies less than 1/2 above a whole number.
template <class V>
GAMMUT_INLINE values<V, 1> formula(gammasgn_op /*op*/, V x) {
  const V z = abs(x);
  const auto negative = sign_bit(x);
  const auto undefined = is_nan(x) || (negative && !is_zero(x) && is_whole(z));
  const V sign = select(negative && split_whole(z * 0.5).r >= 0, V(-1), V(1));
  return {select(undefined, quiet_nan<V>(), sign)};
}

#endif
