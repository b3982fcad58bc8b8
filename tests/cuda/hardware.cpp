// Tests that need a real device: a simulator has no graphs, and would take days over billions of samples.
#include "cuda/every_call.hpp"
#include "cuda/workspace.hpp"

namespace test {
namespace {

GPU_TEST_OF_REALS(graphs, every_call_is_captured_and_replayed_on_new_inputs) {
  every_call<T> every;
  const std::vector<T> nothing = every.take_outputs();
  for (const auto& call : every.calls) {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    // In the global mode, a call that synchronises or allocates outside the stream's order ends the capture.
    check_cuda(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal));
    call.queue();
    check_cuda(cudaStreamEndCapture(stream(), &graph));
    check_cuda(cudaDeviceSynchronize());
    expect_equal_bits(every.take_outputs(), nothing, call.name + ", before its graph was launched");

    check_cuda(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    for (const unsigned seed : {2, 3}) {
      every.refill(seed);
      call.reference();
      const std::vector<T> want = every.take_outputs();
      check_cuda(cudaGraphLaunch(executable, stream()));
      finish();
      expect_equal_bits(every.take_outputs(), want, case_name(call.name, {seed}));
    }
    check_cuda(cudaGraphExecDestroy(executable));
    check_cuda(cudaGraphDestroy(graph));
  }
}

GPU_TEST(graphs, with_a_workspace_a_graph_can_be_cloned) {
  calls_with_scratch every;
  for (const auto& call : every.calls) {
    const std::vector<float> want = every.outputs_of(call);
    managed<unsigned char> memory(bytes_for(call));
    cudaGraph_t graph = nullptr, clone = nullptr;
    cudaGraphExec_t executable = nullptr;
    check_cuda(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeGlobal));
    call.queue({memory.data(), memory.size()});
    check_cuda(cudaStreamEndCapture(stream(), &graph));
    check_cuda(cudaGraphClone(&clone, graph));  // which refuses a graph with allocation nodes
    check_cuda(cudaGraphInstantiateWithFlags(&executable, clone, 0));
    for (int replay = 0; replay < 2; ++replay) {
      check_cuda(cudaGraphLaunch(executable, stream()));
      expect_equal_bits(every.take_outputs(), want, call.name);
    }
    check_cuda(cudaGraphExecDestroy(executable));
    for (cudaGraph_t made : {graph, clone}) check_cuda(cudaGraphDestroy(made));
  }
}

// One sample stands for all through a stride of 0. Their number is a power of two, so the mean is its loss exactly.
GPU_TEST(huge_batch, indices_have_64_bits) {
  constexpr std::size_t rows = std::size_t{1} << 33U;
  managed<float> alpha{2.5F, 0.75F}, label{1}, found(1);
  std::vector<float> want(1);
  gammut::evidential_options<float> head;
  head.kl_weight = 0;
  host_evidential<float>().sample_loss(gammut::rows(alpha, 2), {label.data(), 1, 1}, head, view(want), {});
  gpu_evidential<float>().mean_loss({alpha.data(), rows, 2, 0, 1}, {label.data(), rows, 0}, head, {found.data(), 1, 1},
                                    {});
  expect_equal_bits(found, want, "the mean");
}

}  // namespace
}  // namespace test
