// What the drivers need to know of an elementwise function, and how they evaluate it on lanes and contiguous arrays.
//
// A function is a tag type that derives from `operation`, `staged` or a `composite`, and overloads on lanes:
//   formula(tag, inputs...)        the outputs, as values<V, Outputs>
// A composite's formula may assume valid inputs of moderate size. It has two more overloads:
//   is_ordinary(tag, inputs...)    where that holds. It must hold for the tag's fillers, which stand in for the
//                                  other elements while the formula runs.
//   special_value(tag, inputs...)  for one other element: a `special` or `special_outputs`. If nothing is found, the
//                                  formula runs on the type `wide`, or on double for a tame_composite's floats. Only
//                                  the scalar lane instantiates it, so it may branch on masks.
// A staged function is formula(tag, second_stage(tag, first_stage(tag, x))). An array call runs each stage over many
// lanes before the next. That pays where one chain of dependent steps is too long for a CPU to overlap with the next.
// Where the work differs much between elements, grouping.hpp sorts them first.
//
// A tag may have members. Functions that differ only in them, such as the four tails of a law, share their code.
//
// A tag stands outside the anonymous namespace, because it names the entries of gammut::compiled. So a member function
// of a tag is GAMMUT_MEMBER.
#if !defined(GAMMUT_DETAIL_DRIVERS_OPERATION)
#define GAMMUT_DETAIL_DRIVERS_OPERATION

#include <gammut/detail/lanes/wide.hpp>

namespace gammut::detail {

// The first Counts inputs are counts, where an integer argument does not promote the result to double.
template <int Inputs, int Outputs = 1, int Counts = 0>
struct operation {
  static constexpr int inputs = Inputs, outputs = Outputs, counts = Counts;
  static constexpr bool is_composite = false, is_staged = false, is_grouped = false, is_draw = false;
  // Whether sorting pays for a warp of 32 elements, though not for a vector.
  static constexpr bool is_grouped_on_gpu = false;
  // Whether each element reads a row of a table, by which group_of sorts.
  static constexpr bool reads_rows = false;
  // Whether a composite's formula can take any floats in a lane of double.
  static constexpr bool floats_fit_double = false;
  // An input for the elements of a lane whose results are discarded.
  GAMMUT_MEMBER static constexpr float filler(int /*input*/) { return 1; }
};

template <int Inputs, int Outputs = 1, int Counts = 0>
struct composite : operation<Inputs, Outputs, Counts> {
  static constexpr bool is_composite = true;
};

// One whose intermediate values are at most products of a few inputs, so that those of any floats are within double's
// range. Its float outliers do without `wide`, which is far slower, and takes more of a GPU's registers.
template <int Inputs, int Outputs = 1, int Counts = 0>
struct tame_composite : composite<Inputs, Outputs, Counts> {
  static constexpr bool floats_fit_double = true;
};

template <int Outputs>
struct staged : operation<1, Outputs> {
  static constexpr bool is_staged = true;
};

namespace {

// A special result, if `found`: the function's value, and one value for all of its derivatives.
template <class V>
struct special {
  bool found;
  V value, gradient;
};

// A special result with a value for each output.
template <class V, int Outputs>
struct special_outputs {
  bool found;
  values<V, Outputs> outputs;

  // NOLINTBEGIN(google-explicit-constructor): a special_value returns either
  GAMMUT_MEMBER special_outputs(values<V, Outputs> each) : found(true), outputs(each) {}
  GAMMUT_MEMBER special_outputs(special<V> same) : found(same.found), outputs() {
    for (int i = 0; i < Outputs; ++i) outputs.v[i] = i == 0 ? V(same.value) : V(same.gradient);
  }
  // NOLINTEND(google-explicit-constructor)
};

// Contiguous inputs and outputs of `count` elements.
template <class Op, class T>
struct elementwise_job {
  Op op;
  std::size_t count;
  const T* in[Op::inputs];
  T* out[Op::outputs];
};

}  // namespace
}  // namespace gammut::detail

#define GAMMUT_KERNELS "gammut/detail/drivers/operation.hpp"
#include <gammut/detail/lanes/for_each_isa.inl>
#elif defined(GAMMUT_TARGET)

// Each operation overloads these later. They hide a user's names, as in lane.inl.
template <int>
void formula() = delete;
template <int>
void is_ordinary() = delete;
template <int>
void special_value() = delete;
template <int>
void first_stage() = delete;
template <int>
void second_stage() = delete;
template <int>
void run_grouped() = delete;

template <class V>
GAMMUT_INLINE special<V> not_special() {
  return {false, 0, 0};
}
template <class V>
GAMMUT_INLINE special<V> outside_domain() {
  return {true, quiet_nan<V>(), quiet_nan<V>()};
}
template <class V>
GAMMUT_INLINE special<V> outside_support() {
  return {true, -infinity<V>(), 0};
}

#if GAMMUT_VECTOR_BYTES == 0
// One copy serves float and double.
template <class Op, class... Wide>
GAMMUT_SHARED_ON_HOST values<wide, Op::outputs> wide_formula(Op op, Wide... x) {
  return formula(op, x...);
}

