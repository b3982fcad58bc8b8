// Where the calls that need scratch memory get it: from a workspace, from a memory pool, or from cudaMalloc.
#include <algorithm>
#include <gammut/gpu/evidential_loss.cuh>
#include <gammut/gpu/reductions.cuh>
#include <stdexcept>

#include "cuda/evidential.hpp"
#include "cuda/runtime_spy.hpp"
#include "cuda/workspace.hpp"

namespace test {

namespace gpu = gammut::gpu;
using std::size_t;

calls_with_scratch::calls_with_scratch() {
  random_source<float> random;
  for (float& x : in_) x = random.binades(-4, 0);
  const gammut::span<const float> x(in_);
  const gammut::span<float> all(out_), one(out_.data(), 1);
  const matrix_in<float> pairs(x.data(), 40, 2, 2, 1), heads(x.data(), 40, 4, 4, 1);
  const matrix_out<float> d_pairs(&out_[1], 40, 2, 2, 1), d_heads(&out_[1], 40, 4, 4, 1);
  const vector_in<float> labels = pairs.column(0);
  const std::vector<gammut::evidential_options<float>> options(2);
  const cudaStream_t on = stream();
  using w = gpu::workspace;
  calls = {{"sum", [=](w scratch) { gpu::sum(x, one, on, scratch); }},
           {"dot", [=](w scratch) { gpu::dot(x, x, one, on, scratch); }},
           {"cumsum", [=](w scratch) { gpu::cumsum(x, all, on, scratch); }},
           {"evidential_loss", [=](w scratch) { gpu::evidential_loss(pairs, labels, {}, one, on, scratch); }},
           {"evidential_loss_grad",
            [=](w scratch) { gpu::evidential_loss_grad(pairs, labels, {}, one, d_pairs, on, scratch); }},
           {"evidential_multihead_loss",
            [=](w scratch) { gpu::evidential_multihead_loss(heads, pairs, options, one, on, scratch); }},
           {"evidential_multihead_loss_grad",
            [=](w scratch) { gpu::evidential_multihead_loss_grad(heads, pairs, options, one, d_heads, on, scratch); }}};
}

namespace {

GPU_TEST(workspace, a_query_queues_nothing_and_a_shared_one_gives_the_most) {
  calls_with_scratch every;
  runtime_spy spy;
  size_t most = 0, shared = 0;
  const gpu::workspace query = gpu::workspace::query(shared);
  for (const auto& call : every.calls) {
    expect(bytes_for(call) > 1, call.name + " needs no scratch memory here, so these tests miss it");
    most = std::max(most, bytes_for(call));
    call.queue(query);
  }
  EXPECT(spy.calls.empty());
  EXPECT(shared == most);
}

GPU_TEST(workspace, a_call_stays_inside_it_and_allocates_nothing) {
  calls_with_scratch every;
  constexpr unsigned char dirt = 0xa5;
  constexpr size_t margin = gpu::workspace::alignment;
  for (const auto& call : every.calls) {
    const std::vector<float> want = every.outputs_of(call);
    const size_t bytes = bytes_for(call);
    managed<unsigned char> memory(bytes + 2 * margin, dirt);
    {
      runtime_spy spy;
      call.queue({&memory[margin], bytes});
      expect(spy.calls.find_first_not_of("ZL") == std::string::npos && spy.on_other_streams == 0,
             call.name + " made the calls " + spy.calls);
    }
    expect_equal_bits(every.take_outputs(), want, call.name);
    for (size_t i = 0; i < margin; ++i) {
      expect(memory[i] == dirt && memory[margin + bytes + i] == dirt, call.name + " wrote outside its workspace");
    }
  }
}

GPU_TEST(workspace, too_small_or_misaligned_is_a_bad_call) {
  calls_with_scratch every;
  for (const auto& call : every.calls) {
    const size_t bytes = bytes_for(call);
    managed<unsigned char> memory(bytes + 8);
    const std::string needs = " bytes, but the call needs " + std::to_string(bytes);
    expect_bad_call(call.name, std::to_string(bytes - 1) + needs, [&] { call.queue({memory.data(), bytes - 1}); });
    expect_bad_call(call.name, "has 0" + needs, [&] { call.queue({nullptr, bytes}); });
    expect_bad_call(call.name, "not aligned to 16", [&] { call.queue({&memory[8], bytes}); });
  }
}

GPU_TEST(workspace, an_empty_one_serves_a_call_that_needs_none) {
  managed<float> x{1, 2, 4}, total(1);
  size_t bytes = 1;
  gpu::sum(x, total, stream(), gpu::workspace::query(bytes));
  finish();
  EXPECT(bytes == 0 && total[0] == 0);
  gpu::sum(x, total, stream(), {nullptr, bytes});
  finish();
  EXPECT(total[0] == 7);
}

GPU_TEST(workspace, without_one_or_memory_pools_a_call_waits_and_frees) {
  calls_with_scratch every;
  bool old_driver = false;
  for (const auto& call : every.calls) {
    const std::vector<float> want = every.outputs_of(call);
    {
      runtime_spy spy;
      spy.without_pools = (old_driver = !old_driver) ? cudaErrorCallRequiresNewerDriver : cudaErrorNotSupported;
      call.queue({});
      const std::string& made = spy.calls;
      expect(made[0] == 'a' && made.substr(made.find_first_not_of("ZL", 1)) == "Wf" && spy.on_other_streams == 0,
             call.name + " made the calls " + made);
    }
    expect_equal_bits(every.take_outputs(), want, call.name);
  }
}

/// The runtime calls that a call makes without memory pools before it throws, or "nothing was thrown".
template <class Error>
std::string calls_before(const calls_with_scratch::call& f, char failing, bool is_captured) {
  runtime_spy spy;
  spy.without_pools = cudaErrorNotSupported, spy.failing = failing, spy.feigns_capture = is_captured;
  try {
    f.queue({});
  } catch (const Error&) {
    return spy.calls;
  }
  return "nothing was thrown";
}

GPU_TEST(workspace, without_memory_pools_a_failure_leaks_nothing_and_a_capture_is_refused) {
  calls_with_scratch every;
  for (const auto& call : every.calls) {
    EXPECT(calls_before<std::runtime_error>(call, 'a', false) == "a");
    EXPECT(calls_before<std::runtime_error>(call, 'L', false).find("LWf") != std::string::npos);
    EXPECT(calls_before<std::invalid_argument>(call, 0, true).empty());
  }
}

}  // namespace
}  // namespace test
