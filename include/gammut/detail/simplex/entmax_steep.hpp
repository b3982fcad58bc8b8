// For α > 2, p is infinitely steep at the threshold, so no precision in t would be enough. P is the least probability
// of the support, that of the logit `pivot`, and p = (β (z - pivot) + P^β)^(1/β).
//
// Bisection over the logits finds the pivot, and then Newton's method finds P. No term of the base is negative, and the
// root divides its relative error by β. P is what the others leave of 1, so its error is the sum of theirs.
#if !defined(GAMMUT_DETAIL_SIMPLEX_ENTMAX_STEEP)
#define GAMMUT_DETAIL_SIMPLEX_ENTMAX_STEEP

#include <gammut/detail/simplex/entmax_search.hpp>
#include <gammut/detail/simplex/sparse_tasks.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/entmax_steep.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

struct steep_map {};

struct steep_solution {
  static constexpr double lift = 0x1p200;  // keeps the base normal
  doubles beta, pivot, p, lifted_power, cut;

  // A p of 0 gives the mass that the threshold `least` would leave.
  GAMMUT_FN steep_solution(doubles alpha_less_one, doubles least, doubles least_p, doubles below_support)
      : beta(alpha_less_one), pivot(least), p(least_p), lifted_power(0), cut(below_support) {
    if (all(p > 0)) lifted_power = raised(precise_logarithm(p), smaller(beta, doubles(largest_beta)), lift);
  }

  struct entry {
    double_word<doubles> p;
    doubles lifted_power;
  };

  // In two words, since P takes up the errors of all the others.
  GAMMUT_FN entry precise_at(doubles z) const {
    const auto above = z > pivot;
    const doubles exponent = smaller(beta, doubles(largest_beta));
    const auto gap = two_sum(select(above, z, doubles(1)), select(above, -pivot, doubles(0)));
    const auto base = accumulate(multiply(double_word<doubles>{gap.hi * lift, gap.lo * lift}, exponent), lifted_power);
    const auto logarithm = accumulate(precise_logarithm(base.hi, 200), base.lo / base.hi);
    // Dekker's product would differ from FMA if a tiny quotient underflowed.
    const auto kept = select(abs(logarithm.hi) > 0x1p-200, logarithm, double_word<doubles>{0, 0});
    const auto root = reduce_exp(kept / double_word<doubles>{exponent, 0});
    const auto y = normalised(reduced_exp(root));
    const doubles scale = root.scale * root.second_scale;
    return {select(above, double_word<doubles>{y.hi * scale, y.lo * scale}, double_word<doubles>{p, 0}),
            select(above, base.hi, lifted_power)};
  }

  GAMMUT_INLINE doubles threshold() const { return cut; }
  GAMMUT_INLINE probability at(doubles z) const {
    const entry found = precise_at(z);
    return {smaller(found.p.hi, doubles(1)), found.lifted_power * (1 / lift)};
  }
  GAMMUT_INLINE doubles p_at(doubles z) const { return at(z).p; }
  template <class Team, class Logits, class Out>
  GAMMUT_INLINE void write(const Team& team, Logits logits, Out out) const {
    write_by_lanes(*this, team, logits, out);
  }
};

// The general form cancels as 1/β - 1/α. With P for the largest p, this one is
// ((1 - Σ p^α) / α - (P^β Σ_others p - Σ_others p^α)) / β.
[[maybe_unused]] GAMMUT_INLINE doubles least_loss(const steep_solution& solution, const loss_terms& terms) {
  const doubles spread = terms.top.power * terms.others - terms.other_powers;
  return (terms.shortfall() / (solution.beta + 1) - spread) / solution.beta;
}

struct steep_totals {
  doubles excess, slope, size;  // the mass less 1, its derivative by P, and the number of logits
};

struct steep_pass {
  const steep_solution& at;
  grid_sum<double> mass;
  grid_sum<float> slope;
  tally<double> size;

