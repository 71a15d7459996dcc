"""Integrate the outcome model over a normal distribution of a game's edge and drawishness.

A `rule` gives the nodes for the edge. Given the edge, three nodes serve for the drawishness, and
they differ only by a factor of the draw's weight.
"""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, vectorised

LANES = 64  # games worked on side by side, in the processor's vector registers
WIDTH = 8
OUTER, CENTRAL = 1 / 6, 2 / 3  # the weights of the nodes at ±√3 SDs and at 0

Triple = tuple[float, float, float]


@inlined
def _exp(x: float) -> float:
    """exp(x) for x ≤ 0, held at exp(−40) below that. Unlike `math.exp`, it vectorises."""
    t = max(x, -40.0) * (1 / 256)
    y = 1 + t * (1 + t * (1 / 2 + t * (1 / 6 + t * (1 / 24 + t * (1 / 120)))))
    for _ in range(8):
        y *= y
    return y


@inlined
def _load(work: Floats, forms: Floats, games: Integers) -> int:
    """Rows 0-5 get each game's means, their slopes in the edge's z, and the factors of the draw.

    The other rows are cleared. The last game is repeated to fill the registers; returns the lanes.
    """
    lanes = -(-len(games) // WIDTH) * WIDTH
    for row in range(6, len(work)):
        for lane in range(lanes):
            work[row, lane] = 0.0
    for lane in range(lanes):
        game = games[min(lane, len(games) - 1)]
        root = math.sqrt(max(forms[game, 2], 1e-30))
        shared = forms[game, 3] / root
        work[0, lane], work[1, lane] = forms[game, 0], forms[game, 1]
        work[2, lane], work[3, lane] = root, shared
        work[4, lane] = math.exp(min(math.sqrt(3 * max(forms[game, 4] - shared**2, 0.0)), 40.0))
        work[5, lane] = 1 / work[4, lane]
    return lanes


@inlined
def _weights(work: Floats, lane: int, z: float) -> Triple:
    """Of a win, a draw and a loss, at the central node of the drawishness."""
    u, v = work[0, lane] + work[2, lane] * z, work[1, lane] + work[3, lane] * z
    top = max(abs(u), v)
    return _exp(u - top), _exp(v - top), _exp(-u - top)


@inlined
def _draw_node(work: Floats, lane: int, node: int, weights: Triple) -> tuple[float, Triple]:
    """The node's share, and the outcomes' probabilities there."""
    share, factor = (OUTER, work[4 + node, lane]) if node < 2 else (CENTRAL, 1.0)
    win, draw, loss = weights[0], weights[1] * factor, weights[2]
    scale = 1 / (win + draw + loss)
    return share, (win * scale, draw * scale, loss * scale)


@vectorised
def expected_probabilities(forms: Floats, games: Integers, rule: Floats, forecast: Floats) -> None:
    """Fill in the games' forecasts. A row of `forms` is the means and the covariance of (u, v)."""
    work = np.empty((9, LANES))
    for first in range(0, len(games), LANES):
        batch = games[first : first + LANES]
        lanes = _load(work, forms, batch)
        for node in range(len(rule)):
            z, weight = rule[node, 0], rule[node, 1]
            for lane in range(lanes):
                weights = _weights(work, lane, z)
                for k in range(3):
                    share, (win, draw, loss) = _draw_node(work, lane, k, weights)
                    work[6, lane] += weight * share * win
                    work[7, lane] += weight * share * draw
                    work[8, lane] += weight * share * loss
        for lane in range(len(batch)):
            for outcome in range(3):
                forecast[batch[lane], outcome] = work[6 + outcome, lane]


@vectorised
def evidence_slopes(
    forms: Floats, outcome: Integers, games: Integers, rule: Floats, slopes: Floats
) -> None:
    """Fill in the gradient and the negated Hessian of each result's log-probability in the means.

    They fix the tilted moments, and a few nodes give them better than they give those moments.
    """
    work = np.empty((13, LANES))
    for first in range(0, len(games), LANES):
        batch = games[first : first + LANES]
        lanes = _load(work, forms, batch)
        for lane in range(len(batch)):
            work[12, lane] = 1 - outcome[batch[lane]]  # +1, 0, −1: the logit's slope in u
        for node in range(len(rule)):
            z, weight = rule[node, 0], rule[node, 1]
            for lane in range(lanes):
                weights = _weights(work, lane, z)
                for k in range(3):
                    share, (win, draw, loss) = _draw_node(work, lane, k, weights)
                    sign, lead = work[12, lane], win - loss
                    mass = weight * share * (win if sign > 0 else loss if sign < 0 else draw)
                    du, dv = sign - lead, 1 - abs(sign) - draw
                    work[6, lane] += mass
                    work[7, lane] += mass * du
                    work[8, lane] += mass * dv
                    work[9, lane] += mass * (win + loss - lead * lead - du * du)
                    work[10, lane] += mass * (-lead * draw - du * dv)
                    work[11, lane] += mass * (draw * (win + loss) - dv * dv)
        for lane in range(len(batch)):
            game, scale = batch[lane], 1 / work[6, lane]
            du, dv = work[7, lane] * scale, work[8, lane] * scale
            # The likelihood is log-concave, so only quadrature error can make this indefinite.
            uu = max(work[9, lane] * scale + du * du, 0.0)
            vv = max(work[11, lane] * scale + dv * dv, 0.0)
            most = math.sqrt(uu * vv)
            slopes[game, 0], slopes[game, 1], slopes[game, 2], slopes[game, 4] = du, dv, uu, vv
            slopes[game, 3] = min(max(work[10, lane] * scale + du * dv, -most), most)
