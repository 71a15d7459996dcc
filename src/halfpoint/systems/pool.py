"""What is learnt about a pool as a whole: its level, its draw rate and its White advantage.

Every player's record carries a copy, so that a forecast needs nothing but two records.
"""

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.model.outcomes import DRAW
from halfpoint.periods.games import Games
from halfpoint.systems.base import State

POOL_FIELDS = (
    "pool_games",  # discounted by age
    "pool_level",  # the mean strength in those games
    "draw_shift",  # added to every game's drawishness
    "draw_shift_variance",
    "white_shift",  # added to White's edge
    "white_shift_variance",
)


def learn(
    pool: np.void, games: Games, level: Floats, forecast: Floats, memory: float
) -> dict[str, float]:
    """The pool's fields after a period: a Kalman step for each shift, on the forecasts' errors."""
    count = memory * pool["pool_games"] + len(games)
    mean = pool["pool_level"] + (level - pool["pool_level"]).sum() / count
    drawn, lead = forecast[:, DRAW], forecast[:, 0] - forecast[:, 2]
    errors = {
        "draw_shift": (((games.outcome == DRAW) - drawn).sum(), drawn @ (1 - drawn)),
        "white_shift": (
            games.advantage @ (1 - games.outcome - lead),
            games.advantage @ (1 - drawn - lead**2),
        ),
    }
    learnt = {"pool_games": count, "pool_level": mean}
    for name, (surprise, information) in errors.items():
        variance = pool[f"{name}_variance"] / (1 + pool[f"{name}_variance"] * information)
        learnt |= {name: pool[name] + variance * surprise, f"{name}_variance": variance}
    return learnt


def inherit(newcomers: State, state: State) -> State:
    if len(state) and (pool := state[state["pool_games"].argmax()])["pool_games"]:
        newcomers = newcomers.copy()
        for name in POOL_FIELDS:
            newcomers[name] = pool[name]
    return newcomers
