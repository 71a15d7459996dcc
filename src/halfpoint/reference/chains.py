"""Means and SDs from chains, by zero-variance control variates (Mira, Solgi and Imparato, 2013).

With g the gradient of the log-posterior, E[g] = 0 and E[(x − c)·gᵀ] = −I. So adding the metric
times g changes no expectation, and cancels the noise of a nearly normal posterior.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import arviz as az
import numpy as np
import pandas as pd
import xarray as xr

from halfpoint.arrays import Floats

BLOCK = 500  # unknowns summarised at a time, as each step copies their draws


class Batch(NamedTuple):
    """One run of the sampler, by chain, draw and unknown."""

    states: Floats
    steadied: Floats


def steady(states: Floats, gradient: Callable[[Floats], Floats], metric: Floats) -> Batch:
    """`metric` is a covariance matrix, or its diagonal."""
    steadied = np.apply_along_axis(gradient, 2, states)
    if metric.ndim == 1:
        steadied *= metric
    else:
        steadied = steadied @ metric
    steadied += states
    return Batch(states, steadied)


def summarise(batches: Sequence[Batch], metric: Floats) -> pd.DataFrame:
    """For each unknown: mean, sd, mean_error, sd_error, rhat and ess."""
    variance, parts = metric if metric.ndim == 1 else metric.diagonal(), []
    for first in range(0, len(variance), BLOCK):
        block = slice(first, first + BLOCK)
        states = np.hstack([batch.states[..., block] for batch in batches])
        steadied = np.hstack([batch.steadied[..., block] for batch in batches])
        parts.append(_summarise(states, steadied, variance[block]))
    return pd.concat(parts, ignore_index=True)


def thinned(batches: Sequence[Batch], draws: int) -> Floats:
    """About that many of each chain's draws, evenly spaced."""
    every = [draw for batch in batches for draw in batch.states.swapaxes(0, 1)]
    return np.stack(every[:: max(len(every) // draws, 1)], axis=1)


def _summarise(states: Floats, steadied: Floats, variance: Floats) -> pd.DataFrame:
    mean = steadied.mean(axis=(0, 1))
    squares = (states - mean) * (steadied - mean) + variance
    sd = np.sqrt(squares.mean(axis=(0, 1)))
    # Centred, because without games these are constant, and ArviZ's variance may round below zero.
    errors = {
        "mean_error": _diagnose(az.mcse, steadied - mean),
        "sd_error": _diagnose(az.mcse, squares - sd**2) / (2 * sd),
    }
    mixing = {"rhat": _diagnose(az.rhat, states), "ess": _diagnose(az.ess, states)}
    return pd.DataFrame({"mean": mean, "sd": sd} | errors | mixing)


def _diagnose(diagnostic: Callable[[xr.Dataset], xr.Dataset], draws: Floats) -> Floats:
    dataset = xr.Dataset({"state": (("chain", "draw", "unknown"), draws)})
    return diagnostic(dataset)["state"].to_numpy()
