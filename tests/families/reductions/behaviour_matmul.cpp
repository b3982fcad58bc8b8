#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "families/reductions/calls.hpp"
#include "families/reductions/plain_matmul.hpp"
#include "families/reductions/sum_cases.hpp"
#include "support/environment.hpp"
#include "support/exact_arithmetic.hpp"
#include "support/on_scalar_lane.hpp"

namespace test::sum_cases {
namespace {

using gammut::rows;
using std::size_t;

template <class T>
using api = compiled::reductions<T>;

template <class T>
std::vector<T> product_of(const std::vector<T>& a, const std::vector<T>& b, product_shape size) {
  std::vector<T> c(size.m * size.n);
  api<T>::matmul(rows(a, size.k), rows(b, size.n), rows(c, size.n));
  return c;
}

/// The three base-4 digits of `layouts` say how A, B and C lie in memory. With one column, matvec is tried too.
template <class T>
void check_product(const std::vector<T>& a, const std::vector<T>& b, product_shape size, size_t layouts) {
  INFO(size.m, " x ", size.k, " x ", size.n, ", layouts ", layouts);
  const auto how = [&](size_t place) { return rotated(layout::packed, layouts / place); };
  const std::vector<T> want = plain_matmul(a, b, size);
  placed<T> left(a, size.k, how(1), 1), right(b, size.n, how(4), 3), c(size.m, size.n, how(16), 5);
  api<T>::matmul(left.matrix(), right.matrix(), c.matrix());
  expect_holds(c, want);
  if (size.n != 1) return;
  placed<T> y(size.m, 1, how(16), 2);
  api<T>::matvec(left.matrix(), right.vector(), y.vector());
  expect_holds(y, want);
}

template <class T>
void check_shape(random_source<T>& random, product_shape size, size_t layouts) {
  const std::vector<T> a = matrix_entries(random, size.m * size.k);
  check_product(a, matrix_entries(random, size.k * size.n), size, layouts);
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("matmul and matvec follow the documented order on every combination of layouts") {
    random_source<T> random(seed());
    for (size_t layouts = 0; layouts < 64; ++layouts) {
      check_shape(random, {13, 5, 35}, layouts);
      check_shape(random, {35, 19, 1}, layouts);
      check_shape(random, {45, 267, 1}, layouts);
      check_shape(random, {1, 267, 45}, layouts);
    }
  }

  TEST_BOTH_TYPES("matmul and matvec follow the documented order at the edges of tiles, runs and panels") {
    random_source<T> random(seed());
    for (size_t round = 0; round < effort(); ++round) {
      const auto check = [&](product_shape size) {
        check_shape(random, size, random.one_in(3) ? 0 : random.below(64));
      };
      for (size_t edge = 1; edge <= longest_array; ++edge) {
        check({edge, 3, 1 + random.below(20)});
        check({1 + random.below(14), 3, edge});
        check({edge, 1 + random.below(20), 1});
      }
      for (const size_t k : {255, 256, 257, 512, 513, 1031}) {
        check({1 + random.below(9), k, 2 + random.below(18)});
        check({1 + random.below(40), k, 1});
      }
      for (const product_shape size : {product_shape{1100, 2, 9}, {7, 2, 2100}, {1100, 3, 1}, {1, 300, 70}})
        check(size);
      for (const size_t n : {2047, 2048, 2049, 2085}) check_shape(random, {1, 9, n}, 0);
    }
  }

  TEST_BOTH_TYPES("on thousands of ordinary rows, matvec gives a row the bits of its batch and of the scalar lane") {
    random_source<T> random(seed());
    for (const size_t width : {2, 3, 7, 16, 17, 70, 300}) {
      CAPTURE(width);
      const size_t count = 500 * effort();
      const std::vector<T> a = matrix_entries(random, count * width), x = matrix_entries(random, width);
      const auto in_batches_of = [&](size_t size) {
        std::vector<T> y(count);
        for (size_t i = 0; i < count; i += size) {
          api<T>::matvec(rows(vector_in<T>(&a[i * width], size * width, 1), width), view(x), {&y[i], size, 1});
        }
        return y;
      };
      const std::vector<T> want = in_batches_of(count);
      expect_same_bits(in_batches_of(1), want);
      expect_same_bits(on_scalar_lane([&] { return in_batches_of(count); }), want);
    }
  }

  TEST_BOTH_TYPES("matmul and matvec treat subnormals, zeros, infinities and NaN as the plain loop does") {
    random_source<T> random(seed());
    for (size_t round = 0; round < 4 * effort(); ++round) {
      for (const product_shape size : {product_shape{13, 7, 19}, {19, 7, 1}, {37, 7, 1}}) {
        const std::vector<T> a = extreme_matrix_entries(random, size.m * size.k);
        check_product(a, extreme_matrix_entries(random, size.k * size.n), size, random.below(64));
      }
    }
    // A sum starts from +0, so negative zeros do not survive.
    expect_same_bits(product_of<T>({-T{0}, 0}, {1, 1, -1, -1}, {1, 2, 2}), {0, 0});
  }
}

TEST_BOTH_TYPES("a product adds in runs of 256") {
  // Half an ULP is lost when it is added to 1, and kept when it is added to another half.
  const T ulp = limits<T>::epsilon();
  std::vector<T> a(258, ulp / 2);
  a[0] = 1;
  const std::vector<T> ones(a.size(), 1);
  CHECK(product_of(a, ones, {1, 258, 1})[0] == 1 + ulp);
  CHECK(product_of(slice(a, 0, 257), slice(ones, 0, 257), {1, 257, 1})[0] == 1);
}

TEST_BOTH_TYPES("a row of a product does not depend on the other rows, nor a column on the other columns") {
  constexpr size_t m = 14, k = 260, n = 19;
  random_source<T> random(seed());
  const std::vector<T> a = matrix_entries(random, m * k), b = matrix_entries(random, k * n);
  const std::vector<T> c = product_of(a, b, {m, k, n});
  for (const size_t i : {0, 5, 13}) {
    std::vector<T> among_nans(m * k, nan<T>), column(m);
    std::copy_n(&a[i * k], k, &among_nans[(m - 1 - i) * k]);
    expect_same_bits(slice(product_of(among_nans, b, {m, k, n}), (m - 1 - i) * n, n), slice(c, i * n, n));
    expect_same_bits(product_of(slice(a, i * k, k), b, {1, k, n}), slice(c, i * n, n));
    api<T>::matvec(rows(a, k), rows(b, n).column(i), view(column));
    expect_same_bits(column, elements(rows(c, n).column(i)));
  }
}

// A product is rounded once, then at most min(k, 256) - 1 times in its run, and once for each further run. That many
// half epsilons of the sum of the magnitudes bound the error to first order; one more covers the rest.
TEST_BOTH_TYPES("a product is within the bound that its order implies") {
  random_source<T> random(seed());
  for (size_t round = 0; round < effort(); ++round) {
    for (const size_t k : {1, 2, 7, 97, 256, 3000}) {
      CAPTURE(k);
      std::vector<T> a = matrix_entries(random, k), b = matrix_entries(random, k), abs_a = a, abs_b = b;
      for (T& x : abs_a) x = std::abs(x);
      for (T& x : abs_b) x = std::abs(x);
      const size_t roundings = std::min<size_t>(k, 256) + (k - 1) / 256;
      const T bound = static_cast<T>(roundings + 1) * (limits<T>::epsilon() / 2) * exact::dot(abs_a, abs_b);
      const auto error = [k](const std::vector<T>& x, const std::vector<T>& y) {
        return std::abs(exact::dot(joined<T>({x, product_of(x, y, {1, k, 1})}), joined<T>({y, {-1}})));
      };
      CHECK(error(a, b) <= bound);
      CHECK(error(abs_a, abs_b) <= bound);
    }
  }
}

TEST_BOTH_TYPES("the inputs of a product may share memory and have strides of 0") {
  random_source<T> random(seed());
  const std::vector<T> row = matrix_entries(random, 9);
  const matrix_in<T> repeated(row.data(), 20, row.size(), 0, 1);
  std::vector<T> c(400);
  api<T>::matmul(repeated, repeated.transposed(), rows(c, 20));
  expect_same_bits(c, std::vector<T>(c.size(), plain_matmul(row, row, {1, row.size(), 1})[0]));
}

TEST_BOTH_TYPES("an inner size of 0 gives +0, and an outer size of 0 writes nothing") {
  const std::vector<T> x(6, 1);
  placed<T> c(3, 2), y(3, 1);
  api<T>::matmul({nullptr, 0, 3, 3, 1}, rows(x, 2), {c.matrix().data(), 0, 2, 2, 1});
  api<T>::matmul(rows(x, 2), {nullptr, 2, 0, 0, 1}, {c.matrix().data(), 3, 0, 2, 1});
  api<T>::matvec({nullptr, 0, 6, 6, 1}, view(x), {y.vector().data(), 0, 1});
  CHECK((c.unwritten() && y.unwritten()));
  api<T>::matmul({nullptr, 3, 0, 0, 1}, {nullptr, 0, 2, 2, 1}, c.matrix());
  api<T>::matvec({nullptr, 3, 0, 0, 1}, {}, y.vector());
  expect_holds(c, std::vector<T>(6));
  expect_holds(y, std::vector<T>(3));
}

TEST_CASE("matmul and matvec refuse bad calls before they write") {
  using calls = api<float>;
  placed<float> memory(300, 1);
  const auto m = [&](size_t first, size_t count, size_t width) {
    return rows(vector_out<float>(&memory.vector()[first], count * width, 1), width);
  };
  const auto v = [&](size_t first, size_t size) { return m(first, size, 1).column(0); };
  expect_bad_call([&] { calls::matmul(m(0, 3, 5), m(100, 6, 7), m(200, 3, 7)); }, "matmul", {5, 6});
  expect_bad_call([&] { calls::matmul(m(0, 3, 5), m(100, 5, 7), m(200, 4, 7)); }, "matmul", {3, 4});
  expect_bad_call([&] { calls::matmul(m(0, 3, 5), m(100, 5, 7), m(200, 3, 8)); }, "matmul", {7, 8});
  expect_bad_call([&] { calls::matmul(m(0, 5, 5), m(100, 5, 5), m(0, 5, 5)); }, "matmul");
  expect_bad_call([&] { calls::matmul(m(0, 5, 5), m(100, 5, 5), m(100, 5, 5)); }, "matmul");
  expect_bad_call([&] { calls::matmul(m(0, 5, 5), m(100, 5, 5), m(124, 5, 5)); }, "matmul");
  expect_bad_call([&] { calls::matmul(m(0, 5, 5), m(100, 5, 5), {v(200, 9).data(), 5, 5, 1, 1}); }, "matmul");
  expect_bad_call([&] { calls::matvec(m(0, 3, 5), v(100, 6), v(200, 3)); }, "matvec", {5, 6});
  expect_bad_call([&] { calls::matvec(m(0, 3, 5), v(100, 5), v(200, 4)); }, "matvec", {3, 4});
  expect_bad_call([&] { calls::matvec(m(0, 5, 5), v(100, 5), v(100, 5)); }, "matvec");
  expect_bad_call([&] { calls::matvec(m(0, 5, 5), v(100, 5), m(0, 5, 5).column(4)); }, "matvec");
  CHECK(memory.unwritten());
}

TEST_BOTH_TYPES("matmul and matvec ignore the caller's floating-point mode") {
  constexpr size_t m = 13, k = 7, n = 19;
  random_source<T> random(seed());
  const std::vector<T> a = extreme_matrix_entries(random, m * k), b = extreme_matrix_entries(random, k * n);
  expect_independent_of_environment<T>([&] {
    std::vector<T> y(m);
    api<T>::matvec(rows(a, k), rows(b, n).column(0), view(y));
    return joined<T>({product_of(a, b, {m, k, n}), y});
  });
}

}  // namespace
}  // namespace test::sum_cases
