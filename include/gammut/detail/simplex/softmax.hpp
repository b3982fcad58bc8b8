// Softmax and its logarithms. With `top` the largest logit, the weights w = exp(z - top) are at most 1, and
//
//   p = w / Σ w,     ln p = (z - top) - ln(1 + others),     logsumexp = top + ln(1 + others),
//
// where others = Σ w - 1 is summed without the top's own weight. Neither term of ln p is positive, so it cannot cancel.
// logsumexp can, but only for a negative top.
//
// z - top is kept in two words, so a weight has only the error of exp, however small it is and whatever offset the
// logits share. Σ w is at least 1, so its grid is far below its ULP. That leaves p the errors of a weight and of the
// weights' mean, and two roundings.
#if !defined(GAMMUT_DETAIL_SIMPLEX_SOFTMAX)
#define GAMMUT_DETAIL_SIMPLEX_SOFTMAX

#include <gammut/detail/elementary/exp.hpp>
#include <gammut/detail/elementary/log.hpp>
#include <gammut/detail/simplex/backward.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/softmax.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// reduce_exp of a gap that is not positive, and so needs no upper limit. Its low word may be NaN if the gap is -inf.
template <class T>
GAMMUT_INLINE exp_argument<lane<T>> reduce_gap(double_word<lane<T>> gap) {
  using V = lane<T>;
  constexpr T limit = roomy_exp_limit<T>;
  const auto vanishes = gap.hi < -limit;
  auto a = reduce_exp(quick_larger(gap.hi, V(-limit)));
  a.tail = a.tail + select(vanishes, V(0), gap.lo);
  a.scale = select(vanishes, V(0), a.scale);
  return a;
}

// The same for the weight of z alone. If none in a vector can be subnormal, it needs no limit, and one scale is enough.
template <class T>
GAMMUT_INLINE exp_argument<lane<T>> reduce_weight(lane<T> z, lane<T> top) {
  using V = lane<T>;
  using F = format<T>;
  constexpr T least_normal = F::single ? -86 : -707;  // a binade above the subnormal numbers
  const auto gap = two_sum(z, -top);
  if (V::size == 1 || !GAMMUT_LIKELY(all(gap.hi > least_normal))) return reduce_gap(gap);
  const auto a = reduce_exp(gap.hi);
  constexpr T shifter = T(std::uint64_t{1} << F::fraction_bits) + F::bias;  // leaves k + bias in the low bits
  return {a.k, a.head, a.tail + gap.lo, V::from_bits(bits(a.k + shifter) << F::fraction_bits), 1};
}

// Adds a weight to the sum, and returns it times `lift`.
template <bool Scaled, class T>
GAMMUT_INLINE lane<T> take_weight(grid_sum<T>& sum, const exp_argument<lane<T>>& gap, lane<T> lift) {
  const lane<T> part = rounded(reduced_exp(gap)) * gap.scale, weight = part * gap.second_scale;
  sum.add(weight);
  return Scaled ? (part * lift) * gap.second_scale : weight;
}

// Softmax, or with `Scaled` its product with the row's factor.
template <bool Scaled, class Team, class Job, class V>
GAMMUT_PASS void write_softmax(const Team& team, const Job& job, std::size_t row, V top) {
  using T = typename Job::value_type;
  const auto logits = job.in.row(row);
  const auto out = job.out.row(row);
  // A large factor would magnify a weight's underflow, so as much of it as reduce_gap has room for goes in first.
  constexpr T room_in_exp = 0x1p43;
  const V lowest = -infinity<V>(), factor = job.factor[row];
  [[maybe_unused]] const V lift = select(abs(factor) > 1, V(room_in_exp), V(1)), rest = factor / lift;
  grid_sum<T> sum;
  if constexpr (V::size > 1) {  // each vector is reduced one round early, so that a CPU has two chains to overlap
    auto next = reduce_weight(fetch(logits, 0, lowest), top);
    for (std::size_t i = 0; i < logits.size(); i += V::size) {
      const auto gap = next;
      if (i + V::size < logits.size()) next = reduce_weight(fetch(logits, i + V::size, lowest), top);
      keep(out, i, take_weight<Scaled>(sum, gap, lift));
    }
  } else {
    GAMMUT_FOR_LANES(i, V, team, logits) {
      keep(out, i, take_weight<Scaled>(sum, reduce_weight(fetch(logits, i, lowest), top), lift));
    }
  }
  const V total = as<T>(sum.total(team).hi);
  GAMMUT_FOR_LANES(i, V, team, out) {
    const V weight = fetch(out, i, V(0));
    put(out, i, Scaled ? select(weight == 0, V(0), (weight / total) * rest) : weight / total);
  }
}

template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, probabilities_task /*task*/, const Team& team,
                                        const Job& job, std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  if (!all(is_finite(top))) return fill_with_nan(team, job, row);
  write_softmax<false>(team, job, row, top);
}

template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, logsumexp_backward_task /*task*/, const Team& team,
                                        const Job& job, std::size_t row) {
  using V = lane<typename Job::value_type>;
  const V top = top_of(team, job.in.row(row));
  if (all(is_finite(top))) return write_softmax<true>(team, job, row, top);
  fill_results(team, job, row, select(is_nan(top) || !sign_bit(top), quiet_nan<V>(), V(0)));
}

