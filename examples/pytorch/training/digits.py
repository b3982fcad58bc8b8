"""An evidential classifier of scikit-learn's handwritten digits, which knows when it is shown something else.

A network of 100 Gaussian kernels predicts the concentrations α of a Dirichlet distribution over the 10 classes'
chances. Its uncertainty is 10/Σα: that is 1 with no evidence, and falls to 0 as evidence grows.
"""

from typing import NamedTuple

import gammut_torch as gt
import torch
from sklearn.datasets import load_digits

CLASSES, PROTOTYPES = 10, 100


class Report(NamedTuple):
    """Means over the images that were held out."""

    accuracy: float
    uncertainty: float
    uncertainty_when_wrong: float
    uncertainty_when_scrambled: float


def train(seed: int = 0, steps: int = 600) -> Report:
    """Trains on 1,400 images, and tests on the other 397, as they are and with their pixels shuffled."""
    torch.manual_seed(seed)
    pixels, digits = load_digits(return_X_y=True)
    images, labels = torch.tensor(pixels, dtype=torch.float32) / 16, torch.tensor(digits)
    seen, held_out = torch.randperm(len(images)).tensor_split([1400])

    prototypes = torch.nn.Parameter(images[seen[:PROTOTYPES]])
    log_weights = torch.nn.Parameter(torch.zeros(PROTOTYPES, CLASSES))
    optimizer = torch.optim.Adam([{"params": [prototypes], "lr": 0.003}, {"params": [log_weights], "lr": 0.05}])

    def evidence(x: torch.Tensor) -> torch.Tensor:
        """Σ weight · exp(-|x - prototype|²/2), which fades far from the data, as that of a ReLU network does not."""
        return (-0.5 * torch.cdist(x, prototypes).square()).exp() @ log_weights.exp()

    for step in range(steps):
        batch = seen[torch.randint(len(seen), (128,))]
        # The penalty on evidence for wrong classes starts at 0, or the network would learn to give none at all.
        loss = gt.evidential_digamma_loss(1 + evidence(images[batch]), labels[batch], kl_weight=step / steps)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    with torch.no_grad():
        alpha = 1 + evidence(images[held_out])
        scrambled = 1 + evidence(images[held_out][:, torch.randperm(64)])
    right = alpha.argmax(-1) == labels[held_out]
    uncertainties = [(CLASSES / a.sum(-1)).mean().item() for a in (alpha, alpha[~right], scrambled)]
    return Report(right.float().mean().item(), *uncertainties)


if __name__ == "__main__":
    for name, value in train()._asdict().items():
        print(f"{name.replace('_', ' '):28}{value:.3f}")
