"""The paper's equations, checked by numbers."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.polynomial.hermite import hermgauss

from halfpoint.arrays import Floats
from halfpoint.audit.integration import own_log_density
from halfpoint.periods.games import Games
from halfpoint.systems.base import State
from halfpoint.systems.glickman import Glickman

NUDGE = 1e-3
NUDGES = 10.0 ** np.arange(-5, 0.1, 0.25)
# Every term of the model is in play, with values near those of over-the-board chess.
GENERAL = Glickman(beta0=-0.5, beta1=0.3, alpha0=0.4, alpha1=0.04, override=False)


def random_games(random: np.random.Generator, count: int = 2000) -> tuple[State, Games]:
    """Single games between players of all levels and uncertainties, with every result."""
    rating = np.tile(random.uniform(1200, 2800, count), 2) + random.normal(0, 200, 2 * count)
    prior = GENERAL.start(rating, random.uniform(40, 250, 2 * count))
    white = np.arange(count)
    return prior, Games.of(white, white + count, random.integers(3, size=count))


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


def errors_by_nudge(prior: State, games: Games) -> pd.DataFrame:
    """Against the stated model: a right formula's error falls with the square of the step."""
    return pd.DataFrame(
        {"override": override, "nudge": nudge}
        | derivative_errors(replace(GENERAL, override=override), prior, games, False, nudge)
        for override in (False, True)
        for nudge in NUDGES
    )


def variance_errors(prior: State, games: Games) -> dict[str, float]:
    """Eq. 23 as the reciprocal of the curvature, with and without a minus sign."""
    curvature = finite_differences(GENERAL, prior, games, frozen=False)[1]
    used = GENERAL.update(prior, games)["variance"]
    return {
        "negative_without": float((1 / curvature < 0).mean()),
        "error_with": float(np.abs(-1 / curvature / used - 1).max()),
    }


def node_error() -> float:
    """How far Hermite's two nodes, after θ = μ + √2·σ·x, lie from μ ± σ with weights of ½."""
    nodes, weights = hermgauss(2)
    return float(np.abs([np.sqrt(2) * nodes - [-1, 1], weights / np.sqrt(np.pi) - 0.5]).max())


def miscounted_games(table3: pd.DataFrame) -> int:
    """By how many games the rows of Table 3 fail to add up as their labels say."""
    counts = table3.pivot(index=["draw_score", "prior_rating"], columns="results", values="games")
    by_result = counts["all"] - counts["decisive"] - counts["drawn"]
    terciles = counts.drop(index="any", level="prior_rating").groupby("draw_score").sum()
    by_tercile = counts.xs("any", level="prior_rating") - terciles
    return int(by_result.abs().sum() + by_tercile.abs().sum().sum())
