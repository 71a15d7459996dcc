"""The Zermelo score, which is the expected score against the whole field, and its uncertainty."""

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.standings.fit import Fit

DRAWS, DRAWS_IF_APPROXIMATE = 2000, 500
PANEL = 64  # opponents who stand for a larger field in each random draw
COVERAGE = 0.9
_CHUNK = 100_000  # pairs held at once


def zermelo_scores(
    strength: Floats, solidity: Floats, opponents: Integers | slice = slice(None)
) -> Floats:
    """Each player's points in a round robin, estimated from `opponents` if they are given."""
    # Random draws under a tiny penalty can overflow; no estimate comes near these bounds.
    u, s = np.exp(strength.clip(-700, 700)), np.exp(solidity.clip(-350, 350))
    their_u, their_s = u[opponents], s[opponents]
    rows = max(1, _CHUNK // len(their_u))
    margins = []
    for start in range(0, len(u), rows):
        own_u, own_s = u[start : start + rows, None], s[start : start + rows, None]
        margins.append(((own_u - their_u) / (own_u + their_u + own_s * their_s)).mean(axis=1))
    return (len(u) - 1 + len(u) * np.concatenate(margins)) / 2


def ranks(*criteria: Floats) -> Integers:
    """1 for the highest; later criteria break ties, and players level on all share a rank."""
    keys = -np.round(criteria, 6)
    order = np.lexsort(keys[::-1])
    # Unrounded gaps decide, so rounding errors on either side of a boundary split no tie.
    gaps = np.abs(np.diff(np.array(criteria)[:, order])).max(axis=0) > 1e-6
    places = np.maximum.accumulate(np.r_[1, np.where(gaps, np.arange(2, len(order) + 1), 0)])
    return places[np.argsort(order)]


def zermelo_ranking(fit: Fit, generator: np.random.Generator, draws: int = 0) -> pd.DataFrame:
    """Scores and ranks, best first, with their uncertainty under the fit's normal approximation."""
    size = fit.counts.size
    draws = draws or (DRAWS if fit.curvature.exact else DRAWS_IF_APPROXIMATE)
    scores = zermelo_scores(fit.strength, fit.solidity)
    rank = ranks(scores)
    order = np.argsort(rank, kind="stable")
    panel = order[((np.arange(min(size, PANEL)) + 0.5) * size / min(size, PANEL)).astype(int)]

    sampled = np.empty((draws, size))
    for batch in np.array_split(np.arange(draws), 10):
        for row, x in zip(
            batch, fit.estimate + fit.curvature.draw(generator, len(batch)), strict=True
        ):
            sampled[row] = zermelo_scores(x[:size], x[size:-1], panel)[order]
    sampled_ranks = (-sampled).argsort(axis=1).argsort(axis=1) + 1
    tails = [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2]
    low, high = np.quantile(sampled_ranks, tails, axis=0, method="inverted_cdf")
    return pd.DataFrame(
        {
            "rank": rank[order],
            "zermelo_score": scores[order],
            "zermelo_score_se": sampled.std(axis=0),
            "rank_low": np.minimum(low, rank[order]),
            "rank_high": np.maximum(high, rank[order]),
            "p_above_next": np.r_[(sampled[:, :-1] > sampled[:, 1:]).mean(axis=0), np.nan],
        },
        index=fit.counts.players[order],
    )
