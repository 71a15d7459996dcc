"""Keep a list on the published scale, in level and in spread. No forecast depends on this.

A player's `anchor` is their strength before their latest period, and `excess` is how far it stood
above their tags then. Without tags, the excess is what they gained by practice alone.
"""

import math

import numpy as np

from halfpoint.model.scale import to_strength
from halfpoint.periods.games import Games
from halfpoint.systems.base import State

ANCHOR_FIELDS = ("anchor", "excess", "anchor_weight")
UNTAGGED_WEIGHT = 1e-6  # sets the level where nobody has a tag, and never the spread
STEADYING = 5.0  # a sum of squares that keeps a few tags from stretching the scale


def anchored(state: State, games: Games) -> State:
    players = np.concatenate([games.white, games.black])
    tags = to_strength(np.concatenate([games.white_rating, games.black_rating]))
    tagged = ~np.isnan(tags)
    count = np.bincount(players[tagged], minlength=len(state))
    total = np.bincount(players[tagged], tags[tagged], minlength=len(state))
    noted, known = state.copy(), np.flatnonzero(count)
    noted["anchor"][players] = state["mean"][players]
    noted["anchor_weight"][players] = UNTAGGED_WEIGHT
    noted["anchor_weight"][known] = 1
    noted["excess"][known] = state["mean"][known] - total[known] / count[known]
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
