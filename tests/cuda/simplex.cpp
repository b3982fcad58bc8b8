// The simplex family on the device gives the host's bits, however many threads share a row.
#include "cuda/simplex.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cuda/runtime_spy.hpp"
#include "families/simplex/samples.hpp"

namespace test::simplex {
namespace {

using std::size_t;

template <class T>
void expect_results(const results<T>& found, const results<T>& want, const std::string& what) {
  expect_equal_bits(found.all(), want.all(), what);
  expect(found.guards_intact, what + ": wrote outside the output");
}

/// Each `turn` is another pair of a layout and an output.
template <class T>
void expect_host_bits(form<T> make, function f, const batch<T>& model, size_t turn) {
  const batch<T> in = inputs_of(on_host<T>, f, model);
  expect_results(run<managed_allocator>(make, f, in, rotated(layout::packed, turn), static_cast<output>(turn % 3)),
                 run(on_host<T>, f, in), case_name(name_of(f), {in.rows(), in.width, turn}));
}

/// The same for packed matrices that begin on 16 bytes, which a kernel moves in packets if the width allows.
template <class T>
void expect_host_bits_in_packets(form<T> make, function f, const batch<T>& model, size_t turn) {
  const batch<T> in = inputs_of(on_host<T>, f, model);
  expect_results(run<managed_allocator>(make, f, in, layout::packed, static_cast<output>(turn % 3), 4),
                 run(on_host<T>, f, in),
                 case_name(name_of(f) + std::string(" in packets"), {in.rows(), in.width, turn}));
}

GPU_TEST_OF_REALS(simplex, every_team_size_gives_the_hosts_bits) {
  random_source<T> random;
  size_t turn = 0;
  for (const size_t width : {1, 4, 9, 17, 33, 65, 129, 300}) {
    const batch<T> model = mixed_rows(random, width < 20 ? all_shapes + 1 : 3, width);
    for (const function f : all_functions) expect_host_bits(gpu_rows<T>, f, model, turn++);
    ++turn;
  }
}

GPU_TEST_OF_REALS(simplex, a_block_per_row_gives_the_hosts_bits) {
  random_source<T> random;
  size_t turn = 0;
  for (const function f : all_functions) expect_host_bits(gpu_rows<T>, f, mixed_rows(random, 2, 2100), turn++);
}

GPU_TEST_OF_REALS(simplex, packets_give_the_hosts_bits) {
  random_source<T> random;
  size_t turn = 0;
  for (const size_t width : {4, 12, 20, 52, 128, 516}) {
    const batch<T> model = mixed_rows(random, width < 20 ? all_shapes : 2, width);
    for (const function f : all_functions) expect_host_bits_in_packets(gpu_rows<T>, f, model, turn++);
  }
}

// A team holds 32 KiB. In the last rows most logits are in the support, and the threads' lists overflow.
GPU_TEST_OF_REALS(simplex, a_row_too_long_for_the_registers_is_streamed) {
  constexpr size_t held = 32768 / sizeof(T);
  random_source<T> random;
  size_t turn = 0;
  for (const function f : all_functions) {
    if (f == function::entmax_backward || f == function::entmax_backward_alpha) continue;  // they hold no row
    const bool in_packets = turn % 2 == 0;
    batch<T> model = one_row(random, logits(random, shape::normal, held + (in_packets ? 12 : 5)));
    model.alpha = {T{1.25}};
    model.target = {static_cast<int>(held + 2)};
    (in_packets ? expect_host_bits_in_packets<T> : expect_host_bits<T>)(gpu_rows<T>, f, model, turn++);
  }
  for (const function f : {function::sparsemax, function::entmax15_loss_grad, function::entmax_support}) {
    std::vector<T> z(held + held / 4);
    for (T& x : z) x = bell(random, -14);
    batch<T> model = one_row(random, z);
    model.alpha = {T{1.75}};
    expect_host_bits_in_packets(gpu_rows<T>, f, model, turn++);
  }
}

// A kernel begins from an estimate of the threshold, which the host does not, and drops it if a logit is too close.
GPU_TEST(simplex, a_logit_at_any_distance_from_the_threshold_gives_the_hosts_bits) {
  random_source<float> random;
  for (const auto& [support, loss] : {std::pair{function::sparsemax_support, function::sparsemax_loss_grad},
                                      std::pair{function::entmax15_support, function::entmax15_loss_grad}}) {
    for (const size_t width : {6, 60}) {
      batch<float> model{width, {}, {}, {}, {}, {}};
      for (int exponent = -10; exponent >= -30; --exponent) {
        for (const int side : {-1, 1}) {
          std::vector<float> z = logits(random, shape::normal, width - 1);
          const float threshold = run(on_host<float>, support, one_row(random, z)).value[0];
          for (float& x : z) x -= threshold;  // near 0, a float can lie close to it
          z.push_back(run(on_host<float>, support, one_row(random, z)).value[0] + scaled<float>(side, exponent));
          add_row(model, random, z);
        }
      }
      for (const function f : {support, loss}) expect_host_bits(gpu_rows<float>, f, model, 0);
    }
  }
}

// The differences overflow only once they are measured from their mean. A GPU sums floats in another way than a CPU.
GPU_TEST(simplex, gradients_whose_differences_overflow_give_nan) {
  constexpr size_t width = 12;
  batch<float> in{width, std::vector<float>(width, 0.09F), std::vector<float>(width, -0x1p106F), {1}, {1}, {0}};
  in.x[0] = 0.1F, in.d_y[0] = 0;
  in.x[1] = 1e-30F, in.d_y[1] = limits<float>::max();
  const results<float> want{std::vector<float>(width, limits<float>::quiet_NaN()), {}, {}};
  expect_results(run(on_host<float>, function::softmax_backward, in), want, "on the host");
  expect_results(run<managed_allocator>(gpu_rows<float>, function::softmax_backward, in), want, "on the device");
}

GPU_TEST(simplex, short_rows_with_one_alpha_below_2_give_the_hosts_bits) {
  random_source<float> random;
  size_t turn = 0;
  for (const float alpha : {1.0001F, 1.3F, 1.97F}) {
    for (const size_t width : {8, 27}) {
      batch<float> model = mixed_rows(random, all_shapes, width);
      model.alpha.assign(all_shapes, alpha);
      model.target.assign(all_shapes, 5);
      for (const function f : {function::entmax, function::entmax_support, function::entmax_loss_grad}) {
        expect_host_bits_in_packets(finished<float, device<float>::with_numbers>, f, model, turn++);
      }
    }
  }
}

GPU_TEST(simplex, one_row_of_a_vocabulary) {
  random_source<float> random;
  expect_host_bits(gpu_rows<float>, function::sparsemax, one_row(random, logits(random, shape::normal, 250'000)), 0);
}

GPU_TEST(simplex, a_small_grid_strides_over_the_rows) {
  random_source<float> random;
  runtime_spy spy;
  spy.most_blocks = 1;
  for (const batch<float>& model : {mixed_rows(random, 600, 2), mixed_rows(random, 3, 2100)}) {
    for (const function f : {function::sparsemax_loss_grad, function::softmax_backward}) {
      expect_host_bits(gpu_rows<float>, f, model, 0);
      EXPECT(spy.grids.back() > 1);
    }
  }
}

GPU_TEST_OF_REALS(simplex, one_alpha_target_or_d_value_serves_every_row) {
  random_source<T> random;
  for (const T alpha : {T{1}, T{1.25}, T{1.5}, T{2}, T{3}}) {
    batch<T> model = mixed_rows(random, 3, 6, valid_shapes);
    model.alpha.assign(3, alpha);
    model.target.assign(3, 4);
    model.d_value.assign(3, -0.75);
    for (const function f : all_functions) {
      if (takes(f, operand::alpha) || alpha == 1) expect_host_bits(finished<T, device<T>::with_numbers>, f, model, 1);
    }
  }
}

GPU_TEST(simplex, a_bad_alpha_on_the_device_makes_nan_of_its_row) {
  using T = float;
  constexpr size_t rows = 6, width = 19;
  constexpr T nan = limits<T>::quiet_NaN();
  random_source<T> random;
  for (const function f : all_functions) {
    if (!takes(f, operand::alpha)) continue;
    batch<T> in = inputs_of(on_host<T>, f, mixed_rows(random, rows, width, 1));
    results<T> want = run(on_host<T>, f, in);
    for (const size_t i : {0, 2, 4}) {
      in.alpha[i] = i == 0 ? stepped(T{1}, -1) : i == 2 ? nan : limits<T>::infinity();
      if (!want.y.empty()) std::fill_n(&want.y[i * width], width, nan);
      if (!want.value.empty()) want.value[i] = nan;
      if (!want.size.empty()) want.size[i] = 0;
    }
    expect_results(run<managed_allocator>(gpu_rows<T>, f, in), want, name_of(f));
    expect_results(run<managed_allocator>(in_kernel, f, in), want, std::string(name_of(f)) + " in a kernel");
  }
}

GPU_TEST(simplex, sizes_that_disagree_in_a_kernel_give_nan) {
  random_source<float> random;
  const batch<float> model = mixed_rows(random, 1, 5, 1);
  for (const function f : all_functions) {
    if (!takes(f, operand::y)) continue;
    operands<float, managed_allocator> memory(inputs_of(on_host<float>, f, model));
    call<float> c = memory.call_of(f);
    c.y = {c.y.data(), 1, 4, 4, 1};
    in_kernel(c);
    results<float> want = memory.results_of(f);
    want.y = {0, 0, 0, 0, placed<float>::guard};
    std::fill_n(want.y.begin(), 4, limits<float>::quiet_NaN());
    std::fill(want.value.begin(), want.value.end(), limits<float>::quiet_NaN());
    expect_results(memory.results_of(f), want, name_of(f));
  }
}

GPU_TEST(simplex, logsumexp_of_infinities_and_of_nothing) {
  constexpr float inf = limits<float>::infinity();
  const std::vector<float> z{-inf, -inf, inf, 0, -inf, 3};
  const batch<float> in{2, z, z, {1, 1, 1}, {2, 2, 2}, {0, 0, 0}};
  constexpr float nan = limits<float>::quiet_NaN();
  for (const form<float> make : {gpu_rows<float>, form<float>{in_kernel}}) {
    expect_results(run<managed_allocator>(make, function::logsumexp, in), {{}, {-inf, inf, 3}, {}}, "logsumexp");
    expect_results(run<managed_allocator>(make, function::logsumexp_backward, in), {{0, 0, nan, nan, 0, 2}, {}, {}},
                   "logsumexp_backward");
    operands<float, managed_allocator> memory(in);
    call<float> c = memory.call_of(function::logsumexp);
    c.x = {nullptr, 3, 0, 0, 1};
    make(c);
    expect_results(memory.results_of(c.f), {{}, {-inf, -inf, -inf}, {}}, "logsumexp of empty rows");
  }
}

GPU_TEST(simplex, a_call_is_one_launch_on_the_stream_and_does_not_wait) {
  random_source<float> random;
  operands<float, managed_allocator> some(mixed_rows(random, 2, 5)), none(mixed_rows(random, 0, 5));
  for (const function f : all_functions) {
    runtime_spy spy;
    device<float>::on_rows(none.call_of(f));
    device<float>::on_rows(some.call_of(f));
    expect(spy.calls == "L" && spy.on_other_streams == 0, name_of(f) + (" made the calls " + spy.calls));
  }
  finish();
}

GPU_TEST(simplex, bad_calls_and_failed_launches_throw) {
  random_source<float> random;
  batch<float> in = mixed_rows(random, 3, 5);
  in.alpha[0] = 0.5;
  operands<float, managed_allocator> memory(in);
  for (const function f : all_functions) {
    call<float> c = memory.call_of(f);
    const std::string name = name_of(f);
    expect(expect_failure(name + ": ", 'L', [&] { device<float>::on_rows(c); }) == "L", name + " made other calls");
    if (takes(f, operand::alpha)) expect_bad_call(name, "", [&] { device<float>::with_numbers(c); });
    c.x = {c.x.data(), 2, 5, 5, 1};
    expect_bad_call(name, "", [&] { device<float>::on_rows(c); });
  }
}

}  // namespace
}  // namespace test::simplex
