"""Scores of three-way forecasts, and intervals for their means."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from halfpoint.arrays import Floats, Integers

FLOOR = 1e-300  # keeps the logarithm of a probability that underflowed finite


def log_loss(forecast: Floats, outcome: Integers) -> Floats:
    """Each game's −log probability of its result, in nats."""
    return -np.log(np.maximum(forecast[np.arange(len(outcome)), outcome], FLOOR))


def ranked_probability_score(forecast: Floats, outcome: Integers) -> Floats:
    """Each game's mean squared error of the two cumulative probabilities (Epstein, 1969)."""
    happened = outcome[:, None] <= np.arange(2)
    return ((forecast.cumsum(axis=1)[:, :2] - happened) ** 2).mean(axis=1)


@dataclass(frozen=True)
class Interval:
    """An estimate, and the ends of its confidence interval."""

    estimate: float
    low: float
    high: float


def clustered_mean(values: Floats, *clusterings: ArrayLike, level: float = 0.95) -> Interval:
    """The mean, where values that share a label in one clustering may be dependent.

    With several clusterings the widest of their intervals is given. It is infinite where every
    value lies in one cluster.
    """
    mean = float(values.mean())
    margins = []
    for labels in clusterings:
        sums = np.bincount(
            pd.factorize(np.asarray(labels), use_na_sentinel=False)[0], values - mean
        )
        if (count := len(sums)) > 1:
            error = np.sqrt(count / (count - 1) * (sums**2).sum()) / len(values)
            margins.append(float(stdtrit(count - 1, (1 + level) / 2) * error))
    margin = max(margins, default=np.inf)
    return Interval(mean, mean - margin, mean + margin)


def mean_over_games(
    values: Floats, white: ArrayLike, black: ArrayLike, level: float = 0.95
) -> Interval:
    """The mean, where any two games that share a player may be dependent.

    This is the dyadic cluster-robust variance of Aronow, Samii and Assenova (2015). It is never
    taken below the variance for independent games, and has a degree of freedom for each effective
    player, so a few busy players give a wide interval.
    """
    count, mean = len(values), float(values.mean())
    codes, _ = pd.factorize(np.concatenate([np.asarray(white), np.asarray(black)]))
    low, high = np.sort(codes.reshape(2, count), axis=0)
    residual = values - mean
    by_player = np.bincount(codes, np.tile(residual, 2))
    by_pair = np.bincount(pd.factorize(low * (codes.max() + 1) + high)[0], residual)
    variance = max((by_player**2).sum() - (by_pair**2).sum(), (residual**2).sum()) / count**2
    players = (2 * count) ** 2 / (np.bincount(codes).astype(float) ** 2).sum()
    margin = float(stdtrit(max(players - 1, 1), (1 + level) / 2) * np.sqrt(variance))
    return Interval(mean, mean - margin, mean + margin)
