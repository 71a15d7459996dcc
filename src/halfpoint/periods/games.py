"""Games as parallel arrays."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from halfpoint.arrays import Floats, Integers, Mask
from halfpoint.model.outcomes import BLACK_WINS, DRAW, WHITE_WINS


@dataclass(frozen=True)
class Games:
    """One element of each array for each game."""

    white: Integers  # positions in a list of players
    black: Integers
    outcome: Integers  # WHITE_WINS, DRAW or BLACK_WINS
    advantage: Floats  # 1, or 0 at a neutral venue
    white_rating: Floats  # published before the game; NaN where there is none
    black_rating: Floats

    @classmethod
    def of(
        cls,
        white: ArrayLike,
        black: ArrayLike,
        outcome: ArrayLike,
        advantage: ArrayLike = 1.0,
        white_rating: ArrayLike = np.nan,
        black_rating: ArrayLike = np.nan,
    ) -> Self:
        """Cast to the one set of types that the kernels are compiled for."""

        def column(values: ArrayLike, dtype: type) -> np.ndarray:
            return np.broadcast_to(values, np.shape(white)).astype(dtype, order="C")

        return cls(
            column(white, np.int32),
            column(black, np.int32),
            column(outcome, np.int8),
            column(advantage, np.float64),
            column(white_rating, np.float64),
            column(black_rating, np.float64),
        )

    def __len__(self) -> int:
        return len(self.white)

    def __getitem__(self, rows: slice | Integers | Mask) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    @cached_property
    def among_players(self) -> tuple[Integers, Self]:
        """The positions of those who play, and the games as if nobody else existed."""
        playing = self.counts(max(self.white.max(initial=-1), self.black.max(initial=-1)) + 1) > 0
        if playing.all():
            return np.arange(len(playing)), self
        position = (np.cumsum(playing) - 1).astype(np.int32)
        renumbered = replace(self, white=position[self.white], black=position[self.black])
        return np.flatnonzero(playing), renumbered

    @cached_property
    def drawn_as_won(self) -> Self:
        """The same pairings, which White wins if the game was drawn, and else loses."""
        outcome = np.where(self.outcome == DRAW, WHITE_WINS, BLACK_WINS)
        return replace(self, outcome=outcome.astype(np.int8))

    def counts(self, players: int) -> Integers:
        """How many of the games each player has."""
        return np.bincount(self.white, minlength=players) + np.bincount(
            self.black, minlength=players
        )
