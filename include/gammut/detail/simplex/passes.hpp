// The passes over a row that every map needs.
//
// What a team knows of a whole row, it holds in every element that belongs to that row. It branches only on such
// values. A row's result must not depend on its order, so it is only ever combined by maxima, counts and grid_sum.
#if !defined(GAMMUT_DETAIL_SIMPLEX_PASSES)
#define GAMMUT_DETAIL_SIMPLEX_PASSES

#include <gammut/detail/simplex/job.hpp>
#include <gammut/detail/simplex/walk.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/passes.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int>
void run_row() = delete;  // hides a user's name, as in lane.inl

// larger and smaller, for a use in which neither a NaN nor the sign of a zero reaches a result. Those are where a GPU's
// own instructions, which are twice as fast, differ from a CPU's.
template <bool Larger, class T>
GAMMUT_INLINE lane<T> quick_extreme(lane<T> a, lane<T> b) {
#if defined(GAMMUT_BACKEND_CUDA)
  if constexpr (format<T>::single) {
    T y;
    if constexpr (Larger) {
      asm("max.f32 %0, %1, %2;" : "=f"(y) : "f"(a.r), "f"(b.r));
    } else {
      asm("min.f32 %0, %1, %2;" : "=f"(y) : "f"(a.r), "f"(b.r));
    }
    return y;
  } else
#endif
    return Larger ? larger(a, b) : smaller(a, b);
}
template <class V>
GAMMUT_INLINE V quick_larger(V a, V b) {
  return quick_extreme<true>(a, b);
}
template <class V>
GAMMUT_INLINE V quick_smaller(V a, V b) {
  return quick_extreme<false>(a, b);
}

struct quick_larger_of_two {
  template <class V>
  GAMMUT_INLINE V operator()(V a, V b) const {
    return quick_larger(a, b);
  }
};
template <class Team, class V>
GAMMUT_INLINE V quick_largest(const Team& team, V x) {
  return team.reduce(x, quick_larger_of_two{}) + 0;
}

template <class Team, class Job, class V>
GAMMUT_INLINE void put_value(const Team& team, const Job& job, std::size_t row, V x) {
  if (team.member() == 0 && !job.values.empty()) job.values[row] = element(as<typename Job::value_type>(x), 0);
}

template <class Team, class Job, class V>
GAMMUT_INLINE void fill_results(const Team& team, const Job& job, std::size_t row, V x) {
  const matrix_view<typename Job::value_type>& out = job.out;
  for (const std::size_t i : positions<V>(team, out.cols())) put(out.row(row), i, x);
  put_value(team, job, row, x);
}

template <class Team, class Job>
GAMMUT_LONG_SHARED_ON_HOST void fill_with_nan(const Team& team, const Job& job, std::size_t row) {
  fill_results(team, job, row, quiet_nan<lane<typename Job::value_type>>());
}

// The largest element of a team's lanes: -inf if there is none, and NaN if any is, even in another row of a bundle.
template <class V>
class running_top {
 public:
  GAMMUT_INLINE running_top() : top_(-infinity<V>()), beyond_infinity_{} {}

  GAMMUT_INLINE void add(V x) {
    top_ = quick_larger(top_, x);
    beyond_infinity_ |= opaque(bits(abs(x))) + V::pattern(format<typename V::value_type>::fraction);
  }

  template <class Team>
  GAMMUT_INLINE V total(const Team& team) const {
    return team.anywhere(any(V::top_bit(beyond_infinity_))) ? quiet_nan<V>() : quick_largest(team, top_);
  }

 private:
  V top_;
  typename V::words beyond_infinity_;
};

template <class Team, class Row, class V = lane<working_t<typename Row::value_type>>>
GAMMUT_PASS V top_of(const Team& team, Row logits) {
  const V lowest = -infinity<V>();
  running_top<V> top;
  GAMMUT_FOR_LANES(i, V, team, logits) top.add(fetch(logits, i, lowest));
  return top.total(team);
}

// How many elements of a team's lanes met a condition.
template <class T>
class tally {
  using V = lane<T>;

 public:
  GAMMUT_INLINE tally() : counts_{} {}

  GAMMUT_INLINE void add(typename V::mask met) {
    if constexpr (V::size > 1) {
      counts_ -= recast<typename V::words>(met.r);  // a mask that holds is -1
    } else {
      counts_ += met ? 1 : 0;
    }
  }

  template <class Team>
  GAMMUT_INLINE doubles total(const Team& team) const {
    doubles::words counts;
    if constexpr (V::size == doubles::size) {
      counts = counts_;
    } else {
      counts = halves_added(counts_, std::make_integer_sequence<int, doubles::size>{});
    }
    return team.reduce(doubles::from_bits(counts | bits(doubles(0x1p52))) - 0x1p52, sum_of_two{});
  }

 private:
  template <int... Index>
  GAMMUT_INLINE static doubles::words halves_added(typename V::words x, std::integer_sequence<int, Index...> /*half*/) {
    return doubles::words{x[Index]...} + doubles::words{x[Index + doubles::size]...};
  }

  typename V::words counts_;
};

// Counts the logits that equal the largest, and finds the largest of the others.
template <class T>
struct runner_up_pass {
  lane<T> top, second;
  tally<T> ties;

  GAMMUT_INLINE explicit runner_up_pass(lane<T> largest_logit) : top(largest_logit), second(-infinity<lane<T>>()) {}
  GAMMUT_INLINE void operator()(lane<T> z) {
    const auto below = z < top;
    second = quick_larger(second, select(below, z, -infinity<lane<T>>()));
    ties.add(!below);
  }
};

// The logit of a loss's target, or NaN if there is no such class. No member returns before all have read it.
template <class Team, class Job>
GAMMUT_INLINE doubles target_logit(const Team& team, const Job& job, std::size_t row) {
  const std::uint64_t index = job.integers[row];
  return index < job.in.cols() ? largest(team, doubles(convert<double>(job.in(row, index)))) : quiet_nan<doubles>();
}

// Turns the probabilities in `out` into a loss's gradient. Where the target is likely, p - 1 would cancel, so it is
// replaced by minus the others' sum. The member that wrote the element does this.
template <class Team, class Job, class T = typename Job::value_type>
GAMMUT_INLINE void subtract_target(const Team& team, const Job& job, std::size_t row, bool is_top, doubles others) {
  const std::uint64_t index = job.integers[row];
  if (!walk<lane<T>, Team>::visits(team, index)) return;
  T& p = job.out(row, index);
  p = element(is_top ? 0 - as<T>(others) : lane<T>(p) - 1, 0);
}

#endif
