"""Zermelo scores as ratings on Elo's usual scale, where a draw is half a win."""

import numpy as np
from scipy.special import expit, logit

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError
from halfpoint.model.scale import POINTS

GROUPS = 240  # in a field above 2/π of this, opponents with like scores are taken together
_EDGE = 1e-9  # keeps a perfect score's rating finite
_STEPS, _GRID = 100, 2001


def elo_ratings(scores: Floats, sampled: Floats, white_score: float) -> dict[str, Floats]:
    """The ratings R, with mean 0, that give every entrant their score in a round robin:

        Sᵢ = Σⱼ ½(E(Rᵢ − Rⱼ + a) + E(Rᵢ − Rⱼ − a)) over j ≠ i,   E(d) = 1/(1 + 10^(−d/400)).

    White's advantage a has E(a) = `white_score`. Everyone meets the same field, so R rises with S.
    The standard errors pass the `sampled` scores, a row a draw, through the linearised equations.
    """
    size, advantage = len(scores), logit(np.clip(white_score, _EDGE, 1 - _EDGE))
    # With half a point against oneself, a score is a mean over the whole field.
    share = (scores.clip(_EDGE, size - 1 - _EDGE) + 0.5) / size
    # The cosine keeps the groups small at the field's ends, where the ratings lie far apart.
    angle = np.arccos(1 - 2 * (share.argsort().argsort() + 0.5) / size)
    _, group = np.unique((angle / np.pi * GROUPS).astype(int), return_inverse=True)
    members = np.eye(group.max() + 1)[group]
    weights, means = members.mean(axis=0), members / members.sum(axis=0)
    field = _solve(share @ means, weights, advantage)

    grid = np.linspace(field.min() - 10, field.max() + 10, _GRID)
    rating = np.interp(share, _expected(grid, field, advantage)[0] @ weights, grid)

    slopes = _expected(rating, field, advantage)[1] * weights
    # On the logit scale the scores are nearly linear in the ratings, also at the field's ends.
    noise = logit(((sampled + 0.5) / size).clip(_EDGE, 1 - _EDGE))
    noise = (noise - noise.mean(axis=0)) * share * (1 - share)
    moved = noise @ means @ np.linalg.pinv(_jacobian(means.T @ slopes), rcond=1e-12).T
    errors = POINTS * (noise + moved @ slopes.T) / slopes.sum(axis=1)
    errors -= errors.mean(axis=1, keepdims=True)
    elo = POINTS * (rating - rating.mean())
    return {
        "elo": elo,
        "elo_se": errors.std(axis=0),
        "elo_above_next": np.r_[-np.diff(elo), np.nan],
        "elo_above_next_se": np.r_[np.diff(errors).std(axis=0), np.nan],
    }


def elo_reduction(first: float, second: float) -> dict[str, float]:
    """Without its draw term the model is Bradley and Terry's, and Elo's after a change of scale."""
    return {
        "elo_difference_without_draws": POINTS * (first - second),
        "expected_score_without_draws": (1 + np.tanh((first - second) / 2)) / 2,
    }


def _solve(shares: Floats, weights: Floats, advantage: float) -> Floats:
    """Newton's method, with no gap between neighbours changing by more than 1 in a step."""
    rating = logit(shares)
    for _ in range(_STEPS):
        expected, slopes = _expected(rating, rating, advantage)
        miss = shares - expected @ weights
        if np.abs(miss).max() < 1e-11:
            return rating
        # The added weights hold the mean still, which the equations leave free.
        step = np.linalg.solve(_jacobian(slopes * weights) + weights, miss)
        rating = rating + step / max(1, np.abs(np.diff(step[shares.argsort()])).max())
    raise ConvergenceError("the Elo ratings did not converge; try a larger penalty")


def _expected(own: Floats, others: Floats, advantage: float) -> tuple[Floats, Floats]:
    """The expected score of each against each, over both colours, and its slope in the gap."""
    gap = own[:, None] - others
    white, black = expit(gap + advantage), expit(gap - advantage)
    return (white + black) / 2, (white * (1 - white) + black * (1 - black)) / 2


def _jacobian(slopes: Floats) -> Floats:
    return np.diag(slopes.sum(axis=1)) - slopes
