#include <gammut/dirichlet_kl.hpp>

#include "case.hpp"
#include "functions/beta_kl.hpp"

namespace test::dirichlet_kl_case {

struct dirichlet_kl : row_function_arguments {
  static constexpr bool other_is_first = false;
  static constexpr std::size_t matrices = 2;
  static constexpr shape pinned_shapes[] = {{3, 1}, {37, 2}, {19, 3}, {3, 10}, {2, 32}, {2, 33}, {1, 101}};
  static constexpr row_pin pins[] = {{{"dirichlet_kl", 0x94c33e0cf6aae1b6, 0x905dd1c1891a6989}, 0},
                                     {{"dirichlet_kl_grad", 0x27b3eec9b0d7da97, 0x6241a736b44af293}, 2}};

  template <class T>
  static constexpr auto draw = samples::dirichlet_row<T>;

  template <class T>
  static detail::row_pairs<T> hard() {
    detail::row_pairs<T> all = detail::halved(beta_kl::hard<T>());
    all.push_back({{1e7}, {3}});
    all.push_back({std::vector<T>(33, 1e6), std::vector<T>(33, 1e6 + 1)});
    return all;
  }

  template <class N>
  static std::vector<N> floors(const N& epsilon, const std::vector<N>& p, const std::vector<N>& q) {
    return dirichlet_kl_floors(epsilon, p, q);
  }
};

GAMMUT_ROW_FORMS(dirichlet_kl, dirichlet_kl_grad, dirichlet_kl);

#if defined(GAMMUT_TEST_CHECKS)

/// The record's calls, with the signatures of the library's.
template <class T>
struct api {
  static void kl_grad(matrix_in<T> p, matrix_in<T> q, vector_out<T> out, matrix_out<T> d_p, matrix_out<T> d_q = {}) {
    row_form<T>("dirichlet_kl").batch({p, q, out, d_p, d_q});
  }
  static void kl(matrix_in<T> p, matrix_in<T> q, vector_out<T> out) { kl_grad(p, q, out, {}); }

  static T kl_grad(vector_in<T> p, vector_in<T> q, vector_out<T> d_p, vector_out<T> d_q = {}) {
    const auto row = [](auto x) {
      return gammut::matrix_view<std::remove_pointer_t<decltype(x.data())>>(x.data(), 1, x.size(), 0, x.stride());
    };
    T value = 0;
    row_form<T>("dirichlet_kl").row_by_row({row(p), row(q), {&value, 1, 1}, row(d_p), row(d_q)});
    return value;
  }
  static T kl(vector_in<T> p, vector_in<T> q) { return kl_grad(p, q, {}); }

  static std::vector<T> results(const std::vector<T>& p, const std::vector<T>& q) {
    return row_form<T>("dirichlet_kl").results(p, q);
  }
};

/// The results for a batch, row-major.
template <class T>
struct batch_results {
  std::vector<T> kl, d_p, d_q;
};

template <class T>
batch_results<T> row_by_row(const samples::dirichlet_rows<T>& in, size_t width) {
  batch_results<T> all;
  for (size_t first = 0; first < in.p.size(); first += width) {
    const std::vector<T> row = api<T>::results(slice(in.p, first, width), slice(in.q, first, width));
    all.kl.push_back(row[0]);
    for (size_t j = 0; j < width; ++j) {
      all.d_p.push_back(row[1 + j]);
      all.d_q.push_back(row[1 + width + j]);
    }
  }
  return all;
}

/// The outputs of one batch call, each laid out differently.
template <class T>
struct batch_outputs {
  placed<T> kl, d_p, d_q;

  batch_outputs(size_t rows, size_t width, layout how = layout::packed)
      : kl(rows, 1, how, 1), d_p(rows, width, how, 2), d_q(rows, width, rotated(how, rows % 2), 3) {}

  void expect(const batch_results<T>& want) const {
    expect_holds(kl, want.kl);
    expect_holds(d_p, want.d_p);
    expect_holds(d_q, want.d_q);
  }

