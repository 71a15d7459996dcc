"""What time does to a player, and what is remembered of their schedule for forecasts.

`p` is the system's parameters.
"""

import numpy as np

from halfpoint.arrays import Integers, Record
from halfpoint.compiled import kernel
from halfpoint.systems.base import State

FIELDS = (
    "newness",  # 1 on entry, then fading
    "recent_games",
    "opposition",  # the mean strength of recent opponents
)

NEWNESS, RECENT_GAMES = 0.9, 0.97  # what is left after one period


@kernel
def widened(p: Record, state: State) -> State:
    """One period later: Var θ grows by tau²·(1 + youth·newness), and no mean moves."""
    prior = state.copy()
    for player in prior:
        player.variance += p.tau**2 * (1 + p.youth * player.newness)
        player.solidity_variance += p.solidity_step**2
        player.draw_shift_variance += p.draw_step**2
        player.white_shift_variance += p.white_step**2
        player.newness *= NEWNESS
        player.recent_games *= RECENT_GAMES
    return prior


@kernel
def remember(state: State, white: Integers, black: Integers) -> None:
    """Add a period's games and opponents to the recent ones, in place."""
    surplus = np.zeros(len(state))
    for game in range(len(white)):
        for own, other in ((white[game], black[game]), (black[game], white[game])):
            state[own].recent_games += 1
            surplus[own] += state[other].mean - state[own].opposition
    for row, player in enumerate(state):
        player.opposition += surplus[row] / (1 + player.recent_games)
