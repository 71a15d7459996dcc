"""From sites to means, for all players at once.

Messages alone would need thousands of sweeps to shift a tightly knit group as a whole, so this is
a Newton step, solved by preconditioned conjugate gradients. It works in each player's whitened
coordinates z, where the prior is standard normal even if its covariance is singular.
"""

import math

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.compiled import inlined, inner
from halfpoint.systems.ep.fit import Fit

MAX_MOVE = 3.0  # of any game's log-odds in one sweep; Newton's method overshoots past it
MAX_CONJUGATE_STEPS = 200

Vector = tuple[float, float]


@inlined
def _apply(rows: Floats, row: int, x: float, y: float) -> Vector:
    """The row's matrix times (x, y)."""
    return rows[row, 2] * x + rows[row, 3] * y, rows[row, 3] * x + rows[row, 4] * y


@inlined
def _forms(fit: Fit, game: int, values: Floats) -> Vector:
    """The linear part of a game's (u, v), given a (θ, ψ) for each player."""
    w, b = fit.sides[game, 0], fit.sides[game, 1]
    u = fit.loading[game, 0] * values[w, 0] + fit.loading[game, 1] * values[b, 0]
    return u, values[w, 1] + values[b, 1]


@inner
def _roots(fit: Fit) -> tuple[Floats, Floats]:
    """Each prior's Cholesky factor L, and the preconditioner: z's covariance by the messages."""
    roots, covariance = np.empty((len(fit.prior), 3)), np.empty_like(fit.prior)
    for player in range(len(roots)):
        first = math.sqrt(max(fit.prior[player, 2], 1e-30))
        shared = fit.prior[player, 3] / first
        second = math.sqrt(max(fit.prior[player, 4] - shared * shared, 0.0))
        roots[player, 0], roots[player, 1], roots[player, 2] = first, shared, second
        x, y = _apply(fit.received, player, first, shared)
        a, b, d = 1 + first * x + shared * y, second * y, 1 + second**2 * fit.received[player, 4]
        scale = 1 / (a * d - b * b)
        covariance[player, 2], covariance[player, 4] = d * scale, a * scale
        covariance[player, 3] = -b * scale
    return roots, covariance


@inner
def _unwhiten(roots: Floats, z: Floats) -> Floats:
    values = np.empty_like(z)
    for player in range(len(z)):
        values[player, 0] = roots[player, 0] * z[player, 0]
        values[player, 1] = roots[player, 1] * z[player, 0] + roots[player, 2] * z[player, 1]
    return values


@inner
def _site_responses(fit: Fit, move: Floats) -> Floats:
    """How far each site's slope falls when the means make this move."""
    responses = np.empty((len(fit.sides), 2))
    for game in range(len(responses)):
        u, v = _forms(fit, game, move)
        responses[game, 0], responses[game, 1] = _apply(fit.site, game, u, v)
    return responses


@inner
def _gather(fit: Fit, roots: Floats, slopes: Floats, z: Floats, sign: float) -> Floats:
    """The games' slopes in (u, v) as slopes in each player's z, plus sign·z."""
    sums = np.zeros_like(z)
    for game in range(len(fit.sides)):
        du, dv = fit.copies[game] * slopes[game, 0], fit.copies[game] * slopes[game, 1]
        for side in range(2):
            sums[fit.sides[game, side], 0] += fit.loading[game, side] * du
            sums[fit.sides[game, side], 1] += dv
    for player in range(len(z)):
        x, y = sums[player, 0], sums[player, 1]
        sums[player, 0] = roots[player, 0] * x + roots[player, 1] * y + sign * z[player, 0]
        sums[player, 1] = roots[player, 2] * y + sign * z[player, 1]
    return sums


@inner
def _newton_step(
    fit: Fit, roots: Floats, covariance: Floats, enough: float
) -> tuple[Floats, float]:
    """The step in z, and the largest residual that it leaves."""
    residual = _gather(fit, roots, fit.site, fit.moved, -1.0)
    step, direction = np.zeros_like(residual), np.zeros_like(residual)
    left, target, previous = np.inf, -1.0, np.inf
    for _ in range(MAX_CONJUGATE_STEPS):
        energy = left = 0.0
        for player in range(len(step)):
            x, y = residual[player, 0], residual[player, 1]
            u, v = _apply(covariance, player, x, y)
            energy += x * u + y * v
            left = max(left, abs(x), abs(y))
        # Early sweeps have rough sites, and deserve only a rough solution.
        target = max(0.1 * left, enough) if target < 0 else target
        if left <= target:
            break
        for player in range(len(step)):
            u, v = _apply(covariance, player, residual[player, 0], residual[player, 1])
            direction[player, 0] = u + energy / previous * direction[player, 0]
            direction[player, 1] = v + energy / previous * direction[player, 1]
        responses = _site_responses(fit, _unwhiten(roots, direction))
        image, curvature = _gather(fit, roots, responses, direction, 1.0), 0.0
        for player in range(len(step)):
            for k in range(2):
                curvature += direction[player, k] * image[player, k]
        length, previous = energy / curvature, energy
        for player in range(len(step)):
            for k in range(2):
                step[player, k] += length * direction[player, k]
                residual[player, k] -= length * image[player, k]
    return step, left


@inner
def move_means(fit: Fit, tolerance: float) -> float:
    """Take the step, shortened if it is bold. Returns how far the means were from settled."""
    roots, covariance = _roots(fit)
    step, distance = _newton_step(fit, roots, covariance, tolerance / 2)
    move, boldest = _unwhiten(roots, step), MAX_MOVE
    for game in range(len(fit.sides)):
        u, v = _forms(fit, game, move)
        boldest = max(boldest, 2 * abs(u), abs(u) + abs(v))
    share, responses = MAX_MOVE / boldest, _site_responses(fit, move)
    for game in range(len(fit.sides)):
        for k in range(2):
            fit.site[game, k] -= share * responses[game, k]
    for player in range(len(move)):
        for k in range(2):
            distance = max(distance, abs(move[player, k]))
            fit.posterior[player, k] += share * move[player, k]
            fit.moved[player, k] += share * step[player, k]
    return distance


@inner
def centre_cavities(fit: Fit) -> None:
    """A cavity's mean is the posterior's, less the move that the game's own site causes."""
    for game in range(len(fit.sides)):
        u, v = _forms(fit, game, fit.posterior)
        du, dv = _apply(fit.cavity, game, fit.site[game, 0], fit.site[game, 1])
        fit.cavity[game, 0] = fit.loading[game, 2] + u - du
        fit.cavity[game, 1] = fit.loading[game, 3] + v - dv