  [[nodiscard]] bool unwritten() const { return kl.unwritten() && d_p.unwritten() && d_q.unwritten(); }
};

template <class T>
void check_batch(const samples::dirichlet_rows<T>& in, size_t width, layout how) {
  const size_t rows = in.p.size() / width;
  INFO(rows, " rows of ", width, ", layout ", how);
  const batch_results<T> want = row_by_row(in, width);
  placed<T> p(in.p, width, how, rows % 16);
  placed<T> q(in.q, width, rotated(how, rows % 3), 5);

  batch_outputs<T> full(rows, width, how);
  api<T>::kl_grad(p.matrix(), q.matrix(), full.kl.vector(), full.d_p.matrix(), full.d_q.matrix());
  full.expect(want);

  batch_outputs<T> without_d_q(rows, width, how);
  api<T>::kl_grad(p.matrix(), q.matrix(), without_d_q.kl.vector(), without_d_q.d_p.matrix());
  expect_holds(without_d_q.kl, want.kl);
  expect_holds(without_d_q.d_p, want.d_p);

  placed<T> kl(rows, 1, how);
  api<T>::kl(p.matrix(), q.matrix(), kl.vector());
  expect_holds(kl, want.kl);

  INFO("in place");
  api<T>::kl_grad(p.matrix(), q.matrix(), kl.vector(), p.matrix(), q.matrix());
  expect_holds(kl, want.kl);
  expect_holds(p, want.d_p);
  expect_holds(q, want.d_q);
}

template <class T>
void check_pair(const samples::dirichlet_rows<T>& in, layout how) {
  const size_t width = in.p.size();
  INFO("one pair of ", width, ", layout ", how);
  const batch_results<T> want = row_by_row(in, width);
  placed<T> p(in.p, 1, how, width % 16);
  placed<T> q(in.q, 1, rotated(how, width % 3), 1);
  placed<T> d_p(width, 1, rotated(how, width % 2), 3);
  expect_same_bits<T>({api<T>::kl(p.vector(), q.vector())}, want.kl);
  expect_same_bits<T>({api<T>::kl_grad(p.vector(), q.vector(), d_p.vector())}, want.kl);
  expect_holds(d_p, want.d_p);

  INFO("each gradient in place of the other side");
  expect_same_bits<T>({api<T>::kl_grad(p.vector(), q.vector(), q.vector(), p.vector())}, want.kl);
  expect_holds(q, want.d_p);
  expect_holds(p, want.d_q);
}

template <class T>
void check_one_row_for_all(const samples::dirichlet_rows<T>& in, size_t width) {
  const size_t rows = in.p.size() / width;
  INFO("one row against ", rows, " rows of ", width);
  const std::vector<T> row = slice(in.q, 0, width);
  const std::vector<T> repeated = joined(table<T>(rows, row));
  const matrix_in<T> many = gammut::rows(in.p, width);
  const auto check_against = [&](const batch_results<T>& want, const auto& p, const auto& q) {
    batch_outputs<T> out(rows, width);
    gammut::dirichlet_kl(p, q, out.kl.vector());
    expect_holds(out.kl, want.kl);
    gammut::dirichlet_kl_grad(p, q, out.kl.vector(), out.d_p.matrix(), out.d_q.matrix());
    out.expect(want);
  };
  const batch_results<T> to_row = row_by_row<T>({in.p, repeated}, width);
  check_against(to_row, many, row);
  check_against(to_row, many, gammut::rows(row, width));
  const batch_results<T> from_row = row_by_row<T>({repeated, in.p}, width);
  check_against(from_row, row, many);
  check_against(from_row, gammut::rows(row, width), many);
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("a row of dirichlet_kl in which one component dominates has the same bits in every layout") {
    const auto draw = [](random_source<T>& random, spread /*kind*/, size_t rows, size_t width) {
      samples::dirichlet_rows<T> in;
      for (size_t i = 0; i < rows; ++i) {
        const T share = random.binades(-30, -3);
        const size_t most = random.below(width);
        for (size_t j = 0; j < width; ++j) {
          in.p.push_back(random.binades(-2, 2) * (j == most ? 1 : share));
          in.q.push_back(j == most ? random.binades(-4, 4) : random.close_to(in.p.back(), 8));
        }
      }
      return in;
    };
    expect_same_bits_in_every_layout<T>(draw, row_form<T>("dirichlet_kl").batch);
  }

  TEST_BOTH_TYPES("dirichlet_kl on rows of every length") {
    random_source<T> random;
    for (size_t width = 1; width <= longest_array; ++width) {
      const spread kind = all_spreads[width % all_spreads.size()];
      for (const layout how : all_layouts) check_pair(samples::dirichlet(random, kind, 1, width), how);
      check_batch(samples::dirichlet(random, kind, width % 2 == 0 ? 2 : 17, width), width,
                  rotated(layout::packed, width / 2));
    }
    check_pair(samples::dirichlet(random, spread::wide, 1, 1501), layout::padded);
  }

  TEST_BOTH_TYPES("dirichlet_kl on batches of every length") {
    random_source<T> random;
    for (size_t rows = 0; rows <= longest_array; ++rows) {
      const spread kind = all_spreads[rows % all_spreads.size()];
      for (const layout how : all_layouts) check_batch(samples::dirichlet(random, kind, rows, 2), 2, how);
      check_batch(samples::dirichlet(random, kind, rows, 5), 5, rotated(layout::packed, rows / 2));
    }
    check_batch(samples::dirichlet(random, spread::wide, 701, 3), 3, layout::padded);
  }

  TEST_BOTH_TYPES("dirichlet_kl takes one row for all on either side") {
    random_source<T> random;
    for (const size_t width : {1, 2, 7, 32, 33}) {
      for (const size_t rows : {1, 3, 19}) {
        for (const spread kind : all_spreads)
          check_one_row_for_all(samples::dirichlet(random, kind, rows, width), width);
      }
    }
  }

  TEST_BOTH_TYPES("dirichlet_kl ignores the floating-point environment") {
    random_source<T> random;
    for (const size_t width : {2, 33}) {
      constexpr size_t rows = 19;
      const auto in = samples::dirichlet(random, spread::wild, rows, width);
      expect_independent_of_environment<T>([&] {
        const batch_results<T> singly = row_by_row(in, width);
        batch_outputs<T> out(rows, width);
        std::vector<T> plain(rows);
        api<T>::kl(gammut::rows(in.p, width), gammut::rows(in.q, width), view(plain));
        api<T>::kl_grad(gammut::rows(in.p, width), gammut::rows(in.q, width), out.kl.vector(), out.d_p.matrix(),
                        out.d_q.matrix());
        return joined<T>(
            {singly.kl, singly.d_p, singly.d_q, plain, out.kl.values(), out.d_p.values(), out.d_q.values()});
      });
    }
  }
}

TEST_BOTH_TYPES("dirichlet_kl and its gradient are 0 for p = q, and for one category") {
  random_source<T> random;
  for (const size_t width : {1, 2, 3, 32, 33, 70}) {
    for (int i = 0; i < 20; ++i) {
      std::vector<T> p(width, 1);
      for (T& x : p) x = i == 0 ? x : i % 2 == 0 ? random.any_positive() : random.binades(-20, 38);
      INFO(show(p));
      const std::vector<T> results = api<T>::results(p, width == 1 ? std::vector<T>{random.any_positive()} : p);
      expect_same_bits<T>({results[0]}, {0});
      CHECK(results == std::vector<T>(1 + 2 * width, 0));
    }
  }
}

TEST_BOTH_TYPES("dirichlet_kl is never below 0") {
  random_source<T> random;
  for (const size_t width : {2, 3, 33}) {
    for (size_t i = 0; i < 6000 / width; ++i) {
      auto in = samples::dirichlet(random, i % 2 == 0 ? spread::ordinary : spread::wide, 1, width);
      // A common factor changes the distribution least, so the terms of the sum cancel most.
      const T factor = random.close_to(1);
      for (size_t j = 0; i % 3 == 0 && j < width; ++j) in.q[j] = factor * in.p[j];
      CHECK(api<T>::kl(view(in.p), view(in.q)) >= 0);
    }
  }
  for (const auto& [p, q] : published::dirichlet_kl<T>()) CHECK_FALSE(api<T>::kl(view(p), view(q)) < 0);
  for (int i = 0; i < 400; ++i) {
    const std::vector<T> p{extreme(random), i % 2 == 0 ? extreme(random) : at_vector_limits(random)};
    const auto other = [&](T x) { return random.one_in(2) ? extreme(random) : stepped(x, x > 1 ? -3 : 3); };
    const std::vector<T> q{other(p[0]), i % 5 == 0 ? p[1] : other(p[1])};
    CHECK(api<T>::kl(view(p), view(q)) >= 0);
  }
}

TEST_BOTH_TYPES("a bad concentration makes NaN of its own row of dirichlet_kl alone") {
  constexpr size_t rows = 18;
  random_source<T> random;
  for (const size_t width : {1, 2, 33}) {
    for (const T bad : {T{0}, T{-0.0}, T{-1}, inf<T>, -inf<T>, nan<T>}) {
      auto in = samples::dirichlet(random, spread::ordinary, rows, width);
      batch_results<T> want = row_by_row(in, width);
      for (std::vector<T>* side : {&in.p, &in.q}) {
        const size_t row = random.below(rows);
        (*side)[row * width + random.below(width)] = bad;
        want.kl[row] = nan<T>;
        for (size_t j = 0; j < width; ++j) want.d_p[row * width + j] = want.d_q[row * width + j] = nan<T>;
      }
      batch_outputs<T> out(rows, width);
      api<T>::kl_grad(gammut::rows(in.p, width), gammut::rows(in.q, width), out.kl.vector(), out.d_p.matrix(),
                      out.d_q.matrix());
      out.expect(want);
      check_batch(in, width, layout::packed);
    }
  }
}

TEST_BOTH_TYPES("dirichlet_kl refuses bad calls on one pair") {
  const std::vector<T> five(5, 1);
  const std::vector<T> seven(7, 1);
  const std::vector<T> none;
  placed<T> fits(5, 1);
  placed<T> misfit(7, 1);
  expect_bad_call([&] { api<T>::kl(view(five), view(seven)); }, "dirichlet_kl", {5, 7});
  expect_bad_call([&] { api<T>::kl(view(none), view(none)); }, "dirichlet_kl");
  expect_bad_call([&] { api<T>::kl_grad(view(five), view(seven), fits.vector()); }, "dirichlet_kl_grad", {5, 7});
  expect_bad_call([&] { api<T>::kl_grad(view(five), view(five), misfit.vector()); }, "dirichlet_kl_grad", {5, 7});
  expect_bad_call([&] { api<T>::kl_grad(view(five), view(five), fits.vector(), misfit.vector()); }, "dirichlet_kl_grad",
                  {5, 7});
  T* const shared = misfit.vector().data();
  expect_bad_call([&] { api<T>::kl_grad({shared, 5, 1}, view(five), {shared + 1, 5, 1}); }, "dirichlet_kl_grad");
  expect_bad_call(
      [&] {
        api<T>::kl_grad(view(five), {shared + 2, 5, 1}, fits.vector(), {shared, 5, 1});
      },
      "dirichlet_kl_grad");
  CHECK(fits.unwritten());
  CHECK(misfit.unwritten());
}

TEST_BOTH_TYPES("dirichlet_kl refuses bad calls on batches") {
  const std::vector<T> ones(100, 1);
  const auto input = [&](size_t rows, size_t cols) { return matrix_in<T>{ones.data(), rows, cols, 10, 1}; };
  batch_outputs<T> fits(5, 3);
  batch_outputs<T> longer(7, 3);
  batch_outputs<T> wider(5, 4);
  const auto expect_refused = [](auto p, auto q, placed<T>& kl, placed<T>& d_p, placed<T>& d_q,
                                 const std::vector<size_t>& sizes) {
    expect_bad_call([&] { api<T>::kl_grad(p, q, kl.vector(), d_p.matrix(), d_q.matrix()); }, "dirichlet_kl_grad",
                    sizes);
  };
  expect_bad_call([&] { api<T>::kl(input(5, 3), input(7, 3), fits.kl.vector()); }, "dirichlet_kl", {5, 7});
  expect_bad_call([&] { api<T>::kl(input(5, 3), input(5, 4), fits.kl.vector()); }, "dirichlet_kl", {3, 4});
  expect_bad_call([&] { gammut::dirichlet_kl(input(5, 3), slice(ones, 0, 4), fits.kl.vector()); }, "dirichlet_kl",
                  {3, 4});
  expect_bad_call([&] { api<T>::kl(input(5, 3), input(5, 3), longer.kl.vector()); }, "dirichlet_kl", {5, 7});
  expect_bad_call([&] { api<T>::kl(input(1, 3), input(1, 3), fits.kl.vector()); }, "dirichlet_kl", {1, 5});
  expect_bad_call([&] { api<T>::kl(input(5, 0), input(5, 0), fits.kl.vector()); }, "dirichlet_kl");
  expect_refused(input(5, 3), input(5, 3), longer.kl, fits.d_p, fits.d_q, {5, 7});
  expect_refused(input(5, 3), input(5, 3), fits.kl, longer.d_p, fits.d_q, {5, 7});
  expect_refused(input(5, 3), input(5, 3), fits.kl, fits.d_p, wider.d_q, {3, 4});

  // Outputs over part of an input: the first rows, and a row that every sample reads.
  const matrix_out<T> shared = longer.d_p.matrix();
  const matrix_in<T> shifted{&shared(1, 0), 5, 3, 3, 1};
  const matrix_out<T> top{shared.data(), 5, 3, 3, 1};
  expect_bad_call([&] { api<T>::kl(shifted, input(5, 3), {shared.data(), 5, 1}); }, "dirichlet_kl");
  expect_bad_call([&] { api<T>::kl_grad(shifted, input(5, 3), fits.kl.vector(), top); }, "dirichlet_kl_grad");
  expect_refused(input(5, 3), matrix_in<T>{fits.d_q.matrix().data(), 1, 3, 3, 1}, fits.kl, fits.d_p, fits.d_q, {});
  CHECK(fits.unwritten());
  CHECK(longer.unwritten());
  CHECK(wider.unwritten());
}

/// `width` values of p from `draw_p`, then the q that `to_q` makes of each.
template <class T, class DrawP, class ToQ>
std::vector<T> pair_of(size_t width, const DrawP& draw_p, const ToQ& to_q) {
  std::vector<T> both(2 * width);
  for (size_t i = 0; i < width; ++i) {
    both[i] = draw_p();
    both[width + i] = to_q(both[i]);
  }
  return both;
}

template <class T>
void check_width(bound_check<T>& check, size_t width, size_t count) {
  CAPTURE(width);
  random_source<T>& random = check.random;
  const auto ordinary = [&](auto...) { return random.binades(-7, 7); };
  const auto wide = [&](auto...) { return random.binades(-20, 40); };
  const auto nearby = [&](T p) { return random.close_to(p, 6); };
  check.on("unrelated", count, [&] { return pair_of<T>(width, ordinary, ordinary); });
  check.on("wide", count, [&] { return pair_of<T>(width, wide, wide); });
  check.on("to uniform", count, [&] {
    return pair_of<T>(
        width, [&] { return 1 + random.binades(-10, 20); }, [](T) { return T{1}; });
  });
  check.on("nearly equal", count, [&] { return pair_of<T>(width, wide, nearby); });
  check.on("rescaled", count, [&] {
    const T factor = random.one_in(2) ? random.binades(-4, 4) : random.close_to(1);
    return pair_of<T>(width, wide, [&](T p) { return factor * p; });
  });
  check.on("one component dominates, and changes the most", count, [&] {
    const T most = random.binades(-12, 20), share = random.binades(random.pick({-6, -25}), 0);
    const T factor = random.one_in(2) ? random.binades(-10, 10) : random.close_to(1, 0);
    const auto lesser = [&] { return std::min(most, T{1}) * share * random.binades(-2, 0); };
    const T change = random.pick({T{1}, 1 + (std::min(factor, T{2}) - 1) * random.binades(-8, -1)});
    std::vector<T> both = pair_of<T>(width, lesser, [&](T p) { return p * change; });
    const size_t where = random.below(width);
    both[where] = most, both[width + where] = most * factor;
    return both;
  });
  check.on("one place differs", count, [&] {
    std::vector<T> both = pair_of<T>(width, wide, [](T p) { return p; });
    T& changed = both[random.below(2 * width)];
    changed = random.close_to(changed, 0);
    return both;
  });
}

TEST_ACCURACY("dirichlet_kl and its gradient keep their bound") {
  bound_check<T> check("dirichlet_kl_grad");
  check_width(check, 2, 40);
  check_width(check, 3, 12);
  check_width(check, 10, 4);
  check_width(check, 32, 1);
  check_width(check, 33, 1);
  check_width(check, 150, 1);
}

TEST_ACCURACY("dirichlet_kl and its gradient hold their bound for extreme arguments") {
  bound_check<T> check("dirichlet_kl_grad");
  random_source<T>& random = check.random;
  const auto at_limits = [&](auto...) { return at_vector_limits(random); };
  const auto anything = [&](auto...) { return extreme(random); };
  const auto nearby = [&](T p) { return p > 1 ? stepped(p, -random.count(20)) : stepped(p, random.count(20)); };
  check.on("ends of the vector range", 40, [&] { return pair_of<T>(2 + random.below(2), at_limits, at_limits); });
  check.on("unrelated", extreme_cases<T>(14), [&] { return pair_of<T>(2, anything, anything); });
  check.on("nearly equal", extreme_cases<T>(8), [&] { return pair_of<T>(2, anything, nearby); });
  check.on("one component differs", extreme_cases<T>(6), [&] {
    const T same = anything();
    return std::vector<T>{anything(), same, anything(), same};
  });
  check.on("totals that overflow", {{largest<T>, largest<T>, largest<T> / 2, largest<T>}});
  check.on("a long row with one value beyond the vector range", 2, [&] {
    const auto ordinary = [&](auto...) { return random.binades(-4, 7); };
    std::vector<T> both = pair_of<T>(35, ordinary, ordinary);
    const T outlier = random.binades(vector_range<T> + 1, vector_range<T> + 8);
    const size_t where = random.below(both.size());
    both[where] = random.one_in(2) ? outlier : 1 / outlier;
    return both;
  });
}

TEST_CASE("dirichlet_kl and its gradient are right where they are far smaller than their textbook terms") {
  CHECK(ulp_error(api<float>::results({1e6, 3e6}, {1, 1})[1], -1.25000281250161458e-7) <= 8);
  CHECK(ulp_error(api<float>::results({1e8, 1e8}, {1, 1})[1], 2.49999998749999987e-9) <= 8);
  CHECK(ulp_error(api<float>::results({1, 1e-6F}, {1e4, 1e-6F})[0], 0.0164378961683439679) <= 8);
}

TEST_CASE("dirichlet_kl keeps its bound over ten million equal components") {
  // Equal terms round alike, so a sum's errors do not average out. A stride of 0 needs no memory.
  constexpr size_t width = 10'000'000;
  const float p = 1.1F;
  const float q = 1.507F;
  const double wide_p = p;
  const double wide_q = q;
  const double truth = api<double>::kl({&wide_p, width, 0}, {&wide_q, width, 0});
  const double got = api<float>::kl({&p, width, 0}, {&q, width, 0});
  CHECK(std::abs(got - truth) <= catalogued("dirichlet_kl").bounds[0] * std::ldexp(1.0, std::ilogb(truth) - 23));
}

#endif

}  // namespace test::dirichlet_kl_case

