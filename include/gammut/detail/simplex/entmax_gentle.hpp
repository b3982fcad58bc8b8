// For 1 < α < 2, P is the largest probability, and p = P (1 + x)^(1/β) with x = β (z - top) / P^β. That tends to
// softmax as β tends to 0, with no loss of digits. Near the threshold, 1 + x is taken as β (z - t) / P^β instead.
//
// The mass is P Σ w, with the weights w = (1 + x)^(1/β). Its derivative by P is Σ w + Σ w (-x) / (1 + x). A weight is
// exp(ln(1 + x) / β), so it errs by about as many roundings as that exponent is large, as it would if z were rounded.
#if !defined(GAMMUT_DETAIL_SIMPLEX_ENTMAX_GENTLE)
#define GAMMUT_DETAIL_SIMPLEX_ENTMAX_GENTLE

#include <gammut/detail/simplex/entmax_search.hpp>
#include <gammut/detail/simplex/sparse_tasks.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/entmax_gentle.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

struct gentle_map {};

// The probabilities for one P.
template <class T>
struct gentle_form {
  using V = lane<T>;
  V beta, inverse_beta, pivot, p, log_p, power, slope, cut;
  double_word<V> t;

  GAMMUT_FN gentle_form(V alpha_less_one, V top, V largest_p)
      : beta(alpha_less_one), inverse_beta(1 / beta), pivot(top), p(largest_p) {
    const auto logarithm = normalised(log_words(reduce_log(p)));
    log_p = logarithm.hi, power = exp_of_words(multiply(logarithm, beta)), slope = beta / power;
    t = two_sum(top, -(power / beta)), cut = rounded_down(t);
  }

  template <class U>
  GAMMUT_INLINE explicit gentle_form(const gentle_form<U>& other)
      : beta(as<T>(other.beta)),
        inverse_beta(as<T>(other.inverse_beta)),
        pivot(as<T>(other.pivot)),
        p(as<T>(other.p)),
        log_p(as<T>(other.log_p)),
        power(as<T>(other.power)),
        slope(as<T>(other.slope)),
        cut(as<T>(other.cut)),
        t{as<T>(other.t.hi), as<T>(other.t.lo)} {}

  // With the threshold of P (1 + growth), for a growth of a few roundings.
  GAMMUT_INLINE gentle_form grown(V growth) const {
    gentle_form moved = *this;
    moved.t = normalised(accumulate(t, -(power * growth))), moved.cut = rounded_down(moved.t);
    return moved;
  }

  // x and 1 + x, each with a small relative error. The second is kept normal.
  GAMMUT_INLINE V offset(V z) const { return (z - pivot) * slope; }
  GAMMUT_INLINE V ratio(V z) const {
    constexpr T least = static_cast<T>(format<T>::single ? 0x1p-100 : nearly_subnormal);
    return quick_larger(((z - t.hi) - t.lo) * slope, V(least));
  }
  GAMMUT_FN V weight(V x, V one_plus_x) const {
    const V logarithm = one_word_log(reduce_log(x, one_plus_x));
    const V exponent = format<T>::single ? logarithm * inverse_beta : logarithm / beta;
    return exp_from(reduce_exp(quick_larger(exponent, V(-exp_limit<T>))));
  }
  GAMMUT_INLINE V p_at(V z) const { return p * weight(offset(z), ratio(z)); }
};

// The search and the probabilities are computed in T, and a loss in double.
template <class T>
struct gentle_solution : gentle_form<double> {
  gentle_form<T> found;

  GAMMUT_INLINE explicit gentle_solution(const gentle_form<T>& form) : gentle_form<double>(form), found(form) {}

  GAMMUT_INLINE doubles threshold() const { return cut; }
  GAMMUT_INLINE probability at(doubles z) const { return {p_at(z), select(z < pivot, power * ratio(z), power)}; }
  GAMMUT_INLINE doubles depth(const probability& /*top*/) const {
    return -formula(expm1_op{}, beta * log_p).v[0] / beta;
  }
  template <class Team, class Logits, class Out>
  GAMMUT_INLINE void write(const Team& team, Logits logits, Out out) const {
    write_by_lanes(found, team, logits, out);
  }
};

