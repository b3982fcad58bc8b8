// From a linear predictor η to the mean exp(η), or to a chance whose odds are exp(η). The likelihoods on the link scale
// then use the kernels of the plain ones. That rounds the mean or the odds, which moves a result as a change of an
// epsilon or two in η would.
//
// An outlier runs on `wide`, where exp(η) neither overflows nor underflows up to |η| = farthest_predictor. From there
// on a log-pmf is a straight line in η, so it is taken at that point and continued along its slope.
#if !defined(GAMMUT_DETAIL_DISTRIBUTIONS_PREDICTOR)
#define GAMMUT_DETAIL_DISTRIBUTIONS_PREDICTOR

#include <gammut/detail/drivers/domain.hpp>
#include <gammut/detail/elementary/exp.hpp>

#define GAMMUT_KERNELS "gammut/detail/distributions/predictor.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// exp(this) is 2^7213, which outweighs any product of four doubles and leaves more than the range of a fifth.
inline constexpr double farthest_predictor = 5000;

// Whether exp(η) and its reciprocal are within the lower limit of is_ordinary_point.
template <class V>
GAMMUT_INLINE typename V::mask is_ordinary_predictor(V eta) {
  constexpr double limit = format<typename V::value_type>::single ? 55 : 550;
  return is_finite(eta) && abs(eta) < limit;
}

// exp(η), with the bits of gammut::exp for an ordinary η. An outlier's stops at farthest_predictor.
template <class V>
GAMMUT_INLINE V mean_of_predictor(V eta) {
  if constexpr (is_wide<V>) {
    return exp_of_words(double_word<V>{clamped<V>(eta, -farthest_predictor, +farthest_predictor), 0});
  } else {
    return exp_from(reduce_exp(eta));
  }
}

// The power of two nearest to exp(η), which is enough to choose a path, and far quicker. It means nothing unless η is
// ordinary.
template <class V>
GAMMUT_INLINE V rough_mean(V eta) {
  const auto a = reduce_exp(eta);
  return a.scale * a.second_scale;
}

// An output y at the point where mean_of_predictor stops, continued to η.
template <class V>
GAMMUT_INLINE V continued(V y, [[maybe_unused]] V slope, [[maybe_unused]] V eta) {
  if constexpr (is_wide<V>) {
    if (abs(eta) > farthest_predictor) return y + slope * (eta - (eta < 0 ? -farthest_predictor : +farthest_predictor));
  }
  return y;
}

// The trials, with the outcomes named so that η <= 0. Then p <= 1/2, and both p and 1 - p have all their digits.
template <class V>
struct logit_trials {
  V k, m, eta, p;
  V sign;  // the derivative of this η by the caller's
};

template <class V>
GAMMUT_INLINE logit_trials<V> trials_of_predictor(V k, V n, V eta) {
  const auto swapped = eta > 0;
  const V m = n - k, below = -abs(eta), odds = mean_of_predictor(below);
  return {select(swapped, m, k), select(swapped, k, m), below, odds / (odds + 1), select(swapped, V(-1), V(1))};
}

// For a valid count at an infinite η, which leaves only one count possible.
template <class V>
GAMMUT_INLINE special<V> at_infinite_predictor(V k, V certain) {
  return k == certain ? special<V>{true, 0, 0} : outside_support<V>();
}

#endif