// Σ exp(z - top) - 1. The others are summed from the runner-up, so that this keeps its relative accuracy too.
template <class Team, class Row, class T>
GAMMUT_PASS doubles weight_of_others(const Team& team, Row logits, lane<T> top) {
  using V = lane<T>;
  const V lowest = -infinity<V>();
  runner_up_pass<T> ranks(top);
  GAMMUT_FOR_LANES(i, V, team, logits) ranks(fetch(logits, i, lowest));
  const V second = quick_largest(team, ranks.second);
  const doubles ties = ranks.ties.total(team) - 1;
  if (!any(is_finite(second))) return ties;
  grid_sum<T> sum;
  GAMMUT_FOR_LANES(i, V, team, logits) {
    const V z = fetch(logits, i, lowest);
    sum.add(exp_from(reduce_weight(select(z < top, z, lowest), second)));
  }
  const auto gap = reduce_gap(two_sum(as<double>(second), -as<double>(top)));
  const doubles below = ((rounded(reduced_exp(gap)) * sum.total(team).hi) * gap.scale) * gap.second_scale;
  return select(is_finite(as<double>(second)), ties + below, ties);
}

template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, logarithms_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  using V = lane<typename Job::value_type>;
  const auto logits = job.in.row(row);
  const auto out = job.out.row(row);
  const V top = top_of(team, logits);
  if (!all(is_finite(top))) return fill_with_nan(team, job, row);
  const V shift = as<typename V::value_type>(nonnegative_log1p(weight_of_others(team, logits, top)));
  GAMMUT_FOR_LANES(i, V, team, logits) put(out, i, ((fetch(logits, i, top) - top) + 0) - shift);
}

template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, logsumexp_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  if (!all(is_finite(top))) return put_value(team, job, row, top);
  put_value(team, job, row, as<double>(top) + nonnegative_log1p(weight_of_others(team, job.in.row(row), top)));
}

// The cross-entropy, (top - z_target) + ln(1 + others). Neither term is negative.
template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, loss_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  const doubles margin = as<double>(top) - target_logit(team, job, row);
  if (!all(is_finite(top)) || any(is_nan(margin))) return fill_with_nan(team, job, row);
  const doubles others = weight_of_others(team, job.in.row(row), top);
  put_value(team, job, row, margin + nonnegative_log1p(others));
  if (job.out.cols() == 0) return;
  write_softmax<false>(team, job, row, top);
  subtract_target(team, job, row, all(margin == 0), others / (others + 1));
}

// The gradient of the entries that are not masked. A Part takes all of them, those whose magnitude is the largest,
// `peak`, or the rest.
template <class Job>
struct unmasked_gradient {
  using result_type = typename Job::value_type;
  using lane_type = lane<result_type>;
  enum { every, at_peak, below_peak };

  decltype(Job::in.row(0)) results;  // log p
  decltype(Job::gradient.row(0)) gradient;
  lane_type peak;

  template <class Place>
  GAMMUT_INLINE lane_type log_p(Place i) const {
    return fetch(results, i, -infinity<lane_type>());
  }
  template <int Part, class Place>
  GAMMUT_INLINE lane_type at(Place i) const {
    const lane_type zero = 0, g = select(is_finite(log_p(i)), fetch(gradient, i, zero), zero);
    return Part == every ? g : Part == at_peak ? select(abs(g) < peak, zero, g) : select(abs(g) < peak, g, zero);
  }
};

// Σg in two parts, such that (hi - g) + lo is the sum of the others, for a row whose largest log p is `top`.
//
// The sum's grid is fixed by the largest |g|, whose term g (1 - p) covers that error. With a 1 - p below `certain` it
// might not, in a row of 2^20, and the smaller g get a grid of their own.
template <class Team, class Job, class T = typename Job::value_type>
GAMMUT_INLINE double_word<lane<T>> split_gradient_sum(const Team& team, const unmasked_gradient<Job>& terms,
                                                      lane<T> top) {
  using parts = unmasked_gradient<Job>;
  constexpr T certain = format<T>::single ? 0x1p-10 : 0x1p-30;
  if (all(top > -certain)) {
    return {as<T>(sum_terms<parts::at_peak>(team, terms, terms.peak).hi),
            as<T>(sum_terms<parts::below_peak>(team, terms).hi)};
  }
  const auto sum = sum_terms<parts::every>(team, terms, terms.peak);
  return {as<T>(sum.hi), as<T>((sum.hi - as<double>(as<T>(sum.hi))) + sum.lo)};
}

// d_z = g - p Σg, as g (1 - p) - p Σ_others g, which does not cancel where p is near 1.
template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void run_row(softmax_map /*map*/, log_backward_task /*task*/, const Team& team,
                                        const Job& job, std::size_t row) {
  using V = lane<typename Job::value_type>;
  using parts = unmasked_gradient<Job>;
  parts terms{job.in.row(row), job.gradient.row(row), 0};
  terms.peak = largest_term<parts::every>(team, terms);
  const V top = top_of(team, terms.results);
  if (!all(is_finite(top) && top <= 0)) return fill_with_nan(team, job, row);
  const auto sum = split_gradient_sum(team, terms, top);
  if (!all(is_finite(rounded(sum)))) return fill_with_nan(team, job, row);
  const parts finished = terms;
  const auto out = job.out.row(row);
  GAMMUT_FOR_LANES(i, V, team, finished.results, finished.gradient) {
    const V log_p = finished.log_p(i), g = finished.template at<parts::every>(i);
    const auto reduced = reduce_gap(double_word<V>{log_p, 0});
    const V part = rounded(reduced_exp(reduced)) * reduced.scale;  // p may underflow where p Σg does not
    V unlikely = 1 - part * reduced.second_scale;
    // Above p = 1/e, 1 - p begins to cancel.
    if (any(log_p > -1)) unlikely = select(log_p > -1, -formula(expm1_op{}, log_p).v[0], unlikely);
    put(out, i, (g * unlikely - (part * ((sum.hi - g) + sum.lo)) * reduced.second_scale) + 0);
  }
}

#endif
