// The tasks of the maps with α > 1, whose probabilities are p = [β (z - t)]₊^(1/β), with β = α - 1 and a threshold t.
//
// A map overloads solve(map, team, candidates, top, α). The solution has:
//   beta                β
//   cut                 the support is the logits above this
//   threshold()         t, rounded down; at most the cut
//   at(z)               p and p^β of doubles in the support
//   depth(at(top))      (1 - p^β) / β of the largest logit, unless it overloads least_loss
//   write(team, z, p)   the row's probabilities
#if !defined(GAMMUT_DETAIL_SIMPLEX_SPARSE_TASKS)
#define GAMMUT_DETAIL_SIMPLEX_SPARSE_TASKS

#include <gammut/detail/simplex/backward.hpp>
#include <gammut/detail/simplex/candidates.hpp>
#include <gammut/detail/sums/grid_sum.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/sparse_tasks.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

template <int>
void solve() = delete;  // hides a user's name, as in lane.inl

struct probability {
  doubles p, power;
};

// The largest number below a finite x.
template <class T>
GAMMUT_INLINE lane<T> predecessor(lane<T> x) {
  using V = lane<T>;
  return select(x > 0, V::from_bits(bits(x) - 1), -V::from_bits(bits(abs(x)) + 1));
}

// The largest number that is at most a normalised x.
template <class V>
GAMMUT_INLINE V rounded_down(double_word<V> x) {
  return select(x.lo < 0, predecessor(x.hi), x.hi);
}

// The same for T. Logits compare with it as they do with x.
template <class T>
GAMMUT_INLINE lane<T> rounded_down_to(doubles x) {
  const lane<T> nearest = as<T>(x);
  return format<T>::single ? select(as_condition<T>(as<double>(nearest) > x), predecessor(nearest), nearest) : nearest;
}

template <class Map>
inline constexpr bool is_sparse = !std::is_same_v<Map, softmax_map> && !std::is_same_v<Map, entmax_map>;

template <class Team, class Job>
using candidates_of = typename candidates_for<Team, typename decltype(Job::in)::value_type>::type;

// Somewhat below top - 1/β, where every search begins, so that roundings do not matter.
template <class Map, class V>
GAMMUT_INLINE V lowest_cut(Map /*map*/, V top, V alpha) {
  constexpr typename V::value_type ample = 1 + 0x1p-10;
  return std::is_same_v<Map, softmax_map>     ? -infinity<V>()
         : std::is_same_v<Map, sparsemax_map> ? top - ample
         : std::is_same_v<Map, entmax15_map>  ? top - 2 * ample
                                              : top - ample / (alpha - 1);
}

template <class Map, class Team, class Job, std::enable_if_t<is_sparse<Map>, int> = 0>
GAMMUT_LONG_SHARED_ON_HOST void run_row(Map map, probabilities_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  const auto top = top_of(team, job.in.row(row));
  if (!all(is_finite(top))) return fill_with_nan(team, job, row);
  const lane<typename Job::value_type> alpha = job.alpha[row];
  candidates_of<Team, Job> logits(team, job.in.row(row), lowest_cut(map, top, alpha));
  solve(map, team, logits, top, alpha).write(team, job.in.row(row), job.out.row(row));
}

// Counts the support, and raises the threshold to any logit that lies between it and the cut.
struct support_pass {
  doubles cut, threshold;
  tally<double> size;

  GAMMUT_INLINE void operator()(doubles z) {
    size.add(z > cut);
    threshold = larger(threshold, select(z > cut, threshold, z));
  }
};

template <class Map, class Team, class Job, std::enable_if_t<!std::is_same_v<Map, entmax_map>, int> = 0>
GAMMUT_LONG_SHARED_ON_HOST void run_row(Map map, support_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  using T = typename Job::value_type;
  const auto top = top_of(team, job.in.row(row));
  if (!all(is_finite(top))) {
    if (team.member() == 0) job.integers.set(row, 0);
    return fill_with_nan(team, job, row);
  }
  const lane<T> alpha = job.alpha[row];
  candidates_of<Team, Job> logits(team, job.in.row(row), lowest_cut(map, top, alpha));
  support_pass pass{-infinity<doubles>(), -infinity<doubles>(), {}};
  if constexpr (is_sparse<Map>) {
    const auto solution = solve(map, team, logits, top, alpha);
    pass.cut = solution.cut, pass.threshold = solution.threshold();
  }
  logits.visit(pass.threshold, pass);
  const double size = element(pass.size.total(team), 0);
  put_value(team, job, row, rounded_down_to<T>(largest(team, pass.threshold)));
  if (team.member() == 0) job.integers.set(row, static_cast<std::uint64_t>(size));
}

