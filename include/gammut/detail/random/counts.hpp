// Draws of counts, in double. The Poisson and the binomial share two methods, with p <= 1/2, and p = 0 for the Poisson.
//
// A small mean is searched for: the draw is the least k at which P(X > k) <= u, for a uniform u. Each term of the pmf
// follows from the last.
//
// Any other takes transformed rejection (Hörmann, "The generation of binomial random variates", 1993). For u uniform on
// (-1/2, 1/2) and t = 1/2 - |u|, the number mean + 1/2 + (2a/t + b) u has the density 1/(a/t² + b), which is close to
// the pmf. Its floor k is accepted if, for a uniform v,
//
//   v · height/(a/t² + b) <= P(k).
//
// That is exact as long as P(k) is nowhere above height/(a/t² + b). The test takes the library's own log-pmf, which
// does not cancel for a large count.
//
// The negative binomial is a Poisson whose mean is a gamma draw, and the beta-binomial a binomial whose chance is a
// beta.
#if !defined(GAMMUT_DETAIL_RANDOM_COUNTS)
#define GAMMUT_DETAIL_RANDOM_COUNTS

#include <gammut/detail/distributions/binomial.hpp>
#include <gammut/detail/distributions/poisson.hpp>
#include <gammut/detail/random/screened_attempt.hpp>
#include <gammut/detail/random/standard_gamma.hpp>

namespace gammut::detail {
struct poisson_sampler : sampler<stream_of::poisson, 1> {};
struct binomial_sampler : sampler<stream_of::binomial, 2, 1, 1> {};
struct negative_binomial_sampler : sampler<stream_of::negative_binomial, 2> {};
struct beta_binomial_sampler : sampler<stream_of::beta_binomial, 3, 1, 1> {};
using poisson_draw = draw_op<poisson_sampler>;
using binomial_draw = draw_op<binomial_sampler>;
using negative_binomial_draw = draw_op<negative_binomial_sampler>;
using beta_binomial_draw = draw_op<beta_binomial_sampler>;
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/random/counts.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// P(X > this) is below 1e-30, so only rounding errors let a search get here. It then starts again.
inline constexpr int longest_search = 64;

template <bool Binomial, class V>
struct count_method {
  static constexpr draw_part part = draw_part::count;
  V n, p;  // for the Poisson, n is beyond any draw
  double_word<V> mean;

  GAMMUT_INLINE proposal<V> by_search(V u, typename V::mask wanted) const {
    const V odds = p / (1 - p), growth = Binomial ? n * odds : mean.hi;
    const V log_none = Binomial ? n * log_of_ratio(-p, 1 - p) : -mean.hi;
    V term = formula(exp_op{}, log_none).v[0], beyond = -formula(expm1_op{}, log_none).v[0], k = 0, j = 0;
    auto goes_on = wanted && u < beyond;
    for (int step = 0; step < longest_search && any(goes_on); ++step, j = j + 1) {
      term = term * ((Binomial ? growth - odds * j : growth) / (j + 1));
      beyond = beyond - term;
      k = select(goes_on, j + 1, k);
      goes_on = goes_on && u < beyond && k < n;
    }
    return {k, !goes_on};
  }

  // The whole part of the mean is added last, so that a huge one does not round the fraction away.
  GAMMUT_INLINE proposal<V> by_rejection(random_block<V> bits, typename V::mask wanted) const {
    const count_hat<V> hat = hat_for(sqrt(mean.hi * (1 - p)), p);
    const auto u = folded(bits.first);
    const V per_tail = 1 / u.tail, slope = hat.a * per_tail, size = (slope * 2 + hat.b) * (0.5 - u.tail);
    const V whole = round_to_whole(mean.hi),
            x = select(u.is_upper, size, -size) + (((mean.hi - whole) + mean.lo) + 0.5);
    const V rounded_size = round_to_whole(abs(x)), nearest = select(x < 0, -rounded_size, rounded_size);
    const V candidate = whole + select(nearest > x, nearest - 1, nearest);
    const auto is_possible = wanted && candidate >= 0 && candidate <= n;
    const V k = select(is_possible, candidate, V(1));
    const V bar = (fraction_of(bits.second) * hat.height) / (slope * per_tail + hat.b);
    V log_chance = 0;
    if constexpr (Binomial) {
      log_chance = binomial_logpmf(k, n - k, n, p);
    } else {
      log_chance = poisson_logpmf(k, mean.hi);
    }
    return {k, is_possible && one_word_log(reduce_log(bar)) <= log_chance};
  }

