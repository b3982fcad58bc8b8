"""The evidential losses of K classes, beside their textbook formulas."""

import math
from functools import partial

import gammut_torch as gt
import pytest
import textbook
import torch
from cases import assert_same, positive, results


def squared_error(alpha, y):
    total = alpha.sum(-1, keepdim=True)
    p = alpha / total
    return ((y - p).square() + p * (1 - p) / (total + 1)).sum(-1)


def of_votes(alpha, y):
    def rising(x, count):
        return (x + count).lgamma() - x.lgamma() - (count + 1).lgamma()

    return rising(alpha.sum(-1), y.sum(-1)) - rising(alpha, y).sum(-1)


RISKS = {
    "log": lambda alpha, y: alpha.sum(-1).log() - (y * alpha.log()).sum(-1),
    "digamma": lambda alpha, y: alpha.sum(-1).digamma() - (y * alpha.digamma()).sum(-1),
    "mse": squared_error,
    "votes": of_votes,
}


@pytest.mark.parametrize("risk", RISKS)
@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
def test_matches_the_textbook(risk, reduction):
    alpha, labels = [positive(30, 5).requires_grad_()], torch.randint(5, (30,))
    y = torch.nn.functional.one_hot(labels, 5)
    if risk == "votes":
        labels = y = y + torch.randint(2, y.shape)

    def reference(a):
        losses = RISKS[risk](a, y.double()) + 0.3 * textbook.dirichlet_kl(torch.where(y > 0, 1, a), torch.ones_like(a))
        return losses if reduction == "none" else getattr(losses, reduction)()

    ours = results(lambda a: getattr(gt, f"evidential_{risk}_loss")(a, labels, 0.3, reduction=reduction), alpha)
    torch.testing.assert_close(ours, results(reference, alpha))


def test_float32_gradient_survives_much_evidence():
    """With S = α0 + 1, the loss is ψ(α0 + 1) - ψ(α0) = 1/α0."""
    alpha = torch.tensor([1e8, 1], requires_grad=True)
    loss = gt.evidential_digamma_loss(alpha, 0, 0)
    loss.backward()
    assert [loss.item(), alpha.grad[0].item()] == pytest.approx([1e-8, -1e-16], rel=2e-6, abs=0)


def test_bad_label_stays_in_its_row():
    losses = gt.evidential_log_loss(torch.ones(2, 2), torch.tensor([1, 2]), 0.5, reduction="none")
    assert_same(losses, torch.tensor([math.log(2), math.nan]))


def test_mean_of_no_samples_is_nan():
    assert gt.evidential_mse_loss(torch.ones(0, 3), torch.ones(0), 1).isnan()


def test_compiled_loss_follows_an_annealed_weight():
    torch.compiler.reset()
    alpha, labels = [positive(6, 4).requires_grad_()], torch.randint(4, (6,))
    compiled = torch.compile(gt.evidential_mse_loss, backend="aot_eager", fullgraph=True)
    # Older versions of PyTorch compile again for each plain number, whatever is done with it.
    for weight in torch.linspace(0, 1, 12).tolist()[: 12 if torch.__version__ >= "2.7" else 3]:
        ours, eager = (partial(loss, labels=labels, kl_weight=weight) for loss in (compiled, gt.evidential_mse_loss))
        assert_same(results(ours, alpha), results(eager, alpha))
