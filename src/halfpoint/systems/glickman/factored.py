"""The paper's forecasts and derivatives, compiled, with the exponentials factored per player."""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, kernel
from halfpoint.systems.base import State

Coefficients = tuple[float, float, float, float]  # β0, β1, α0, α1
Factors = tuple[float, float, float]


@inlined
def _node_factors(
    mean: float, reach: float, coefficients: Coefficients
) -> tuple[Factors, Factors, Factors]:
    """A player's factors of the win, draw and colour weights at mean − reach, mean, mean + reach.

    Every logit is linear in both strengths, so each exponential splits into one factor a player.
    """
    beta0, beta1, alpha0, alpha1 = coefficients
    # Far beyond any real rating; keeps a filter that has run away finite.
    mean, reach = min(max(mean, -100.0), 100.0), min(reach, 20.0)
    win, win_step = math.exp(mean), math.exp(reach)
    draw = math.exp((beta0 + (1 + beta1) * mean) / 2)
    draw_step = math.exp((1 + beta1) * reach / 2)
    colour = math.exp((alpha0 + alpha1 * mean) / 8) if alpha0 or alpha1 else 1.0
    colour_step = math.exp(alpha1 * reach / 8) if alpha1 else 1.0
    return (
        (win / win_step, draw / draw_step, colour / colour_step),
        (win, draw, colour),
        (win * win_step, draw * draw_step, colour * colour_step),
    )


@inlined
def _node_probabilities(white: Factors, black: Factors, advantage: float) -> Factors:
    colour = white[2] * black[2] if advantage else 1.0
    win, draw, loss = white[0] * colour * colour, white[1] * black[1] * colour, black[0]
    scale = 1 / (win + draw + loss)
    return win * scale, draw * scale, loss * scale


@kernel
def nine_node_forecast(
    white: State, black: State, advantage: Floats, coefficients: Coefficients
) -> Floats:
    """Three Gauss-Hermite nodes a player: 0 and ±√3 SDs."""
    weights = (1 / 6, 2 / 3, 1 / 6)
    forecast = np.zeros((len(white), 3))
    for game in range(len(white)):
        w, b = white[game], black[game]
        whites = _node_factors(w["mean"], math.sqrt(3 * w["variance"]), coefficients)
        blacks = _node_factors(b["mean"], math.sqrt(3 * b["variance"]), coefficients)
        for i in range(3):
            for j in range(3):
                p = _node_probabilities(whites[i], blacks[j], advantage[game])
                for outcome in range(3):
                    forecast[game, outcome] += weights[i] * weights[j] * p[outcome]
    return forecast


@inlined
def _node_terms(p: Factors, scores: Factors, outcome: int) -> Factors:
    """The outcome's probability at one node, and its first two derivatives."""
    s1 = scores[0] * p[0] + scores[1] * p[1] + scores[2] * p[2]
    s2 = scores[0] ** 2 * p[0] + scores[1] ** 2 * p[1] + scores[2] ** 2 * p[2]
    # Results are unpredictable, so arithmetic picks the outcome faster than a branch would.
    win, draw, loss = outcome == 0, outcome == 1, outcome == 2
    a = win * scores[0] + draw * scores[1] + loss * scores[2]
    likelihood = win * p[0] + draw * p[1] + loss * p[2] + 1e-300
    return likelihood, likelihood * (a - s1), likelihood * (a * a - s2 - 2 * s1 * (a - s1))


@inlined
def _add_game(sums: Floats, player: int, below: Factors, above: Factors) -> None:
    scale = 1 / (below[0] + above[0])
    d1 = (below[1] + above[1]) * scale
    d2 = (below[2] + above[2]) * scale - d1 * d1
    sums[player, 0] += d1
    sums[player, 1] += min(d2, 0.0)
    sums[player, 2] += max(d2, 0.0)


@inlined
def _at(factors: Floats, player: int, node: int) -> Factors:
    return factors[player, node, 0], factors[player, node, 1], factors[player, node, 2]


@kernel
def two_node_derivatives(
    state: State,
    white: Integers,
    black: Integers,
    outcome: Integers,
    advantage: Floats,
    coefficients: Coefficients,
    draw_score: float,
) -> Floats:
    active = np.zeros(len(state), np.bool_)
    for game in range(len(white)):
        active[white[game]] = active[black[game]] = True
    factors = np.empty((len(state), 3, 3))
    for player in np.flatnonzero(active):
        prior = state[player]
        nodes = _node_factors(prior["mean"], math.sqrt(prior["variance"]), coefficients)
        for node in range(3):
            for part in range(3):
                factors[player, node, part] = nodes[node][part]

    sums = np.zeros((len(state), 3))
    for game in range(len(white)):
        w, b, y, x = white[game], black[game], outcome[game], advantage[game]
        tilt = x * coefficients[3] / 8
        # Each player sits at their mean (node 1), and meets the other at μ − σ and μ + σ.
        scores, own = (1 + tilt, draw_score, -tilt), _at(factors, w, 1)
        below = _node_terms(_node_probabilities(own, _at(factors, b, 0), x), scores, y)
        above = _node_terms(_node_probabilities(own, _at(factors, b, 2), x), scores, y)
        _add_game(sums, w, below, above)
        scores, own = (tilt, draw_score, 1 - tilt), _at(factors, b, 1)
        below = _node_terms(_node_probabilities(_at(factors, w, 0), own, x), scores, y)
        above = _node_terms(_node_probabilities(_at(factors, w, 2), own, x), scores, y)
        _add_game(sums, b, below, above)
    return sums
