"""What a period's results say: first of the strengths, and then of the solidities.

Fitted jointly, a draw could raise a player's solidity and so discount their other draws by more
than it earned. With the solidities held at their prior means, a game's likelihood is log-concave
in θw − θb and has a monotone ratio between results. So a better result raises its player's
posterior mean, and a clean sweep of wins can't lower it.
"""

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.periods.games import Games

NEVER = -40.0  # a logit


def draw_or_not(
    strength: Floats, solidity: Floats, games: Games, loading: Floats
) -> tuple[Games, Floats]:
    """Each game as a binary outcome, drawn or not, with its loading on the two solidities.

    Given the strengths, logit P(draw) = δw + δb + c − ln(2·cosh u), where c is the rest of the
    drawishness. That is a game with half this logit as its edge, and no third result.
    """
    a, b, u0, v0 = loading.T
    edge = a * strength[games.white] + b * strength[games.black] + u0
    rest = v0 - solidity[games.white] - solidity[games.black]
    binary = np.empty_like(loading)
    binary[:] = 0.5, 0.5, 0, NEVER
    binary[:, 2] = (rest - np.logaddexp(edge, -edge)) / 2
    return games.drawn_as_won, binary
