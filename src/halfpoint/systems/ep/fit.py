"""The working arrays of one period."""

from typing import NamedTuple

from halfpoint.arrays import Floats, Integers


class Fit(NamedTuple):
    """The arrays that a sweep revises. Rows of five are a mean or slope, then a matrix."""

    sides: Integers  # game: White, Black
    copies: Floats  # game: how many identical games it stands for
    loading: Floats  # game: a, b, u0, v0
    prior: Floats  # player
    posterior: Floats  # player
    moved: Floats  # player: z, where the mean has moved by L·z and the prior covariance is L·Lᵀ
    received: Floats  # player: the summed precision of the messages from their games
    cavity: Floats  # game: (u, v) without the game's own site
    site: Floats  # game: the site's slope at the posterior mean, and its precision
    halves: Floats  # 2·game + side: that player's part of the cavity's covariance
