"""The derivatives of the paper's update, against finite differences of its objective."""

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.periods.games import Games
from halfpoint.reference.integration import own_log_density
from halfpoint.systems.base import State
from halfpoint.systems.glickman import Glickman

NUDGE = 1e-3


def finite_differences(
    system: Glickman, prior: State, games: Games, frozen: bool, nudge: float = NUDGE
) -> tuple[Floats, Floats]:
    """Slope and curvature of each player's log-posterior at their prior mean.

    With `frozen`, the β1 term sees the player's prior mean in place of their strength.
    """
    log_density = own_log_density(prior, games, system.outcomes, frozen)
    below, here, above = (log_density(prior["mean"] + side * nudge) for side in (-1, 0, 1))
    return (above - below) / (2 * nudge), (above - 2 * here + below) / nudge**2


def derivative_errors(
    system: Glickman, prior: State, games: Games, frozen: bool, nudge: float = NUDGE
) -> dict[str, float]:
    """The largest gap between the system's D1 and D2 and finite differences, per game played."""
    slope, curvature = finite_differences(system, prior, games, frozen, nudge)
    sums, played = system.derivatives(prior, games), games.counts(len(prior))
    gaps = {
        "D1": sums[:, 0] - slope,
        "D2": sums[:, 1:].sum(axis=1) - 1 / prior["variance"] - curvature,
    }
    return {
        name: float(np.abs(g[played > 0] / played[played > 0]).max()) for name, g in gaps.items()
    }