template <class T>
struct gentle_pass {
  using V = lane<T>;
  const gentle_form<T>& at;
  grid_sum<T> weights;
  grid_sum<float> bend;  // the mass's derivative by P, less the weights

  GAMMUT_INLINE void operator()(V z) {
    const auto inside = z > at.cut;
    if (!any(inside)) return;
    const V kept = select(inside, z, at.pivot), x = at.offset(kept), ratio = at.ratio(kept);
    const V weight = select(inside, at.weight(x, ratio), V(0)), bent = weight * (-x / ratio);
    weights.add(weight);
    bend.add(format<T>::single ? quick_smaller(bent, V(1)) : bent);  // a rounding can take it above 1
  }
};

template <class V>
struct gentle_totals {
  V weights, bend;
};

template <class T, class Team, class Candidates>
GAMMUT_INLINE gentle_totals<lane<T>> totals_at(const Team& team, Candidates& logits, const gentle_form<T>& form) {
  gentle_pass<T> pass{form, {}, {}};
  logits.visit(form.cut, pass);
  return {as<T>(pass.weights.total(team).hi), as<T>(pass.bend.total(team).hi)};
}

// How near to 1 the mass must come: the few ULP that its own roundings can reach.
template <class T>
inline constexpr T mass_precision = format<T>::single ? 0x1p-21 : 0x1p-51;

// With K logits near the threshold, one rounding of P moves the mass by up to K of them. Then the search goes on below
// P's last digit, in the threshold's second word.
template <class T, class Team, class Candidates>
GAMMUT_PASS gentle_form<T> refined(const Team& team, Candidates& logits, const gentle_form<T>& start) {
  // Of the growth: 256 ULP, well beyond the roundings of P and of the mass.
  constexpr double reach = format<T>::single ? 0x1p-15 : 0x1p-44, precision = mass_precision<T>;
  const doubles p = as<double>(start.p);
  for (bracketed_newton<doubles> search(reach);;) {
    const doubles growth = search.guess() - reach;
    gentle_form<T> form = start.grown(as<T>(growth));
    const auto [weights, bend] = totals_at(team, logits, form);
    const doubles excess = (p * as<double>(weights) - 1) + growth, slope = p * as<double>(weights + bend);
    form.p = 1 / weights;
    if (!search.advance(excess, search.guess() - excess / slope, precision, precision / slope)) return form;
  }
}

// The next guess at P, from the sums W of the weights and B of the bend. In double it is Newton's. In float it is
// Halley's for a mass M that is a power of P, whose exponent is then e = (W + B) / W. That is P (e - s) / (e + s) with
// s = (M - 1) / (M + 1). It needs fewer passes, but can step past the root.
template <class T>
GAMMUT_INLINE lane<T> next_guess(lane<T> p, lane<T> weights, lane<T> bend) {
  if constexpr (format<T>::single) {
    const lane<T> mass = p * weights, shared = bend * (mass + 1), twice = weights + weights;
    return quick_smaller(p * ((twice + shared) / (twice * mass + shared)), lane<T>(1));
  } else {
    return (p * bend + 1) / (weights + bend);
  }
}

// P ends as 1 / Σ weights, so that the row sums to 1 whatever their errors.
template <class Team, class Candidates, class T>
GAMMUT_PASS gentle_solution<T> solve(gentle_map /*map*/, const Team& team, Candidates& logits, lane<T> top,
                                     lane<T> alpha) {
  using V = lane<T>;
  constexpr T last_digit = format<T>::single ? 0x1p-23 : 0x1p-52, tolerable = 8 * last_digit;  // of an ordinary row
  constexpr T start = format<T>::single ? 0.5 : 1;  // only Newton's method must begin above the root
  for (bracketed_newton<V> search(start, 2);;) {
    gentle_form<T> form(alpha - 1, top, search.guess());
    const auto [weights, bend] = totals_at(team, logits, form);
    const V p = form.p, excess = p * weights - 1;
    if (search.advance(excess, next_guess(p, weights, bend), +mass_precision<T>, p * last_digit)) continue;
    if (any(abs(excess) > tolerable)) return gentle_solution<T>(refined(team, logits, form));
    form.p = 1 / weights;
    return gentle_solution<T>(form);
  }
}

#endif
