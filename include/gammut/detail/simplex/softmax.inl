// Softmax and its logarithms. Each logit is measured from the largest in two words, so a probability keeps its relative
// accuracy however small it is, and an offset loses nothing.

template <class V>
GAMMUT_INLINE V exp_of_difference(V z, V top) {
  return exp_of_words(two_sum(z, -top));
}

template <class Team, class Job, class V>
GAMMUT_FN void write_softmax(const Team& team, const Job& job, std::size_t row, V top) {
  using T = typename Job::value_type;
  const auto logits = job.in.row(row);
  const auto out = job.out.row(row);
  const V lowest = -infinity<V>(), factor = job.factor[row];
  grid_sum<T> sum;
  for (const std::size_t i : positions<V>(team, out.size())) {
    const V weight = exp_of_difference(fetch(logits, i, lowest), top);
    sum.add(weight);
    put(out, i, weight);
  }
  const V total = as<T>(sum.total(team).hi);
  for (const std::size_t i : positions<V>(team, out.size())) {
    const V weight = fetch(out, i, V(0));
    put(out, i, select(weight == 0, V(0), (weight / total) * factor));
  }
}

template <class Team, class Job>
GAMMUT_RARE void run_row(softmax_map /*map*/, probabilities_task /*task*/, const Team& team, const Job& job,
                         std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  if (!all(is_finite(top))) return fill_with_nan(team, job, row);
  write_softmax(team, job, row, top);
}

// Σ exp(z - top) - 1. The others are summed from the runner-up, so that this keeps its relative accuracy too.
template <class Team, class U, class T>
GAMMUT_FN doubles weight_of_others(const Team& team, strided_span<const U> logits, lane<T> top) {
  using V = lane<T>;
  const V lowest = -infinity<V>();
  runner_up_pass<T> ranks(top);
  for (const std::size_t i : positions<V>(team, logits.size())) ranks(fetch(logits, i, lowest));
  const V second = largest(team, ranks.second);
  const doubles ties = ranks.ties.total(team) - 1;
  if (!all(is_finite(second))) return ties;
  grid_sum<T> sum;
  for (const std::size_t i : positions<V>(team, logits.size())) {
    const V z = fetch(logits, i, lowest);
    sum.add(exp_of_difference(select(z < top, z, lowest), second));
  }
  const auto gap = reduce_exp(two_sum(as<double>(second), -as<double>(top)));
  return ties + ((rounded(reduced_exp(gap)) * sum.total(team).hi) * gap.scale) * gap.second_scale;
}

template <class Team, class Job>
GAMMUT_RARE void run_row(softmax_map /*map*/, logarithms_task /*task*/, const Team& team, const Job& job,
                         std::size_t row) {
  using V = lane<typename Job::value_type>;
  const auto logits = job.in.row(row);
  const auto out = job.out.row(row);
  const V top = top_of(team, logits);
  if (!all(is_finite(top))) return fill_with_nan(team, job, row);
  const doubles excess = quick_log1p(weight_of_others(team, logits, top));
  put_value(team, job, row, as<double>(top) + excess);
  const V shift = as<typename V::value_type>(excess);
  for (const std::size_t i : positions<V>(team, out.size())) put(out, i, ((fetch(logits, i, top) - top) + 0) - shift);
}

// The cross-entropy.
template <class Team, class Job>
GAMMUT_RARE void run_row(softmax_map /*map*/, loss_task /*task*/, const Team& team, const Job& job, std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  const doubles margin = as<double>(top) - target_logit(team, job, row);
  if (!all(is_finite(top)) || any(is_nan(margin))) return fill_with_nan(team, job, row);
  const doubles others = weight_of_others(team, job.in.row(row), top);
  put_value(team, job, row, margin + quick_log1p(others));
  if (job.out.cols() == 0) return;
  write_softmax(team, job, row, top);
  subtract_target(team, job, row, all(margin == 0), others / (others + 1));
}

// The gradient of the entries that are not masked.
template <class Job>
struct unmasked_gradient {
  using result_type = typename Job::value_type;
  using lane_type = lane<result_type>;

  decltype(Job::in.row(0)) logarithms;
  decltype(Job::gradient.row(0)) gradient;

  GAMMUT_INLINE std::size_t width() const { return logarithms.size(); }
  GAMMUT_INLINE lane_type log_p(std::size_t i) const { return fetch(logarithms, i, -infinity<lane_type>()); }
  template <int>
  GAMMUT_INLINE lane_type at(std::size_t i) const {
    return select(is_finite(log_p(i)), fetch(gradient, i, lane_type(0)), lane_type(0));
  }
};

// d_z = g - p Σg, as g (1 - p) - p Σ_others g, which does not cancel where p is near 1.
template <class Team, class Job>
GAMMUT_RARE void run_row(softmax_map /*map*/, log_backward_task /*task*/, const Team& team, const Job& job,
                         std::size_t row) {
  using T = typename Job::value_type;
  using V = lane<T>;
  const unmasked_gradient<Job> terms{job.in.row(row), job.gradient.row(row)};
  const auto sum = sum_terms<0>(team, terms);
  const V top = top_of(team, terms.logarithms), sum_hi = as<T>(sum.hi);
  if (!all(is_finite(top) && top <= 0 && is_finite(sum_hi))) return fill_with_nan(team, job, row);
  const V sum_lo = as<T>((sum.hi - as<double>(sum_hi)) + sum.lo);
  const auto out = job.out.row(row);
  for (const std::size_t i : positions<V>(team, out.size())) {
    const V log_p = terms.log_p(i), g = terms.template at<0>(i), p = exp_of_words(double_word<V>{log_p, 0});
    V unlikely = 1 - p;
    if (any(log_p > -1)) unlikely = select(log_p > -1, -formula(expm1_op{}, log_p).v[0], unlikely);
    put(out, i, (g * unlikely - p * ((sum_hi - g) + sum_lo)) + 0);
  }
}
