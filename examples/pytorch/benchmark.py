"""Times the three-head evidential loss, forward and backward, beside the same loss in plain PyTorch, on one thread."""

import math
import time
from collections.abc import Callable

import gammut_torch
import textbook
import torch
from gammut_torch import EvidentialOptions
from torch import Tensor

HEADS = [EvidentialOptions(positive_weight=2), EvidentialOptions(), EvidentialOptions(kl_weight=0.1, prior=(2, 1))]
BATCH_SIZES = (32, 1024, 65536)
ROUNDS, SECONDS_PER_TURN = 10, 0.1

Loss = Callable[[Tensor, Tensor], Tensor]


def contenders(like: Tensor) -> dict[str, Loss]:
    together = textbook.EvidentialLoss(HEADS, like)
    apart = [textbook.EvidentialLoss([head], like) for head in HEADS]

    def head_by_head(alpha: Tensor, labels: Tensor) -> Tensor:
        heads = zip(apart, alpha.split(1, -2), labels.split(1, -1), strict=True)
        return torch.stack([loss(a, y).mean() for loss, a, y in heads]).sum()

    return {
        "gammut": lambda alpha, labels: gammut_torch.evidential_multihead_loss(alpha, labels, HEADS),
        "PyTorch, head by head": head_by_head,
        "PyTorch, all heads at once": lambda alpha, labels: together(alpha, labels).mean(0).sum(),
    }


def step(loss: Loss, alpha: Tensor, labels: Tensor) -> tuple[Tensor, Tensor | None]:
    alpha.grad = None
    value = loss(alpha, labels)
    value.backward()
    return value, alpha.grad


def fastest_step(loss: Loss, alpha: Tensor, labels: Tensor) -> float:
    """In this thread's CPU time, which stops while another process has the core."""
    fastest, deadline = math.inf, time.thread_time() + SECONDS_PER_TURN
    while (start := time.thread_time()) < deadline:
        step(loss, alpha, labels)
        fastest = min(fastest, time.thread_time() - start)
    return fastest


def measure(size: int, losses: dict[str, Loss]) -> list[float]:
    """The seconds that each loss takes. They take turns, so that a busy spell slows them alike."""
    alpha = (1 + torch.nn.functional.softplus(3 * torch.randn(size, len(HEADS), 2))).requires_grad_()
    labels = torch.randint(4, (size, len(HEADS))) / 3
    ours, *peers = (step(loss, alpha, labels) for loss in losses.values())
    for peer in peers:
        torch.testing.assert_close(peer, ours, rtol=1e-4, atol=1e-4 / size)
    rounds = [[fastest_step(loss, alpha, labels) for loss in losses.values()] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    losses = contenders(torch.empty(0))
    print(f"PyTorch {torch.__version__}, {torch.backends.cpu.get_cpu_capability()}, float32, one thread.")
    print("Milliseconds for the forward and backward pass, and in brackets as a multiple of gammut's.\n")
    print("| B |", " | ".join(losses), "|\n|" + "--:|" * (len(losses) + 1))
    for size in BATCH_SIZES:
        ours, *peers = measure(size, losses)
        cells = [f"{1e3 * ours:.3g}", *(f"{1e3 * peer:.3g} ({peer / ours:.1f}×)" for peer in peers)]
        print(f"| {size:,} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
