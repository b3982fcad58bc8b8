// What the calls of gammut::gpu ask of the CUDA runtime, and what they do when a call is bad or the runtime fails.
#include <string>
#include <vector>

#include "cuda/every_call.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

GPU_TEST_OF_REALS(queueing, all_work_goes_to_the_stream_and_only_the_caller_waits) {
  every_call<T> every;
  for (const auto& call : every.calls) {
    runtime_spy spy;
    call.queue();
    const std::string want = call.heads == 0 ? "LW" : "AZ" + std::string(call.heads + 1, 'L') + "FW";
    expect(spy.calls == want && spy.on_other_streams == 0, call.name + " made the calls " + spy.calls);
  }
}

GPU_TEST(queueing, a_failure_throws_with_cudas_message_and_frees_the_scratch) {
  every_call<float> every;
  for (const auto& call : every.calls) {
    for (const char step : std::string(call.heads == 0 ? "L" : "AZL")) {
      const std::string made = expect_failure("", step, call.queue);
      const std::string want = call.heads == 0 ? "L" : step == 'A' ? "A" : step == 'Z' ? "AZF" : "AZLF";
      expect(made == want, call.name + " made the calls " + made);
    }
  }
  finish();
}

GPU_TEST_OF_REALS(queueing, bad_calls_of_every_case) {
  managed<T> memory(128);
  const auto part = [&](size_t first, size_t size) { return vector_out<T>(&memory[first], size, 1); };
  for (const gpu_elementwise<T>& f : every<gpu_elementwise<T>>()) {
    const auto call = [&](vector_in<T> x, vector_out<T> y) {
      const std::vector<vector_in<T>> in(f.inputs, x);
      std::vector<vector_out<T>> out{y};
      while (out.size() < f.outputs) out.push_back(part(8 + 8 * out.size(), 5));
      f.queued(in.data(), out.data());
    };
    expect_bad_call(f.name, "3 elements", [&] { call(part(0, 3), part(8, 5)); });
    expect_bad_call(f.name, "partly overlaps", [&] { call(part(0, 5), part(1, 5)); });
    expect_bad_call(f.name, "overlaps itself", [&] { call(part(0, 5), {&memory[8], 5, 0}); });
  }
  const matrix_in<T> in = gammut::rows(part(0, 8), 2);
  for (const gpu_rows_of<T>& f : every<gpu_rows_of<T>>()) {
    expect_bad_call(f.name_of_gradient, "4 x 3", [&] {
      f.queued({in, in, part(8, 4), gammut::rows(part(16, 12), 3)});
    });
  }
}

