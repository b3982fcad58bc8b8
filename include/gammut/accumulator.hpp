// A sum without rounding error, for totals that are gathered piece by piece.
//
// examples/mpi/log_likelihood.cpp reduces a log-likelihood with it over MPI. Its test finds the same bits on 1, 2 and 3
// ranks, where MPI_SUM gives three results.
//
// Family:   reductions
// Method:   A fixed-point number of 32-bit digits whose carries wait. An array is added 512 values at a time, which is
//           several times faster than a loop: each vector pass takes the leading 41 or so bits off all of them. After
//           six passes, what is left goes in one by one.
// Example:  gammut::accumulator<double> mine, theirs;
//           mine.add(1e100);
//           mine.add_product(3, 0.5);
//           theirs.add(-1e100);
//           mine.merge(theirs);
//           double total = mine.value();  // total = 1.5
#pragma once

#include <gammut/detail/rows/total_call.hpp>

namespace gammut {

/// The exact sum of up to 2^64 values or products. So neither their order nor how they are split among threads, devices
/// or MPI ranks can change value().
///
/// It is trivially copyable, works in CUDA kernels, and takes 192 bytes for float and 1,088 for double. Zero bytes are
/// an empty sum. Its bytes can be sent to a process with the same byte order and the same release of gammut. They are
/// not a format to store, and equal sums need not have equal bytes.
template <class T>
class accumulator {
  static_assert(detail::is_real<T>, "gammut: an accumulator holds float or double");

 public:
  using value_type = T;

  GAMMUT_MEMBER constexpr accumulator() noexcept : sum_{} {}

  /// Adds a number, or each element of an array or a matrix, after converting it to T.
  template <class X>
  GAMMUT_MEMBER void add(const X& x) {
    if constexpr (detail::is_number<X>) {
      const detail::default_fp_mode mode;
      detail::add_value(sum_, detail::convert<double>(detail::convert<T>(x)));
    } else {
      detail::total_of<T>("accumulator::add", sum_, x);
    }
  }

  /// Adds a·b exactly, even where T could not hold it.
  template <class A, class B>
  GAMMUT_MEMBER void add_product(A a, B b) noexcept {
    static_assert(detail::is_number<A> && detail::is_number<B>, "gammut: factors must be float, double or integers");
    const detail::default_fp_mode mode;
    detail::add_product(sum_, detail::convert<double>(detail::convert<T>(a)),
                        detail::convert<double>(detail::convert<T>(b)));
  }

  /// Adds x[i]·y[i] for each i, or x(i, j)·y(i, j) for matrices. Sizes that differ are a bad call.
  template <class X, class Y>
  GAMMUT_MEMBER void add_products(const X& x, const Y& y) {
    detail::total_of<T>("accumulator::add_products", sum_, x, y);
  }

  /// Adds all that another accumulator holds.
  GAMMUT_MEMBER void merge(const accumulator& other) noexcept { detail::merge_sums(sum_, other.sum_); }

  /// The sum, rounded to the nearest T with ties to even. Infinities and NaN follow IEEE 754, and zero is +0.
  [[nodiscard]] GAMMUT_MEMBER T value() const noexcept {
    detail::exact_sum<T> copy = sum_;
    return detail::rounded_sum<T>(copy);
  }

 private:
  detail::exact_sum<T> sum_;
};

}  // namespace gammut
