"""How `halfpoint` sees a game: as White's edge u and the drawishness v.

`p` is the system's parameters.
"""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers, Record
from halfpoint.compiled import inner, kernel
from halfpoint.systems.base import State


@inner
def _terms(
    p: Record, white: Record, black: Record, advantage: float, gap: float, level: float
) -> tuple[float, float]:
    """The first move's part of the edge, and the drawishness at the mean solidities."""
    level -= (white.pool_level + black.pool_level) / 2
    first_move = advantage * ((p.alpha0 + p.alpha1 * level) / 4 + white.white_shift)
    draws = white.solidity + black.solidity + p.beta0 + p.beta1 * level + white.draw_shift
    return first_move, draws - p.mismatch * p.scale * abs(gap)


@inner
def _standing(p: Record, player: Record) -> float:
    return (
        p.strength_weight * player.mean
        + p.opposition_weight * player.opposition
        + p.activity_weight * math.log1p(player.recent_games)
    )


@kernel
def moments(p: Record, whites: State, blacks: State, advantage: Floats) -> Floats:
    """For a forecast: the means of each game's (u, v), then their covariance."""
    found, half = np.empty((len(whites), 5)), p.scale / 2
    for game in range(len(whites)):
        white, black = whites[game], blacks[game]
        # That these two were paired is evidence that they are close.
        variance = white.variance + black.variance
        kept = 1 / (1 + p.pairing * variance)
        gap = kept * (_standing(p, white) - _standing(p, black))
        closing = p.pairing * kept * (white.mean - black.mean)
        level = white.mean + black.mean - closing * (white.variance - black.variance)
        first_move, draws = _terms(p, white, black, advantage[game], gap, level / 2)
        found[game, 0] = half * gap + first_move
        found[game, 1] = draws
        found[game, 2] = half**2 * kept * variance
        found[game, 3] = 0.0
        found[game, 4] = white.solidity_variance + black.solidity_variance
    return found


@kernel
def loading(
    p: Record, prior: State, whites: Integers, blacks: Integers, advantage: Floats
) -> Floats:
    """For an update. u0 and v0 see the prior means, so a draw between equals moves no rating."""
    found = np.empty((len(whites), 4))
    for game in range(len(whites)):
        white, black = prior[whites[game]], prior[blacks[game]]
        gap, level = white.mean - black.mean, (white.mean + black.mean) / 2
        found[game, 0], found[game, 1] = p.scale / 2, -p.scale / 2
        found[game, 2], found[game, 3] = _terms(p, white, black, advantage[game], gap, level)
    return found
