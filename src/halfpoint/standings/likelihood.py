"""The penalised log-likelihood and its derivatives.

P(win, draw, loss) ∝ (exp rᵢ, exp(σᵢ + σⱼ), exp rⱼ). The parameter vector x holds every r, then
every σ, then the standardised centre of the σ. Each pair touches four of its cells, and each
player's penalty three.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.model import outcomes
from halfpoint.standings.counts import Counts
from halfpoint.standings.penalty import Penalty

# Maps a pair's (rᵢ, rⱼ, σᵢ, σⱼ) to the logits of a win, a draw and a loss.
LOGITS = np.array([[1.0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 0]])
# Maps them to the edge and the drawishness of `halfpoint.model.outcomes`.
FORMS = np.array([[0.5, -0.5, 0, 0], [-0.5, -0.5, 1, 1]])


def pair_cells(first: Integers, second: Integers, size: int) -> Integers:
    return np.column_stack([first, second, size + first, size + second])


def log_probabilities(pairs: Floats) -> Floats:
    """Log-probabilities of a win, draw and loss, from rows of (rᵢ, rⱼ, σᵢ, σⱼ)."""
    return outcomes.log_probabilities(*FORMS @ pairs.T)


@dataclass(frozen=True)
class Blocks:
    """A symmetric matrix as a sum of small blocks: `values[k]` lies on the cells `cells[k]`."""

    cells: Integers
    values: Floats

    def triplets(self) -> tuple[Integers, Integers, Floats]:
        width = self.cells.shape[1]
        rows, columns = self.cells.repeat(width, axis=1), self.cells.repeat(width, axis=0)
        return rows.ravel(), columns.ravel(), self.values.ravel()


@dataclass(frozen=True)
class Objective:
    counts: Counts
    penalty: Penalty

    @cached_property
    def pairs(self) -> Integers:
        return pair_cells(self.counts.first, self.counts.second, self.counts.size)

    @cached_property
    def players(self) -> Integers:
        size = self.counts.size
        return np.column_stack([np.arange(size), size + np.arange(size), np.full(size, 2 * size)])

    @cached_property
    def prior(self) -> Floats:
        return self.penalty.block(self.counts.size)

    def probabilities(self, x: Floats) -> Floats:
        return np.exp(log_probabilities(x[self.pairs]))

    def value(self, x: Floats) -> float:
        likelihood = np.vdot(self.counts.outcomes, log_probabilities(x[self.pairs]))
        strength, deviation = x[: self.counts.size], x[self.players] @ self.penalty.deviation
        squares = (
            self.penalty.strength * (strength @ strength)
            + self.penalty.solidity * (deviation @ deviation)
            + x[-1] ** 2
        )
        return float(likelihood - squares / 2)

    def derivatives(self, x: Floats) -> tuple[Floats, list[Blocks]]:
        """The gradient, observed less expected, and the information matrix."""
        p = self.probabilities(x)
        expected = self.counts.meetings[:, None] * p
        gradient = self.gather(self.pairs, (self.counts.outcomes - expected) @ LOGITS)
        gradient -= self.gather(self.players, x[self.players] @ self.prior)
        centred = LOGITS - (p @ LOGITS)[:, None, :]
        games = centred.mT @ (expected[:, :, None] * centred)
        prior = np.broadcast_to(self.prior, (self.counts.size, 3, 3))
        return gradient, [Blocks(self.pairs, games), Blocks(self.players, prior)]

    def gather(self, cells: Integers, terms: Floats) -> Floats:
        """Sum per-pair or per-player terms into a vector shaped like x."""
        return np.bincount(cells.ravel(), terms.ravel(), 2 * self.counts.size + 1).astype(float)
