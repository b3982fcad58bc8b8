// Runs an operation on arrays. Strided, converted and one-number inputs pass through small blocks on the stack, so
// a kernel is compiled once per type and instruction set, whatever it is called with.
#pragma once

#include <gammut/detail/arrays/overlap.hpp>
#include <gammut/detail/drivers/scalar_call.hpp>
#include <gammut/detail/drivers/threads.hpp>

namespace gammut::detail {
namespace {

// Ten blocks of doubles, the most that an operation needs, fit well within a 32 KiB cache.
inline constexpr std::size_t block_size = 256;

template <class A, class = void>
inline constexpr bool is_input = is_number<A>;
template <class A>
inline constexpr bool is_input<A, std::enable_if_t<is_range<A>>> = is_number<std::remove_cv_t<element_t<A>>>;

template <class A, class T, class = void>
inline constexpr bool is_writable = false;
template <class A, class T>
inline constexpr bool is_writable<A, T, std::enable_if_t<is_range<A>>> = std::is_same_v<element_t<A>, T>;

template <class A, class T>
inline constexpr bool is_output_of = is_real<T>&& is_writable<A, T>;

// The element type of an array or a matrix without its const, or void.
template <class A, class = void>
struct entry_of {
  using type = void;
};
template <class A>
struct entry_of<A, std::enable_if_t<is_range<A>>> {
  using type = std::remove_cv_t<element_t<A>>;
};
template <class T>
struct entry_of<matrix_view<T>> {
  using type = std::remove_cv_t<T>;
};
template <class A>
using entry_t = typename entry_of<plain_t<A>>::type;

template <class A, class T>
inline constexpr bool computes_in = std::is_same_v<working_t<entry_t<A>>, T>;

// The type of a value that is computed from these arrays: float if they all hold float or a 16-bit type.
template <class... A>
using real_for = std::conditional_t<(computes_in<A, float> && ...), float, double>;

// An input of any type and layout, read as T.
template <class T>
class source {
 public:
  source() = default;

  template <class A>
  explicit source(A& argument) {
    if constexpr (is_range<A>) {
      using U = entry_t<A>;
      const auto view = view_of(argument);
      data_ = view.data(), stride_ = view.stride(), copy_ = copy<U>;
      bytes_ = footprint(view);
      in_place_ = std::is_same_v<U, T> && stride_ == 1;
    } else {
      const default_fp_mode mode;
      number_ = convert<T>(argument);  // now, since it may be an element of an output
    }
  }

  bool is_array() const { return copy_ != nullptr; }
  bool in_place() const { return in_place_; }
  const footprint& bytes() const { return bytes_; }

  // Readies a block for reads of up to `count` elements.
  void prepare(T* block, std::size_t count) const {
    for (std::size_t i = 0; !is_array() && i < count; ++i) block[i] = number_;
  }

  // Elements [first, first + count), in the array itself or in the block.
  const T* read(std::size_t first, std::size_t count, T* block) const {
    if (in_place_) return static_cast<const T*>(data_) + first;
    if (is_array()) copy_(data_, stride_, first, count, block);
    return block;
  }

 private:
  template <class U>
  static void copy(const void* data, std::ptrdiff_t stride, std::size_t first, std::size_t count, T* block) {
    const strided_span<const U> from(static_cast<const U*>(data), first + count, stride);
    if constexpr (std::is_same_v<U, T>) {
      for (std::size_t i = 0; i < count; ++i) block[i] = from[first + i];
    } else {
      for (std::size_t i = 0; i < count; ++i) block[i] = convert<T>(from[first + i]);
    }
  }

