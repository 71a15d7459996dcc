"""The ridge penalties, which are also a normal prior on strength and solidity."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.errors import InputError

ARTICLE_PENALTY = 0.001
SMALLEST, LARGEST = 1e-6, 1e6  # beyond these, rounding errors swamp either the games or the penalty


@dataclass(frozen=True)
class Penalty:
    """How strongly a fit pulls the strengths r and the solidities σ together.

    The penalty is `½·strength·Σr² + ½·solidity·Σ(σ − slope·r − centre)²`. The centre is fitted,
    under a normal prior with SD `centre_sd`, so it follows the event's draw rate. As `solidity`
    grows, slope ½ gives Davidson's model and slope (1 + β1)/2 Glickman's. White's advantage is
    fitted under a normal prior with SD `advantage_sd`. The article's penalty has no slope, no
    centre and no advantage.
    """

    strength: float
    """The weight on the strengths."""
    solidity: float
    """The weight on the solidities."""
    slope: float = 0.0
    centre_sd: float = 0.0
    advantage_sd: float = 0.0

    @classmethod
    def ridge(cls, weight: float) -> Self:
        """The article's form, with λr = λσ = `weight`."""
        return cls(weight, weight)

    def __post_init__(self) -> None:
        for weight in (self.strength, self.solidity):
            if not SMALLEST <= weight <= LARGEST:
                raise InputError(
                    f"a penalty must be from {SMALLEST:g} to {LARGEST:g}, not {weight:g}; "
                    f"the article's is {ARTICLE_PENALTY}"
                )

    @property
    def deviation(self) -> Floats:
        """Maps a player's (r, σ, standardised centre) to σ's distance from its target."""
        return np.array([-self.slope, 1.0, -self.centre_sd])

    def block(self, players: int) -> Floats:
        """One player's share of the prior precision of (r, σ, standardised centre)."""
        own = np.diag([self.strength, 0.0, 1 / players])
        return own + self.solidity * np.outer(self.deviation, self.deviation)
