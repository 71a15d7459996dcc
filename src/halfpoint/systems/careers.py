"""How `halfpoint` moves a player without results: by time, by practice and by whom they meet.

`p` is the system's parameters.
"""

import math

import numpy as np

from halfpoint.arrays import Floats, Integers, Record
from halfpoint.compiled import inner, kernel
from halfpoint.systems.base import State

CAREER = (
    "newness",  # 1 on entry, then fading
    "recent_games",
    "opposition",  # the mean strength of recent opponents
)

# What is left after one period.
NEWNESS, RECENT_GAMES, ANCHOR_WEIGHT = 0.9, 0.97, 0.7
REACH = 3.0  # opponents further off than this, about 520 points, were hardly chosen by strength


@kernel
def widened(p: Record, state: State) -> State:
    prior = state.copy()
    for player in prior:
        player.variance += p.tau**2 * (1 + p.youth * player.newness)
        player.solidity_variance += p.solidity_step**2
        player.draw_shift_variance += p.draw_step**2
        player.white_shift_variance += p.white_step**2
        player.newness *= NEWNESS
        player.recent_games *= RECENT_GAMES
        player.anchor_weight *= ANCHOR_WEIGHT
    return prior


@inner
def _opponents(state: State, white: Integers, black: Integers) -> tuple[Floats, Floats]:
    """How many opponents each player meets, and the sum of their strengths."""
    played, met = np.zeros(len(state)), np.zeros(len(state))
    for game in range(len(white)):
        for own, other in ((white[game], black[game]), (black[game], white[game])):
            played[own] += 1
            met[own] += state[other].mean
    return played, met


@kernel
def practised(p: Record, state: State, white: Integers, black: Integers) -> State:
    played, after = _opponents(state, white, black)[0], state.copy()
    for row, player in enumerate(after):
        gain = p.practice * math.log1p(played[row] / (1 + player.recent_games))
        player.mean += gain
        player.excess += gain
    return after


@kernel
def pulled(p: Record, state: State, white: Integers, black: Integers) -> State:
    """The opponents' mean is one noisy reading of a player's strength."""
    (played, met), after = _opponents(state, white, black), state.copy()
    for row, player in enumerate(after):
        if played[row]:
            gap = met[row] / played[row] - player.mean
            kept = 1 / (1 + p.pull / (1 + (gap / REACH) ** 2) * player.variance)
            player.mean += (1 - kept) * gap
            player.variance *= kept
            player.covariance *= kept
    return after


@kernel
def remember(state: State, white: Integers, black: Integers) -> None:
    """Add a period's games and opponents to the recent ones, in place."""
    played, met = _opponents(state, white, black)
    for row, player in enumerate(state):
        player.recent_games += played[row]
        surplus = met[row] - played[row] * player.opposition
        player.opposition += surplus / (1 + player.recent_games)
