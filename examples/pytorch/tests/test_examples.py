"""The two training scripts learn what they should, and repeat exactly."""

import pytest
from training import digits, dirichlet_vae


def test_digits():
    report = digits.train()
    assert report.accuracy > 0.95
    assert report.uncertainty_when_wrong > 2 * report.uncertainty
    assert report.uncertainty_when_scrambled > 2 * report.uncertainty


def test_dirichlet_vae():
    report = dirichlet_vae.train()
    assert report.finite
    assert report.last_loss < 0.75 * report.first_loss
    assert report.least_alpha <= 0.02
    assert report.underflowing_share > 0.02
    assert report.sampled_kl == pytest.approx(report.exact_kl, rel=0.02)


@pytest.mark.parametrize("example", [digits, dirichlet_vae])
def test_runs_repeat(example):
    first, again, other = (example.train(seed, steps=20) for seed in (1, 1, 2))
    assert first == again != other
