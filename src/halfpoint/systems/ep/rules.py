"""As many quadrature nodes for each game as its players' uncertainty calls for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.model.quadrature import normal_nodes
from halfpoint.systems.ep.tilted import evidence_slopes, expected_probabilities

# Nodes for the edge, and the variance of the edge up to which they are enough.
EDGE_NODES = (5, 13, 41, 121)
LIMITS = (1.1, 3.0, 9.0)
DRAW_NODES = 3


@cache
def product_rule(edge_nodes: int) -> Floats:
    """Rows of (z1, z2, weight), without the nodes too far out to count."""
    first, second = (list(zip(*normal_nodes(n), strict=True)) for n in (edge_nodes, DRAW_NODES))
    return np.array([(z1, z2, w1 * w2) for z1, w1 in first for z2, w2 in second if abs(z1) < 7])


@dataclass(frozen=True)
class Rules:
    """The coarsest rule serves every game, and finer ones redo the few that need it.

    A row of `forms` is the means of a game's (u, v), then their covariance.
    """

    finer: list[tuple[Integers, Floats]]

    @classmethod
    def suiting(cls, forms: Floats) -> Self:
        return cls(list(_finer(forms[:, 2])))

    def probabilities(self, forms: Floats) -> Floats:
        forecast = expected_probabilities(forms, product_rule(EDGE_NODES[0]))
        for games, rule in self.finer:
            forecast[games] = expected_probabilities(forms[games], rule)
        return forecast

    def slopes(self, forms: Floats, outcome: Integers) -> Floats:
        slopes = evidence_slopes(forms, outcome, product_rule(EDGE_NODES[0]))
        for games, rule in self.finer:
            slopes[games] = evidence_slopes(forms[games], outcome[games], rule)
        return slopes


def _finer(variance: Floats) -> Iterator[tuple[Integers, Floats]]:
    games = np.flatnonzero(variance > LIMITS[0])
    tier = np.searchsorted(LIMITS, variance[games])
    for level in set(tier.tolist()):
        yield games[tier == level], product_rule(EDGE_NODES[level])
