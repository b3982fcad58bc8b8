// What a sum or a dot product adds: the elements of a view, or the products of two views' elements.
#pragma once

#include <gammut/detail/drivers/array_call.hpp>

namespace gammut::detail {
namespace {

// Each element is first converted to T. Y is void for a plain sum.
template <class T, class X, class Y = void>
struct summands {
  using value_type = T;
  static constexpr bool are_products = !std::is_void_v<Y>;

  strided_span<const X> x;
  strided_span<const std::conditional_t<are_products, Y, X>> y = {};

  GAMMUT_MEMBER std::size_t size() const { return x.size(); }

  // Needs a default_fp_mode in scope.
  template <class Total>
  GAMMUT_MEMBER void add_to(Total& total, std::size_t i) const {
    if constexpr (are_products) {
      total.add_product(convert<double>(convert<T>(x[i])), convert<double>(convert<T>(y[i])));
    } else {
      total.add(convert<double>(convert<T>(x[i])));
    }
  }
};

// Contiguous summands for a kernel. y is null for a plain sum.
template <class T, bool Products>
struct summand_block {
  const T *x, *y;
  std::size_t count;
};

// Below this many summands, setting up vectors costs more than it saves.
inline constexpr std::size_t few_summands = 16;
// A thread's share of a sum: 15 microseconds or more.
inline constexpr std::size_t least_summands_per_thread = 65536;

// Threads share out the rows, unless they are so few that each is better shared.
inline std::size_t least_row_share(std::size_t rows, std::size_t width) {
  return threads_for(width, least_summands_per_thread) > rows ? rows * (width + 1) : least_summands_per_thread;
}

// Calls body(block) on blocks that cover [first, last): the arrays themselves, or copies on the stack.
template <class Summands, class Body>
void for_blocks(const Summands& terms, std::size_t first, std::size_t last, const Body& body) {
  using T = typename Summands::value_type;
  constexpr bool products = Summands::are_products;
  constexpr std::size_t copied = 4 * block_size;
  const source<T> x(terms.x), y(terms.y);
  const bool in_place = x.in_place() && (!products || y.in_place());
  alignas(64) T copies[products ? 2 : 1][copied];
  for (std::size_t count = 0; first < last; first += count) {
    count = in_place || last - first < copied ? last - first : copied;
    body(summand_block<T, products>{x.read(first, count, copies[0]),
                                    products ? y.read(first, count, copies[products ? 1 : 0]) : nullptr, count});
  }
}

template <class A, class = void>
inline constexpr bool holds_numbers = false;
template <class A>
inline constexpr bool holds_numbers<A, std::enable_if_t<!std::is_void_v<entry_t<A>>>> = is_number<entry_t<A>>;

template <class... A>
GAMMUT_HOST_DEVICE constexpr bool are_summable_arrays() {
  constexpr bool supported = ((is_range<A> && holds_numbers<A>)&&...);
  static_assert(supported, "gammut: a sum takes arrays of float, double or integers");
  return supported;
}

template <class T, class X>
GAMMUT_MEMBER summands<T, entry_t<X>> summands_of(const X& x) {
  return {view_of(x)};
}
template <class T, class X, class Y>
GAMMUT_MEMBER summands<T, entry_t<X>, entry_t<Y>> summands_of(const X& x, const Y& y) {
  return {view_of(x), view_of(y)};
}

// Whether two arrays have one size. If not, that is a bad call on the host.
template <class Summands>
GAMMUT_HOST_DEVICE bool sizes_agree([[maybe_unused]] const char* function, const Summands& terms) {
  if (!Summands::are_products || terms.x.size() == terms.y.size()) return true;
#if defined(__CUDA_ARCH__)
  return false;
#else
  bad_call(function, "x has %zu elements, but y has %zu", terms.x.size(), terms.y.size());
#endif
}

}  // namespace
}  // namespace gammut::detail
