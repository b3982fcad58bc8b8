// Finds the first mistake in the types of a call's arguments, and reports it in one message with its cause and its
// cure.
//
// A front end lists a *rule* for each argument and then for what they must share, and goes on only if all hold:
//   using types = verdict<OnGpu, reads<X, array_rank>, writes<Out, array_rank>, demands<..., mistake::mixed_types>>;
//   types::explain();
//   if constexpr (types::ok) ...
#pragma once

#include <gammut/detail/arrays/arguments.hpp>

struct CUstream_st;  // what a cudaStream_t points to

namespace gammut::detail {
namespace {

enum class mistake {
  none,
  // An argument is no array.
  pointer,
  eigen_expression,
  valarray_expression,
  mdspan_rank,
  mdspan_layout,
  mdspan_accessor,
  scattered_container,
  unknown_type,
  // It is not one that this call can use.
  element_type,
  device_vector_on_host,
  missing_output,
  number_output,
  const_output,
  integer_output,
  half_output,
  number_for_array,
  matrix_for_array,
  array_for_matrix,
  // The arguments do not suit each other.
  mixed_ranks,
  mixed_outputs,
  mixed_types,
  real_targets,
  sizes_type,
};

// `Rules` is not read. It gives each faulty call its own instantiation, and so its own error.
template <mistake Found, class... Rules>
GAMMUT_MEMBER void report() {
  static_assert(Found != mistake::pointer,
                "gammut: a pointer or an iterator has no size; pass the container, or gammut::span{pointer, size}");
  static_assert(Found != mistake::eigen_expression,
                "gammut: an Eigen expression has no elements in memory; pass a matrix, map or block, or for an input "
                "pass its .eval()");
  static_assert(Found != mistake::valarray_expression,
                "gammut: a valarray expression has no elements in memory; store it in a std::valarray first");
  static_assert(
      Found != mistake::mdspan_rank,
      "gammut: an mdspan must have rank 1 or 2; pass a slice of it, or view its elements in fewer dimensions");
  static_assert(Found != mistake::mdspan_layout,
                "gammut: this mdspan's layout has no strides; copy it to layout_right, layout_left or layout_stride");
  static_assert(Found != mistake::mdspan_accessor,
                "gammut: this mdspan's accessor does not read plain memory; use one with default_accessor");
  static_assert(Found != mistake::scattered_container,
                "gammut: this container has no data() that points to its elements; copy it to a std::vector, or to a "
                "plain matrix");
  static_assert(Found != mistake::unknown_type,
                "gammut: an argument is neither a number nor an array; pass a float, a double, an integer or an array "
                "of them");
  static_assert(Found != mistake::element_type,
                "gammut: an array's elements are of an unsupported type; copy them to one flat array of float, double "
                "or integers. An array of autodiff scalars needs a loop of scalar calls, or the _grad");
  static_assert(Found != mistake::device_vector_on_host,
                "gammut: the host cannot read a device vector; call the function of this name in gammut::gpu");
  static_assert(Found != mistake::missing_output,
                "gammut: the output is missing; a call on arrays returns nothing, so after the inputs pass an array of "
                "float or double for each result");
  static_assert(Found != mistake::number_output,
                "gammut: an output is a single number; pass an array, or gammut::span{&number, 1}");
  static_assert(Found != mistake::const_output,
                "gammut: an output is const; pass an array or a view that can be written, after the inputs");
  static_assert(Found != mistake::integer_output,
                "gammut: an output holds integers; pass an array of float or double, after the inputs");
  static_assert(Found != mistake::half_output,
                "gammut: only an elementwise call of gammut::gpu writes a 16-bit type; pass an array of float");
  static_assert(Found != mistake::number_for_array,
                "gammut: a single number stands where an array is needed; pass an array, or gammut::span{&number, 1}");
  static_assert(Found != mistake::matrix_for_array,
                "gammut: a matrix stands where an array of one dimension is needed; pass a row or a column of it, or "
                "use the form for a batch, which takes an output with a value for each row");
  static_assert(Found != mistake::array_for_matrix,
                "gammut: an array of one dimension stands where a matrix is needed; give it a shape with "
                "gammut::matrix(array, rows, cols)");
  static_assert(Found != mistake::mixed_ranks,
                "gammut: elements of a matrix and of a flat array cannot be paired; give the array the same shape with "
                "gammut::matrix(array, rows, cols), or pass a row or a column of the matrix");
  static_assert(Found != mistake::mixed_outputs,
                "gammut: the outputs differ in type; make them all float or all double");
  static_assert(Found != mistake::mixed_types,
                "gammut: this call's arrays must be all float or all double, apart from counts, targets and labels; "
                "convert those that differ");
  static_assert(Found != mistake::real_targets, "gammut: a target is the index of a class; pass integers");
  static_assert(Found != mistake::sizes_type,
                "gammut: the sizes of supports do not fit this output; pass an array of integers of 32 or 64 bits");
}

template <mistake... All>
inline constexpr mistake first_mistake = mistake::none;
template <mistake First, mistake... More>
inline constexpr mistake first_mistake<First, More...> = First != mistake::none ? First : first_mistake<More...>;

template <class A, class = void>
inline constexpr bool points = false;
template <class A>
inline constexpr bool points<A, std::void_t<decltype(*std::declval<A&>())>> = !has_size<A>;

// Why something that is not a number has no elements.
template <class A, class Traits = mdspan_traits<A>>
inline constexpr mistake why_no_array = is_eigen_expression<A> ? mistake::eigen_expression
                                        : acts_as_valarray<A>  ? mistake::valarray_expression
                                        : Traits::is_mdspan    ? (!Traits::is_strided ? mistake::mdspan_layout
                                                                  : !Traits::is_plain ? mistake::mdspan_accessor
                                                                                      : mistake::mdspan_rank)
                                        : has_size<A>          ? mistake::scattered_container
                                        : std::is_pointer_v<A> || points<A> ? mistake::pointer
                                                                            : mistake::unknown_type;

// What an argument may be, as a sum of these.
inline constexpr unsigned number_rank = 1, array_rank = 2, matrix_rank = 4, array_or_matrix = array_rank | matrix_rank;

template <class A>
inline constexpr unsigned rank_bit = is_matrix<A>                     ? matrix_rank
                                     : is_range<A>                    ? array_rank
                                     : is_number<std::remove_cv_t<A>> ? number_rank
                                                                      : 0;

template <class A, unsigned Ranks>
struct reads {
  static constexpr unsigned rank = rank_bit<A>;
  static constexpr bool needs_gpu = is_device_vector<A>;
  static constexpr mistake value = rank == 0                                       ? why_no_array<A>
                                   : rank != number_rank && !is_number<entry_t<A>> ? mistake::element_type
                                   : (rank & Ranks) != 0                           ? mistake::none
                                   : rank == number_rank                           ? mistake::number_for_array
                                   : rank == matrix_rank                           ? mistake::matrix_for_array
                                                                                   : mistake::array_for_matrix;
};

template <bool Condition, mistake Otherwise>
struct demands {
  static constexpr bool needs_gpu = false;
  static constexpr mistake value = Condition ? mistake::none : Otherwise;
};

// A stream, which is what lands in the last output's place when a call of gammut::gpu lacks one.
template <class A, class Plain = std::remove_cv_t<A>>
inline constexpr bool is_stream = std::is_null_pointer_v<Plain> || std::is_same_v<Plain, ::CUstream_st*>;

// An output with elements of any type.
template <class A, unsigned Ranks>
struct writes_numbers {
  static constexpr bool needs_gpu = is_device_vector<A>;
  static constexpr mistake value = is_stream<A>                              ? mistake::missing_output
                                   : rank_bit<A> == number_rank              ? mistake::number_output
                                   : reads<A, Ranks>::value != mistake::none ? reads<A, Ranks>::value
                                   : is_writable<A, entry_t<A>>              ? mistake::none
                                                                             : mistake::const_output;
};

template <class... Rules>
struct all_of_rules {
  static constexpr bool needs_gpu = (Rules::needs_gpu || ...);
  static constexpr mistake value = first_mistake<Rules::value...>;
};

template <class A, unsigned Ranks, bool MayBeHalf = false>
using writes = all_of_rules<writes_numbers<A, Ranks>, demands<!std::is_integral_v<entry_t<A>>, mistake::integer_output>,
                            demands<MayBeHalf || !is_half<entry_t<A>>, mistake::half_output>>;

// Arguments that are paired element by element are all arrays or all matrices, apart from numbers.
template <class... A>
using have_one_rank = demands<!((is_range<A> || ...) && (is_matrix<A> || ...)), mistake::mixed_ranks>;

// An argument of a call on numbers. An array there, which may have decayed to a pointer, means that the output was left
// out. Text is not taken for an array.
template <class A>
struct needs_no_output {
  using entry = std::conditional_t<std::is_pointer_v<A>, std::remove_cv_t<std::remove_pointer_t<A>>, entry_t<A>>;
  static constexpr bool is_array =
      is_eigen_expression<A> || acts_as_valarray<A> || (is_number<entry> && !std::is_same_v<entry, char>);
  static constexpr bool needs_gpu = false;
  static constexpr mistake value = is_array ? mistake::missing_output : mistake::none;
};

template <bool OnGpu, class... Rules>
struct verdict {
  static constexpr mistake found =
      first_mistake<(Rules::needs_gpu && !OnGpu ? mistake::device_vector_on_host : Rules::value)...>;
  static constexpr bool ok = found == mistake::none;

  GAMMUT_MEMBER static void explain() {
    if constexpr (!ok) report<found, Rules...>();
  }
};

}  // namespace
}  // namespace gammut::detail