#if defined(GAMMUT_TEST_PEERS)
GAMMUT_BENCH(dirichlet_kl) {
  for (const std::size_t size : {2, 16, 1024}) {
    time_on({"dirichlet_kl", "dirichlet_kl_grad"}, "K=" + std::to_string(size), {concentrations(8), concentrations(9)},
            size);
  }
  textbook_row_peers("dirichlet_kl", [](auto lib, auto r) { return textbook::dirichlet_kl(lib, r); });

  // The peer takes the prior's terms once.
  constexpr std::size_t width = 16;
  const input prior = first_row_repeated(concentrations(9), width);
  test::add(case_inputs{"dirichlet_kl_one_prior", "K=16", {concentrations(8), prior}, width, "dirichlet_kl"});
  add_call("dirichlet_kl_one_prior", glibc::name, [](auto& w) {
    using T = number_of<decltype(w)>;
    const glibc lib{};
    const T* const q = w.in[1].data();
    T of_prior = -lib.lgamma(std::accumulate(q, q + width, T{0}));
    for (std::size_t j = 0; j < width; ++j) of_prior += lib.lgamma(q[j]);
    for (std::size_t i = 0; i < w.count / width; ++i) {
      const T *const p = &w.in[0][i * width], total = std::accumulate(p, p + width, T{0}),
                     of_total = lib.digamma(total);
      T kl = of_prior + lib.lgamma(total);
      for (std::size_t j = 0; j < width; ++j) kl += (p[j] - q[j]) * (lib.digamma(p[j]) - of_total) - lib.lgamma(p[j]);
      w.out[0][i] = kl;
    }
  });
}
#endif
