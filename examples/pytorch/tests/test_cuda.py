"""CUDA tensors get the CPU's bits, on their own device and on the current stream."""

import gammut_torch as gt
import pytest
import torch
from cases import assert_same, cases, changed, results

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@cases()
@pytest.mark.parametrize("dtype", [torch.float16, torch.float32, torch.float64])
@pytest.mark.parametrize("size", [0, 5, 3000])
def test_same_bits_as_the_cpu(case, dtype, size):
    device = torch.device("cuda", torch.cuda.device_count() - 1)  # Not the current one, where there are several.
    inputs = case.inputs(size, dtype)
    on_device = results(case.function, changed(inputs, lambda x: x.to(device)))
    assert_same(on_device, [x.to(device) for x in results(case.function, inputs)])


def test_call_is_queued_on_the_current_stream():
    """A capture records only its own stream, so a call on any other would not follow the new input."""
    x = torch.ones(1000, device="cuda")
    gt.lgamma(x)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        y = gt.lgamma(x)
    x.fill_(5)
    graph.replay()
    assert_same(y.cpu(), gt.lgamma(x.cpu()))