  GAMMUT_INLINE proposal<V> propose(const bit_source<V>& source, std::uint32_t attempt) const {
    const auto bits = source.block(part, attempt);
#if defined(GAMMUT_BACKEND_CUDA)
    if (const auto found = screen::attempt_for_doubles<Binomial>(n, p, mean.hi, bits); found.is_sure) {
      return {V::from_raw(convert<double>(found.count.r)), found.is_accepted};
    }
#endif
    const auto is_small = mean.hi < least_rejection_mean;
    proposal<V> searched{0, is_small}, tested = searched;
    if (any(is_small)) searched = by_search(fraction_of(bits.first), is_small);
    if (!all(is_small)) tested = by_rejection(bits, !is_small);
    return {select(is_small, searched.value, tested.value),
            (is_small && searched.is_accepted) || (!is_small && tested.is_accepted)};
  }
};

// From this mean on the standard deviation is below a rounding of it, and a rounded candidate could lie so far out that
// no attempt would pass. There the draw is the mean, which may be infinite.
inline constexpr double least_certain_mean = 0x1p106;

template <bool Binomial, class V>
GAMMUT_INLINE V count_from(bit_source<V>& source, V n, V p, double_word<V> mean) {
  const auto is_certain = mean.hi >= least_certain_mean;
  const count_method<Binomial, V> method{n, select(is_certain, V(0), p),
                                         select(is_certain, double_word<V>{0, 0}, mean)};
  return select(is_certain, mean.hi, first_accepted(source, method, V(0)));
}

template <class V>
GAMMUT_LONG_SHARED_ON_HOST V poisson_count(bit_source<V>& source, V mean) {
  return count_from<false, V>(source, 0x1p200, 0, {mean, 0});
}

// For a moderate count n, and q = 1 - p. Only the lesser of the two chances is used.
template <class V>
GAMMUT_LONG_SHARED_ON_HOST V binomial_count(bit_source<V>& source, V n, V p, V q) {
  const auto swapped = p > q;
  const V rare = select(swapped, q, p);
  const V k = count_from<true>(source, n, rare, two_product(n, rare));
  return select(swapped, abs(n - k), k);  // n may be -0
}

template <class V>
GAMMUT_INLINE V beta_binomial_count(bit_source<V>& source, V n, V a, V b) {
  const auto shares = standard_beta(source, a, b);
  return binomial_count(source, n, shares.x, shares.y);
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(poisson_sampler /*tag*/, V mean) {
  return is_nonnegative_finite(mean);
}
template <class V>
GAMMUT_INLINE values<V, 1> drawn(poisson_sampler /*tag*/, bit_source<V>& source, V mean) {
  return {poisson_count(source, mean)};
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(binomial_sampler /*tag*/, V n, V p) {
  return is_moderate_count(n) && is_nonnegative_finite(p) && p <= 1;
}
template <class V>
GAMMUT_INLINE values<V, 1> drawn(binomial_sampler /*tag*/, bit_source<V>& source, V n, V p) {
  return {binomial_count(source, n, p, 1 - p)};
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(negative_binomial_sampler /*tag*/, V mean, V dispersion) {
  return is_nonnegative_finite(mean) && is_nonnegative_finite(dispersion);
}
// The gamma has the shape 1/dispersion, and is scaled to a mean of 1. Its deviation is then √dispersion, which is below
// a rounding long before the shape overflows.
template <class V>
GAMMUT_INLINE values<V, 1> drawn(negative_binomial_sampler /*tag*/, bit_source<V>& source, V mean, V dispersion) {
  const auto is_poisson = dispersion < 0x1p-120;
  const V shape = 1 / select(is_poisson, V(1), dispersion);
  const V factor = boosted(standard_gamma(source, draw_part::first, shape), shape) * dispersion;
  return {poisson_count(source, select(is_poisson || mean == 0, mean, mean * factor))};
}

template <class V>
GAMMUT_INLINE typename V::mask are_parameters(beta_binomial_sampler /*tag*/, V n, V a, V b) {
  return is_moderate_count(n) && all_positive_finite(a, b);
}
template <class V>
GAMMUT_INLINE values<V, 1> drawn(beta_binomial_sampler /*tag*/, bit_source<V>& source, V n, V a, V b) {
  return {beta_binomial_count(source, n, a, b)};
}

#endif
