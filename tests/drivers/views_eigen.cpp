#include <Eigen/Core>
#include <gammut/cumsum.hpp>
#include <gammut/dirichlet_expected_log.hpp>
#include <gammut/dirichlet_kl.hpp>
#include <gammut/dirichlet_logpdf.hpp>
#include <gammut/evidential_loss.hpp>
#include <gammut/log.hpp>
#include <gammut/matmul.hpp>
#include <gammut/softmax.hpp>
#include <gammut/sum.hpp>
#include <type_traits>
#include <vector>

#include "support/expect.hpp"
#include "support/placed.hpp"
#include "support/records.hpp"

namespace test {
namespace {

template <int Order>
using matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Order>;
using column_major = matrix<Eigen::ColMajor>;
using row_major = matrix<Eigen::RowMajor>;

template <class Matrix>
Matrix counting(Eigen::Index size) {
  Matrix m(size, size);
  for (Eigen::Index i = 0; i < m.size(); ++i) m(i / size, i % size) = static_cast<double>(i + 2);
  return m;
}

template <class Vector>
std::vector<double> logs_of(const Vector& vector) {
  std::vector<double> logs = elements(vector);
  for (double& x : logs) x = form<double>("log")(x);
  return logs;
}

TEST_CASE("Eigen vectors are arrays") {
  const Eigen::Vector3d in(2, 3, 4);
  Eigen::VectorXd out(3);
  gammut::log(in, out);
  expect_same_bits(elements(out), logs_of(in));
}

TEST_CASE_TEMPLATE("a row or column of an Eigen matrix is read with its stride", Matrix, column_major, row_major) {
  const auto m = counting<Matrix>(19);
  std::vector<double> out(19);
  gammut::log(m.row(2), out);
  expect_same_bits(out, logs_of(m.row(2)));
  gammut::log(m.col(2), out);
  expect_same_bits(out, logs_of(m.col(2)));
  gammut::log(m.diagonal(), out);
  expect_same_bits(out, logs_of(m.diagonal()));
}

TEST_CASE_TEMPLATE("a row of an Eigen matrix is written with its stride", Matrix, column_major, row_major) {
  auto m = counting<Matrix>(19);
  Matrix want = m;
  for (Eigen::Index j = 0; j < m.cols(); ++j) want(3, j) = form<double>("log")(m(2, j));
  gammut::log(m.row(2), m.row(3));
  CHECK((m == want));
}

TEST_CASE("dirichlet_kl honours the stride of Eigen rows") {
  const auto m = counting<column_major>(5);
  CHECK(gammut::dirichlet_kl(m.row(1), m.row(3)) ==
        row_form<double>("dirichlet_kl").results(elements(m.row(1)), elements(m.row(3)))[0]);
}

// Row after row, by Eigen's own indexing.
template <class Matrix>
std::vector<double> flat(const Matrix& m) {
  std::vector<double> values;
  for (Eigen::Index i = 0; i < m.size(); ++i) values.push_back(m(i / m.cols(), i % m.cols()));
  return values;
}

template <class In, class Out>
void expect_logs(const In& in, Out&& out) {
  gammut::log(in, out);
  expect_same_bits(flat(out), logs_of(flat(in)));
}

TEST_CASE_TEMPLATE("Eigen matrices, arrays, maps and blocks are paired by row and column", Matrix, column_major,
                   row_major) {
  const auto m = counting<Matrix>(6);
  column_major by_columns(6, 6);
  row_major by_rows(6, 6);
  Eigen::Array<double, 2, 3> fixed;
  expect_logs(m, by_columns);
  expect_logs(m.array(), by_rows.array());
  expect_logs(m.transpose(), by_columns);
  expect_logs(m.block(1, 2, 2, 3), fixed);
  expect_logs(Eigen::Ref<const Matrix>(m.topRows(2)), by_columns.leftCols(2).transpose());
  using strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
  expect_logs(Eigen::Map<const Matrix, 0, strides>(m.data(), 2, 3, strides(9, 2)),
              Eigen::Map<column_major>(by_rows.data(), 2, 3));
}

TEST_CASE_TEMPLATE("a temporary block is an output, and the rest of its matrix stays", Matrix, column_major,
                   row_major) {
  auto m = counting<Matrix>(6);
  Matrix want = m;
  for (Eigen::Index i = 0; i < 6; ++i) want(3 + i / 3, 2 + i % 3) = form<double>("log")(m(i / 3, 1 + i % 3));
  gammut::log(m.block(0, 1, 2, 3), m.block(3, 2, 2, 3));
  expect_bad_call([&] { gammut::log(m.block(0, 0, 2, 3), m.block(1, 1, 2, 3)); }, "log", {6});
  expect_bad_call([&] { gammut::log(m.block(0, 0, 2, 3), m.block(3, 3, 3, 2)); }, "log", {2, 3});
  expect_bad_call([&] { gammut::log(m, m.transpose()); }, "log", {36});
  CHECK((m == want));
}

TEST_CASE("an Eigen matrix makes a matrix_view") {
  auto m = counting<column_major>(4);
  const gammut::matrix_view block(m.block(1, 2, 3, 2));
  CHECK((block.rows() == 3 && block.cols() == 2 && &block(2, 1) == &m(3, 3)));
  static_assert(!std::is_constructible_v<gammut::matrix_view<double>, const column_major&>);
}

// `call` gives the same on Eigen's blocks as on views of copies. It gets a 3 x 2 input and output, and 3 values.
template <class Call>
void expect_same_as_on_views(const Call& call) {
  const column_major in = counting<column_major>(4) / 32;
  row_major out = row_major::Zero(4, 4);
  Eigen::VectorXd values = Eigen::VectorXd::Zero(3);
  call(in.block(1, 1, 3, 2), out.block(0, 1, 3, 2), values);
  const std::vector<double> copy = flat(in.block(1, 1, 3, 2));
  std::vector<double> want(6), want_values(3);
  call(gammut::rows(copy, 2), gammut::rows(want, 2), want_values);
  expect_same_bits(flat(out.block(0, 1, 3, 2)), want);
  expect_same_bits(elements(values), want_values);
  CHECK((out.norm() + values.norm() > 0));
}

TEST_CASE("an evidential gradient may be a braced list, or convert to a view") {
  struct converts {
    double* data;
    operator gammut::matrix_view<double>() const { return {data, 1, 2, 2, 1}; }
  };
  const Eigen::MatrixXd alpha = counting<column_major>(2).topRows(1);
  Eigen::MatrixXd want(1, 2), braced(1, 2), converted(1, 2);
  gammut::evidential_loss_grad(alpha, 1, {}, want);
  gammut::evidential_loss_grad(alpha, 1, {}, {braced.data(), 1, 2, 2, 1});
  gammut::evidential_loss_grad(alpha, 1, {}, converts{converted.data()});
  CHECK((braced == want && converted == want));
}

TEST_CASE("every family of functions of rows takes Eigen matrices") {
  const Eigen::Vector2d pair(0.25, 0.75);
  const Eigen::Matrix2d square = counting<row_major>(2);
  const Eigen::MatrixXi labels = Eigen::MatrixXi::Ones(3, 1);
  const gammut::evidential_options<double> heads[1];
  expect_same_as_on_views([&](const auto& in, auto out, auto& values) {
    gammut::softmax(in, out);
    gammut::logsumexp(in, values);
  });
  expect_same_as_on_views([&](const auto& in, auto out, auto& values) {
    gammut::cumsum(in, out);
    gammut::sum(in, values);
    values[0] += gammut::sum(in);
  });
  expect_same_as_on_views([&](const auto& in, auto out, auto& values) {
    gammut::matmul(in, square, out);
    gammut::matvec(in, pair, values);
  });
  expect_same_as_on_views([&](const auto& in, auto out, auto& /*values*/) { gammut::dirichlet_expected_log(in, out); });
  expect_same_as_on_views(
      [&](const auto& in, auto out, auto& values) { gammut::dirichlet_kl_grad(in, pair, values, out); });
  expect_same_as_on_views(
      [&](const auto& in, auto out, auto& values) { gammut::dirichlet_logpdf_grad(pair, in, values, out); });
  expect_same_as_on_views([&](const auto& in, auto diagonal, auto& common) {
    Eigen::MatrixXd first(3, 3);  // the values, and then the gradients
    gammut::dirichlet_logpdf_hessian(Eigen::Vector2d(0.25, 0.75), in, first.col(0), first.rightCols(2), diagonal,
                                     common);
  });
  expect_same_as_on_views([&](const auto& in, auto out, auto& values) {
    gammut::evidential_sample_loss(in, labels.col(0), heads[0], values);
    values[0] += gammut::evidential_multihead_loss_grad(in, labels, heads, out);
  });
}

}  // namespace
}  // namespace test
