// For 1 < α < 2, P is the largest probability, and p = P (1 + x)^(1/β) with x = β (z - top) / P^β. That tends to
// softmax as β tends to 0, with no loss of digits.
struct gentle_map {};

struct gentle_solution {
  doubles beta, pivot, p, log_p, power, slope, cut;

  GAMMUT_FN gentle_solution(doubles alpha_less_one, doubles top, doubles largest_p)
      : beta(alpha_less_one), pivot(top), p(largest_p) {
    const auto logarithm = precise_logarithm(p);
    log_p = logarithm.hi, power = raised(logarithm, beta), slope = beta / power;
    cut = rounded_down(two_sum(top, -(power / beta)));
  }

  GAMMUT_INLINE doubles offset(doubles z) const { return larger((z - pivot) * slope, doubles(0x1p-53 - 1)); }
  GAMMUT_FN doubles weight(doubles x) const {
    return exp_of_words(double_word<doubles>{quick_log(reduce_log(x, x + 1)) / beta, 0});
  }

  GAMMUT_INLINE doubles threshold() const { return cut; }
  GAMMUT_INLINE probability at(doubles z) const { return {p * weight(offset(z)), power * (offset(z) + 1)}; }
  GAMMUT_INLINE doubles depth(const probability& /*top*/) const {
    return -formula(expm1_op{}, beta * log_p).v[0] / beta;
  }
  template <class Team, class Logits, class Out>
  GAMMUT_INLINE void write(const Team& team, Logits logits, Out out) const {
    write_by_lanes(*this, team, logits, out);
  }
};

template <class T>
struct gentle_pass {
  const gentle_solution& at;
  grid_sum<T> weights;
  grid_sum<float> bend;  // the mass's derivative by P, less the weights

  GAMMUT_INLINE void operator()(doubles z) {
    const auto inside = z > at.cut;
    if (!any(inside)) return;
    const doubles x = select(inside, at.offset(z), doubles(0)), weight = select(inside, at.weight(x), doubles(0));
    weights.add(weight);
    bend.add(weight * (-x / (x + 1)));
  }
};

template <class Team, class Candidates, class T>
GAMMUT_FN gentle_solution solve(gentle_map /*map*/, const Team& team, Candidates& logits, lane<T> top, lane<T> alpha) {
  for (bracketed_newton search(1);;) {
    const gentle_solution solution(as<double>(alpha) - 1, as<double>(top), search.guess());
    gentle_pass<T> pass{solution, {}, {}};
    logits.visit(solution.cut, pass);
    const doubles p = solution.p, weights = pass.weights.total(team).hi, bend = pass.bend.total(team).hi;
    const doubles next = (p * bend + 1) / (weights + bend);
    if (!search.advance(p * weights - 1, next, solver_precision<T>, p * solver_precision<T>)) return solution;
  }
}
