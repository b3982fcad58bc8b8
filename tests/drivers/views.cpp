#include <array>
#include <cstddef>
#include <cstdint>
#include <gammut/log.hpp>
#include <gammut/sum.hpp>
#include <gammut/views.hpp>
#include <type_traits>
#include <valarray>
#include <vector>

#include "support/expect.hpp"
#include "support/placed.hpp"
#include "support/records.hpp"

namespace test {
namespace {

using gammut::matrix_view;
using gammut::span;
using gammut::strided_span;

static_assert(std::is_convertible_v<span<float>, span<const float>>);
static_assert(std::is_convertible_v<strided_span<float>, strided_span<const float>>);
static_assert(std::is_convertible_v<matrix_view<float>, matrix_view<const float>>);
static_assert(!std::is_convertible_v<span<const float>, span<float>>);
static_assert(!std::is_convertible_v<strided_span<const float>, strided_span<float>>);
static_assert(!std::is_convertible_v<matrix_view<const float>, matrix_view<float>>);
static_assert(!std::is_convertible_v<span<float>, span<double>>);
// A kernel's arguments are copied to the device byte by byte.
static_assert(std::is_trivially_copyable_v<span<float>>);
static_assert(std::is_trivially_copyable_v<strided_span<float>>);
static_assert(std::is_trivially_copyable_v<matrix_view<float>>);

using values = std::vector<double>;

TEST_CASE("span views contiguous elements") {
  values storage{0, 1, 2, 3, 4};
  const span<double> middle{&storage[1], 3};
  middle[1] = 9;
  CHECK(storage[2] == 9);
  CHECK(middle.data() == &storage[1]);
  CHECK(values(middle.begin(), middle.end()) == values{1, 9, 3});
  CHECK(elements(span<const double>(middle)) == values{1, 9, 3});
  CHECK_FALSE(middle.empty());
  CHECK(span<double>{nullptr, 0}.empty());
}

TEST_CASE("strided_span steps forwards or backwards") {
  values storage{0, 1, 2, 3, 4, 5, 6};
  CHECK(elements(strided_span<double>{&storage[1], 3, 2}) == values{1, 3, 5});
  const strided_span<const double> backwards = strided_span<double>{&storage[6], 3, -3};
  CHECK(elements(backwards) == values{6, 3, 0});
  CHECK(backwards.stride() == -3);
  CHECK(backwards.data() == &storage[6]);
}

TEST_CASE("matrix_view gives elements, rows, columns and its transpose") {
  values storage{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const matrix_view<const double> matrix = matrix_view<double>{&storage[1], 2, 3, 6, 2};
  CHECK(matrix.data() == &storage[1]);
  CHECK(matrix.rows() == 2);
  CHECK(matrix.cols() == 3);
  CHECK(matrix.row_stride() == 6);
  CHECK(matrix.col_stride() == 2);
  CHECK(matrix(1, 2) == 11);
  CHECK(elements(matrix.row(1)) == values{7, 9, 11});
  CHECK(elements(matrix.column(1)) == values{3, 9});
  CHECK(matrix.transposed().rows() == 3);
  CHECK(elements(matrix.transposed().row(2)) == values{5, 11});
}

TEST_CASE("a view takes sizes and strides of any integer type in braces") {
  values storage{0, 1, 2, 3, 4, 5};
  double* const data = storage.data();
  // Not const, since braces may narrow a constant that fits.
  int two = 2;
  std::ptrdiff_t three = 3;
  std::size_t stride = 3;
  CHECK(elements(span<double>{data, two}) == values{0, 1});
  CHECK(elements(span{data, three}) == values{0, 1, 2});
  CHECK(elements(strided_span{data, two, stride}) == values{0, 3});
  CHECK(elements(strided_span<const double>{data + 5, three, -two}) == values{5, 3, 1});
  CHECK(elements(matrix_view{data, two, three, stride, 1}.row(1)) == values{3, 4, 5});
  static_assert(span<const double>{nullptr, 0}.empty() && matrix_view<double>{nullptr, 0, 3, 3, 1}.cols() == 3);
  static_assert(std::is_nothrow_constructible_v<span<double>, double*, unsigned>);
}

TEST_CASE("a view refuses a negative size") {
  double storage[1] = {};
  expect_bad_call([&] { static_cast<void>(span<double>{storage, -4}); }, "span", {4});
  expect_bad_call([&] { static_cast<void>(strided_span<double>{storage, short{-4}, 1}); }, "strided_span", {4});
  expect_bad_call([&] { static_cast<void>(matrix_view<double>{storage, -4L, 1U, 1, 1}); }, "matrix_view", {4});
  expect_bad_call([&] { static_cast<void>(matrix_view<double>{storage, 1, -4, 1, 1}); }, "matrix_view", {4});
}

TEST_CASE("rows splits a range into rows") {
  values storage{0, 1, 2, 3, 4, 5};
  const auto matrix = gammut::rows(storage, 3);
  CHECK(matrix.rows() == 2);
  CHECK(elements(matrix.row(1)) == values{3, 4, 5});
  matrix(1, 0) = 9;
  CHECK(storage[3] == 9);
  const values none;
  CHECK(gammut::rows(none, 3).rows() == 0);
}

TEST_CASE("rows keeps the stride of a strided range") {
  values storage{0, 1, 2, 3, 4, 5, 6, 7};
  const strided_span<double> odd{&storage[1], 4, 2};
  CHECK(elements(gammut::rows(odd, 2).row(1)) == values{5, 7});
}

TEST_CASE("padded_rows and rows skip padding, which the last row may lack") {
  const values padded{0, 1, -1, 2, 3, -1};
  const values trimmed{0, 1, -1, 2, 3};
  for (const auto& matrix :
       {gammut::padded_rows(padded, 2, 3), gammut::padded_rows(trimmed, 2, 3), gammut::rows(padded, 2, 3),
        gammut::rows(trimmed, 2, 3), gammut::padded_rows(span(padded), 2, 3), gammut::rows(span(trimmed), 2, 3)}) {
    CHECK(matrix.rows() == 2);
    CHECK(elements(matrix.row(1)) == values{2, 3});
  }
}

TEST_CASE("rows refuses a range that does not split") {
  const values seven(7);
  expect_bad_call([&] { static_cast<void>(gammut::rows(seven, 3)); }, "rows", {7, 3});
  expect_bad_call([&] { static_cast<void>(gammut::rows(seven, 0)); }, "rows", {0});
  expect_bad_call([&] { static_cast<void>(gammut::rows(seven, 2, 3)); }, "rows", {7, 2, 3});
  expect_bad_call([&] { static_cast<void>(gammut::rows(seven, 4, 3)); }, "rows", {4, 3});
}

TEST_CASE("padded_rows refuses a range that does not split, and a negative stride") {
  const values seven(7);
  expect_bad_call([&] { static_cast<void>(gammut::padded_rows(seven, 2, 3)); }, "padded_rows", {7, 2, 3});
  expect_bad_call([&] { static_cast<void>(gammut::padded_rows(seven, 4, 3)); }, "padded_rows", {4, 3});
  expect_bad_call([&] { static_cast<void>(gammut::padded_rows(seven, 0, 7)); }, "padded_rows", {0});
  const int backwards = -3;
  expect_bad_call([&] { static_cast<void>(gammut::padded_rows(seven, 2, backwards)); }, "padded_rows", {3});
  expect_bad_call([&] { static_cast<void>(gammut::rows(seven, 2, backwards)); }, "rows", {3});
}

TEST_CASE("matrix takes a shape") {
  values storage{0, 1, 2, 3, 4, 5};
  const matrix_view<double> matrix = gammut::matrix(storage, 2, 3);
  CHECK((matrix.rows() == 2 && matrix.cols() == 3));
  CHECK(elements(matrix.row(1)) == values{3, 4, 5});
  CHECK(elements(gammut::matrix(storage, 3, 2).row(1)) == values{2, 3});
  CHECK(elements(gammut::matrix(strided_span<double>{&storage[5], 6, -1}, 2, 3).row(1)) == values{2, 1, 0});
  const values none;
  CHECK(gammut::matrix(none, 4, 0).rows() == 4);
  CHECK(gammut::matrix(none, 0, 4).cols() == 4);
}

TEST_CASE("matrix refuses a shape of any other size") {
  const auto expect_refused = [](std::size_t size, std::size_t count, std::size_t width) {
    const values storage(size);
    expect_bad_call([&] { static_cast<void>(gammut::matrix(storage, count, width)); }, "matrix", {size, count, width});
  };
  expect_refused(12, 2, 3);
  expect_refused(7, 2, 3);
  expect_refused(5, 2, 3);
  expect_refused(6, 6, 0);
  expect_refused(6, 0, 6);
  // Each of these products wraps around to the size.
  expect_refused(8, ~std::size_t{0} / 4 + 3, 4);
  const values six(6), none;
  const int minus_one = -1, minus_two = -2, minus_three = -3;
  expect_bad_call([&] { static_cast<void>(gammut::matrix(six, minus_two, minus_three)); }, "matrix", {2});
  expect_bad_call([&] { static_cast<void>(gammut::matrix(none, minus_one, 0)); }, "matrix", {1});
  expect_bad_call([&] { static_cast<void>(gammut::rows(six, minus_three)); }, "rows", {3});
}

template <class T, class Input>
void expect_logs_of_1_2_3(const Input& input) {
  const auto log = form<T>("log");
  std::vector<T> out(3);
  gammut::log(input, out);
  expect_same_bits(out, {log(1), log(2), log(3)});
}

TEST_BOTH_TYPES("any contiguous range of any arithmetic type is an input") {
  const T c_array[] = {1, 2, 3};
  expect_logs_of_1_2_3<T>(c_array);
  expect_logs_of_1_2_3<T>(std::array<T, 3>{1, 2, 3});
  expect_logs_of_1_2_3<T>(std::vector<float>{1, 2, 3});
  expect_logs_of_1_2_3<T>(std::vector<double>{1, 2, 3});
  expect_logs_of_1_2_3<T>(std::vector<std::uint8_t>{1, 2, 3});
  expect_logs_of_1_2_3<T>(std::vector<std::int64_t>{1, 2, 3});
  const std::vector<short> spaced{3, 0, 2, 0, 1};
  expect_logs_of_1_2_3<T>(strided_span<const short>{&spaced[4], 3, -2});
}

TEST_BOTH_TYPES("C arrays and std::array are outputs too") {
  const T in[] = {1, 2};
  T c_array[] = {-1, -1};
  std::array<T, 2> array{-1, -1};
  gammut::log(in, c_array);
  gammut::log(in, array);
  const T ln2 = form<T>("log")(2);
  expect_same_bits<T>({c_array[0], c_array[1], array[0], array[1]}, {0, ln2, 0, ln2});
}

TEST_BOTH_TYPES("a valarray is an array") {
  expect_logs_of_1_2_3<T>(std::valarray<int>{1, 2, 3});
  std::valarray<T> x{1, 2, 3, 4}, sums(2), none;
  gammut::sum(gammut::rows(x, 2), sums);
  CHECK((sums[0] == 3 && sums[1] == 7));
  gammut::log(x, x);
  CHECK(x[1] == form<T>("log")(2));
  CHECK(span<const T>(x).data() == &x[0]);
  CHECK(gammut::sum(none) == 0);
}

TEST_CASE("an array call works in its output's type") {
  const values in{1 + 0x1p-40};
  std::vector<float> narrow(1, -1);
  values wide(1);
  gammut::log(in, narrow);
  gammut::log(in, wide);
  CHECK(narrow[0] == 0);
  CHECK(wide[0] == form<double>("log")(in[0]));
}

TEST_BOTH_TYPES("an input with stride 0 repeats one element") {
  const T two = 2;
  std::vector<T> out(19);
  gammut::log(strided_span<const T>{&two, out.size(), 0}, out);
  expect_same_bits(out, std::vector<T>(out.size(), form<T>("log")(2)));
}

}  // namespace
}  // namespace test
