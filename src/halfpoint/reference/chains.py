"""Means and SDs from chains, by zero-variance control variates (Mira, Solgi and Imparato, 2013).

With g the gradient of the log-posterior, E[g] = 0 and E[(x − c)·gᵀ] = −I. So adding a covariance
times g changes no expectation, and cancels the noise of a nearly normal posterior.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats
from halfpoint.reference.mixing import mixing, standard_error
from halfpoint.reference.target import Laplace

BLOCK = 64  # unknowns summarised at a time, as each step copies their draws


class Batch(NamedTuple):
    """One run of the sampler, by chain, draw and unknown, in the Laplace fit's standard units."""

    states: Floats
    steadied: Floats  # the states plus the control variates


def summarise(batches: Sequence[Batch], fit: Laplace) -> pd.DataFrame:
    """For each unknown: mean, sd, mean_error and sd_error in log-odds, and its `mixing`."""
    blocks = (slice(first, first + BLOCK) for first in range(0, len(fit.mode), BLOCK))
    summary = pd.concat(
        [_summarise(*joined(batches, block)) for block in blocks], ignore_index=True
    )
    for column in ("mean", "sd", "mean_error", "sd_error"):
        summary[column] *= fit.sd
    return summary.assign(mean=summary["mean"] + fit.mode)


def joined(batches: Sequence[Batch], unknowns: slice) -> list[Floats]:
    """Some unknowns' states and steadied states from all batches, by unknown, chain and draw."""
    parts = (
        np.hstack([part[..., unknowns] for part in kind]) for kind in zip(*batches, strict=True)
    )
    return [part.astype(np.float32).transpose(2, 0, 1).copy() for part in parts]


def thinned(batches: Sequence[Batch], fit: Laplace, draws: int) -> Floats:
    """About that many of each chain's draws, evenly spaced, in log-odds."""
    every = [draw for batch in batches for draw in batch.states.swapaxes(0, 1)]
    return fit.mode + fit.sd * np.stack(every[:: max(len(every) // draws, 1)], axis=1)


def _summarise(states: Floats, steadied: Floats) -> pd.DataFrame:
    mean = steadied.mean(axis=(1, 2), keepdims=True)
    squares = (states - mean) * (steadied - mean)
    sd = np.sqrt(1 + squares.mean(axis=(1, 2)))
    errors = {
        "mean_error": standard_error(steadied),
        "sd_error": standard_error(squares) / (2 * sd),
    }
    return pd.DataFrame({"mean": mean.ravel(), "sd": sd} | errors | mixing(states), dtype=float)
