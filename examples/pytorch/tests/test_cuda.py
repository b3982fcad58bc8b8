"""CUDA tensors get the CPU's bits, on their own device and on the current stream."""

import gammut_torch as gt
import pytest
import torch
from cases import assert_same, cases, changed, results
from catalogue import DIFFERENTIABLE, FUNCTIONS, SAMPLERS, arguments, each, public

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@cases()
@pytest.mark.parametrize("dtype", [torch.float16, torch.float32, torch.float64])
@pytest.mark.parametrize("size", [0, 5, 3000])
def test_same_bits_as_the_cpu(case, dtype, size):
    device = torch.device("cuda", torch.cuda.device_count() - 1)  # Not the current one, where there are several.
    inputs = case.inputs(size, dtype)
    on_device = results(case.function, changed(inputs, lambda x: x.to(device)))
    assert_same(on_device, [x.to(device) for x in results(case.function, inputs)])


@each(FUNCTIONS + SAMPLERS)
def test_every_function_has_the_bits_of_the_cpu(name):
    inputs = arguments(name, (300,), torch.float32)
    run = results if name in DIFFERENTIABLE else lambda function, inputs: function(*inputs)
    on_device = run(public(name), changed(inputs, torch.Tensor.cuda))
    torch.testing.assert_close(on_device, run(public(name), inputs), rtol=0, atol=0, check_device=False)


def assert_replay_follows(function, first, second):
    """A capture records only its own stream, and refuses memory from outside PyTorch's allocator."""
    inputs, graph = [x.detach().cuda() for x in first], torch.cuda.CUDAGraph()
    function(*inputs)
    with torch.cuda.graph(graph):
        result = function(*inputs)
    for x, new in zip(inputs, second, strict=True):
        x.copy_(new.detach())
    graph.replay()
    torch.testing.assert_close(result, function(*second), rtol=0, atol=0, check_device=False)


@each(FUNCTIONS + SAMPLERS)
def test_every_function_can_be_captured(name):
    assert_replay_follows(public(name), arguments(name, (300,)), arguments(name, (300,)))


@cases("evidential", "multihead", "matmul")
def test_calls_that_are_bound_by_hand_can_be_captured(case):
    assert_replay_follows(case.function, case.inputs(300), case.inputs(300))


@pytest.mark.parametrize("function", [gt.sum, gt.cumsum, lambda x: gt.dot(x, x)])
def test_calls_with_scratch_memory_can_be_captured(function):
    assert_replay_follows(function, [torch.randn(1_000_000)], [torch.randn(1_000_000)])


def test_a_seed_draws_the_same_on_any_device():
    draws = []
    for device in "cpu", "cuda":
        torch.manual_seed(1)
        draws.append(gt.dirichlet_sample(torch.ones(5, device=device), (100,)).cpu())
    assert_same(*draws)


def test_capture_of_a_new_key_is_refused():
    x = torch.ones(5, device="cuda")
    with pytest.raises(RuntimeError, match="repeat the same draws"), torch.cuda.graph(torch.cuda.CUDAGraph()):
        gt.gamma_sample(x, 1)
