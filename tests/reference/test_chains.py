import numpy as np
import pytest

from halfpoint.reference import chains

MEAN, SD = np.arange(7.0), np.linspace(0.5, 2, 7)
STATES = np.random.default_rng(0).normal(MEAN, SD, (2, 300, 7))


def batches(metric, cuts=()):
    parts = np.split(STATES, cuts, axis=1)
    return [chains.steady(part, lambda x: (MEAN - x) / SD**2, metric) for part in parts]


@pytest.mark.parametrize("metric", [SD**2, np.diag(SD**2)])
def test_a_normal_posterior_has_no_noise_left(metric):
    summary = chains.summarise(batches(metric), metric)
    assert pytest.approx(np.array([MEAN, SD]), abs=1e-9) == summary[["mean", "sd"]].to_numpy().T


def test_blocks_and_batches_change_nothing(monkeypatch):
    metric = np.ones(7)
    whole = chains.summarise(batches(metric), metric)
    monkeypatch.setattr(chains, "BLOCK", 3)
    split = batches(metric, [200])
    assert chains.summarise(split, metric).to_numpy() == pytest.approx(whole.to_numpy())
    assert np.array_equal(chains.thinned(split, 40), STATES[:, ::7])
