"""The paper's equations, checked by numbers."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.polynomial.hermite import hermgauss

from halfpoint.periods.games import Games
from halfpoint.reference.derivatives import derivative_errors, finite_differences
from halfpoint.systems.base import State
from halfpoint.systems.glickman import Glickman

NUDGES = 10.0 ** np.arange(-5, 0.1, 0.25)
# Every term of the model is in play, with values near those of over-the-board chess.
GENERAL = Glickman(beta0=-0.5, beta1=0.3, alpha0=0.4, alpha1=0.04, override=False)


def random_games(random: np.random.Generator, count: int = 2000) -> tuple[State, Games]:
    """Single games between players of all levels and uncertainties, with every result."""
    rating = np.tile(random.uniform(1200, 2800, count), 2) + random.normal(0, 200, 2 * count)
    prior = GENERAL.start(rating, random.uniform(40, 250, 2 * count))
    white = np.arange(count)
    return prior, Games.of(white, white + count, random.integers(3, size=count))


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
