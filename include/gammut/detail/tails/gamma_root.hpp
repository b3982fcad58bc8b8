// The gamma distribution's part in the search of root.hpp. Its ratio is x/a.
#if !defined(GAMMUT_DETAIL_TAILS_GAMMA_ROOT)
#define GAMMUT_DETAIL_TAILS_GAMMA_ROOT

#include <gammut/detail/tails/gamma_tail.hpp>
#include <gammut/detail/tails/root.hpp>

#define GAMMUT_KERNELS "gammut/detail/tails/gamma_root.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct gamma_shape {
  double_word<V> a, b;  // b only fills the beta's place: no root lies beyond the top

  GAMMUT_INLINE V size() const { return a.hi; }
  GAMMUT_INLINE V lowest() const { return power_law_from<V>() / a.hi; }
  // The upper tail at 2a + 2048 is below exp(-1600), for any a.
  GAMMUT_INLINE V highest() const { return 2048 / a.hi + 2; }
};

template <class V>
GAMMUT_INLINE gamma_point<V> point_by_ratio(gamma_shape<V> shape, double_word<V> ratio) {
  return {shape.a, ratio * shape.a.hi, normalised(accumulate(ratio, V(-1))) * shape.a.hi};
}

template <class V>
GAMMUT_INLINE values<V, 3> surplus_slopes(gamma_point<V> at) {
  return {{at.x.hi, at.x.hi, at.x.hi}};
}

template <class V>
GAMMUT_FN double_word<V> first_guess(gamma_shape<V> shape, chances<V> target) {
  using W = double_word<V>;
  const V a = shape.a.hi;
  const V y = larger(normal_transform(a, V(1), target) * 0.33333333, V(least_power));
  W ratio = two_sum(V(1), y * ((y + 3) * y + 3));
  if (const auto is_small = a < least_normal_shape; any(is_small)) {
    ratio = select(is_small, W{guess_for_small_shape(a, V(0), target.log_upper.hi), 0}, ratio);
  }
  const auto end = guess_near_end(a, V(0), target.log_lower.hi);
  return select(end.applies, W{end.ratio, 0}, ratio);
}

// The quantile over `rate`; with more outputs, and a rate of 1, its derivatives by a and p.
template <int Outputs, class V>
GAMMUT_FN values<V, Outputs> gamma_quantile(V a, V rate, V p, bool is_upper) {
  const gamma_shape<V> shape{{a, 0}, {1, 0}};
  const chances<V> target = chances_of(p, is_upper);
  const tail_root<V> root = find_root(shape, target);
  const gamma_point<V> at = point_by_ratio(shape, root.ratio);
  const V x = shifted(quotient_words(at.x, {rate, 0}), root.shift);
  if constexpr (Outputs == 1) {
    return {x};
  } else {
    const auto slopes = root_slopes<1>(at, root.shift, target, is_upper);
    return {{x, slopes.v[0], slopes.v[1]}};
  }
}

// Most of a search's work is the tail near its root, so it takes that tail's group. z is the normal's quantile.
template <class V>
GAMMUT_INLINE V gamma_quantile_group(V a, V z) {
  return group_at(gamma_point_at(a, a * crude_gamma_ratio(a, z)));
}

#endif
