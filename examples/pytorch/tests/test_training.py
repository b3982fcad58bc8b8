"""Short training runs follow the same runs in plain PyTorch, and repeat exactly."""

import entmax
import gammut_torch as gt
import pytest
import textbook
import torch
from cases import HEADS


def train(model, loss, steps=60):
    optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
    history = []
    for _ in range(steps):
        optimizer.zero_grad()
        value = loss(model)
        value.backward()
        optimizer.step()
        history.append(value.item())
    return history


def train_three_heads(loss):
    torch.manual_seed(1)
    x = torch.randn(256, 4)
    raters = torch.tensor([float(head.annotators) for head in HEADS])
    y = torch.distributions.Binomial(raters, (3 * x @ torch.randn(4, 3)).sigmoid()).sample() / raters
    model = torch.nn.Sequential(torch.nn.Linear(4, 6), torch.nn.Softplus(), torch.nn.Unflatten(-1, (3, 2)))
    return train(model, lambda model: loss(0.1 + model(x), y))


def test_evidential_model():
    def loss(alpha, y):
        return gt.evidential_multihead_loss(alpha, y, HEADS)

    ours = train_three_heads(loss)
    theirs = train_three_heads(lambda alpha, y: textbook.EvidentialLoss(HEADS, alpha)(alpha, y).mean(0).sum())
    assert ours[-1] < 0.6 * ours[0]
    assert ours == pytest.approx(theirs, rel=1e-4)
    assert ours == train_three_heads(loss)


@pytest.mark.parametrize("name", ["sparsemax", "entmax15"])
def test_sparse_ordinal_model(name):
    """Fits the distribution function of five ordered classes."""

    def run(sparse_map, cumsum):
        torch.manual_seed(1)
        x = torch.randn(128, 4, dtype=torch.float64)
        target = (x @ torch.randn(4, 5).double()).softmax(-1).cumsum(-1)
        model = torch.nn.Linear(4, 5).double()
        return train(model, lambda model: (cumsum(sparse_map(model(x), dim=-1), dim=-1) - target).square().mean())

    ours = run(getattr(gt, name), gt.cumsum)
    assert ours[-1] < 0.1 * ours[0]
    assert ours == pytest.approx(run(getattr(entmax, name), torch.cumsum), rel=1e-8)
