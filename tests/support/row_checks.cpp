#include "support/row_checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "support/environment.hpp"
#include "support/on_scalar_lane.hpp"

namespace test {
namespace {

using std::size_t;

/// The arrays of one call. Each has a layout of its own, unless the matrices are written in place of the inputs.
template <class T>
struct batch_call {
  const rows_of<T>& f;
  size_t matrices;
  bool in_place;
  placed<T> alpha, other, value, own_d_alpha, own_d_other, common;

  batch_call(const rows_of<T>& function, const samples::dirichlet_rows<T>& in, size_t rows, size_t width, size_t wanted,
             layout how = layout::packed, bool overwrite = false)
      : f(function),
        matrices(wanted),
        in_place(overwrite),
        alpha(in.p, width, how),
        other(in.q, width, rotated(how, 1)),
        value(rows, 1, how),
        own_d_alpha(rows, width, rotated(how, 2), 1),
        own_d_other(rows, width, how),
        common(rows, 1, rotated(how, 1)) {}

  placed<T>& d_alpha() { return in_place ? alpha : own_d_alpha; }
  placed<T>& d_other() { return in_place ? other : own_d_other; }

  row_arguments<T> arguments() {
    return {alpha.matrix(),
            other.matrix(),
            value.vector(),
            matrices > 0 ? d_alpha().matrix() : matrix_out<T>{},
            matrices > 1 ? d_other().matrix() : matrix_out<T>{},
            common.vector()};
  }

