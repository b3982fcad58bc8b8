// sum and cumsum, which are held to the same exact prefixes.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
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
std::vector<T> cumsum_of(const std::vector<T>& x) {
  std::vector<T> out(x.size());
  api<T>::cumsum(view(x), view(out));
  return out;
}

/// Returns the exact sum.
template <class T>
T check_array(const std::vector<T>& x, layout how) {
  const std::vector<T> want = exact::prefixes(x);
  const T total = x.empty() ? 0 : want.back();
  placed<T> in(x, 1, how, x.size() % 7), out(x.size(), 1, rotated(how, x.size() % 3 / 2), 3);
  expect_same_bits<T>({api<T>::sum(in.vector())}, {total});
  api<T>::cumsum(in.vector(), out.vector());
  expect_holds(out, want);
  INFO("in place");
  api<T>::cumsum(in.vector(), in.vector());
  expect_holds(in, want);
  return total;
}

template <class T>
void check_rows(const std::vector<T>& x, size_t width, layout how) {
  const size_t count = x.size() / width;
  INFO(count, " rows of ", width, ", layout ", how);
  table<T> prefixes;
  std::vector<T> totals;
  for (size_t i = 0; i < count; ++i) {
    prefixes.push_back(exact::prefixes(slice(x, i * width, width)));
    totals.push_back(prefixes.back().back());
  }
  placed<T> in(x, width, how, 1), sums(count, 1, rotated(how, width)), out(count, width, rotated(how, count), 2);
  api<T>::sum(in.matrix(), sums.vector());
  expect_holds(sums, totals);
  api<T>::cumsum(in.matrix(), out.matrix());
  expect_holds(out, joined(prefixes));
  INFO("in place");
  api<T>::cumsum(in.matrix(), in.matrix());
  expect_holds(in, joined(prefixes));
}

