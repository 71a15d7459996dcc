"""What a system expected of some games: all that the forecaster needs of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from halfpoint.arrays import Floats, Integers, Mask
from halfpoint.periods.games import Games
from halfpoint.systems.base import State, System


@dataclass(frozen=True)
class Outlook:
    """Strengths are in log-odds, as they stood before each game's period."""

    forecast: Floats  # the system's own: a row of three probabilities for each game
    mean: Floats  # two rows, White's and Black's
    variance: Floats  # likewise; zero where a system has none

    @classmethod
    def of(cls, system: System, white: State, black: State, games: Games) -> Self:
        """From each game's two records."""
        mean, variance = (np.array([white[name], black[name]]) for name in ("mean", "variance"))
        return cls(system.forecast_games(white, black, games), mean, variance)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """The games of all the parts, in their order."""
        return cls(
            np.vstack([part.forecast for part in parts]),
            np.hstack([part.mean for part in parts]),
            np.hstack([part.variance for part in parts]),
        )

    def __getitem__(self, rows: slice | Integers | Mask) -> Self:
        return type(self)(self.forecast[rows], self.mean[:, rows], self.variance[:, rows])


def start_from_tags(system: System, records: State, tags: Floats, new: Mask) -> None:
    """In one side's records of some games, start each newcomer from that game's own tag."""
    records[new] = system.start(tags[new], np.full(np.count_nonzero(new), np.nan))
