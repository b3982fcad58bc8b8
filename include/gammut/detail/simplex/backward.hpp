// The backward pass of every map. With s = p^(2-α) on the support, d_z = s (g - m), where m = Σ s g / Σ s
// (Peters, Niculae and Martins 2019).
//
// g - m cancels, so g is first measured from an origin c near m. With h = g - c, and s* the largest s,
//   d_z = s h - (s / s*) Σ s h / Σ (s / s*),
// which errs by a few roundings of s (|h| + Σ s|h| / Σ s). The first origin is the g of the pivot, the entry of s*,
// which is the best one if s* dominates. Where that g may be an outlier, the m that it gives is the origin of a second
// pass. After measure_from(pivot), a Slopes type gives s for positive p, and s / s* or any fixed multiple of it.
// falls() is whether s falls as p grows. If it `vanishes_with_p`, it also takes a p of 0, and gives 0.
#if !defined(GAMMUT_DETAIL_SIMPLEX_BACKWARD)
#define GAMMUT_DETAIL_SIMPLEX_BACKWARD

#include <gammut/detail/simplex/passes.hpp>
#include <gammut/detail/sums/grid_sum.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/backward.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <class V>
struct entry_slope {
  V own, relative;
};

// Where costly slopes are kept from the first pass that needs them. A scalar lane keeps none, since it may be on a GPU.
struct slope_memory {
  static constexpr std::size_t capacity = doubles::size > 1 ? 1024 : 1;  // 16 KiB, half of a first-level cache
  entry_slope<doubles> of_lane[capacity / doubles::size];
};

// What must be known of a row first.
template <class V>
struct pivot_entry {
  V p, g;
  bool valid;
};

// Among equal p, the one with the largest g, so that the order of the row cannot matter.
template <class V, class Team, class P, class G>
GAMMUT_PASS pivot_entry<V> find_pivot(const Team& team, P probabilities, G gradient, bool least) {
  const V lowest = -infinity<V>(), sign = least ? V(-1) : V(1);
  V best = lowest, best_g = lowest;
  typename V::words invalid{};
  GAMMUT_FOR_LANES(i, V, team, probabilities, gradient) {
    const V p = fetch(probabilities, i, V(0)) + 0, g = fetch(gradient, i, V(0));
    const auto word = opaque(bits(p));
    invalid |= word | (V::pattern(format<typename V::value_type>::power_of_two(0)) - word);  // below 0, or above 1
    const V key = least ? select(p > 0, -p, lowest) : p;
    best_g = select(key < best, best_g, quick_larger(g, select(key > best, lowest, best_g)));
    best = quick_larger(best, key);
  }
  const V key = quick_largest(team, best);
  const bool faulty = team.anywhere(any(V::top_bit(invalid)));
  return {key * sign, quick_largest(team, select(best == key, best_g, lowest)),
          !faulty && all(is_positive_finite(key * sign))};
}

// The largest |terms.at<Part>(i)| of a row, or NaN.
template <int Part, class Team, class Terms, class V = typename Terms::lane_type>
GAMMUT_INLINE V largest_term(const Team& team, const Terms& row_terms) {
  const Terms terms = row_terms;
  running_top<V> top;
  GAMMUT_FOR_LANES(i, V, team, terms.results, terms.gradient) top.add(abs(terms.template at<Part>(i)));
  return top.total(team);
}

// Σ terms.at<Part>(i) / divisor over a row, to 2^-51 or 2^-102 of the largest for each. NaN if one overflows.
// A `bound` on their magnitudes, if it is not zero, saves the pass that finds it.
template <int Part, class Team, class Terms, class V = typename Terms::lane_type>
GAMMUT_PASS double_word<doubles> sum_terms(const Team& team, const Terms& row_terms, V bound = 0, doubles divisor = 1) {
  const Terms terms = row_terms;
  if (any(is_zero(bound))) bound = select(is_zero(bound), largest_term<Part>(team, terms), bound);
  if (!all(is_finite(bound))) return {quiet_nan<doubles>(), 0};
  const V scale = scale_for(bound);
  grid_sum<typename Terms::result_type> sum;
  GAMMUT_FOR_LANES(i, V, team, terms.results, terms.gradient) sum.add(terms.template at<Part>(i) * scale);
  const auto scaled = sum.total(team);
  return {unscaled(scaled.hi / divisor, scale), unscaled(scaled.lo / divisor, scale)};
}

template <class V>
struct gradient_entry {
  typename V::mask inside;
  V p, h;  // both are zero outside the support, unless the pivot's p stands in
};

// A row's p and g, around the pivot.
template <class Job, class V>
struct gradient_row {
  using lane_type = V;
  using result_type = typename Job::value_type;

  decltype(Job::in.row(0)) results;  // p
  decltype(Job::gradient.row(0)) gradient;
  pivot_entry<V> pivot;
  V origin;

  template <class Team>
  GAMMUT_INLINE gradient_row(const Team& team, const Job& job, std::size_t row, bool least)
      : results(job.in.row(row)),
        gradient(job.gradient.row(row)),
        pivot(find_pivot<V>(team, results, gradient, least)),
        origin(pivot.g) {}

  template <bool StandsIn = true, class Place>
  GAMMUT_INLINE gradient_entry<V> entry(Place i) const {
    const V p = fetch(results, i, V(0));
    const auto inside = p > 0;
    return {inside, StandsIn ? select(inside, p, pivot.p) : p, select(inside, fetch(gradient, i, V(0)) - origin, V(0))};
  }
};

