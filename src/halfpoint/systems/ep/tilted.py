"""Integrate the outcome model over a normal distribution of a game's edge and drawishness."""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, vectorised

LANES = 64  # games worked on side by side, in the processor's vector registers


@inlined
def _exp(x: float) -> float:
    """exp(x) for x ≤ 0, held at exp(−40) below that. Unlike `math.exp`, it vectorises."""
    t = max(x, -40.0) * (1 / 256)
    y = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120)))))
    for _ in range(8):
        y *= y
    return y


@inlined
def _load(work: Floats, forms: Floats, first: int) -> None:
    """Put the next games' means and Cholesky factors in rows 0-4, and clear the other rows."""
    work[5:] = 0.0
    for lane in range(LANES):
        game = min(first + lane, len(forms) - 1)
        root = math.sqrt(max(forms[game, 2], 1e-30))
        shared = forms[game, 3] / root
        work[0, lane], work[1, lane] = forms[game, 0], forms[game, 1]
        work[2, lane], work[3, lane] = root, shared
        work[4, lane] = math.sqrt(max(forms[game, 4] - shared * shared, 0.0))


@inlined
def _probabilities(work: Floats, lane: int, z1: float, z2: float) -> tuple[float, float, float]:
    u = work[0, lane] + work[2, lane] * z1
    v = work[1, lane] + work[3, lane] * z1 + work[4, lane] * z2
    top = max(abs(u), v)
    win, draw, loss = _exp(u - top), _exp(v - top), _exp(-u - top)
    scale = 1 / (win + draw + loss)
    return win * scale, draw * scale, loss * scale


@vectorised
def expected_probabilities(forms: Floats, rule: Floats) -> Floats:
    """Forecasts. A row of `forms` is the means of (u, v), then their covariance."""
    forecast, work = np.empty((len(forms), 3)), np.empty((8, LANES))
    for first in range(0, len(forms), LANES):
        _load(work, forms, first)
        for node in range(len(rule)):
            z1, z2, weight = rule[node, 0], rule[node, 1], rule[node, 2]
            for lane in range(LANES):
                win, draw, loss = _probabilities(work, lane, z1, z2)
                work[5, lane] += weight * win
                work[6, lane] += weight * draw
                work[7, lane] += weight * loss
        for lane in range(min(LANES, len(forms) - first)):
            for outcome in range(3):
                forecast[first + lane, outcome] = work[5 + outcome, lane]
    return forecast


@vectorised
def evidence_slopes(forms: Floats, outcome: Integers, rule: Floats) -> Floats:
    """The gradient and the negated Hessian of each result's log-probability in the two means.

    They fix the tilted moments, and a few nodes give them better than they give those moments.
    """
    slopes, work = np.empty((len(forms), 5)), np.empty((12, LANES))
    for first in range(0, len(forms), LANES):
        _load(work, forms, first)
        count = min(LANES, len(forms) - first)
        for lane in range(count):
            work[11, lane] = 1 - outcome[first + lane]  # +1, 0, −1: the logit's slope in u
        for node in range(len(rule)):
            z1, z2, weight = rule[node, 0], rule[node, 1], rule[node, 2]
            for lane in range(LANES):
                win, draw, loss = _probabilities(work, lane, z1, z2)
                sign, lead = work[11, lane], win - loss
                mass = weight * (win if sign > 0 else loss if sign < 0 else draw)
                du, dv = sign - lead, 1 - abs(sign) - draw
                work[5, lane] += mass
                work[6, lane] += mass * du
                work[7, lane] += mass * dv
                work[8, lane] += mass * (win + loss - lead * lead - du * du)
                work[9, lane] += mass * (-lead * draw - du * dv)
                work[10, lane] += mass * (draw * (win + loss) - dv * dv)
        for lane in range(count):
            game, scale = first + lane, 1 / work[5, lane]
            du, dv = work[6, lane] * scale, work[7, lane] * scale
            # The likelihood is log-concave, so only quadrature error can make this indefinite.
            uu = max(work[8, lane] * scale + du * du, 0.0)
            vv = max(work[10, lane] * scale + dv * dv, 0.0)
            most = math.sqrt(uu * vv)
            slopes[game, 0], slopes[game, 1], slopes[game, 2], slopes[game, 4] = du, dv, uu, vv
            slopes[game, 3] = min(max(work[9, lane] * scale + du * dv, -most), most)
    return slopes