// Σ p and Σ p^α over the support below the largest logit, each scaled by its largest term.
template <class Solution>
struct others_pass {
  const Solution& solution;
  doubles top, mass_scale, power_scale;
  grid_sum<double> mass, power;

  GAMMUT_INLINE void operator()(doubles z) {
    const auto inside = z > solution.cut && z < top;
    if (!any(inside)) return;
    const probability entry = solution.at(select(inside, z, top));
    const doubles p = select(inside, entry.p, doubles(0));
    mass.add(p * mass_scale);
    power.add((p * entry.power) * power_scale);
  }
};

// The integral of r (1 - r)^(β-1) from 0 to x, by the binomial series. For x and βx of at most series_limit,
// where each term is at most half of the last. It ends with the first term that is below a rounding of the sum.
inline constexpr double series_limit = 0.5;
[[maybe_unused]] GAMMUT_FN doubles shortfall_integral(doubles x, doubles beta) {
  doubles term = 1, rest = 0;
  for (doubles k = 1; any(abs(term) > 0x1p-53); k = k + 1) {
    term = term * (x * ((k - beta) / k));
    rest = rest + term / (k + 2);
  }
  return (x * x) * (rest + 0.5);
}

struct loss_terms {
  probability top;
  doubles others, other_powers;  // Σ p and Σ p^α of all but that one

  GAMMUT_INLINE doubles shortfall() const { return 1 - (top.p * top.power + other_powers); }  // 1 - Σ p^α
};

// The loss of a target with the largest logit.
template <class Solution>
GAMMUT_INLINE doubles least_loss(const Solution& solution, const loss_terms& terms) {
  return solution.depth(terms.top) - terms.shortfall() / (solution.beta + 1);
}

// The Fenchel-Young loss (p - e_y)·z + (1 - Σ p^α) / (αβ) (Blondel, Martins and Niculae 2020). With z = t + p^β / β on
// the support, it is (top - z_y) + (1 - p_top^β) / β - (1 - Σ p^α) / α. That cancels as p_y nears 1. There it is
// instead Σ_others p^α / α plus the shortfall integral at 1 - p_y, and neither is negative.
template <class Map, class Team, class Job, std::enable_if_t<is_sparse<Map>, int> = 0>
GAMMUT_LONG_SHARED_ON_HOST void run_row(Map map, loss_task /*task*/, const Team& team, const Job& job,
                                        std::size_t row) {
  const auto largest_logit = top_of(team, job.in.row(row));
  const doubles top = as<double>(largest_logit), margin = top - target_logit(team, job, row);
  if (!all(is_finite(top)) || any(is_nan(margin))) return fill_with_nan(team, job, row);
  const lane<typename Job::value_type> alpha = job.alpha[row];
  candidates_of<Team, Job> logits(team, job.in.row(row), lowest_cut(map, largest_logit, alpha));
  const auto solution = solve(map, team, logits, largest_logit, alpha);

  runner_up_pass<double> ranks(top);
  logits.visit(solution.cut, ranks);
  const doubles second = largest(team, ranks.second), ties = ranks.ties.total(team);
  const probability first = solution.at(top), next = solution.at(select(second > solution.cut, second, top));
  others_pass<decltype(solution)> below{solution, top, scale_for(next.p), scale_for(next.p * next.power), {}, {}};
  logits.visit(solution.cut, below);
  const doubles others = below.mass.total(team).hi / below.mass_scale + (ties - 1) * first.p;
  const doubles powers = below.power.total(team).hi / below.power_scale + (ties - 1) * (first.p * first.power);

  const doubles beta = solution.beta;
  const bool is_top = all(margin == 0);
  const doubles least = is_top && all(others * larger(beta, doubles(1)) <= series_limit)
                            ? powers / (beta + 1) + shortfall_integral(others, beta)
                            : larger(least_loss(solution, loss_terms{first, others, powers}), doubles(0));
  put_value(team, job, row, margin + least);
  if (job.out.cols() == 0) return;
  solution.write(team, job.in.row(row), job.out.row(row));
  subtract_target(team, job, row, is_top, others);
}

#endif
