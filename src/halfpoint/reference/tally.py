"""A period's games as counts, so that a long match costs no more than one game."""

from dataclasses import dataclass

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.model.outcomes import BLACK_WINS, OutcomeModel
from halfpoint.periods.games import Games


@dataclass(frozen=True)
class Tally:
    """One row for each pair and colour."""

    first: Integers
    second: Integers
    advantage: Floats  # 1 when the first player has White, −1 for Black and 0 for neither
    counts: Floats  # the first player's wins, draws and losses

    def both_ways(self) -> "Tally":
        """Every row as each of its two players sees it."""
        return Tally(
            np.concatenate([self.first, self.second]),
            np.concatenate([self.second, self.first]),
            np.concatenate([self.advantage, -self.advantage]),
            np.concatenate([self.counts, self.counts[:, ::-1]]),
        )


def tally(games: Games, outcomes: OutcomeModel) -> Tally:
    """Colours are told apart only if they matter to `outcomes`."""
    swapped = games.white > games.black
    first, second = np.sort([games.white, games.black], axis=0)
    advantage = np.where(swapped, -games.advantage, games.advantage)
    advantage *= bool(outcomes.alpha0 or outcomes.alpha1)
    keys, row = np.unique([first, second, advantage], axis=1, return_inverse=True)
    counts = np.zeros((keys.shape[1], 3))
    np.add.at(counts, (row, np.where(swapped, BLACK_WINS - games.outcome, games.outcome)), 1)
    return Tally(keys[0].astype(np.int64), keys[1].astype(np.int64), keys[2], counts)
