// The samplers on the device give the host's bits in every layout, and queue their work as other calls do.
#include "cuda/random.hpp"

#include <string>

#include "cuda/runtime_spy.hpp"
#include "families/random/forms.hpp"

namespace test::sampler_calls {
namespace {

using std::size_t;

template <class T>
void expect_results(const results<T>& found, const results<T>& want, const std::string& what) {
  expect_equal_bits(found.all(), want.all(), what);
  expect(found.guards_intact, what + ": wrote outside the output");
}

/// The pins tie the device's packed layout to the host for every sampler. These stand for the others here, and spare
/// this file the host's gradients.
void on_host(const call<float>& c) {
  const gammut::random_key key(c.seed);
  for (size_t i = 0; i < c.out[0].rows(); ++i) {
    if (c.f == function::dirichlet_sample) {
      gammut::dirichlet_sample(key, c.first + i, c.in[0].row(i), c.out[0].row(i));
      continue;
    }
    for (size_t j = 0, width = c.out[0].cols(); j < width; ++j) {
      c.out[0](i, j) = gammut::gamma_sample(key, c.first + i * width + j, c.in[0](i, j), c.in[1](i, j));
    }
  }
}

GPU_TEST(random, a_small_grid_strides_over_the_draws_and_gives_the_hosts_bits) {
  random_source<float> random;
  runtime_spy spy;
  spy.most_blocks = 1;
  for (const function f : {function::gamma_sample, function::dirichlet_sample}) {
    const batch<float> given = drawn_batch(random, f, 100, 3);
    expect_results(run<managed_allocator>(on_gpu<float>, given, layout::padded), run(on_host, given), name_of(f));
    EXPECT(spy.grids.back() > 1);
  }
}

// In one block, each thread takes several draws. So some threads retry while others go on, and the last run is short.
GPU_TEST(random, long_runs_give_the_draws_of_short_ones_and_may_be_in_place) {
  random_source<float> random;
  for (const function f :
       {function::normal_sample, function::beta_sample, function::poisson_sample, function::binomial_sample,
        function::negative_binomial_sample, function::beta_binomial_sample}) {
    const batch<float> given = drawn_batch(random, f, 61, 3);
    const results<float> want = run<managed_allocator>(on_gpu<float>, given);
    runtime_spy spy;
    spy.most_blocks = 1;
    expect_results(run<managed_allocator>(on_gpu<float>, given, layout::packed, 0), want, name_of(f));
    expect_results(run<managed_allocator>(on_gpu<float>, given, layout::padded), want, name_of(f));
    EXPECT(spy.grids.back() > 1);
  }
}

// The widths give teams of 2, 8 and 32 threads, and none is a multiple of its team.
GPU_TEST(random, threads_that_share_a_row_give_the_hosts_bits) {
  random_source<float> random;
  for (const size_t width : {5, 19, 131}) {
    const batch<float> given = drawn_batch(random, function::dirichlet_sample, 3, width);
    const results<float> want = run(on_host, given);
    expect_results(run<managed_allocator>(on_gpu<float>, given, layout::padded), want, case_name("apart", {width}));
    expect_results(run<managed_allocator>(on_gpu<float>, given, layout::packed, 0), want,
                   case_name("in place", {width}));
  }
  // All the weights are 1, or all but one are 0.
  for (const float alpha : {0x1p100F, 0x1p-140F}) {
    const batch<float> given = alike<float>(function::dirichlet_sample, 2, 19, {alpha});
    expect_results(run<managed_allocator>(on_gpu<float>, given), run(on_host, given), "extreme shapes");
  }
}

GPU_TEST_OF_REALS(random, layouts_and_calls_in_place_change_nothing) {
  random_source<T> random;
  for (const function f : all_functions) {
    const batch<T> given = drawn_batch(random, f, 2, 3);
    const results<T> want = run<managed_allocator>(on_gpu<T>, given);
    expect_results(run<managed_allocator>(on_gpu<T>, given, layout::padded), want, name_of(f));
    expect_results(run<managed_allocator>(on_gpu<T>, given, layout::transposed, given.in.size() - 1), want, name_of(f));
  }
}

GPU_TEST(random, each_call_is_one_launch_on_its_stream_and_an_empty_one_is_none) {
  random_source<float> random;
  for (const function f : all_functions) {
    operands<float, managed_allocator> some(drawn_batch(random, f, 1, 2)), none(drawn_batch(random, f, 0, 2));
    {
      const runtime_spy spy;
      device<float>::queue(none.made);
      device<float>::queue(some.made);
      expect(spy.calls == "L" && spy.on_other_streams == 0, name_of(f) + (" made the calls " + spy.calls));
    }
    finish();
    EXPECT(expect_failure(name_of(f), 'L', [&] { device<float>::queue(some.made); }) == "L");
  }
}

GPU_TEST(random, a_bad_call_queues_nothing) {
  random_source<float> random;
  for (const function f : all_functions) {
    const batch<float> given = drawn_batch(random, f, 2, 3);
    const operands<float, managed_allocator> memory(given), fewer(given.part(0, 4));
    const size_t last = given.in.size() - 1;
    call<float> c = memory.made;
    c.in[last] = fewer.made.in[last];
    expect_bad_call(name_of(f), "4 x 3", [&] { device<float>::queue(c); });
    c.in[last] = {c.out[0].data() + 1, 6, 3, 3, 1};
    expect_bad_call(name_of(f), "overlaps", [&] { device<float>::queue(c); });
  }
}

GPU_TEST(random, rows_of_unequal_length_give_nan_in_a_kernel) {
  random_source<float> random;
  for (const function f : row_functions) {
    const batch<float> given = drawn_batch(random, f, 1, 3);
    operands<float, managed_allocator> memory(given);
    auto& last = memory.made.in[given.in.size() - 1];
    last = {last.data(), 3, 2, 3, 1};
    in_kernel(memory.made);
    expect_results(memory.written(), {{std::vector<float>(9, limits<float>::quiet_NaN())}}, name_of(f));
  }
}

}  // namespace
}  // namespace test::sampler_calls
