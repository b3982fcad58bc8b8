// The backward pass of every map. With s = p^(2-α) on the support, d_z = s (g - m), where m = Σ s g / Σ s
// (Peters, Niculae and Martins 2019).
//
// g - m cancels at an entry whose s dominates. So g is first measured from that entry, the pivot: with h = g - g*,
//   d_z = s h - (s / s*) Σ s h / Σ (s / s*).
// A Slopes type gives s for positive p, and s / s* or any fixed multiple of it. falls() is whether s falls as p grows.

template <class V>
struct entry_slope {
  V own, relative;
};

// What must be known of a row first.
template <class V>
struct pivot_entry {
  V p, g;
  bool valid;
};

// Among equal p, the one with the largest g, so that the order of the row cannot matter.
template <class V, class Team, class P, class G>
GAMMUT_FN pivot_entry<V> find_pivot(const Team& team, strided_span<P> probabilities, strided_span<G> gradient,
                                    bool least) {
  const V lowest = -infinity<V>(), sign = least ? V(-1) : V(1);
  V best = lowest, best_g = lowest;
  auto valid = sign == sign;
  for (const std::size_t i : positions<V>(team, probabilities.size())) {
    const V p = fetch(probabilities, i, V(0)), g = fetch(gradient, i, V(0));
    const auto inside = bits_within(p, 1, format<typename V::value_type>::power_of_two(0) + 1);
    valid = valid && ((inside && is_finite(g)) || is_zero(p));
    const V key = select(inside, p * sign, lowest);
    best_g = select(key > best || (key == best && g > best_g), g, best_g);
    best = larger(best, key);
  }
  const V key = largest(team, best);
  const bool faulty = team.anywhere(!all(valid));
  return {key * sign, largest(team, select(best == key, best_g, lowest)), !faulty && all(is_finite(key))};
}

// Σ terms.at<Part>(i) / divisor over a row, to 2^-51 or 2^-102 of the largest for each. NaN if one overflows.
// A `bound` on their magnitudes, if it is not zero, saves the pass that finds it.
template <int Part, class Team, class Terms, class V = typename Terms::lane_type>
GAMMUT_FN double_word<doubles> sum_terms(const Team& team, const Terms& row_terms, V bound = 0, doubles divisor = 1) {
  const Terms terms = row_terms;
  if (all(bound == 0)) {
    for (const std::size_t i : positions<V>(team, terms.width())) {
      const V term = terms.template at<Part>(i);
      bound = larger(bound, select(is_nan(term), infinity<V>(), abs(term)));
    }
    bound = largest(team, bound);
  }
  if (!all(is_finite(bound))) return {quiet_nan<doubles>(), 0};
  const V scale = scale_for(bound);
  grid_sum<typename Terms::result_type> sum;
  for (const std::size_t i : positions<V>(team, terms.width())) sum.add(terms.template at<Part>(i) * scale);
  const auto scaled = sum.total(team);
  return {(scaled.hi / divisor) / as<double>(scale), (scaled.lo / divisor) / as<double>(scale)};
}

template <class V>
struct gradient_entry {
  typename V::mask inside;
  V p, h;  // the pivot's p and zero outside the support
};

// A row's p and g, around the pivot.
template <class Job, class V>
struct gradient_row {
  using lane_type = V;
  using result_type = typename Job::value_type;

  decltype(Job::in.row(0)) probabilities;
  decltype(Job::gradient.row(0)) gradient;
  pivot_entry<V> pivot;

  template <class Team>
  GAMMUT_INLINE gradient_row(const Team& team, const Job& job, std::size_t row, bool least)
      : probabilities(job.in.row(row)),
        gradient(job.gradient.row(row)),
        pivot(find_pivot<V>(team, probabilities, gradient, least)) {}

  GAMMUT_INLINE std::size_t width() const { return probabilities.size(); }
  GAMMUT_INLINE gradient_entry<V> entry(std::size_t i) const {
    const V p = fetch(probabilities, i, V(0));
    const auto inside = p > 0;
    return {inside, select(inside, p, pivot.p), select(inside, fetch(gradient, i, V(0)) - pivot.g, V(0))};
  }
};

template <class Job, class Slopes, class V = typename Slopes::lane_type>
struct backward_terms : gradient_row<Job, V> {
  enum { weight, moment, result };
  Slopes slopes;
  V shift;  // Σ s h / Σ (s / s*)

  template <class Team>
  GAMMUT_INLINE backward_terms(const Team& team, const Job& job, std::size_t row, const Slopes& of_map)
      : gradient_row<Job, V>(team, job, row, of_map.falls()), slopes(of_map), shift(0) {}

  template <class Team>
  GAMMUT_INLINE doubles find_shift(const Team& team) const {
    const V heaviest = slopes(this->pivot.p, this->pivot.p).relative;
    return sum_terms<moment>(team, *this, V(0), sum_terms<weight>(team, *this, heaviest).hi).hi;
  }

  template <int Part>
  GAMMUT_INLINE V at(std::size_t i) const {
    const auto [inside, p, h] = this->entry(i);
    if (Slopes::is_costly && !any(inside)) return 0;
    const entry_slope<V> s = slopes(p, this->pivot.p);
    const V own = Slopes::is_costly ? select(h == 0, V(0), s.own * h) : s.own * h;  // s can overflow for α > 2
    return Part == moment ? own : select(inside, Part == weight ? s.relative : (own - s.relative * shift) + 0, V(0));
  }
};

template <class Team, class Job, class Slopes>
GAMMUT_FN void run_backward(const Team& team, const Job& job, std::size_t row, const Slopes& slopes) {
  using V = typename Slopes::lane_type;
  backward_terms<Job, Slopes> terms(team, job, row, slopes);
  if (!terms.pivot.valid) return fill_with_nan(team, job, row);
  const doubles shift = terms.find_shift(team);
  if (any(is_nan(shift))) return fill_with_nan(team, job, row);
  terms.shift = as<typename V::value_type>(shift);
  const auto finished = terms;
  const auto out = job.out.row(row);
  for (const std::size_t i : positions<V>(team, out.size())) put(out, i, finished.template at<terms.result>(i));
}

template <class Map, class T>
struct named_slopes {
  using lane_type = lane<T>;
  static constexpr bool is_costly = false;

  GAMMUT_INLINE static bool falls() { return false; }
  GAMMUT_INLINE entry_slope<lane_type> operator()(lane_type p, lane_type /*pivot*/) const {
    const lane_type s = std::is_same_v<Map, sparsemax_map> ? lane_type(1)
                        : std::is_same_v<Map, softmax_map> ? p
                                                           : sqrt(p);
    return {s, s};
  }
};

template <class Map, class Team, class Job, std::enable_if_t<!std::is_same_v<Map, entmax_map>, int> = 0>
GAMMUT_RARE void run_row(Map /*map*/, backward_task /*task*/, const Team& team, const Job& job, std::size_t row) {
  run_backward(team, job, row, named_slopes<Map, typename Job::value_type>{});
}
