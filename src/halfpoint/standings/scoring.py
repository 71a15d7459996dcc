"""What a win, a draw and a loss are worth."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from halfpoint.arrays import Floats
from halfpoint.errors import InputError


@dataclass(frozen=True)
class Scoring:
    """A scoring system, such as 3-1-0."""

    win: float
    draw: float
    loss: float

    @classmethod
    def parse(cls, text: str) -> Self:
        """From three numbers joined by dashes."""
        number = r"\s*([0-9]{1,6}(?:\.[0-9]+)?)\s*"
        if not (match := re.fullmatch("[-–]".join([number] * 3), text.replace("½", "0.5"))):
            raise InputError(
                f"{text!r} is no scoring system; give the points for a win, a draw and a loss, "
                "as in 3-1-0"
            )
        return cls(*map(float, match.groups()))

    def __post_init__(self) -> None:
        if not self.win >= self.draw >= self.loss or self.win == self.loss:
            raise InputError(
                f"in the scoring system {self} a win must be worth more than a loss, "
                "and a draw must lie between them"
            )

    def __str__(self) -> str:
        return f"{self.win:g}-{self.draw:g}-{self.loss:g}"

    def award(self, score: ArrayLike, played: ArrayLike = False) -> Floats:
        """The points for one round's 1, ½ or 0. A loss earns its points only if it was played."""
        score = np.asarray(score, float)
        points = np.where(score > 0.5, self.win * score, 2 * self.draw * score)
        return np.where(np.logical_and(played, score == 0), self.loss, points)

    def points(self, records: Floats) -> Floats:
        """For wins, draws and losses along the last axis."""
        return records @ np.array([self.win, self.draw, self.loss])


CLASSICAL = Scoring(1, 0.5, 0)
MATCH_POINTS = Scoring(2, 1, 0)
