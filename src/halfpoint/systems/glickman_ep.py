"""The paper's stated model, with each period absorbed by expectation propagation."""

from dataclasses import dataclass

import numpy as np

from halfpoint.periods.games import Games
from halfpoint.systems.base import State
from halfpoint.systems.ep.period import absorb
from halfpoint.systems.paper import PaperModel


@dataclass(frozen=True)
class GlickmanEP(PaperModel):
    def update(self, state: State, games: Games) -> State:
        # Here solidity is no trait of its own: ψ = β1·θ/2.
        mean, variance, c = state["mean"], state["variance"], self.beta1 / 2
        prior = np.column_stack([mean, c * mean, variance, c * variance, c * c * variance])
        tilt, first_move = games.advantage * self.alpha1 / 8, games.advantage * self.alpha0 / 4
        loading = [tilt + 0.5, tilt - 0.5, first_move, np.full(len(games), float(self.beta0))]
        fitted = absorb(prior, games, np.column_stack(loading))
        posterior = state.copy()
        posterior["mean"], posterior["variance"] = fitted[:, 0], fitted[:, 2]
        return posterior