  const void* data_ = nullptr;
  std::ptrdiff_t stride_ = 0;
  void (*copy_)(const void*, std::ptrdiff_t, std::size_t, std::size_t, T*) = nullptr;
  footprint bytes_;
  T number_ = 0;
  bool in_place_ = false;
};

// Stands for a first output that is stored like any other.
struct no_reduction {};

// Elements [first, last) of a checked call.
template <class Op, class T, class Reduction>
void stream_part(const Op& op, std::size_t first, std::size_t last, const source<T>* in, const strided_span<T>* out,
                 Reduction& reduction) {
  constexpr int reduced = std::is_same_v<Reduction, no_reduction> ? 0 : 1;
  alignas(64) T in_blocks[Op::inputs][block_size], out_blocks[Op::outputs][block_size];
  bool in_place = reduced == 0;
  for (int j = 0; j < Op::inputs; ++j) {
    in_place = in_place && in[j].in_place();
    in[j].prepare(in_blocks[j], last - first < block_size ? last - first : block_size);
  }
  for (int j = 0; j < Op::outputs; ++j) in_place = in_place && out[j].stride() == 1;

  for (elementwise_job<Op, T> job{op, 0, {}, {}}; first < last; first += job.count) {
    const std::size_t count = in_place || last - first < block_size ? last - first : block_size;
    job.count = count;
    for (int j = 0; j < Op::inputs; ++j) job.in[j] = in[j].read(first, count, in_blocks[j]);
    for (int j = 0; j < Op::outputs; ++j) {
      job.out[j] = j >= reduced && out[j].stride() == 1 ? &out[j][first] : out_blocks[j];
    }
    dispatch(job);
    if constexpr (reduced != 0) reduction.add(span<const T>(out_blocks[0], count));
    for (int j = reduced; j < Op::outputs; ++j) {
      if (out[j].stride() == 1) continue;
      for (std::size_t i = 0; i < count; ++i) out[j][first + i] = out_blocks[j][i];
    }
  }
}

// Runs a checked call. Given a Reduction, the first output goes into it and not to out[0]. Its result must not depend
// on how the elements are split or on the order in which the parts are merged.
template <class Reduction = no_reduction, class Op, class T>
Reduction stream(const Op& op, std::size_t size, const source<T>* in, const strided_span<T>* out) {
  constexpr std::size_t least_per_thread = Op::inputs == 1 ? 16384 : 4096;  // 15 microseconds or more
  Reduction total;
  for_parts(size, least_per_thread, [&](std::size_t first, std::size_t last) {
    Reduction part;
    stream_part(op, first, last, in, out, part);
    if constexpr (!std::is_same_v<Reduction, no_reduction>) in_turn([&] { total.merge(part); });
  });
  return total;
}

// It reads no element, so the arrays may be on a device.
template <class Op, class T, class Out>
void check_elementwise(const char* function, const source<T>* in, const strided_span<Out>* out) {
  const std::size_t size = out[0].size();
  footprint read[Op::inputs], written[Op::outputs];
  for (std::size_t j = 0; j < Op::inputs; ++j) {
    read[j] = in[j].bytes();
    if (!in[j].is_array() || read[j].size() == size) continue;
    bad_call(function, "input %zu has %zu elements, but the output has %zu", j + 1, read[j].size(), size);
  }
  for (std::size_t j = 0; j < Op::outputs; ++j) {
    written[j] = footprint(out[j]);
    if (out[j].size() == size) continue;
    bad_call(function, "output %zu has %zu elements, but output 1 has %zu", j + 1, out[j].size(), size);
  }
  check_overlap(function, read, written);
}

template <int Index, class A, class... More>
struct type_at : type_at<Index - 1, More...> {};
template <class A, class... More>
struct type_at<0, A, More...> {
  using type = A;
};

template <int Index, class Op, class T, class A>
void bind(A& argument, source<T>* in, strided_span<T>* out) {
  if constexpr (Index < Op::inputs) {
    in[Index] = source<T>(argument);
  } else {
    out[Index - Op::inputs] = view_of(argument);
  }
}

template <class Op, int... Index, class... A>
void map_arguments(const char* function, std::integer_sequence<int, Index...> /*positions*/, A&... arguments) {
  using T = entry_t<typename type_at<Op::inputs, A...>::type>;
  constexpr bool supported = ((Index < Op::inputs ? is_input<std::remove_const_t<A>> : is_output_of<A, T>)&&...);
  static_assert(supported,
                "gammut: an array call takes numbers or arrays of float, double or integers, and then writable arrays "
                "that are all float or all double");
  if constexpr (supported) {
    source<T> in[Op::inputs];
    strided_span<T> out[Op::outputs];
    (detail::bind<Index, Op>(arguments, in, out), ...);
    check_elementwise<Op>(function, in, out);
    stream(Op{}, out[0].size(), in, out);
  }
}

// The arguments are the inputs and then the outputs.
template <class Op, class... A>
void map(const char* function, A&... arguments) {
  static_assert(sizeof...(A) == Op::inputs + Op::outputs);
  map_arguments<Op>(function, std::make_integer_sequence<int, sizeof...(A)>{}, arguments...);
}

}  // namespace
}  // namespace gammut::detail
