"""The working arrays of one period."""

from typing import NamedTuple

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inner


class Fit(NamedTuple):
    """The arrays that a sweep revises. Rows of five are a mean or slope, then a matrix."""

    sides: Integers  # game: White, Black
    outcome: Integers  # game
    copies: Floats  # game: how many identical games it stands for
    loading: Floats  # game: a, b, u0, v0
    prior: Floats  # player
    posterior: Floats  # player
    moved: Floats  # player: z, where the mean has moved by L·z and the prior covariance is L·Lᵀ
    received: Floats  # player: the summed precision of the messages from their games
    cavity: Floats  # game: (u, v) without the game's own site
    site: Floats  # game: the site's slope at the posterior mean, and its precision
    halves: Floats  # 2·game + side: that player's part of the cavity's covariance
    messages: Floats  # 2·game + side: the precision that the game sends that player
    slopes: Floats  # game: of its result's log-probability under the cavity


@inner
def begin(
    prior: Floats,
    white: Integers,
    black: Integers,
    outcome: Integers,
    loading: Floats,
    copies: Floats,
) -> Fit:
    """The prior with empty sites, for the games that stand for any copies."""
    games = 0
    for count in copies:
        games += count > 0
    fit = Fit(
        sides=np.empty((games, 2), np.int32),
        outcome=np.empty(games, np.int8),
        copies=np.empty(games),
        loading=np.empty((games, 4)),
        prior=prior,
        posterior=prior.copy(),
        moved=np.zeros((len(prior), 2)),
        received=np.zeros((len(prior), 5)),
        cavity=np.zeros((games, 5)),
        site=np.zeros((games, 5)),
        halves=np.zeros((2 * games, 5)),
        messages=np.empty((2 * games, 5)),
        slopes=np.empty((games, 5)),
    )
    row = 0
    for game in range(len(copies)):
        if copies[game]:
            fit.sides[row, 0], fit.sides[row, 1] = white[game], black[game]
            fit.outcome[row], fit.copies[row] = outcome[game], copies[game]
            for k in range(4):
                fit.loading[row, k] = loading[game, k]
            row += 1
    return fit