TEST_SUITE("arrays") {
  TEST_BOTH_TYPES("sum and cumsum round known cases correctly, whether the terms share a vector, a block or neither") {
    for (const known_sum<T>& known : known_sums<T>()) {
      for (const size_t n : {known.terms.size(), size_t{41}, size_t{600}}) {
        INFO(std::string(known.what), ", length ", n);
        const std::vector<T> x = spread_out(known.terms, n);
        expect_same_bits<T>({check_array(x, layout::packed), check_array(all_negated(x), layout::packed)},
                            {known.sum, 0 - known.sum});
      }
      const std::vector<T> far_apart = spread_out(known.terms, 4200);
      const vector_in<T> backward(&far_apart.back(), far_apart.size(), -1);
      expect_same_bits<T>({api<T>::sum(view(far_apart)), api<T>::sum(backward), cumsum_of(far_apart).back()},
                          std::vector(3, known.sum));
    }
  }

  TEST_BOTH_TYPES("sum, cumsum and dot see which side of a tie they are on, after errors that all go one way") {
    summands<T> draw(seed());
    const T half = limits<T>::epsilon() / 2;
    for (size_t round = 0; round < 2 * effort(); ++round) {
      for (int gap = 32; gap < 115; ++gap) {
        const std::vector<T> errors = draw.one_sided_errors(0, gap);
        for (const T side : {-1, 0, 1}) {
          INFO("gap ", gap, ", side ", side);
          // The zeros keep the total out of a vector's tail.
          const std::vector<T> x = joined<T>({{1}, errors, {side * tiniest<T>, half}, std::vector<T>(8)});
          const std::vector<T> ones(x.size(), 1);
          expect_same_bits<T>({api<T>::sum(view(x)), cumsum_of(x).back(), api<T>::dot(view(x), view(ones))},
                              std::vector<T>(3, side <= 0 ? 1 : 1 + 2 * half));

          // Each of these products underflows to 0, and their sum is next to half of the least subnormal.
          const std::vector<T> quarters = joined<T>({draw.one_sided_errors(-2, gap), {0.25, 0.25, side * tiniest<T>}});
          const std::vector<T> least(quarters.size(), tiniest<T>);
          expect_same_bits<T>({api<T>::dot(view(quarters), view(least))}, {side <= 0 ? 0 : tiniest<T>});
        }
      }
    }
  }

  TEST_BOTH_TYPES("sum and every prefix of cumsum are the exact sum rounded once, in any order") {
    summands<T> draw(seed());
    for_each_shape([&](hazard kind, size_t n, layout how) {
      std::vector<T> x = draw.terms(kind, n);
      const T total = check_array(x, how);
      if (x.empty()) return;
      INFO("shuffled");
      draw.shuffle(x);
      expect_same_bits<T>({api<T>::sum(view(x)), cumsum_of(x).back()}, {total, total});
    });
  }

  TEST_BOTH_TYPES("sum and cumsum on rows") {
    summands<T> draw(seed());
    for (size_t round = 0; round < effort(); ++round) {
      for (const size_t width : {1, 2, 3, 8, 15, 16, 17, 33, 63, 64, 65, 127, 128, 129, 257, 1030}) {
        for (const layout how : all_layouts) {
          const size_t count = width > 200 ? 2 : 1 + draw.random.below(37);
          check_rows(draw.rows(count, width, draw.random.below(all_hazards.size())), width, how);
        }
      }
    }
  }

  TEST_BOTH_TYPES("a known case is rounded correctly as one of many short rows") {
    random_source<T> random(seed());
    for (const known_sum<T>& known : known_sums<T>()) {
      INFO(std::string(known.what));
      for (const size_t width : {known.terms.size(), size_t{12}}) {
        constexpr size_t count = 27;
        std::vector<T> x = matrix_entries(random, count * width);
        for (const std::vector<T>& terms : {known.terms, all_negated(known.terms)}) {
          std::copy_n(spread_out(terms, width).begin(), width, &x[random.below(count) * width]);
        }
        check_rows(x, width, rotated(layout::packed, random.below(4)));
      }
    }
  }

  TEST_BOTH_TYPES(
      "on thousands of ordinary rows, sum, cumsum and dot give a row the bits of its batch and of the scalar lane") {
    random_source<T> random(seed());
    for (const size_t width : {2, 3, 7, 16, 17, 70}) {
      CAPTURE(width);
      const size_t count = 500 * effort();
      const std::vector<T> x = matrix_entries(random, count * width), ones(width, 1), y = matrix_entries(random, width);
      const auto together = [&] {
        std::vector<T> totals(count), prefixes(x.size());
        api<T>::sum(rows(x, width), view(totals));
        api<T>::cumsum(rows(x, width), rows(prefixes, width));
        return joined<T>({totals, prefixes});
      };
      const auto alone = [&] {
        std::vector<T> results(count + x.size());
        for (size_t i = 0; i < count; ++i) {
          results[i] = api<T>::sum(rows(x, width).row(i));
          api<T>::cumsum(rows(x, width).row(i), vector_out<T>(&results[count + i * width], width, 1));
        }
        return results;
      };
      const auto dots = [&](const std::vector<T>& factors) {
        std::vector<T> results(count);
        for (size_t i = 0; i < count; ++i) results[i] = api<T>::dot(rows(x, width).row(i), view(factors));
        return results;
      };
      const std::vector<T> want = together();
      expect_same_bits(alone(), want);
      expect_same_bits(on_scalar_lane(together), want);
      expect_same_bits(on_scalar_lane(alone), want);
      expect_same_bits(dots(ones), slice(want, 0, count));
      expect_same_bits(on_scalar_lane([&] { return dots(y); }), dots(y));
    }
  }

  TEST_CASE("sum and cumsum convert each element to the working type first") {
    for (const size_t n : {3, 1500}) {
      CAPTURE(n);
      // Each large element rounds to the power of two below it.
      std::vector<std::int64_t> wide(n, (std::int64_t{1} << 53) + 1);
      wide.resize(2 * n, -(std::int64_t{1} << 53));
      wide.push_back(-7);
      CHECK(compiled::converting::sum(wide) == -7);

      std::vector<int> counts(n, (1 << 24) + 1);
      counts.resize(2 * n, -(1 << 24) + 1);
      std::vector<float> prefixes(2 * n), totals(2);
      compiled::converting::cumsum(counts, prefixes);
      expect_same_bits(prefixes, exact::prefixes(std::vector<float>(counts.begin(), counts.end())));
      CHECK(prefixes.back() == n);

      std::vector<double> reals(2 * n, 1 + 0x1p-25);
      reals[0] = 1 - static_cast<double>(n);
      reals.back() = 1e300;
      compiled::converting::sum_rows(reals, n, totals);
      expect_same_bits(totals, {0, inf<float>});
    }
    std::vector<float> totals(1001);
    compiled::converting::sum_rows(std::vector<double>(3 * totals.size(), 1 + 0x1.cp-25), 3, totals);
    expect_same_bits(totals, std::vector<float>(totals.size(), 3));
  }
}

