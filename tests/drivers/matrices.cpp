// Elementwise calls and sums on matrices.
#include <array>
#include <cstddef>
#include <gammut/accumulator.hpp>
#include <gammut/cumsum.hpp>
#include <gammut/dirichlet_expected_log.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/dot.hpp>
#include <gammut/evidential_loss.hpp>
#include <gammut/lbeta.hpp>
#include <gammut/log.hpp>
#include <gammut/matmul.hpp>
#include <gammut/sum.hpp>
#include <vector>

#include "support/expect.hpp"
#include "support/placed.hpp"

namespace test {
namespace {

using gammut::matrix_view;
using std::size_t;

// Empty, one line, short lines either way, and lines on both sides of a block of the driver's.
constexpr std::array<std::array<size_t, 2>, 9> shapes{
    {{0, 3}, {1, 1}, {1, 5}, {5, 1}, {4, 4}, {3, 40}, {40, 3}, {33, 35}, {2, 259}}};

template <class T>
std::vector<T> counting(size_t size, T first) {
  std::vector<T> values(size);
  for (T& x : values) x = first++;
  return values;
}

TEST_BOTH_TYPES("an elementwise call pairs the elements of matrices by row and column") {
  for (const auto& [rows, cols] : shapes) {
    const std::vector<T> a = counting<T>(rows * cols, 0.5);
    const std::vector<double> b = counting<double>(rows * cols, 7);
    std::vector<T> value(a.size()), d_a(a.size()), d_b(a.size());
    gammut::lbeta_grad(a, b, value, d_a, d_b);
    for (const layout of_input : all_layouts) {
      for (const layout of_output : all_layouts) {
        // With no turn, and one layout for both, the lines of packed and of reversed matrices join.
        for (const size_t turn : {0, 1}) {
          placed<T> first(a, cols, of_input);
          placed<double> second(b, cols, rotated(of_input, turn));
          placed<T> y(rows, cols, of_output), y_a(rows, cols, of_output), y_b(rows, cols, rotated(of_output, turn));
          gammut::lbeta_grad(first.matrix(), second.matrix(), y.matrix(), y_a.matrix(), y_b.matrix());
          expect_holds(y, value);
          expect_holds(y_a, d_a);
          expect_holds(y_b, d_b);
        }
      }
    }
  }
}

TEST_CASE("a matrix may be its own output, and a number may be one of its elements") {
  const std::vector<double> a = counting<double>(120, 2);
  std::vector<double> want(a.size());
  gammut::lbeta(a, a[0], want);
  for (const layout how : all_layouts) {
    placed<double> both(a, 40, how);
    gammut::lbeta(both.matrix(), both.matrix()(0, 0), both.matrix());
    expect_holds(both, want);
  }
}

TEST_CASE("an input matrix may hold integers, or repeat a row") {
  const int row[] = {1, 2, 3};
  std::vector<double> logs(3), out(6);
  gammut::log(row, logs);
  gammut::log(matrix_view<const int>{row, 2, 3, 0, 1}, gammut::matrix(out, 2, 3));
  expect_same_bits(out, {logs[0], logs[1], logs[2], logs[0], logs[1], logs[2]});
  gammut::log(2, gammut::matrix(out, 2, 3).transposed());
  expect_same_bits(out, std::vector<double>(6, logs[1]));
}

TEST_CASE("matrices of different shapes are a bad call, even with as many elements") {
  const std::vector<double> ones(35, 1);
  std::vector<double> y(35, -1), y_a = y, y_b = y;
  const auto in = gammut::matrix(ones, 5, 7);
  const auto out = gammut::matrix(y, 5, 7), out_a = gammut::matrix(y_a, 5, 7), out_b = gammut::matrix(y_b, 7, 5);
  expect_bad_call([&] { gammut::log(in.transposed(), out); }, "log", {5, 7});
  expect_bad_call([&] { gammut::lbeta(in, gammut::matrix(ones, 1, 35), out); }, "lbeta", {2, 1, 35, 5, 7});
  expect_bad_call([&] { gammut::lbeta_grad(in, 2, out, out_a, out_b); }, "lbeta_grad", {3, 5, 7});
  expect_bad_call([&] { gammut::log(matrix_view<double>{nullptr, 0, 3, 3, 1}, matrix_view<double>{}); }, "log", {0, 3});
  CHECK((y == std::vector<double>(35, -1) && y_a == y && y_b == y));
}

TEST_CASE("matrices that partly overlap are a bad call, and neighbouring blocks are not") {
  std::vector<double> storage = counting<double>(16, 1), other(16);
  const std::vector<double> before = storage;
  const auto whole = gammut::matrix(storage, 4, 4), apart = gammut::matrix(other, 4, 4);
  const auto block = [&](size_t i, size_t j) { return matrix_view<double>{&whole(i, j), 2, 2, 4, 1}; };
  expect_bad_call([&] { gammut::log(whole, whole.transposed()); }, "log", {16});
  // No row of the output meets the same row of the input.
  expect_bad_call([&] { gammut::log(block(0, 0), block(1, 1)); }, "log", {4});
  expect_bad_call([&] { gammut::log(apart, matrix_view<double>{storage.data(), 4, 4, 0, 1}); }, "log", {16});
  expect_bad_call([&] { gammut::lbeta_grad(1, 2, apart, whole, whole.transposed()); }, "lbeta_grad", {16});
  CHECK(storage == before);
  gammut::log(block(0, 0), block(0, 2));
  CHECK(whole(1, 3) == gammut::log(whole(1, 1)));
}

// Lines are what a call's speed depends on.
TEST_CASE("matrices of one order are one line, and others follow the output unless its lines are short") {
  const auto lines = [](size_t rows, size_t cols, layout of_output, layout of_input) {
    placed<float> out(rows, cols, of_output), in(rows, cols, of_input);
    const gammut::detail::traversal order(gammut::detail::short_line, out.matrix(), in.matrix(), 2.0);
    return std::array<size_t, 2>{order.lines(), static_cast<size_t>(order.as_lines(out.matrix()).col_stride() == 1)};
  };
  using lines_and_adjacency = std::array<size_t, 2>;
  CHECK(lines(40, 3, layout::packed, layout::packed) == lines_and_adjacency{1, 1});
  CHECK(lines(40, 3, layout::reversed, layout::packed) == lines_and_adjacency{1, 0});
  CHECK(lines(50, 40, layout::packed, layout::transposed) == lines_and_adjacency{50, 1});
  CHECK(lines(50, 40, layout::transposed, layout::packed) == lines_and_adjacency{40, 1});
  CHECK(lines(40, 3, layout::packed, layout::transposed) == lines_and_adjacency{3, 0});
  const matrix_view<float> by_columns{nullptr, 3, 40, 1, 3};
  CHECK(gammut::detail::traversal(gammut::detail::short_line, by_columns, by_columns).lines() == 1);
}

TEST_BOTH_TYPES("the sum of a matrix is that of its elements, and a dot product pairs them by row and column") {
  for (const auto& [rows, cols] : shapes) {
    std::vector<T> x = counting<T>(rows * cols, 0.5);
    const std::vector<T> y = counting<T>(rows * cols, -7);
    if (x.size() > 2) x.front() = 0x1p80, x.back() = -0x1p80;  // lost if each line's sum were rounded
    for (const layout of_x : all_layouts) {
      placed<T> first(x, cols, of_x);
      CHECK(gammut::sum(first.matrix()) == gammut::sum(x));
      for (const layout of_y : all_layouts) {
        placed<T> second(y, cols, of_y);
        CHECK(gammut::dot(second.matrix(), first.matrix()) == gammut::dot(y, x));
        gammut::accumulator<T> total;
        total.add(first.matrix());
        total.add_products(second.matrix(), second.matrix());
        gammut::accumulator<T> want;
        want.add(x);
        want.add_products(y, y);
        CHECK(total.value() == want.value());
      }
    }
  }
  const std::vector<T> six(6);
  const auto m = gammut::matrix(six, 2, 3);
  expect_bad_call([&] { static_cast<void>(gammut::dot(m, m.transposed())); }, "dot", {2, 3});
  expect_bad_call([&] { static_cast<void>(gammut::dot(m, gammut::matrix(six, 1, 6))); }, "dot", {1, 6, 2, 3});
}

TEST_CASE("a caller may name the element type of a matrix, and then give the view in braces") {
  using floats = std::vector<float>;
  const floats x{1, 2, 3, 4}, ones{1, 1};
  const auto m = gammut::matrix(x, 2, 2);
  floats got(4), want(4), column(2);
  const auto into = gammut::matrix(got, 2, 2);
  gammut::matmul<const float, const float, float>({x.data(), 2, 2, 2, 1}, m, {got.data(), 2, 2, 2, 1});
  CHECK(got == floats{7, 10, 15, 22});
  gammut::matvec<const float>({x.data(), 2, 2, 2, 1}, ones, column);
  CHECK(column == floats{3, 7});
  gammut::cumsum<const float>(m, into);
  CHECK(got == floats{1, 3, 3, 7});
  gammut::dirichlet_expected_log<const float>(m, into);
  gammut::dirichlet_expected_log(m, gammut::matrix(want, 2, 2));
  CHECK(got == want);
  gammut::dirichlet_kl_grad<matrix_view<const float>, floats, floats&, float>(m, ones, column, into);
  gammut::dirichlet_kl_grad(m, ones, column, gammut::matrix(want, 2, 2));
  CHECK(got == want);
  CHECK(gammut::evidential_loss<const float>({x.data(), 2, 2, 2, 1}, ones) == gammut::evidential_loss(m, ones));
}

}  // namespace
}  // namespace test
