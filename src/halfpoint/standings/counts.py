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
    """`outcomes[k]` holds the wins, draws and losses of `first[k]` against `second[k]`."""

    players: pd.Index
    first: Integers
    second: Integers
    outcomes: Floats

    @classmethod
    def tally(cls, results: pd.DataFrame, players: pd.Index | None = None) -> Self:
        """Sum rows of white, black, wins, draws and losses (White's) into one row a pair."""
        if players is None:
            names = pd.concat([results["white"], results["black"]]).unique()
            players = pd.Index(sorted(names), name="player")
        white, black = players.get_indexer(results["white"]), players.get_indexer(results["black"])
        outcomes = results[OUTCOMES].to_numpy(float)
        outcomes = np.where((white > black)[:, None], outcomes[:, ::-1], outcomes)
        pairs, pair_of_row = np.unique(
            np.minimum(white, black) * len(players) + np.maximum(white, black), return_inverse=True
        )
        summed = np.zeros((len(pairs), 3))
        np.add.at(summed, pair_of_row, outcomes)
        return cls(players, pairs // len(players), pairs % len(players), summed)

    @property
    def size(self) -> int:
        return len(self.players)

    @cached_property
    def meetings(self) -> Floats:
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
