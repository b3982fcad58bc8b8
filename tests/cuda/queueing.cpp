// What the calls of gammut::gpu ask of the CUDA runtime, and what they do when a call is bad or the runtime fails.
#include <cmath>
#include <functional>
#include <stdexcept>
#include <string>

#include "cuda/every_call.hpp"
#include "cuda/runtime_spy.hpp"

namespace test {
namespace {

using std::size_t;

template <class Error>
std::string message_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

void expect_bad_call(const std::string& function, const std::string& problem, const std::function<void()>& call) {
  runtime_spy spy;
  const std::string message = message_of<std::invalid_argument>(call);
  expect(contains(message, "gammut::gpu::" + function + ": ") && contains(message, problem),
         function + " must report '" + problem + "', but: " + message);
  expect(spy.calls.empty(), function + " queued " + spy.calls + " before it threw");
}

GPU_TEST(queueing, all_work_goes_to_the_stream_and_only_the_caller_waits) {
  every_call<float> every;
  for (const auto& call : every.calls) {
    runtime_spy spy;
    call.make(gpu_calls<float>());
    const std::string want = call.heads == 0 ? "LW" : "AZ" + std::string(call.heads + 1, 'L') + "FW";
    expect(spy.calls == want && spy.on_other_streams == 0, call.name + " made the calls " + spy.calls);
  }
}

GPU_TEST(queueing, a_failure_throws_with_cudas_message_and_frees_the_scratch) {
  every_call<float> every;
  for (const auto& call : every.calls) {
    for (const char step : std::string(call.heads == 0 ? "L" : "AZL")) {
      runtime_spy spy;
      spy.failing = step;
      const std::string message = message_of<std::runtime_error>([&] { call.make(gpu_calls<float>()); });
      expect(contains(message, "gammut::gpu::") && contains(message, cudaGetErrorString(runtime_spy::failure)),
             call.name + ": " + message);
      const std::string want = call.heads == 0 ? "L" : step == 'A' ? "A" : step == 'Z' ? "AZF" : "AZLF";
      expect(spy.calls == want, call.name + " made the calls " + spy.calls);
    }
  }
  finish();
}

GPU_TEST(queueing, bad_elementwise_calls) {
  managed<float> memory(64);
  const auto part = [&](size_t first, size_t size) { return vector_out<float>(&memory[first], size, 1); };
  for (size_t i = 0; i < elementwise_count; ++i) {
    const auto call = [&](vector_in<float> x, vector_out<float> y) {
      const vector_in<float> in[] = {x, x, x, x};
      const vector_out<float> out[] = {y, part(40, 5), part(50, 5)};
      gpu_calls<float>().elementwise[i](in, out);
    };
    const char* const name = elementwise_functions<float>[i].name;
    expect_bad_call(name, "3 elements", [&] { call(part(0, 3), part(8, 5)); });
    expect_bad_call(name, "partly overlaps", [&] { call(part(0, 5), part(1, 5)); });
    expect_bad_call(name, "overlaps itself", [&] { call(part(0, 5), {&memory[8], 5, 0}); });
  }
}

GPU_TEST(queueing, bad_row_calls) {
  const form<float> gpu = gpu_calls<float>();
  managed<float> memory(500);
  const auto m = [&](size_t part, size_t rows, size_t cols) {
    return matrix_out<float>(&memory[100 * part], rows, cols, static_cast<std::ptrdiff_t>(cols), 1);
  };
  const auto v = [&](size_t part, size_t size) { return m(part, size, 1).column(0); };

  expect_bad_call("dirichlet_kl", "q has 4", [&] { gpu.dirichlet_kl(m(0, 5, 3), m(1, 5, 4), v(2, 5), {}, {}); });
  expect_bad_call("dirichlet_kl", "at least 1", [&] { gpu.dirichlet_kl(m(0, 5, 0), m(1, 5, 0), v(2, 5), {}, {}); });
  expect_bad_call("dirichlet_kl", "5 rows", [&] { gpu.dirichlet_kl(m(0, 5, 3), m(1, 5, 3), v(2, 4), {}, {}); });
  expect_bad_call("dirichlet_kl", "overlaps", [&] { gpu.dirichlet_kl(m(0, 5, 3), m(1, 5, 3), v(0, 5), {}, {}); });
  expect_bad_call("dirichlet_kl_grad", "4 x 3",
                  [&] { gpu.dirichlet_kl(m(0, 5, 3), m(1, 5, 3), v(2, 5), m(3, 5, 3), m(4, 4, 3)); });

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

  on_device<T> unequal(1, 1), none(1, 1), value(1, 1), d_p(1, 3), short_d_q(1, 2);
  user_kernels<T>().dirichlet_kl(three.matrix(), two.matrix(), unequal.vector(), {}, {});
  user_kernels<T>().dirichlet_kl(empty, empty, none.vector(), {}, {});
  user_kernels<T>().dirichlet_kl(three.matrix(), three.matrix(), value.vector(), d_p.matrix(), short_d_q.matrix());
  expect_output(unequal, nans(1), "unequal widths");
  expect_output(none, nans(1), "no components");
  expect_output(value, nans(1), "the value beside a short gradient");
  expect_output(d_p, nans(3), "the gradient beside a short one");
  expect_output(short_d_q, nans(2), "a short gradient");

  gammut::evidential_options<T> head;
  head.kl_weight = -1;
  on_device<T> loss(1, 1), d_alpha(1, 2);
  user_kernels<T>().sample_loss(two.matrix(), label.vector(), head, loss.vector(), d_alpha.matrix());
  expect_output(loss, nans(1), "the loss with invalid options");
  expect_output(d_alpha, nans(2), "its gradient");
}

}  // namespace
}  // namespace test
