// The sums and matrix products on the GPU, against the host's bits.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cuda/harness.hpp"
#include "cuda/reductions_kernels.hpp"
#include "cuda/runtime_spy.hpp"
#include "families/reductions/pins.hpp"

namespace test::sum_cases {
namespace {

using gammut::rows;
using std::size_t;

/// Rows in one narrow tile and in one full tile, with more rows than a block takes, and rows in segments.
constexpr shape each_launch[] = {{259, 3}, {35, 70}, {2, 2500}};

/// Whether arrays start where a thread can move 16 bytes at once. The value is their offset from such a place.
enum start : std::uint8_t { aligned, misaligned };

template <class T>
void check_rows(const std::vector<T>& x, size_t width, layout how = layout::packed, bool in_place = false,
                start offset = aligned) {
  const size_t count = x.size() / width;
  std::vector<T> totals(count), prefixes(x.size());
  host_reductions<T>().sum(rows(x, width), view(totals));
  host_reductions<T>().cumsum(rows(x, width), rows(prefixes, width));

  on_device<T> in(x, width, how, offset), sums(count, 1, how), own_out(count, width, rotated(how, count % 2));
  on_device<T>& out = in_place ? in : own_out;
  gpu_reductions<T>().sum(in.matrix(), sums.vector());
  gpu_reductions<T>().cumsum(in.matrix(), out.matrix());
  expect_output(sums, totals, case_name("sum", {count, width}));
  expect_output(out, prefixes, case_name("cumsum", {count, width}));
}

template <class T>
void check_dot(const factors<T>& f, layout how = layout::packed, start offset = aligned) {
  std::vector<T> want(1);
  host_reductions<T>().dot(view(f.x), view(f.y), view(want));
  on_device<T> x(f.x, 1, how), y(f.y, 1, rotated(how, f.x.size() % 2), offset), out(1, 1);
  gpu_reductions<T>().dot(x.vector(), y.vector(), out.vector());
  expect_output(out, want, case_name("dot", {f.x.size()}));
}

/// The three base-4 digits of `layouts` say how A, B and C lie in memory. With one column, matvec is tried too.
template <class T>
void check_product(product_shape size, size_t layouts, bool extreme = false) {
  const auto [m, k, n] = size;
  const auto how = [&](size_t place) { return rotated(layout::packed, layouts / place); };
  random_source<T> random(seed() + m + k + n);
  const std::vector<T> a = extreme ? extreme_matrix_entries(random, m * k) : matrix_entries(random, m * k);
  const std::vector<T> b = extreme ? extreme_matrix_entries(random, k * n) : matrix_entries(random, k * n);
  const std::vector<T> want = plain_matmul(a, b, size);
  on_device<T> left(a, k, how(1), 1), right(b, n, how(4)), c(m, n, how(16), 1), y(m, 1, how(16));
  gpu_reductions<T>().matmul(left.matrix(), right.matrix(), c.matrix());
  expect_output(c, want, case_name("matmul", {m, k, n, layouts}));
  if (n != 1) return;
  gpu_reductions<T>().matvec(left.matrix(), right.vector(), y.vector());
  expect_output(y, want, case_name("matvec", {m, k, layouts}));
}

// Rows that share a warp or a block take different paths here, which is where a barrier could be missed.
GPU_TEST_OF_REALS(reductions, every_team_and_the_edges_of_tiles) {
  summands<T> draw(seed());
  for (size_t round = 0; round < effort(); ++round) {
    for (const size_t width : {1, 2, 4, 5, 8, 13, 16, 17, 32, 36, 65, 128, 256, 257, 512, 513, 772}) {
      const start offset = width % 12 == 8 ? misaligned : aligned;
      check_rows(draw.rows(all_hazards.size() + 1, width), width, layout::packed, draw.random.one_in(2), offset);
      for (size_t i = 0; i < 3; ++i) check_dot(draw.products(hazard_at(width + 4 * i), width), layout::packed, offset);
    }
  }
}

// A window holds 91 bits of a float and 99 of a double. The last bit of a tie's breaker crosses that edge here, in
// the tie's own thread, in an earlier one and in an earlier tile, and the breaker is then taken away again.
GPU_TEST_OF_REALS(reductions, ties_that_a_bit_at_the_edge_of_a_window_breaks) {
  summands<T> draw(seed());
  for (const size_t width : {4, 52, 700}) {
    std::vector<std::vector<T>> each;
    for (int gap = 88; gap < 130; gap += width < 100 ? 1 : 3) {
      const T one = draw.random.either_sign(T{1}), breaker = draw.random.either_sign(two_to<T>(-gap));
      each.push_back(spread_out<T>({breaker, one, one * limits<T>::epsilon() / 2, negated(breaker)}, width));
      each.push_back(spread_out<T>({one, breaker, one * limits<T>::epsilon() / 2, negated(one)}, width));
    }
    check_rows(joined(each), width);
  }
}

// Equal values just under a power of two fill every limb. The scales are at both ends of those that have a window.
GPU_TEST_OF_REALS(reductions, full_tiles_at_the_ends_of_the_range) {
  constexpr int top = overflow_exponent<T>, least = subnormal_exponent<T>;
  for (const size_t width : {256, 1028}) {
    std::vector<std::vector<T>> each;
    for (const int scale : {least + 2, least + 91, least + 92, least + 99, least + 100, 0, top - 11, top - 5, top - 4,
                            top - 3, top - 2}) {
      const T x = stepped(two_to<T>(scale), -1);
      each.emplace_back(width, scale % 2 == 0 ? x : negated(x));
    }
    check_rows(joined(each), width);
    for (const std::vector<T>& x : each) check_dot<T>({x, std::vector<T>(width, 1)});
  }
}

// The sum is the last bit of (1 + u)(1 - u) · 2^scale, which is rounded off if the product's error underflows.
GPU_TEST_OF_REALS(reductions, products_whose_errors_are_near_underflow) {
  constexpr size_t copies = 16;
  const T above = 1 + limits<T>::epsilon(), below = 1 - limits<T>::epsilon();
  for (int step = -4; step < 4; ++step) {
    const T scale = two_to<T>(subnormal_exponent<T> + 2 * (limits<T>::digits - 1) + step);
    factors<T> f{std::vector<T>(copies, above * scale), std::vector<T>(copies, below)};
    f.x.push_back(-scale), f.y.push_back(copies);
    check_dot(f);
  }
}

GPU_TEST_OF_REALS(reductions, rows_in_segments) {
  summands<T> draw(seed());
  for (size_t i = 0; i < all_hazards.size() * effort(); ++i) {
    const size_t width = draw.random.pick({2048, 2049, 2100, 4096, 4097});
    check_rows(draw.terms(hazard_at(i), width), width, layout::packed, draw.random.one_in(2),
               i % 3 == 0 ? misaligned : aligned);
    check_dot(draw.products(hazard_at(i), width));
  }
  // The terms that decide these lie in different segments.
  const T top = limits<T>::max(), infinity = limits<T>::infinity();
  for (const auto& terms :
       {std::vector<T>{limits<T>::denorm_min(), 1, limits<T>::epsilon() / 2}, std::vector<T>{top, top, -top},
        std::vector<T>{-infinity, 1, infinity}, std::vector<T>{infinity, infinity, 1, -infinity, 1}}) {
    check_rows(spread_out(terms, 4100), 4100);
  }
}

GPU_TEST_OF_REALS(reductions, a_near_tie_after_errors_that_all_go_one_way) {
  summands<T> draw(seed());
  std::vector<std::vector<T>> each;
  for (int gap = 42; gap < 114; gap += 3) {
    const T breaker = draw.random.either_sign(limits<T>::denorm_min());
    each.push_back(joined<T>({{1}, draw.one_sided_errors(0, gap), {breaker, limits<T>::epsilon() / 2}}));
  }
  check_rows(joined(each), each[0].size());
}

GPU_TEST(reductions, more_segments_than_a_warp_scans_at_once) {
  constexpr size_t width = 257 * 2048 + 1;
  check_rows(summands<float>(seed()).terms(hazard::none, width), width);
}

GPU_TEST_OF_REALS(reductions, strided_sums) {
  summands<T> draw(seed());
  for (const shape size : each_launch) {
    for (const layout how : {layout::transposed, layout::reversed}) {
      check_rows(draw.rows(size.rows, size.width), size.width, how, how == layout::reversed);
      check_dot(draw.products(hazard::none, size.width), rotated(how, 3));
    }
  }
}

GPU_TEST_OF_REALS(reductions, products_at_the_edges_of_tiles_and_runs) {
  const product_shape shapes[] = {{1, 1, 1},   {15, 17, 33},  {64, 16, 64}, {65, 15, 63},  {130, 3, 67},
                                  {3, 256, 2}, {4, 17, 70},   {2, 257, 3},  {300, 5, 1},   {33, 256, 1},
                                  {5, 520, 1}, {129, 33, 65}, {6, 513, 5},  {34, 2310, 1}, {2, 300, 40}};
  size_t layouts = 0;
  for (const product_shape size : shapes) check_product<T>(size, 27 * layouts++);
  for (layouts = 0; layouts < 16; ++layouts) check_product<T>({9, 5, layouts % 3 == 0 ? 1U : 7U}, 17 * layouts);
  check_product<T>({13, 7, 19}, 0, true);
  check_product<T>({19, 7, 1}, 0, true);
  check_product<T>({7, 260, 6}, 21, true);
}

GPU_TEST_OF_REALS(reductions, more_work_than_the_grid_takes) {
  summands<T> draw(seed());
  runtime_spy spy;
  spy.most_blocks = 1;
  for (const shape size : each_launch) check_rows(draw.rows(size.rows, size.width), size.width);
  check_dot(draw.products(hazard::near_tie, 9 * 2048 + 1));
  check_product<T>({130, 3, 70}, 0);
  check_product<T>({600, 3, 1}, 0);
}

GPU_TEST_OF_REALS(reductions, empty_inputs) {
  const reductions_form<T> gpu = gpu_reductions<T>();
  const matrix_in<T> no_columns(nullptr, 3, 0, 0, 1), no_rows(nullptr, 0, 2, 2, 1);
  on_device<T> totals(3, 1), total(1, 1), c(3, 2), y(3, 1);
  gpu.sum(no_rows, {totals.vector().data(), 0, 1});
  gpu.cumsum(no_rows, {c.matrix().data(), 0, 2, 2, 1});
  gpu.cumsum(no_columns, {c.matrix().data(), 3, 0, 2, 1});
  gpu.matvec(no_rows, c.matrix().row(0), {y.vector().data(), 0, 1});
  EXPECT(totals.unwritten() && c.unwritten() && y.unwritten());
  gpu.sum(no_columns, totals.vector());
  gpu.dot({}, {}, total.vector());
  gpu.matmul(no_columns, no_rows, c.matrix());
  gpu.matvec(no_columns, {}, y.vector());
  for (const on_device<T>* out : {&totals, &total, &c, &y}) {
    expect_output(*out, std::vector<T>(out->values().size()), "a sum of nothing");
  }
}

GPU_TEST_OF_REALS(reductions, accumulators_pass_between_the_host_and_kernels) {
  constexpr size_t count = 5, width = 9;
  summands<T> draw(seed());
  for (const hazard kind : all_hazards) {
    const factors<T> f = draw.products(kind, count * width);
    const std::vector<T> all_x = joined<T>({f.x, f.x, {f.y[0]}});
    const std::vector<T> all_y = joined<T>({f.y, std::vector<T>(f.y.size() + 1, 1)});
    std::vector<T> want(1);
    host_reductions<T>().dot(view(all_x), view(all_y), view(want));

    const managed<T> x = managed_copy(f.x), y = managed_copy(f.y);
    managed<gammut::accumulator<T>> parts(count);
    parts[0].add(f.y[0]);
    accumulate_rows<T>(rows(x, width), rows(y, width), parts.data());
    managed<T> total(1);
    merge_parts(parts.data(), count, total.data());
    expect_equal_bits(total, want, "merged in a kernel");
    for (size_t i = 1; i < count; ++i) parts[0].merge(parts[i]);
    expect_equal_bits(std::vector{parts[0].value()}, want, "merged on the host");
  }
}

GPU_TEST(reductions, half_inputs) {
  random_source<float> random(seed());
  for (const half_reductions& gpu : {gpu_half_reductions(), gpu_bfloat16_reductions()}) {
    for (const auto [count, width] : each_launch) {
      // With bit 14 clear, a pattern of either type is finite; subnormals are among them.
      managed<std::uint16_t> bits(count * width);
      for (std::uint16_t& pattern : bits) pattern = static_cast<std::uint16_t>(random.next() & 0xbfffU);
      bits.back() = 0x7fff;  // a NaN in both
      std::vector<float> x(bits.size()), totals(count), prefixes(x.size()), dot(1);
      std::transform(bits.begin(), bits.end(), x.begin(), gpu.widen);
      host_reductions<float>().sum(rows(x, width), view(totals));
      host_reductions<float>().cumsum(rows(x, width), rows(prefixes, width));
      host_reductions<float>().dot({&x[0], width, 1}, {&x[1], width, 1}, view(dot));

      on_device<float> sums(count, 1), out(count, width), product(1, 1);
      gpu.sum(rows(bits, width), sums.vector());
      gpu.cumsum(rows(bits, width), out.matrix());
      gpu.dot({&bits[0], width, 1}, {&bits[1], width, 1}, product.vector());
      expect_output(sums, totals, case_name("sum", {count, width}));
      expect_output(out, prefixes, case_name("cumsum", {count, width}));
      expect_output(product, dot, case_name("dot", {width}));
    }
  }
}

GPU_TEST(reductions, products_of_half_inputs) {
  constexpr size_t m = 5, k = 19;
  random_source<float> random(seed());
  managed<std::uint16_t> bits(m * k);
  for (std::uint16_t& pattern : bits) pattern = static_cast<std::uint16_t>(random.next() & 0xbfffU);
  std::vector<float> a(bits.size()), b(bits.size());
  std::transform(bits.begin(), bits.end(), a.begin(), gpu_half_reductions().widen);
  std::transform(bits.begin(), bits.end(), b.begin(), gpu_bfloat16_reductions().widen);
  on_device<float> c(m, m);
  gpu_half_times_bfloat16(rows(bits, k), rows(bits, m), c.matrix());
  expect_output(c, plain_matmul(a, b, {m, k, m}), "matmul");
}

/// The one wait is the test's own. A failure of any step throws, and frees whatever was allocated.
void expect_only_queues(const std::string& function, const std::function<void()>& call) {
  std::string steps;
  {
    runtime_spy spy;
    call();
    steps = spy.calls;
    expect(steps.find('L') != std::string::npos && steps.find('W') == steps.size() - 1 && spy.on_other_streams == 0 &&
               std::count(steps.begin(), steps.end(), 'A') == std::count(steps.begin(), steps.end(), 'F'),
           function + " made the calls " + steps);
  }
  for (const char step : {'A', 'Z', 'L'}) {
    if (steps.find(step) == std::string::npos) continue;
    const std::string made = expect_failure(function, step, call);
    const auto allocated = std::count(made.begin(), made.end(), 'A') - (step == 'A' ? 1 : 0);
    expect(std::count(made.begin(), made.end(), 'F') == allocated, made + " leaks");
  }
  finish();
}

GPU_TEST(reductions, all_work_goes_to_the_stream_and_only_the_caller_waits) {
  const reductions_form<float> gpu = gpu_reductions<float>();
  for (const shape size : each_launch) {
    on_device<float> x(std::vector<float>(size.rows * size.width, 1), size.width);
    on_device<float> out(size.rows, size.width), totals(size.rows, 1), total(1, 1);
    const matrix_in<float> first_rows(x.matrix().data(), 2, 3, 3, 1);
    on_device<float> c(2, 2);
    expect_only_queues("sum", [&] { gpu.sum(x.matrix(), totals.vector()); });
    expect_only_queues("cumsum", [&] { gpu.cumsum(x.matrix(), out.matrix()); });
    expect_only_queues("dot", [&] { gpu.dot(x.matrix().row(0), x.matrix().row(1), total.vector()); });
    expect_only_queues("matvec", [&] { gpu.matvec(x.matrix(), x.matrix().row(0), totals.vector()); });
    expect_only_queues("matmul", [&] { gpu.matmul(first_rows, first_rows.transposed(), c.matrix()); });
  }
}

GPU_TEST(reductions, a_bad_call_throws_before_it_queues_anything) {
  const reductions_form<float> gpu = gpu_reductions<float>();
  managed<float> memory(300);
  const auto m = [&](size_t first, size_t count, size_t width) {
    return rows(vector_out<float>(&memory[first], count * width, 1), width);
  };
  const auto v = [&](size_t first, size_t size) { return m(first, size, 1).column(0); };
  expect_bad_call("sum", "4", [&] { gpu.sum(m(0, 5, 3), v(100, 4)); });
  expect_bad_call("sum", "overlap", [&] { gpu.sum(m(0, 5, 3), v(14, 5)); });
  expect_bad_call("dot", "6", [&] { gpu.dot(v(0, 5), v(100, 6), v(200, 1)); });
  expect_bad_call("dot", "2", [&] { gpu.dot(v(0, 5), v(100, 5), v(200, 2)); });
  expect_bad_call("dot", "overlap", [&] { gpu.dot(v(0, 5), v(100, 5), v(102, 1)); });
  expect_bad_call("cumsum", "4", [&] { gpu.cumsum(m(0, 5, 3), m(100, 5, 4)); });
  expect_bad_call("cumsum", "overlap", [&] { gpu.cumsum(m(0, 1, 9), m(1, 1, 9)); });
  expect_bad_call("matmul", "6", [&] { gpu.matmul(m(0, 3, 5), m(100, 6, 7), m(200, 3, 7)); });
  expect_bad_call("matmul", "overlap", [&] { gpu.matmul(m(0, 5, 5), m(100, 5, 5), m(100, 5, 5)); });
  expect_bad_call("matvec", "4", [&] { gpu.matvec(m(0, 3, 5), v(100, 5), v(200, 4)); });
  expect_bad_call("matvec", "overlap", [&] { gpu.matvec(m(0, 5, 5), v(100, 5), v(100, 5)); });
}

GPU_TEST_OF_REALS(reductions, a_bad_call_in_a_kernel_gives_nan) {
  const T nan = limits<T>::quiet_NaN();
  on_device<T> two(std::vector<T>(2, 1), 2), three(std::vector<T>(3, 1), 3), dot(1, 1), too_short(1, 2), total(1, 1);
  managed<gammut::accumulator<T>> part(1);
  reductions_in_kernels<T>().dot(three.matrix().row(0), two.matrix().row(0), dot.vector());
  reductions_in_kernels<T>().cumsum(three.matrix(), too_short.matrix());
  accumulate_rows<T>(three.matrix(), two.matrix(), part.data());
  merge_parts(part.data(), 1, total.vector().data());
  expect_output(dot, {nan}, "dot");
  expect_output(too_short, {nan, nan}, "cumsum");
  expect_output(total, {nan}, "add_products");
}

}  // namespace
}  // namespace test::sum_cases
