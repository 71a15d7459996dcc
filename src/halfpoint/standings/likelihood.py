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
from halfpoint.standings.information import Information
from halfpoint.standings.penalty import Penalty

# Maps a pair's (rᵢ, rⱼ, σᵢ, σⱼ) to the logits of a win, a draw and a loss.
LOGITS = np.array([[1.0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 0]])
# Maps them to the edge and the drawishness of `halfpoint.model.outcomes`.
FORMS = np.array([[0.5, -0.5, 0, 0], [-0.5, -0.5, 1, 1]])
# Maps them to the log-odds between each two outcomes.
RIVALS = ((0, 1), (0, 2), (1, 2))
CONTRASTS = np.array([LOGITS[a] - LOGITS[b] for a, b in RIVALS])
_SQUARES = CONTRASTS[:, :, None] * CONTRASTS[:, None, :]
# Each square's share of the first player's 3×3 block, then of the second's; and its share between.
_OWN = np.zeros((6, 3, 3))
_OWN[:3, :2, :2], _OWN[3:, :2, :2] = _SQUARES[:, ::2, ::2], _SQUARES[:, 1::2, 1::2]
_BETWEEN = _SQUARES[:, ::2, 1::2].reshape(3, 4).T


def pair_cells(first: Integers, second: Integers, size: int) -> Integers:
    return np.column_stack([first, second, size + first, size + second])


def log_probabilities(pairs: Floats) -> Floats:
    """Log-probabilities of a win, draw and loss, from rows of (rᵢ, rⱼ, σᵢ, σⱼ)."""
    return outcomes.log_probabilities(*FORMS @ pairs.T)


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

    def derivatives(self, x: Floats) -> tuple[Floats, Information]:
        """The gradient, observed less expected, and the information matrix."""
        p = self.probabilities(x)
        surprise = self.counts.outcomes - self.counts.meetings[:, None] * p
        gradient = self.gather(self.pairs, surprise @ LOGITS)
        gradient -= self.gather(self.players, x[self.players] @ self.prior)
        weights, size = self.contrast_weights(p), self.counts.size
        sides = self.counts.first, self.counts.second
        totals = np.array([np.bincount(side, w, size) for side in sides for w in weights])
        own = (totals.T @ _OWN.reshape(6, 9)).reshape(size, 3, 3) + self.prior
        between = (_BETWEEN @ weights).ravel()
        return gradient, Information(self.players, own, self._between, between)

    def contrast_weights(self, p: Floats) -> Floats:
        """The games' information is a sum of squared `CONTRASTS`: their weights, by pair."""
        return np.array([self.counts.meetings * p[:, a] * p[:, b] for a, b in RIVALS])

    @cached_property
    def _between(self) -> tuple[Integers, Integers]:
        """The cells where the first player's r and σ meet the second's."""
        cells = self.pairs.T.astype(np.int32)
        return cells[[0, 0, 2, 2]].ravel(), cells[[1, 3, 1, 3]].ravel()

    def gather(self, cells: Integers, terms: Floats) -> Floats:
        """Sum per-pair or per-player terms into a vector shaped like x."""
        return np.bincount(cells.ravel(), terms.ravel(), 2 * self.counts.size + 1).astype(float)
