// Runs a task on each row of a batch. Short rows go in bundles (rows/interleaved.hpp), through the same passes.
//
// A bundle's team knows several rows at once. So a task that takes bundles lets no row's branch change another's
// result, and calls fill_with_nan if any of them needs it. Such a bundle is done again, a row at a time.
#if !defined(GAMMUT_DETAIL_SIMPLEX_BATCH)
#define GAMMUT_DETAIL_SIMPLEX_BATCH

#include <gammut/detail/rows/interleaved.hpp>
#include <gammut/detail/simplex/passes.hpp>

#define GAMMUT_KERNELS "gammut/detail/simplex/batch.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// The widest rows for which bundles are quicker, or 0 if the task does not take them.
template <class Map, class Task>
GAMMUT_HOST_DEVICE constexpr std::size_t widest_bundled() {
  constexpr bool is_forward = std::is_same_v<Task, probabilities_task> || std::is_same_v<Task, logarithms_task>;
  if (std::is_same_v<Map, entmax_map> || !(is_forward || std::is_same_v<Task, backward_task>)) return 0;
  return is_forward && !std::is_same_v<Map, softmax_map> ? 32 : 96;  // a sparse map reads little of a longer row
}

// As simplex_job. The results take the place of `in`.
template <class T>
struct bundled_job {
  using value_type = T;
  bundles<T> in, gradient, out;
  per_row<T> factor;
  bool* is_refused;  // for each bundle
};

template <class T>
GAMMUT_INLINE void fill_with_nan(const bundle_team& /*team*/, const bundled_job<T>& job, std::size_t row) {
  job.is_refused[row] = true;
}

// A map may overload this.
template <class Map, class Task, class Job>
GAMMUT_INLINE void run_each_bundle(Map map, Task task, const Job& job, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) run_row(map, task, bundle_team{}, job, i);
}

template <class Map, class Task, class Job>
GAMMUT_INLINE void run_singly(const Job& job, std::size_t first, std::size_t last) {
  for (std::size_t row = first; row < last; ++row) run_row(Map{}, Task{}, lane_team{}, job, row);
}

// Returns the first row that fills no bundle.
template <class Map, class Task, class Job, class T = typename Job::value_type>
GAMMUT_OUT_OF_LINE std::size_t run_bundles(const Job& job, std::size_t first, std::size_t last) {
  constexpr bool is_backward = std::is_same_v<Task, backward_task>;
  static_assert(widest_bundled<Map, Task>() * bundle_rows <= bundled_elements);
  alignas(64) T room[is_backward ? 2 : 1][bundled_elements];
  bool is_refused[bundles<T>::most];
  const bundles<T> in(room[0], job.in.cols()), gradient(room[is_backward ? 1 : 0], job.in.cols());
  const bundled_job<T> bundled{in, gradient, in, {}, is_refused};
  for (std::size_t count = 0; (count = in.fitting(last - first)) != 0; first += count * bundle_rows) {
    const std::size_t rows = count * bundle_rows;
    interleave_rows(some_rows(job.in, first, rows), in, is_backward ? T(0) : element(-infinity<lane<T>>(), 0));
    if constexpr (is_backward) interleave_rows(some_rows(job.gradient, first, rows), gradient, T(0));
    memset(is_refused, 0, count);
    run_each_bundle(Map{}, Task{}, bundled, count);
    separate_rows(in, some_rows(job.out, first, rows), is_refused);
    for (std::size_t i = 0; i < count; ++i) {
      if (is_refused[i]) run_singly<Map, Task>(job, first + i * bundle_rows, first + (i + 1) * bundle_rows);
    }
  }
  return first;
}

template <class Map, class Task, class Job>
GAMMUT_FN void run(target /*isa*/, const simplex_rows<Map, Task, Job>& rows) {
  std::size_t first = rows.first;
  if constexpr (bundle_rows > 1 && widest_bundled<Map, Task>() != 0) {
    if (rows.last - first >= bundle_rows && rows.job.in.cols() <= widest_bundled<Map, Task>()) {
      first = run_bundles<Map, Task>(rows.job, first, rows.last);
    }
  }
  run_singly<Map, Task>(rows.job, first, rows.last);
}

#endif
