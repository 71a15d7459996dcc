"""The wins, draws and losses of each pair that met: all that a fit sees."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from halfpoint.arrays import Floats, Integers

OUTCOMES = ["wins", "draws", "losses"]
POINTS = np.array([1.0, 0.5, 0.0])


@dataclass(frozen=True)
class Counts:
    """`outcomes[k]` holds the wins, draws and losses of `first[k]` against `second[k]`.

    `colour[k]` is 1 where `first[k]` had White, −1 for Black, and 0 where neither had.
    """

    players: pd.Index
    first: Integers
    second: Integers
    outcomes: Floats
    colour: Integers

    @classmethod
    def tally(cls, results: pd.DataFrame, players: pd.Index | None = None) -> Self:
        """Sum an event's results into one row for each pair and colour."""
        if players is None:
            names = pd.concat([results["white"], results["black"]]).unique()
            players = pd.Index(sorted(names), name="player")
        white, black = players.get_indexer(results["white"]), players.get_indexer(results["black"])
        outcomes = results[OUTCOMES].to_numpy(float)
        outcomes = np.where((white > black)[:, None], outcomes[:, ::-1], outcomes)
        colour = np.sign(black - white) * ~results["neutral"].to_numpy(bool)
        shape = (len(players), len(players), 3)
        places = np.minimum(white, black), np.maximum(white, black), colour + 1
        pairs, pair_of_row = np.unique(np.ravel_multi_index(places, shape), return_inverse=True)
        summed = np.zeros((len(pairs), 3))
        np.add.at(summed, pair_of_row, outcomes)
        first, second, side = map(np.ascontiguousarray, np.unravel_index(pairs, shape))
        return cls(players, first, second, summed, side - 1)

    @property
    def size(self) -> int:
        """The number of players."""
        return len(self.players)

    @cached_property
    def meetings(self) -> Floats:
        """The number of games in each row."""
        return self.outcomes.sum(axis=1)

    def by_player(self, outcomes: Floats) -> Floats:
        """Each player's totals of per-pair wins, draws and losses, observed or expected."""
        totals = np.zeros((self.size, 3))
        np.add.at(totals, self.first, outcomes)
        np.add.at(totals, self.second, outcomes[:, ::-1])
        return totals

    def graph(self) -> sparse.csr_array:
        """How often each two players met, as a symmetric matrix."""
        upper = sparse.csr_array((self.meetings, (self.first, self.second)), (self.size,) * 2)
        return upper + upper.T

    def groups(self) -> Integers:
        """Number, from 0, the sets of players that chains of games connect."""
        return connected_components(self.graph(), directed=False)[1]


def outcome_columns(score: ArrayLike) -> dict[str, Floats]:
    """Single games, scored 1, 0.5 or 0 for White, as the columns that `Counts.tally` reads."""
    return dict(zip(OUTCOMES, (POINTS[:, None] == np.asarray(score)).astype(float), strict=True))