  /// Makes the call. It must give the bits of a call per row, in which an input of one row serves for all.
  void expect_bits_of_rows() {
    const row_arguments<T> x = arguments();
    const size_t width = x.alpha.cols(), first = f.has_value ? 1 : 0;
    table<T> want(4);
    for (size_t i = 0; i < x.value.size(); ++i) {
      const auto y = f.results(elements(x.alpha.row(i % x.alpha.rows())), elements(x.other.row(i % x.other.rows())));
      want[0].push_back(y[0]);
      for (size_t j = 0; j < matrices * width; ++j) want[1 + j / width].push_back(y[first + j]);
      want[3].push_back(y.back());
    }
    f.batch(x);
    if (f.has_value) expect_holds(value, want[0]);
    if (matrices > 0) expect_holds(d_alpha(), want[1]);
    if (matrices > 1) expect_holds(d_other(), want[2]);
    if (f.is_hessian) expect_holds(common, want[3]);
  }
};

template <class T>
void check_shapes(const rows_of<T>& f) {
  random_source<T> random;
  size_t turn = 0;
  for (const size_t width : {1, 2, 3, 7, 16, 31, 32, 33, 70}) {
    for (const size_t rows : {0, 1, 5, 19}) {
      const size_t matrices = std::max(++turn % (f.matrices + 1), f.fewest_matrices());
      const spread kind = width * rows > 200 ? spread::wide : all_spreads[random.below(all_spreads.size())];
      INFO(rows, " x ", width, " with ", matrices, " matrices");
      const auto in = f.draw(random, kind, rows, width), one = f.draw(random, spread::ordinary, 1, width);
      const layout how = all_layouts[random.below(all_layouts.size())];
      batch_call<T>(f, in, rows, width, matrices, how).expect_bits_of_rows();
      batch_call<T>(f, in, rows, width, f.matrices, how, true).expect_bits_of_rows();
      if (!f.has_other || rows != 5) continue;
      batch_call<T>(f, {one.p, in.q}, rows, width, matrices, how).expect_bits_of_rows();
      batch_call<T>(f, {in.p, one.q}, rows, width, matrices, how).expect_bits_of_rows();
    }
  }
}

template <class T>
void check_bad_calls(const rows_of<T>& f) {
  random_source<T> random;
  batch_call<T> call(f, f.draw(random, spread::ordinary, 5, 7), 5, 7, f.matrices);
  const auto expect_refused = [&](const auto& spoil, const std::vector<size_t>& sizes) {
    row_arguments<T> x = call.arguments();
    spoil(x);
    expect_bad_call([&] { f.batch(x); }, f.name_of_gradient, sizes);
    CHECK((call.value.unwritten() && call.own_d_alpha.unwritten() && call.own_d_other.unwritten() &&
           call.common.unwritten()));
  };
  const auto cut = [](auto m, size_t rows, size_t cols) -> decltype(m) {
    return {m.data(), rows, cols, m.row_stride(), m.col_stride()};
  };
  expect_refused([&](auto& x) { x.alpha = cut(x.alpha, 4, 7); }, {4, 5});
  expect_refused([&](auto& x) { x.alpha = cut(x.alpha, 5, 6); }, {6, 7});
  expect_refused([&](auto& x) { x.d_alpha = cut(x.d_alpha, 5, 6); }, {6, 7});
  expect_refused([&](auto& x) { x.alpha = cut(x.alpha, 5, 0), x.other = cut(x.other, 5, 0); }, {0});
  expect_refused([&](auto& x) { x.alpha = {x.d_alpha.data(), 5, 7, 1, 1}; }, {35});
  if (f.has_value) expect_refused([&](auto& x) { x.value = {x.value.data(), 3, 1}; }, {3, 5});
  if (f.has_other) expect_refused([&](auto& x) { x.other = cut(x.other, 2, 7); }, {2, 5});
  if (!f.is_hessian) return;
  expect_refused([&](auto& x) { x.d_other = cut(x.d_other, 5, 6); }, {6, 7});
  expect_refused([&](auto& x) { x.common = {x.common.data(), 0, 1}; }, {0, 5});
  expect_refused([&](auto& x) { x.common = x.value; }, {5});
}

template <class T>
void check_bad_concentrations(const rows_of<T>& f) {
  for (const size_t width : {1, 3, 40}) {
    for (const T bad : {T{0}, -T{0}, T{-1}, inf<T>, nan<T>}) {
      if (f.takes_logits && std::isfinite(bad)) continue;
      std::vector<T> alpha(width, 2), other(width, 0);
      alpha[width / 2] = bad;
      for (const T first : {T{1}, T{-1}}) {
        other[0] = first;
        expect_special(f.results(alpha, other), nan<T>, nan<T>);
      }
    }
  }
}

}  // namespace

template <class T>
table<T> evaluate(const rows_of<T>& f, const table<T>& cases) {
  table<T> results;
  for (const std::vector<T>& x : cases) {
    INFO("at ", show(x));
    const size_t width = f.has_other ? x.size() / 2 : x.size();
    const std::vector<T> alpha = slice(x, 0, width), other = slice(x, x.size() - width, width);
    results.push_back(f.results(alpha, other));
    if (f.fewest_matrices() > 0) continue;
    std::vector<T> value(1);
    f.row_by_row({gammut::rows(alpha, width), gammut::rows(other, width), view(value)});
    expect_same_bits(value, {results.back()[0]});
  }
  return results;
}

template <class T>
void expect_special(const std::vector<T>& results, T value, T slope) {
  std::vector<T> want(results.size(), slope);
  want[0] = value;
  expect_same_bits(results, want);
}

template <class T>
void for_short_rows(const std::function<void(const std::vector<T>& alpha, const std::vector<T>& counts)>& check) {
  random_source<T> random;
  for (int i = 0; i < 600; ++i) {
    std::vector<T> alpha(1 + random.below(4)), counts(alpha.size());
    for (T& a : alpha)
      a = i % 3 == 0 ? random.any_positive() : i % 3 == 1 ? random.close_to(1) : random.binades(-38, 38);
    for (T& k : counts) k = i % 5 == 0 ? std::floor(random.any_positive()) : samples::count(random, spread::wide);
    INFO("at ", show(counts), "; ", show(alpha));
    check(alpha, counts);
  }
}

template <class T>
void expect_same_bits_in_every_layout(
    const std::function<samples::dirichlet_rows<T>(random_source<T>&, spread, size_t, size_t)>& draw, row_call<T> call,
    const std::vector<size_t>& widths) {
  const auto compute = [&](const samples::dirichlet_rows<T>& in, size_t width) {
    std::vector<T> value(in.p.size() / width), common(value.size()), d_p(in.p.size()), d_q(in.p.size());
    call(row_arguments<T>{gammut::rows(in.p, width), gammut::rows(in.q, width), view(value), gammut::rows(d_p, width),
                          gammut::rows(d_q, width), view(common)});
    table<T> results;
    for (size_t i = 0; i < value.size(); ++i) {
      results.push_back(joined<T>({{value[i], common[i]}, slice(d_p, i * width, width), slice(d_q, i * width, width)}));
    }
    return joined(results);
  };
  random_source<T> random;
  for (const size_t width : widths) {
    CAPTURE(width);
    const auto in = draw(random, spread::ordinary, 4000 / width, width);
    table<T> alone;
    for (size_t first = 0; first < in.p.size(); first += width) {
      alone.push_back(compute({slice(in.p, first, width), slice(in.q, first, width)}, width));
    }
    expect_same_bits(compute(in, width), joined(alone));
    expect_same_bits(on_scalar_lane([&] { return compute(in, width); }), joined(alone));
  }
}

template <class T>
void expect_hessian_extends(const rows_of<T>& gradient, const rows_of<T>& hessian) {
  random_source<T> random;
  for (const spread kind : all_spreads) {
    for (size_t width = 1; width <= 40; ++width) {
      const auto [alpha, other] = gradient.draw(random, kind, 1, width);
      expect_same_bits(slice(hessian.results(alpha, other), 0, 1 + width),
                       slice(gradient.results(alpha, other), 0, 1 + width));
    }
  }
}

template <class T>
void expect_row_contract(const rows_of<T>& f) {
  INFO(std::string(f.name));
  check_shapes(f);
  check_bad_calls(f);
  check_bad_concentrations(f);
  expect_same_bits_in_every_layout<T>([&](auto&&... how) { return f.draw(how...); }, f.batch);
  random_source<T> random;
  const auto in = f.draw(random, spread::wild, 40, 3);
  expect_independent_of_environment<T>([&] {
    batch_call<T> call(f, in, 40, 3, f.matrices);
    f.batch(call.arguments());
    return joined<T>({call.value.values(), call.d_alpha().values(), call.d_other().values(), call.common.values()});
  });
}

#define GAMMUT_TEST_INSTANTIATE(T)                                                                              \
  template table<T> evaluate(const rows_of<T>&, const table<T>&);                                               \
  template void expect_special(const std::vector<T>&, T, T);                                                    \
  template void for_short_rows(const std::function<void(const std::vector<T>&, const std::vector<T>&)>&);       \
  template void expect_same_bits_in_every_layout(                                                               \
      const std::function<samples::dirichlet_rows<T>(random_source<T>&, spread, size_t, size_t)>&, row_call<T>, \
      const std::vector<size_t>&);                                                                              \
  template void expect_hessian_extends(const rows_of<T>&, const rows_of<T>&);                                   \
  template void expect_row_contract(const rows_of<T>&);
GAMMUT_TEST_INSTANTIATE(float)
GAMMUT_TEST_INSTANTIATE(double)

}  // namespace test