template <class Job, class Slopes, class V = typename Slopes::lane_type>
struct backward_terms : gradient_row<Job, V> {
  enum { moment, result };
  Slopes slopes;
  V shift;  // Σ s h / Σ (s / s*)

  template <class Team>
  GAMMUT_INLINE backward_terms(const Team& team, const Job& job, std::size_t row, const Slopes& of_map)
      : gradient_row<Job, V>(team, job, row, of_map.falls()), slopes(of_map), shift(0) {}

  // Sets the origin and the shift. False for a bad p, or if a g or a term is not finite.
  template <class Team>
  GAMMUT_INLINE bool centre(const Team& team) {
    using T = typename V::value_type;
    if (!this->pivot.valid) return false;
    slopes.measure_from(this->pivot.p);
    const entry_slope<V> heaviest = slopes(this->pivot.p);
    const V scale = scale_for(heaviest.relative);
    grid_sum<typename Job::value_type> weights;
    running_top<V> moments;
    GAMMUT_FOR_LANES(i, V, team, this->results, this->gradient) {
      const auto [inside, p, h] = this->template entry<!Slopes::vanishes_with_p>(i);
      if (Slopes::is_costly && !any(inside)) continue;
      const entry_slope<V> s = slope_at<true>(i, p);
      weights.add(on_support(inside, s.relative * scale));
      moments.add(abs(moment_of(s, h)));
    }
    const doubles total = unscaled(weights.total(team).hi, scale);
    const V bound = moments.total(team);
    shift = as<T>(sum_terms<moment>(team, *this, bound, total).hi);
    if (!all(is_finite(shift))) return false;
    // Σ s|g - m| is at least twice any of its terms: the pivot's, s* |c - m|, or what that leaves of the largest s|h|.
    // So this tells where |c - m| may be over three times the mean |g - m|.
    const V lever = abs(shift) * heaviest.relative;
    const auto moves = lever * (as<T>(total) / (heaviest.relative * 6)) > larger(lever, bound - lever);
    if (any(moves)) {
      const V wider = (bound + lever) * 4;  // the origin's rounding can double its step
      const V step = shift / (heaviest.own / heaviest.relative);
      // A step of a quarter ULP of the largest number, which its rounding can double, may make an h overflow.
      constexpr T safe_step = static_cast<T>(format<T>::single ? 0x1p102 : 0x1p969);
      const auto is_bounded = is_finite(wider) && abs(step) < safe_step;
      this->origin = select(moves, this->origin + step, this->origin);
      shift = as<T>(sum_terms<moment>(team, *this, select(moves, select(is_bounded, wider, V(0)), bound), total).hi);
    }
    return all(is_finite(shift));
  }

  template <int Part, class Place>
  GAMMUT_INLINE V at(Place i) const {
    const auto [inside, p, h] = this->template entry<!Slopes::vanishes_with_p>(i);
    if (Slopes::is_costly && !any(inside)) return 0;
    const entry_slope<V> s = slope_at<false>(i, p);
    return Part == moment ? moment_of(s, h) : on_support(inside, (moment_of(s, h) - s.relative * shift) + 0);
  }

 private:
  template <bool IsFirstPass, class Place>
  GAMMUT_INLINE entry_slope<V> slope_at([[maybe_unused]] Place i, V p) const {
    if constexpr (Slopes::is_costly && V::size > 1) {
      if (i < slope_memory::capacity) {
        entry_slope<V>& kept = slopes.memory->of_lane[i / V::size];
        if (IsFirstPass) kept = slopes(p);
        return kept;
      }
    }
    return slopes(p);
  }
  GAMMUT_INLINE static V on_support(typename V::mask inside, V x) {
    return Slopes::vanishes_with_p ? x : select(inside, x, V(0));
  }
  GAMMUT_INLINE static V moment_of(const entry_slope<V>& s, V h) {
    return Slopes::is_costly ? select(is_zero(h), V(0), s.own * h) : s.own * h;  // s can overflow for α > 2
  }
};

template <class Team, class Job, class Slopes>
GAMMUT_PASS void run_backward(const Team& team, const Job& job, std::size_t row, const Slopes& slopes) {
  using V = typename Slopes::lane_type;
  backward_terms<Job, Slopes> terms(team, job, row, slopes);
  if (!terms.centre(team)) return fill_with_nan(team, job, row);
  const auto finished = terms;
  const auto out = job.out.row(row);
  GAMMUT_FOR_LANES(i, V, team, finished.results, finished.gradient) put(out, i, finished.template at<terms.result>(i));
}

template <class Map, class T>
struct named_slopes {
  using lane_type = lane<T>;
  static constexpr bool is_costly = false, vanishes_with_p = std::is_same_v<Map, softmax_map>;

  GAMMUT_INLINE static bool falls() { return false; }
  GAMMUT_INLINE static void measure_from(lane_type /*pivot*/) {}
  GAMMUT_INLINE entry_slope<lane_type> operator()(lane_type p) const {
    const lane_type s = std::is_same_v<Map, sparsemax_map> ? lane_type(1)
                        : std::is_same_v<Map, softmax_map> ? p
                                                           : sqrt(p);
    return {s, s};
  }
};

template <class Map, class Team, class Job, std::enable_if_t<!std::is_same_v<Map, entmax_map>, int> = 0>
GAMMUT_LONG_SHARED_ON_HOST void run_row(Map /*map*/, backward_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  run_backward(team, job, row, named_slopes<Map, typename Job::value_type>{});
}

#endif
