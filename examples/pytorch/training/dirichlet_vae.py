"""A topic model, as a variational autoencoder with a Dirichlet prior of α = 0.02, in float32.

At that α, many components of a draw underflow to 0, where the log-density is infinite. The model stays with their
logarithms, so it clamps nothing and its gradients have no bias.
"""

from typing import NamedTuple

import torch
from gammut_torch.distributions import Dirichlet, Multinomial, kl_divergence

TOPICS, WORDS, LENGTH, PRIOR = 10, 100, 50, 0.02


class Report(NamedTuple):
    """What a run saw. Losses and divergences are in nats for each document."""

    finite: bool  # Every loss and gradient.
    first_loss: float
    last_loss: float
    least_alpha: float
    underflowing_share: float  # Of the components of the last draws.
    exact_kl: float
    sampled_kl: float


def train(seed: int = 0, steps: int = 500) -> Report:
    """Makes 2,000 documents from the model itself, and fits it to them."""
    torch.manual_seed(seed)
    prior = Dirichlet(torch.full((TOPICS,), PRIOR))
    true_topics = Dirichlet(torch.full((WORDS,), 0.1)).sample((TOPICS,))
    documents = Multinomial(LENGTH, prior.sample((2000,)) @ true_topics).sample()

    encoder = torch.nn.Sequential(torch.nn.Linear(WORDS, 64), torch.nn.Tanh(), torch.nn.Linear(64, TOPICS))
    topics = torch.nn.Parameter(torch.randn(TOPICS, WORDS))
    parameters = [topics, *encoder.parameters()]
    optimizer = torch.optim.Adam(encoder.parameters(), lr=0.005)
    optimizer.add_param_group({"params": [topics], "lr": 0.1})

    def posterior(counts: torch.Tensor) -> Dirichlet:
        return Dirichlet(encoder(counts.log1p()).exp())

    losses, finite = [], True
    for _ in range(steps):
        counts = documents[torch.randint(len(documents), (64,))]
        q = posterior(counts)
        # ln P(word) = ln Σ θ[topic] P(word | topic)
        log_words = (q.log_rsample().unsqueeze(-1) + topics.log_softmax(-1)).logsumexp(-2)
        loss = (kl_divergence(q, prior) - (counts * log_words).sum(-1)).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
        finite &= all(x is not None and x.isfinite().all() for x in (loss, *(p.grad for p in parameters)))

    with torch.no_grad():
        q = posterior(documents)
        log_theta = q.log_rsample((10,))
        return Report(
            finite=finite,
            first_loss=losses[0],
            last_loss=sum(losses[-20:]) / len(losses[-20:]),
            least_alpha=q.concentration.min().item(),
            underflowing_share=(log_theta.exp() == 0).float().mean().item(),
            exact_kl=kl_divergence(q, prior).mean().item(),
            sampled_kl=(q.log_prob_of_log(log_theta) - prior.log_prob_of_log(log_theta)).mean().item(),
        )


if __name__ == "__main__":
    for name, value in train()._asdict().items():
        print(f"{name.replace('_', ' '):20}{value if isinstance(value, bool) else format(value, '.4g')}")
