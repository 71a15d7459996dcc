"""Move between players' records and the rows that EP works on.

Compiled, because NumPy copies a structured array one field at a time.
"""

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import kernel
from halfpoint.systems.base import State

BELIEF = ("mean", "solidity", "variance", "covariance", "solidity_variance")


@kernel
def beliefs_of(state: State) -> Floats:
    rows = np.empty((len(state), 5))
    for k, p in enumerate(state):
        rows[k, 0], rows[k, 1] = p.mean, p.solidity
        rows[k, 2], rows[k, 3], rows[k, 4] = p.variance, p.covariance, p.solidity_variance
    return rows


@kernel
def with_beliefs(state: State, rows: Floats) -> State:
    revised = state.copy()
    for k, p in enumerate(revised):
        p.mean, p.solidity = rows[k, 0], rows[k, 1]
        p.variance, p.covariance, p.solidity_variance = rows[k, 2], rows[k, 3], rows[k, 4]
    return revised


@kernel
def with_records(state: State, players: Integers, records: State) -> State:
    revised = state.copy()
    for k, player in enumerate(players):
        revised[player] = records[k]
    return revised