  GAMMUT_INLINE void operator()(doubles z) {
    const auto inside = z >= at.pivot;
    if (!any(inside)) return;
    const auto found = at.precise_at(z);
    mass.add(select(inside, found.p, double_word<doubles>{0, 0}));
    const doubles above = all(at.p > 0) ? (at.lifted_power / found.lifted_power) * (found.p.hi / at.p) : doubles(0);
    slope.add(select(z > at.pivot, above, select(inside, doubles(1), doubles(0))));
    size.add(inside);
  }
};

template <class Team, class Candidates>
GAMMUT_PASS steep_totals totals_at(const Team& team, Candidates& logits, const steep_solution& solution) {
  steep_pass pass{solution, {}, {}, {}};
  logits.visit(solution.cut, pass);
  const auto mass = pass.mass.total(team);
  return {(mass.hi - 1) + mass.lo, pass.slope.total(team).hi, pass.size.total(team)};
}

// The least logit above `low`, and the largest between that and `high`.
struct between_pass {
  doubles low, high, least, most;

  GAMMUT_INLINE void operator()(doubles z) {
    least = smaller(least, select(z > low, z, least));
    most = larger(most, select(z > low && z < high, z, most));
  }
};

// Halfway in value at first. Then halfway in bits, which needs at most 64 steps however the logits crowd.
[[maybe_unused]] GAMMUT_INLINE doubles halfway(doubles a, doubles b, int step) {
  constexpr int steps_by_value = 16;  // enough to part 65,536 logits that are evenly spread
  if (step < steps_by_value) return a + (b - a) * 0.5;
  const doubles magnitude = doubles::from_bits((bits(abs(a)) + bits(abs(b))) >> 1U);
  return select(a >= 0, magnitude, select(b <= 0, -magnitude, doubles(0)));
}

template <class Team, class Candidates, class T>
GAMMUT_PASS steep_solution solve(steep_map /*map*/, const Team& team, Candidates& logits, lane<T> largest_logit,
                                 lane<T> alpha) {
  const doubles top = as<double>(largest_logit), beta = as<double>(alpha) - 1;
  // A rounding of the logits moves a p by only 1/β of a rounding, so the mass is resolved that much more finely.
  const doubles fineness = smaller(4 / smaller(beta, doubles(largest_beta)), doubles(1));
  constexpr double rounding = 0x1p-53;  // of a mass of 1
  // How near to 1 the mass must come: 1/128 of a ULP in float, and in double the 2 ULP that its own roundings can
  // reach.
  constexpr double precision = format<T>::single ? 0x1p-30 : 0x1p-51;
  // The threshold `low` leaves a mass of 1 or more, to within rounding, and `high` leaves less.
  doubles low = rounded_down(two_sum(top, -(1 / beta))), high = top, pivot;
  for (int step = 0;; ++step) {
    between_pass range{low, high, top, low};
    logits.visit(low, range);
    pivot = smallest(team, range.least);
    if (all(pivot >= high)) break;
    const doubles trial = halfway(pivot, largest(team, range.most), step);
    (all(totals_at(team, logits, {beta, trial, 0, low}).excess < fineness * -rounding) ? high : low) = trial;
  }
  const steep_totals without = totals_at(team, logits, {beta, pivot, 0, low});
  const doubles start = smaller(-without.excess / without.slope, 1 / without.size);
  const doubles resolution = larger(start, fineness / without.size) * precision;
  for (bracketed_newton<doubles> search(start);;) {
    steep_solution solution(beta, pivot, search.guess(), low);
    const steep_totals totals = totals_at(team, logits, solution);
    if (search.advance(totals.excess, solution.p - totals.excess / totals.slope, resolution, resolution)) continue;
    const doubles reach = (solution.lifted_power * (1 / solution.lift)) / beta;
    solution.cut = larger(low, smaller(rounded_down(two_sum(pivot, -reach)), predecessor(pivot)));
    return solution;
  }
}

#endif
