// Sparsemax and 1.5-entmax, whose threshold has a closed form once the support is known.
//
// No logit at or below top - 1/β can be in the support. From there Newton's method raises the threshold, and never
// passes the root, since its function is convex. Each step at least halves the excess mass or the support, so a few
// passes do; nothing is sorted. The threshold is kept in two words, and is exact to about 2^-50 or 2^-100.
// The cut lies just that much above it, so that a logit on the boundary gets exactly 0.
#if !defined(GAMMUT_DETAIL_SIMPLEX_CLOSED_FORMS)
#define GAMMUT_DETAIL_SIMPLEX_CLOSED_FORMS

#include <gammut/detail/simplex/sparse_tasks.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/closed_forms.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Power is 1/β.
template <int Power>
struct closed_form {
  double_word<doubles> t;
  doubles cut, beta;

  closed_form() = default;
  GAMMUT_INLINE closed_form(double_word<doubles> threshold, doubles support_cut)
      : t(threshold), cut(support_cut), beta(1.0 / Power) {}

  GAMMUT_INLINE doubles threshold() const { return smaller(rounded_down(t), cut); }
  GAMMUT_INLINE probability at(doubles z) const {
    const doubles d = power_at(z, t);
    return {Power == 1 ? d : d * d, d};
  }
  GAMMUT_INLINE static doubles depth(const probability& top) { return (1 - top.power) * Power; }

  template <class Team, class Logits, class Out>
  GAMMUT_INLINE void write(const Team& team, Logits logits, Out out) const {
    using T = typename Out::value_type;
    using V = lane<T>;
    const V high = as<T>(t.hi), least = rounded_down_to<T>(cut);
    const double_word<V> threshold{high, as<T>((t.hi - as<double>(high)) + t.lo)};
    GAMMUT_FOR_LANES(i, V, team, logits) {
      const V z = fetch(logits, i, high), d = power_at(z, threshold);
      put(out, i, select(z > least, Power == 1 ? d : d * d, V(0)));
    }
  }

 private:
  template <class V>
  GAMMUT_INLINE static V power_at(V z, double_word<V> threshold) {
    const auto d = two_sum(z, -threshold.hi);
    const V excess = d.hi + (d.lo - threshold.lo);
    return quick_smaller(Power == 1 ? excess : excess * 0.5, V(1));
  }
};

[[maybe_unused]] GAMMUT_INLINE doubles cut_above(double_word<doubles> t, doubles error) {
  return rounded_down(fast_two_sum(t.hi, t.lo + error));
}

// A search may begin from an estimate of t - top, which need not be the same everywhere. Except for 1.5-entmax in
// double, the solution depends on the support alone, and every search ends on the same support unless a logit is within
// rounding error of t. So the first pass is accepted if it shows that none is within `margin`. Otherwise the search
// begins again, from top - Power.
template <int Power>
class head_start {
 public:
  template <class Candidates, class T>
  GAMMUT_INLINE head_start([[maybe_unused]] Candidates& logits, [[maybe_unused]] lane<T> top) : offset_(-Power) {
    if constexpr (Candidates::template can_guess<Power>) {
      const auto guess = logits.template guess<Power>(top) - T{2 * margin};
      is_taken_ = any(guess > -Power);
      if (is_taken_) offset_ = as<double>(select(guess > -Power, guess, decltype(guess)(-Power)));
    }
  }

  GAMMUT_INLINE doubles first_cut(doubles top) const { return rounded_down(two_sum(top, offset_)); }

  // Takes what a pass found of t - top and of the least logit less the top. True if the search must begin again.
  GAMMUT_INLINE bool fails(doubles threshold, doubles least) {
    if (!is_taken_) return false;
    auto is_sure = threshold - offset_ > margin && least - threshold > margin;
    if constexpr (doubles::size > 1) is_sure = is_sure || offset_ == -Power;  // a row of a bundle that took none
    if (all(is_sure)) return false;
    is_taken_ = false, offset_ = -Power;
    return true;
  }

 private:
  static constexpr double margin = 0x1p-16;  // above the error of t for 2^32 logits, and that of an estimate in float
  doubles offset_;
  bool is_taken_ = false;
};

// The number of logits above the cut, and the least of them.
struct support_guess {
  doubles cut, top, least;
  tally<double> size;

  GAMMUT_INLINE support_guess(doubles guess, doubles largest_logit) : cut(guess), top(largest_logit), least(top) {}

  // Returns z with the others replaced by the largest.
  GAMMUT_INLINE doubles add(doubles z) {
    size.add(z > cut);
    const doubles kept = select(z > cut, z, top);
    least = smaller(least, kept);
    return kept;
  }

  // The logits are values of T, in which threads compare them faster.
  template <class T, class Team>
  GAMMUT_INLINE doubles least_in(const Team& team) const {
    if constexpr (doubles::size == 1) {
      return as<double>(smallest(team, as<T>(least)));
    } else {
      return smallest(team, least);
    }
  }
};

template <class T>
struct sparsemax_pass {
  support_guess guess;
  grid_sum<T> offsets;

  GAMMUT_INLINE void operator()(doubles z) { offsets.add(two_sum(guess.add(z), -guess.top)); }
};

