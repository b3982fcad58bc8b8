// Entmax for any α. The unknown is not the threshold but one probability, P, chosen so that no other is more sensitive
// than it is. The total mass is convex and increasing in P, and Newton's method descends to its root.
#if !defined(GAMMUT_DETAIL_SIMPLEX_ENTMAX_SEARCH)
#define GAMMUT_DETAIL_SIMPLEX_ENTMAX_SEARCH

#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/rows/access.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/entmax_search.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Below this a number is scaled up, which keeps it, and products with it, clear of the subnormals.
inline constexpr double nearly_subnormal = 0x1p-900;

// ln(x · 2^-down) in two words, for a positive x that is normal, or small enough to be scaled up.
[[maybe_unused]] GAMMUT_FN double_word<doubles> precise_logarithm(doubles x, double down = 0) {
  const auto tiny = x < nearly_subnormal;
  auto reduced = reduce_log(select(tiny, x * 0x1p200, x));
  reduced.e = reduced.e - (select(tiny, doubles(200), doubles(0)) + down);
  return normalised(log_words(reduced));
}

// exp(logarithm · exponent) · lift, for a lift of 1 or 2^200. The first two are zero or at least 2^-200 in magnitude,
// and the exponent is below 2^80.
[[maybe_unused]] GAMMUT_FN doubles raised(double_word<doubles> logarithm, doubles exponent, double lift = 1) {
  const auto a = reduce_exp(multiply(logarithm, exponent));
  return (rounded(reduced_exp(a)) * (a.scale * lift)) * a.second_scale;
}

// Beyond this, a power of any double below 1 is 0, and its root is 1.
inline constexpr double largest_beta = 0x1p70;

// Newton's method for P, kept within what it has learnt of the root, so that rounding cannot make it stall or cycle.
template <class V>
class bracketed_newton {
 public:
  GAMMUT_INLINE bracketed_newton(V start, V high) : low_(0), high_(high), guess_(start) {}
  GAMMUT_INLINE explicit bracketed_newton(V start) : bracketed_newton(start, start + start) {}

  GAMMUT_INLINE V guess() const { return guess_; }

  // Takes the excess mass at the guess, and Newton's next guess. Returns false if the guess stands.
  GAMMUT_INLINE bool advance(V excess, V next, V tolerance, V resolution) {
    const auto above = excess > 0;
    high_ = select(above, guess_, high_), low_ = select(above, low_, guess_);
    if (!any(abs(excess) > tolerance && high_ - low_ > resolution * 2) || ++steps_ == most_steps) return false;
    next = select(above, smaller(next, guess_ - resolution), larger(next, guess_ + resolution));
    guess_ = select(next > low_ && next < high_, next, (low_ + high_) * 0.5);
    return true;
  }

 private:
  static constexpr int most_steps = 200;  // far more than Newton's method or bisection can need
  V low_, high_, guess_;
  int steps_ = 0;
};

// The probabilities of a row, from a solution's p_at(z), in the lanes of its cut.
template <class Solution, class Team, class U, class T>
GAMMUT_FN void write_by_lanes(const Solution& solution, const Team& team, strided_span<const U> logits,
                              strided_span<T> out) {
  using V = decltype(Solution::cut);
  for (const std::size_t i : positions<V>(team, out.size())) {
    const V z = fetch(logits, i, solution.cut);
    const auto inside = z > solution.cut;
    put(out, i, any(inside) ? select(inside, solution.p_at(select(inside, z, solution.pivot)), V(0)) : V(0));
  }
}

#endif
