"""Keep a list on the published scale, in level and in spread. No forecast depends on this.

A player's `anchor` is their strength before their latest period, and `excess` is how far it stood
above their tags then. Without tags, the excess is what they gained by practice alone.
"""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import kernel
from halfpoint.model.scale import to_strength
from halfpoint.periods.games import Games
from halfpoint.systems.base import State

ANCHOR_FIELDS = ("anchor", "excess", "anchor_weight")
UNTAGGED_WEIGHT = 1e-6  # sets the level where nobody has a tag, and never the spread
STEADYING = 5.0  # a sum of squares that keeps a few tags from stretching the scale


def anchored(state: State, games: Games) -> State:
    tags = to_strength(games.white_rating), to_strength(games.black_rating)
    return _anchored(state, (games.white, games.black), tags)


@kernel
def _anchored(state: State, sides: tuple[Integers, Integers], tags: tuple[Floats, Floats]) -> State:
    games, tagged, total = np.zeros(len(state)), np.zeros(len(state)), np.zeros(len(state))
    for side in range(2):
        for player, tag in zip(sides[side], tags[side]):  # noqa: B905 (numba has no `strict`)
            games[player] += 1
            if not math.isnan(tag):
                tagged[player] += 1
                total[player] += tag
    noted = state.copy()
    for row, record in enumerate(noted):
        if games[row]:
            record.anchor, record.anchor_weight = record.mean, UNTAGGED_WEIGHT
        if tagged[row]:
            record.anchor_weight, record.excess = 1, record.mean - total[row] / tagged[row]
    return noted


def on_published_scale(state: State) -> State:
    """Give recent players the mean and the SD of their tags, by one linear map for everybody."""
    weight = state["anchor_weight"]
    if not weight.any():
        return state
    ours, published = state["anchor"], state["anchor"] - state["excess"]
    centre, target = (np.average(x, weights=weight) for x in (ours, published))
    stretch = math.sqrt(
        (weight @ (published - target) ** 2 + STEADYING)
        / (weight @ (ours - centre) ** 2 + STEADYING)
    )
    listed = state.copy()
    listed["mean"] = target + stretch * (state["mean"] - centre)
    listed["variance"] *= stretch**2
    return listed