// One element of a composite that is not ordinary.
template <class Op, class T, class... More>
GAMMUT_RARE values<T, Op::outputs> evaluate_outlier(Op op, T first, More... more) {
  values<T, Op::outputs> y;
  const special_outputs<lane<T>, Op::outputs> s = special_value(op, lane<T>(first), lane<T>(more)...);
  if (s.found) {
    for (int i = 0; i < Op::outputs; ++i) y.v[i] = s.outputs.v[i].r;
  } else if constexpr (format<T>::single && Op::floats_fit_double) {
    const auto result = formula(op, doubles(convert<double>(first)), doubles(convert<double>(more))...);
    for (int i = 0; i < Op::outputs; ++i) y.v[i] = convert<T>(result.v[i].r);
  } else {
    const auto result = wide_formula(op, widened(first), widened(more)...);
    for (int i = 0; i < Op::outputs; ++i) y.v[i] = result.v[i].template to<T>();
  }
  return y;
}
#else
// The formula, with the fillers in place of the elements that are not ordinary.
template <class Op, int... In, class Mask, class... V>
GAMMUT_INLINE auto with_fillers(const Op& op, std::integer_sequence<int, In...> /*inputs*/, Mask ordinary, V... x) {
  return formula(op, select(ordinary, x, V(Op::filler(In)))...);
}

// Replaces the elements of y that are not ordinary.
template <class Op, class T, class... V>
GAMMUT_RARE auto patch_outliers(Op op, mask_of<T> ordinary, values<lane<T>, Op::outputs> y, V... x) {
  T each[Op::outputs][lane<T>::size];
  for (int j = 0; j < Op::outputs; ++j) store(each[j], y.v[j]);
  for (int i = 0; i < lane<T>::size; ++i) {
    if (holds_at(ordinary, i)) continue;
    const auto one = scalar::evaluate_outlier(op, element(x, i)...);
    for (int j = 0; j < Op::outputs; ++j) each[j][i] = one.v[j];
  }
  for (int j = 0; j < Op::outputs; ++j) y.v[j] = lane<T>::load(each[j]);
  return y;
}
#endif

template <class Op, class V, class... More>
GAMMUT_INLINE values<V, Op::outputs> evaluate(const Op& op, V first, More... more) {
  if constexpr (Op::is_staged) {
    return formula(op, second_stage(op, first_stage(op, first)));
  } else if constexpr (!Op::is_composite) {
    return formula(op, first, more...);
  } else {
    const auto ordinary = is_ordinary(op, first, more...);
#if GAMMUT_VECTOR_BYTES
    auto y = with_fillers(op, std::make_integer_sequence<int, Op::inputs>{}, ordinary, first, more...);
    if (!all(ordinary)) y = patch_outliers<Op, typename V::value_type>(op, ordinary, y, first, more...);
#else
    if (ordinary) return formula(op, first, more...);
    const auto outlier = evaluate_outlier(op, first.r, more.r...);
    values<V, Op::outputs> y;
    for (int j = 0; j < Op::outputs; ++j) y.v[j].r = outlier.v[j];
#endif
    return y;
  }
}

// Whole lanes of the job. It is taken by value so that no store can seem to change it.
template <class Op, class T, int... In, int... Out>
GAMMUT_OUT_OF_LINE void run_lanes(const elementwise_job<Op, T> job, std::integer_sequence<int, In...> /*inputs*/,
                                  std::integer_sequence<int, Out...> /*outputs*/) {
  using V = lane<T>;
  constexpr std::size_t size = V::size;
  if constexpr (Op::is_staged && size > 1) {
    constexpr std::size_t run_length = 16;
    decltype(first_stage(job.op, V())) first[run_length];
    decltype(second_stage(job.op, first[0])) second[run_length];
    for (std::size_t i = 0; i < job.count; i += run_length * size) {
      const std::size_t left = (job.count - i) / size, lanes = left < run_length ? left : run_length;
      for (std::size_t j = 0; j < lanes; ++j) first[j] = first_stage(job.op, V::load(job.in[0] + i + j * size));
      for (std::size_t j = 0; j < lanes; ++j) second[j] = second_stage(job.op, first[j]);
      for (std::size_t j = 0; j < lanes; ++j) {
        const auto y = formula(job.op, second[j]);
        (store(job.out[Out] + i + j * size, y.v[Out]), ...);
      }
    }
  } else {
    for (std::size_t i = 0; i < job.count; i += size) {
      const auto y = evaluate(job.op, V::load(job.in[In] + i)...);
      (store(job.out[Out] + i, y.v[Out]), ...);
    }
  }
}

template <class T>
GAMMUT_OUT_OF_LINE void pad_to_lane(T* padded, const T* from, std::size_t count, T filler) {
  for (std::size_t i = 0; i < lane<T>::size; ++i) padded[i] = i < count ? from[i] : filler;
}

template <class T>
GAMMUT_OUT_OF_LINE void copy_part_of_lane(T* to, const T* from, std::size_t count) {
  memcpy(to, from, count * sizeof(T));
}

template <class Op, class T>
GAMMUT_FN void run(target /*isa*/, const elementwise_job<Op, T>& job) {
  constexpr std::make_integer_sequence<int, Op::inputs> inputs{};
  constexpr std::make_integer_sequence<int, Op::outputs> outputs{};
  constexpr std::size_t size = lane<T>::size;
  const std::size_t rest = job.count % size, whole = job.count - rest;
  elementwise_job<Op, T> part = job;
  part.count = whole;
  if constexpr (Op::is_grouped && size > 1) {
    run_grouped(target{}, part, inputs, outputs);
  } else {
    run_lanes(part, inputs, outputs);
  }
  if constexpr (size > 1) {
    if (rest == 0) return;
    T in[Op::inputs][size], out[Op::outputs][size];
    for (int j = 0; j < Op::inputs; ++j) {
      pad_to_lane(in[j], job.in[j] + whole, rest, T(Op::filler(j)));
      part.in[j] = in[j];
    }
    for (int j = 0; j < Op::outputs; ++j) part.out[j] = out[j];
    part.count = size;
    run_lanes(part, inputs, outputs);
    for (int j = 0; j < Op::outputs; ++j) copy_part_of_lane(job.out[j] + whole, out[j], rest);
  }
}

#endif
