// Sparsemax and 1.5-entmax on bundles of short rows, in the sense of batch.hpp.
#if !defined(GAMMUT_DETAIL_SIMPLEX_BUNDLED_CLOSED_FORMS)
#define GAMMUT_DETAIL_SIMPLEX_BUNDLED_CLOSED_FORMS

#include <gammut/detail/simplex/batch.hpp>
#include <gammut/detail/simplex/closed_forms.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/bundled_closed_forms.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Sparsemax's t - top, but for roundings. It is the largest (Σ (z - top) - 1) / n over the n largest logits, for any n.
// They are sorted by insertion, with no branch on their values.
template <class T>
GAMMUT_INLINE doubles threshold_by_sorting(bundle<T> logits) {
  const std::size_t width = logits.size() / bundle_rows;
  doubles sorted[widest_bundled<sparsemax_map, probabilities_task>()];
  sorted[0] = load_doubles(logits.data);
  for (std::size_t i = 1; i < width; ++i) {
    doubles z = load_doubles(logits.data + i * bundle_rows);
    for (std::size_t j = 0; j < i; ++j) {
      const doubles earlier = sorted[j];
      sorted[j] = larger(earlier, z), z = smaller(earlier, z);
    }
    sorted[i] = z;
  }
  doubles sum = -1, count = 1, best = -1;
  for (std::size_t i = 1; i < width; ++i) {
    sum = sum + (sorted[i] - sorted[0]), count = count + 1;
    best = larger(best, sum * (1 / count));
  }
  return best;
}

// As in candidates.hpp. So few logits are not worth sifting.
template <class T>
struct bundled_candidates {
  template <int Power>
  static constexpr bool can_guess = Power == 1;

  bundle<T> logits;
  doubles estimate;

  template <class Pass>
  GAMMUT_INLINE void visit(doubles /*cut*/, Pass& pass) const {
    for (std::size_t i = 0; i < logits.size(); i += bundle_rows) pass(load_doubles(logits.data + i));
  }
  template <int Power>
  GAMMUT_INLINE doubles guess(lane<T> /*top*/) const {
    return estimate;
  }
};

// One bundle is a single chain of steps, too long for a CPU to overlap with the next. So each third of it is done for
// several bundles in turn.
template <class Map, class T, std::enable_if_t<is_sparse<Map>, int> = 0>
GAMMUT_OUT_OF_LINE void run_each_bundle(Map map, probabilities_task /*task*/, const bundled_job<T>& job,
                                        std::size_t count) {
  constexpr int power = std::is_same_v<Map, sparsemax_map> ? 1 : 2;
  constexpr std::size_t turn = 16;
  const bundle_team team{};
  const bundles<T> rows = job.in;
  lane<T> top[turn];
  doubles estimate[turn];
  closed_form<power> solution[turn];
  for (std::size_t first = 0; first < count; first += turn) {
    const std::size_t size = count - first < turn ? count - first : turn;
    bool* const is_refused = job.is_refused + first;
    for (std::size_t i = 0; i < size; ++i) {
      top[i] = top_of(team, rows.row(first + i));
      is_refused[i] = !all(is_finite(top[i]));
      estimate[i] = power == 1 ? threshold_by_sorting(rows.row(first + i)) : doubles(0);
    }
    for (std::size_t i = 0; i < size; ++i) {
      bundled_candidates<T> logits{rows.row(first + i), estimate[i]};
      if (!is_refused[i]) solution[i] = solve(map, team, logits, top[i], lane<T>(1));
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (!is_refused[i]) solution[i].write(team, rows.row(first + i), rows.row(first + i));
    }
  }
}

#endif