GPU_TEST(queueing, bad_row_calls) {
  const row_call<float> kl = named<gpu_rows_of<float>>("dirichlet_kl").queued;
  const evidential_form<float> gpu = gpu_evidential<float>();
  managed<float> memory(500);
  const auto m = [&](size_t part, size_t rows, size_t cols) {
    return matrix_out<float>(&memory[100 * part], rows, cols, static_cast<std::ptrdiff_t>(cols), 1);
  };
  const auto v = [&](size_t part, size_t size) { return m(part, size, 1).column(0); };

  expect_bad_call("dirichlet_kl", "q has 4", [&] { kl({m(0, 5, 3), m(1, 5, 4), v(2, 5)}); });
  expect_bad_call("dirichlet_kl", "at least 1", [&] { kl({m(0, 5, 0), m(1, 5, 0), v(2, 5)}); });
  expect_bad_call("dirichlet_kl", "5 rows", [&] { kl({m(0, 5, 3), m(1, 5, 3), v(2, 4)}); });
  expect_bad_call("dirichlet_kl", "overlaps", [&] { kl({m(0, 5, 3), m(1, 5, 3), v(0, 5)}); });
  expect_bad_call("dirichlet_kl_grad", "4 x 3", [&] { kl({m(0, 5, 3), m(1, 5, 3), v(2, 5), m(3, 5, 3), m(4, 4, 3)}); });

  auto heads = head_options<float>();
  heads[2].annotators = 0;
  expect_bad_call("evidential_sample_loss", "4 labels", [&] { gpu.sample_loss(m(0, 5, 2), v(1, 4), {}, v(2, 5), {}); });
  expect_bad_call("evidential_sample_loss_grad", "d_alpha is 4 x 2",
                  [&] { gpu.sample_loss(m(0, 5, 2), v(1, 5), {}, v(2, 5), m(3, 4, 2)); });
  expect_bad_call("evidential_loss", "3 columns", [&] { gpu.mean_loss(m(0, 5, 3), v(1, 5), {}, v(2, 1), {}); });
  expect_bad_call("evidential_loss", "no mean", [&] { gpu.mean_loss(m(0, 0, 2), v(1, 0), {}, v(2, 1), {}); });
  expect_bad_call("evidential_loss", "must have 1", [&] { gpu.mean_loss(m(0, 5, 2), v(1, 5), {}, v(2, 2), {}); });
  expect_bad_call("evidential_loss_grad", "overlaps",
                  [&] { gpu.mean_loss(m(0, 5, 2), v(1, 5), {}, v(3, 1), m(3, 5, 2)); });
  // Only the last head is invalid, so the others must not have been queued.
  expect_bad_call("evidential_multihead_loss_grad", "annotators",
                  [&] { gpu.multihead_loss(m(0, 5, 6), m(1, 5, 3), heads, v(2, 1), m(3, 5, 6)); });
}

GPU_TEST_OF_REALS(queueing, a_bad_call_in_a_kernel_gives_nan) {
  on_device<T> two(std::vector<T>(2, 1.5), 2), three(std::vector<T>(3, 2.5), 3), label(std::vector<T>{1}, 1);
  const auto nans = [](size_t count) { return std::vector<T>(count, limits<T>::quiet_NaN()); };
  const matrix_in<T> empty(nullptr, 1, 0, 0, 1);

  for (const gpu_rows_of<T>& f : every<gpu_rows_of<T>>()) {
    on_device<T> value(1, 1), too_short(1, 2), diagonal(1, 3), common(1, 1);
    row_arguments<T> arguments{three.matrix(), three.matrix(), value.vector(), too_short.matrix()};
    if (f.is_hessian) arguments.d_other = diagonal.matrix(), arguments.common = common.vector();
    f.in_kernel(arguments);
    if (f.is_hessian) expect_output(diagonal, nans(3), f.name), expect_output(common, nans(1), f.name);
    expect_output(value, f.has_value ? nans(1) : std::vector<T>{value.guard}, f.name);
    expect_output(too_short, nans(2), f.name);
  }

  const row_call<T> kl = named<gpu_rows_of<T>>("dirichlet_kl").in_kernel;
  on_device<T> unequal(1, 1), none(1, 1), value(1, 1), d_p(1, 3), short_d_q(1, 2);
  kl({three.matrix(), two.matrix(), unequal.vector()});
  kl({empty, empty, none.vector()});
  kl({three.matrix(), three.matrix(), value.vector(), d_p.matrix(), short_d_q.matrix()});
  expect_output(unequal, nans(1), "unequal widths");
  expect_output(none, nans(1), "no components");
  expect_output(value, nans(1), "the value beside a short gradient");
  expect_output(d_p, nans(3), "the gradient beside a short one");
  expect_output(short_d_q, nans(2), "a short gradient");

  gammut::evidential_options<T> head;
  head.kl_weight = -1;
  on_device<T> loss(1, 1), d_alpha(1, 2);
  evidential_in_kernels<T>().sample_loss(two.matrix(), label.vector(), head, loss.vector(), d_alpha.matrix());
  expect_output(loss, nans(1), "the loss with invalid options");
  expect_output(d_alpha, nans(2), "its gradient");
}

}  // namespace
}  // namespace test