TEST_BOTH_TYPES("the prefixes of terms that are not negative never decrease") {
  summands<T> draw(seed());
  for_each_shape([&](hazard kind, size_t n, layout /*how*/) {
    if (kind == hazard::special || n < 2) return;
    std::vector<T> x = draw.terms(kind, n);
    for (T& term : x) term = std::abs(term);
    const std::vector<T> prefixes = cumsum_of(x);
    CHECK(std::is_sorted(prefixes.begin(), prefixes.end()));
    CHECK(prefixes.back() == api<T>::sum(view(x)));
  });
}

TEST_BOTH_TYPES("sum and cumsum read a stride of 0 as one repeated element") {
  const T tenth = T{1} / 10;
  const std::vector<T> want = exact::prefixes(std::vector<T>(5000, tenth));
  std::vector<T> out(want.size());
  api<T>::cumsum(vector_in<T>(&tenth, out.size(), 0), view(out));
  expect_same_bits(out, want);
  CHECK(api<T>::sum(vector_in<T>(&tenth, out.size(), 0)) == want.back());
}

TEST_BOTH_TYPES("an empty row sums to +0, and no rows write nothing") {
  placed<T> totals(3, 1), out(3, 2);
  api<T>::sum(matrix_in<T>(nullptr, 0, 2, 2, 1), {totals.vector().data(), 0, 1});
  api<T>::cumsum(matrix_in<T>(nullptr, 0, 2, 2, 1), {out.matrix().data(), 0, 2, 2, 1});
  api<T>::cumsum(matrix_in<T>(nullptr, 3, 0, 0, 1), {out.matrix().data(), 3, 0, 2, 1});
  CHECK((totals.unwritten() && out.unwritten()));
  api<T>::sum(matrix_in<T>(nullptr, 3, 0, 0, 1), totals.vector());
  expect_holds<T>(totals, {0, 0, 0});
}

TEST_CASE("sum and cumsum refuse bad calls before they write") {
  using calls = api<float>;
  const std::vector<float> x(35, 1);
  placed<float> memory(100, 1);
  const auto part = [&](size_t first, size_t size, std::ptrdiff_t stride = 1) {
    return vector_out<float>(&memory.vector()[first], size, stride);
  };
  expect_bad_call([&] { calls::sum(rows(x, 5), part(0, 6)); }, "sum", {7, 6});
  expect_bad_call([&] { calls::sum(rows(part(0, 35), 5), part(30, 7)); }, "sum");
  expect_bad_call([&] { calls::sum(rows(x, 5), part(0, 7, 0)); }, "sum");
  expect_bad_call([&] { calls::cumsum(view(x), part(0, 34)); }, "cumsum", {35, 34});
  expect_bad_call([&] { calls::cumsum(view(x), part(0, 35, 0)); }, "cumsum");
  expect_bad_call([&] { calls::cumsum(part(0, 35), part(1, 35)); }, "cumsum");
  expect_bad_call([&] { calls::cumsum(part(0, 35), part(34, 35, -1)); }, "cumsum");
  expect_bad_call([&] { calls::cumsum(rows(x, 5), rows(part(0, 35), 7)); }, "cumsum", {7, 5});
  expect_bad_call([&] { calls::cumsum(rows(part(0, 36), 6), rows(part(0, 36), 6).transposed()); }, "cumsum");
  CHECK(memory.unwritten());
}

TEST_BOTH_TYPES("sum and cumsum ignore the caller's floating-point mode") {
  summands<T> draw(seed());
  for (const size_t width : {5, 300}) {
    const std::vector<T> x = draw.rows(all_hazards.size(), width);
    const std::vector<int> counts(width, (1 << 24) + 1);
    expect_independent_of_environment<T>([&] {
      std::vector<T> totals(all_hazards.size()), prefixes(x.size());
      api<T>::sum(rows(x, width), view(totals));
      api<T>::cumsum(rows(x, width), rows(prefixes, width));
      for (size_t i = 0; i < all_hazards.size(); ++i) totals.push_back(api<T>::sum(rows(x, width).row(i)));
      return joined<T>({totals, prefixes, cumsum_of(slice(x, 0, width))});
    });
    expect_independent_of_environment<float>([&] {
      std::vector<float> prefixes(width);
      compiled::converting::cumsum(counts, prefixes);
      return prefixes;
    });
  }
}

}  // namespace
}  // namespace test::sum_cases
