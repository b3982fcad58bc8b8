// What every function of the simplex family has in common: its results depend on a row's values, and on nothing else.
#include <cstddef>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "families/simplex/calls.hpp"
#include "families/simplex/samples.hpp"
#include "support/environment.hpp"
#include "support/expect.hpp"
#include "support/on_scalar_lane.hpp"

namespace test::simplex {
namespace {

using std::size_t;

template <class T>
void expect_results(const results<T>& got, const results<T>& want) {
  expect_same_bits(got.all(), want.all());
  CHECK(got.guards_intact);
}

/// Calls `check` with each function, its inputs in a model with these logits, and its results for them.
template <class T, class Check>
void for_each_function(const batch<T>& model, const Check& check) {
  for (const function f : all_functions) {
    INFO(std::string(name_of(f)), " on ", model.rows(), " rows of ", model.width);
    const batch<T> in = inputs_of(compiled<T>::on_rows, f, model);
    check(f, in, run(compiled<T>::on_rows, f, in));
  }
}

/// The columns of a row-major matrix in the given order. An index beyond the last column stands for `filler`.
template <class T>
std::vector<T> columns(const std::vector<T>& matrix, size_t width, const std::vector<size_t>& order, T filler = 0) {
  std::vector<T> picked;
  for (size_t first = 0; first < matrix.size(); first += width) {
    for (const size_t j : order) picked.push_back(j < width ? matrix[first + j] : filler);
  }
  return picked;
}

/// The model with its columns shuffled among `masked` new ones, and where each of the old ones went.
template <class T>
std::pair<batch<T>, std::vector<size_t>> shuffled(random_source<T>& random, const batch<T>& model, size_t masked) {
  std::vector<size_t> order(model.width + masked), places(model.width);
  std::iota(order.begin(), order.end(), 0);
  for (size_t j = order.size(); j > 1; --j) std::swap(order[j - 1], order[random.below(j)]);
  for (size_t j = 0; j < order.size(); ++j) {
    if (order[j] < model.width) places[order[j]] = j;
  }
  batch<T> moved = model;
  moved.width = order.size();
  moved.x = columns(model.x, model.width, order, -inf<T>);
  moved.d_y = columns(model.d_y, model.width, order, nan<T>);
  for (int& target : moved.target) target = static_cast<int>(places[target]);
  return {moved, places};
}

template <class T>
void check_shuffle(random_source<T>& random, const batch<T>& model, size_t masked) {
  CAPTURE(masked);
  const auto moved = shuffled(random, model, masked);
  for_each_function(model, [&](function f, const batch<T>&, const results<T>& want) {
    results<T> got = run(compiled<T>::on_rows, f, inputs_of(compiled<T>::on_rows, f, moved.first));
    got.y = columns(got.y, moved.first.width, moved.second);
    expect_results(got, want);
  });
}

/// A row with thousands of entries near its maximum, more than a call can copy aside.
template <class T>
batch<T> crowded_row(random_source<T>& random) {
  batch<T> in = one_row(random, logits(random, shape::tied, 2100));
  for (T& z : in.x) z /= 64;
  in.alpha = {sizeof(T) == 4 ? T{2.5} : T{1.25}};
  return in;
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("the simplex family gives the same bits in every form and layout") {
    random_source<T> random;
    size_t turn = 0;
    const auto check = [&](function f, const batch<T>& in, const results<T>& want) {
      const layout how = rotated(layout::packed, turn);
      const auto where = static_cast<output>(turn++ % 3);
      INFO("layout ", how, ", output ", where);
      expect_results(run(compiled<T>::on_rows, f, in, how, where), want);
      expect_results(run(compiled<T>::row_by_row, f, in, rotated(how, 1), where), want);
    };
    // Each width starts a turn later, so that every function meets every pair of a layout and an output.
    for (const size_t width : {1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 33, 64, 70, 257}) {
      for_each_function(mixed_rows(random, width == 3 ? 19 : 3, width), check);
      ++turn;
    }
    for_each_function(crowded_row(random), check);
    for_each_function(steep_edged_row(random), check);
  }

  // A fault that changes the last bit of one ordinary row in a hundred can slip past the pins.
  TEST_BOTH_TYPES(
      "on thousands of ordinary rows, the simplex family gives a row the bits of its batch and of the scalar lane") {
    random_source<T> random;
    for (const size_t width : {2, 3, 5, 8, 13, 37}) {
      const batch<T> model = mixed_rows(random, width < 10 ? 600 : 200, width, 2);
      for_each_function(model, [](function f, const batch<T>& in, const results<T>& want) {
        expect_results(run(compiled<T>::row_by_row, f, in), want);
        expect_results(on_scalar_lane([&] { return run(compiled<T>::on_rows, f, in); }), want);
      });
    }
  }

  // A vector then holds several rows, which need different numbers of steps. An invalid one sends them all back.
  TEST_BOTH_TYPES("a short row of any shape has the bits that it has alone, whatever rows are beside it") {
    random_source<T> random;
    size_t turn = 0;
    for (const size_t width : {1, 2, 3, 4, 5, 9, 31, 32, 33, 95, 96, 97}) {
      for (const size_t shapes : {valid_shapes, all_shapes}) {
        const batch<T> model = mixed_rows(random, width < 10 ? 531 : 29, width, shapes);
        for_each_function(model, [&](function f, const batch<T>& in, const results<T>& together) {
          const results<T> alone = run(compiled<T>::row_by_row, f, in);
          expect_results(together, alone);
          const layout how = rotated(layout::packed, turn);
          expect_results(run(compiled<T>::on_rows, f, in, how, static_cast<output>(turn++ % 3)), alone);
        });
        ++turn;
      }
    }
  }

  TEST_BOTH_TYPES("a row with so many large terms that a vector's sums wrap has the bits of the scalar lane") {
    random_source<T> random;
    constexpr size_t width = 70000;
    batch<T> model = one_row(random, std::vector<T>(width));
    for (size_t j = 0; j < width; ++j) model.d_y[j] = j % 16 == 0 ? 0 : j % 16 < 8 ? T{1.99} : T{-1.99};
    model.x[5] = T{1} / 1024;
    model.alpha = {1.25};
    for_each_function(model, [](function f, const batch<T>& in, const results<T>& want) {
      expect_results(on_scalar_lane([&] { return run(compiled<T>::on_rows, f, in); }), want);
    });
  }

  TEST_BOTH_TYPES("permuting a row permutes the results of the simplex family") {
    random_source<T> random;
    for (const size_t width : {2, 3, 13, 41}) check_shuffle(random, mixed_rows(random, all_shapes, width), 0);
    check_shuffle(random, crowded_row(random), 0);
    check_shuffle(random, steep_edged_row(random), 0);
  }

  TEST_BOTH_TYPES("masked entries change no result of the simplex family, whatever their gradients") {
    random_source<T> random;
    for (const size_t width : {1, 2, 16, 30}) check_shuffle(random, mixed_rows(random, all_shapes, width), width + 3);
    check_shuffle(random, mixed_rows(random, 2, 9, valid_shapes), 2100);
  }

  TEST_BOTH_TYPES("the simplex family ignores the floating-point environment") {
    random_source<T> random;
    const batch<T> model = mixed_rows(random, all_shapes, 5);
    for_each_function(model, [](function f, const batch<T>& in, const results<T>&) {
      expect_independent_of_environment<T>([&] {
        return joined<T>({run(compiled<T>::on_rows, f, in).all(), run(compiled<T>::row_by_row, f, in).all(),
                          run(compiled<T>::with_numbers, f, in).all()});
      });
    });
  }
}

TEST_BOTH_TYPES("tied logits get equal results from the simplex family") {
  random_source<T> random;
  for (const size_t width : {9, 37, 300}) {
    batch<T> model = one_row(random, logits(random, shape::tied, width));
    model.d_y = model.x;
    for_each_function(model, [&](function f, const batch<T>& in, const results<T>& found) {
      std::map<T, T> of_logit;
      std::vector<T> want = found.y;
      for (size_t j = 0; j < want.size(); ++j) {
        const bool is_target = takes(f, operand::target) && static_cast<int>(j) == in.target[0];
        if (!is_target) want[j] = of_logit.emplace(model.x[j], want[j]).first->second;
      }
      expect_same_bits(found.y, want);
    });
  }
}

TEST_BOTH_TYPES("one alpha, target or d_value serves every row") {
  random_source<T> random;
  for (const T alpha : {T{1}, T{1.25}, T{1.5}, T{2}, T{3}}) {
    batch<T> model = mixed_rows(random, all_shapes, 6);
    model.alpha.assign(all_shapes, alpha);
    model.target.assign(all_shapes, 4);
    model.d_value.assign(all_shapes, -0.75);
    for_each_function(model, [](function f, const batch<T>& in, const results<T>& want) {
      expect_results(run(compiled<T>::with_numbers, f, in), want);
    });
  }
}

TEST_BOTH_TYPES("entmax at 1, 1.5 and 2 is softmax, entmax15 and sparsemax") {
  using f = function;
  random_source<T> random;
  const auto expect_alike = [&](T alpha, function general, function named) {
    for (const size_t width : {2, 35}) {
      INFO(std::string(name_of(named)), " on rows of ", width);
      batch<T> model = mixed_rows(random, all_shapes, width);
      model.alpha.assign(all_shapes, alpha);
      const batch<T> in = inputs_of(compiled<T>::on_rows, named, model);
      expect_results(run(compiled<T>::on_rows, general, in), run(compiled<T>::on_rows, named, in));
    }
  };
  expect_alike(1, f::entmax, f::softmax);
  expect_alike(1, f::entmax_backward, f::softmax_backward);
  expect_alike(1.5, f::entmax, f::entmax15);
  expect_alike(1.5, f::entmax_backward, f::entmax15_backward);
  expect_alike(1.5, f::entmax_support, f::entmax15_support);
  expect_alike(1.5, f::entmax_loss, f::entmax15_loss);
  expect_alike(1.5, f::entmax_loss_grad, f::entmax15_loss_grad);
  expect_alike(2, f::entmax, f::sparsemax);
  expect_alike(2, f::entmax_backward, f::sparsemax_backward);
  expect_alike(2, f::entmax_support, f::sparsemax_support);
  expect_alike(2, f::entmax_loss, f::sparsemax_loss);
  expect_alike(2, f::entmax_loss_grad, f::sparsemax_loss_grad);
}

TEST_BOTH_TYPES("a loss is the same with and without its gradient") {
  random_source<T> random;
  for (const size_t width : {1, 2, 35}) {
    const batch<T> in = mixed_rows(random, 3 * all_shapes, width);
    const auto losses = [&](function f) { return run(compiled<T>::on_rows, f, in).value; };
    expect_same_bits(losses(function::sparsemax_loss), losses(function::sparsemax_loss_grad));
    expect_same_bits(losses(function::entmax15_loss), losses(function::entmax15_loss_grad));
    expect_same_bits(losses(function::entmax_loss), losses(function::entmax_loss_grad));
  }
}

}  // namespace
}  // namespace test::simplex