// t = top + (Σ (z - top) - 1) / n over the support (Martins and Astudillo 2016). Newton's step is that formula on the
// current guess, as in Michelot 1986.
template <class Team, class Candidates, class T>
GAMMUT_INLINE closed_form<1> solve(sparsemax_map /*map*/, const Team& team, Candidates& logits, lane<T> largest_logit,
                                   lane<T> /*alpha*/) {
  // Of t: a step of the offsets' grid, and the roundings of their mean, which is at most 1.
  constexpr double error = format<T>::single ? 0x1p-50 : 0x1p-99;
  const doubles top = as<double>(largest_logit);
  head_start<1> start(logits, largest_logit);
  for (doubles cut = start.first_cut(top);;) {
    sparsemax_pass<T> pass{{cut, top}, {}};
    logits.visit(cut, pass);
    const doubles size = pass.guess.size.total(team), least = pass.guess.template least_in<T>(team);
    const auto offsets = pass.offsets.total(team);
    const auto total = format<T>::single ? double_word<doubles>{offsets.hi - 1, 0} : accumulate(offsets, doubles(-1));
    const doubles inverse = 1 / size, mean = format<T>::single ? total.hi / size : total.hi * inverse;
    if (start.fails(mean, least - top)) {
      cut = start.first_cut(top);
      continue;
    }
    auto t = two_sum(top, mean);
    if constexpr (!format<T>::single) {
      const auto back = two_product(mean, size);
      t = two_sum(t.hi, t.lo + (((total.hi - back.hi) - back.lo) + total.lo) * inverse);
    }
    cut = larger(cut, cut_above(t, error));
    if (all(least > cut)) return {t, cut};
  }
}

template <class T>
struct entmax15_pass {
  support_guess guess;
  double_word<doubles> origin;
  grid_sum<float> first;  // in double, it only scales a small step
  grid_sum<T> second;

  GAMMUT_INLINE void operator()(doubles z) {
    guess.add(z);
    const doubles d = select(z > guess.cut, ((z - origin.hi) - origin.lo) * 0.5, doubles(0));
    first.add(d);
    second.add(d * d);
  }
};

// With d = (z - t)/2 on a guess of n logits, Σ (d - δ)² = 1 is a quadratic in δ (Peters, Niculae and Martins 2019).
// Its root, δ = excess / (Σ d + √discriminant) with excess = Σ d² - 1, moves t by 2δ. That is the answer if it keeps
// them all. If not, Newton's step is taken on the norm of d, which is nearly linear.
//
// In float, d is always measured from top - 2, so that the answer depends on the support alone. If the steps so far
// come to 2m, Newton's method needs Σ (d - m) = Σ d - n m and Σ (d - m)² = Σ d² - m (Σ d + Σ (d - m)).
template <class Team, class Candidates, class T>
GAMMUT_INLINE closed_form<2> solve(entmax15_map /*map*/, const Team& team, Candidates& logits, lane<T> largest_logit,
                                   lane<T> /*alpha*/) {
  constexpr bool single = format<T>::single;
  // Of Σ d² near 1: a few roundings of each d². In float, the grid adds a step for each logit.
  constexpr double mass_error = 0x1p-49;
  // An excess of mass below this is removed by so small a step that any logit it drops has no mass to speak of.
  constexpr double negligible = single ? 0x1p-26 : 0x1p-40;
  // Up to this excess, Σ d² is near enough to 1 for mass_error to hold.
  constexpr double small_excess = 0.125;
  const doubles top = as<double>(largest_logit);
  auto origin = two_sum(top, doubles(-2));
  doubles moved = 0;  // m
  head_start<2> start(logits, largest_logit);
  for (doubles cut = start.first_cut(top);;) {
    entmax15_pass<T> pass{{cut, top}, origin, {}, {}};
    logits.visit(cut, pass);
    const auto squares = pass.second.total(team);
    const doubles size = pass.guess.size.total(team), sum = pass.first.total(team).hi;
    const doubles excess = (squares.hi - 1) + squares.lo, discriminant = sum * sum - size * excess;
    const doubles final_sum = sqrt(larger(discriminant, doubles(0))), root = (excess + excess) / (sum + final_sum);
    const doubles room = (pass.guess.template least_in<T>(team) - origin.hi) - origin.lo;
    // Without a real root, `root` is at least twice the mean of d, and so is not below `room`.
    if (start.fails(root - 2, room - 2)) {
      cut = start.first_cut(top);
      continue;
    }

    // An error in the mass moves t by that over Σ d, which at the root is at least 1, and the discriminant's root.
    const doubles noise = single ? size * mass_error : doubles(mass_error),
                  error = noise / larger(final_sum, doubles(1));
    const doubles sum_here = single ? sum - size * moved : sum, shed = moved * (sum + sum_here);
    const doubles excess_here = single ? excess - shed : excess, squares_here = single ? excess_here + 1 : squares.hi;
    const auto settled = abs(excess_here) < (single ? noise + negligible : doubles(negligible));
    const auto solved = settled || (discriminant > 0 && room > root + error);
    // In double, a long step magnifies the roundings of both sums, and is repeated from where it lands.
    // A short one moves each d by at most about 1/n, and keeps over half of Σ d.
    const auto is_short = excess < small_excess && abs(excess) * size < sum && discriminant * 4 > sum * sum;
    const auto done = single ? solved : solved && (settled || is_short);
    doubles step = root;
    if (!all(solved)) {
      const doubles newton = (excess_here + excess_here) / (sum_here + sum_here / sqrt(squares_here));
      step = select(solved, root, (moved + moved) + newton);
    }
    const auto t = normalised(accumulate(origin, step));
    if (all(done)) return {t, larger(cut, cut_above(t, error))};
    // A row that is done repeats its last pass while the others of its bundle go on.
    cut = select(done, cut, larger(cut, cut_above(t, 0)));
    if constexpr (single) {
      moved = select(done, moved, step * 0.5);
    } else {
      origin = select(done, origin, t);
    }
  }
}

#endif
