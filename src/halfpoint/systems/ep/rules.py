"""As many quadrature nodes for each game as its players' uncertainty calls for.

A row of `forms` is the means of a game's (u, v), then their covariance.
"""

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inner, kernel
from halfpoint.model.quadrature import normal_nodes
from halfpoint.systems.ep.fit import Fit
from halfpoint.systems.ep.groups import bucket
from halfpoint.systems.ep.tilted import evidence_slopes, expected_probabilities

# Nodes for the edge, and the variance of the edge up to which they are enough.
EDGE_NODES = (5, 13, 41, 121)
LIMITS = (1.1, 3.0, 9.0)

Tiers = tuple[Integers, Integers]  # the games in order of their rule, and each rule's offset


def _rule(nodes: int) -> Floats:
    """Rows of (z, weight), without the nodes too far out to count."""
    rows = np.column_stack(normal_nodes(nodes))
    return rows[np.abs(rows[:, 0]) < 7]


RULES = tuple(map(_rule, EDGE_NODES))


@inner
def choose_rules(forms: Floats) -> Tiers:
    tier = np.zeros(len(forms), np.int64)
    for game in range(len(forms)):
        for limit in LIMITS:
            tier[game] += forms[game, 2] > limit
    return bucket(tier, len(RULES))


@kernel
def probabilities(forms: Floats) -> Floats:
    forecast, (games, offsets) = np.empty((len(forms), 3)), choose_rules(forms)
    for tier in range(len(RULES)):
        if offsets[tier] < offsets[tier + 1]:
            own = games[offsets[tier] : offsets[tier + 1]]
            expected_probabilities(forms, own, RULES[tier], forecast)
    return forecast


@inner
def find_slopes(fit: Fit, tiers: Tiers) -> None:
    games, offsets = tiers
    for tier in range(len(RULES)):
        if offsets[tier] < offsets[tier + 1]:
            own = games[offsets[tier] : offsets[tier + 1]]
            evidence_slopes(fit.cavity, fit.outcome, own, RULES[tier], fit.slopes)
