"""Glickman's update by one Newton step (arXiv:2506.11354, Eq. 13-23 and Appendix A)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.compiled import kernel
from halfpoint.periods.games import Games
from halfpoint.systems.base import NORMAL, State
from halfpoint.systems.glickman.factored import two_node_derivatives
from halfpoint.systems.glickman.model import PaperModel


@dataclass(frozen=True)
class Glickman(PaperModel):
    """With `override`, a draw scores ½ in the update, where the model gives (1 + β1)/2.

    The log-likelihood can be convex against a very uncertain opponent. Where that would leave a
    player no positive precision, their convex terms are dropped, and `repairs` counts the period.
    """

    override: bool = True

    record: ClassVar[np.dtype] = np.dtype([*NORMAL, ("repairs", "i8")])

    @property
    def draw_score(self) -> float:
        return 0.5 if self.override else (1 + self.beta1) / 2

    def update(self, state: State, games: Games) -> State:
        return _newton_step(state, self.derivatives(state, games))

    def derivatives(self, state: State, games: Games) -> Floats:
        """For each player: ΣD1, the sum of the negative D2, and the sum of the positive D2."""
        pairings = games.white, games.black, games.outcome, games.advantage
        return two_node_derivatives(state, *pairings, self.coefficients, self.draw_score)


@kernel
def _newton_step(state: State, sums: Floats) -> State:
    posterior = state.copy()
    for row, player in enumerate(posterior):
        slope, concave, convex = sums[row, 0], sums[row, 1], sums[row, 2]
        variance = player["variance"]
        shrinkage = 1 - variance * (concave + convex)  # posterior precision over prior precision
        if shrinkage <= 0:
            shrinkage = 1 - variance * concave
            player["repairs"] += 1
        player["variance"] = variance / shrinkage
        player["mean"] += player["variance"] * slope
    return posterior
