"""What is learnt about a pool as a whole: its level, its draw rate and its White advantage.

Every player's record carries a copy, so that a forecast needs nothing but two records.
"""

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, kernel
from halfpoint.periods.games import Games
from halfpoint.systems.base import State

FIELDS = (
    "pool_games",  # discounted by age
    "pool_level",  # the mean strength in those games
    "draw_shift",  # added to every game's drawishness
    "draw_shift_variance",
    "white_shift",  # added to White's edge
    "white_shift_variance",
)
POOL_GAMES = 0.97  # what is left after a period with games


def learn(state: State, prior: State, games: Games, forecast: Floats) -> None:
    """Write the pool's fields after a period into `state`. `prior` holds the period's players."""
    _learn(state, prior, games.white, games.black, games.outcome, games.advantage, forecast)


@inlined
def _kalman(
    mean: float, variance: float, surprise: float, information: float
) -> tuple[float, float]:
    variance /= 1 + variance * information
    return mean + variance * surprise, variance


@kernel
def _learn(
    state: State,
    prior: State,
    white: Integers,
    black: Integers,
    outcome: Integers,
    advantage: Floats,
    forecast: Floats,
) -> None:
    """Each shift takes a Kalman step on the forecasts' errors."""
    pool = prior[0]
    rise = draw_surprise = draw_information = white_surprise = white_information = 0.0
    for game in range(len(white)):
        rise += (prior[white[game]].mean + prior[black[game]].mean) / 2 - pool.pool_level
        drawn, lead = forecast[game, 1], forecast[game, 0] - forecast[game, 2]
        sign = 1 - outcome[game]  # +1, 0, −1 from White's side
        draw_surprise += (sign == 0) - drawn
        draw_information += drawn * (1 - drawn)
        white_surprise += advantage[game] * (sign - lead)
        white_information += advantage[game] * (1 - drawn - lead**2)
    count = POOL_GAMES * pool.pool_games + len(white)
    level = pool.pool_level + rise / count
    draws = _kalman(pool.draw_shift, pool.draw_shift_variance, draw_surprise, draw_information)
    edge = _kalman(pool.white_shift, pool.white_shift_variance, white_surprise, white_information)
    for player in state:
        player.pool_games, player.pool_level = count, level
        player.draw_shift, player.draw_shift_variance = draws
        player.white_shift, player.white_shift_variance = edge


@kernel
def inherit(newcomers: State, state: State) -> State:
    """With the pool's fields, once any player's record shows a game."""
    admitted, most, fullest = newcomers.copy(), 0.0, -1
    for row, player in enumerate(state):
        if player.pool_games > most:
            most, fullest = player.pool_games, row
    if fullest >= 0:
        pool = state[fullest]
        for new in admitted:
            new.pool_games, new.pool_level = pool.pool_games, pool.pool_level
            new.draw_shift, new.draw_shift_variance = pool.draw_shift, pool.draw_shift_variance
            new.white_shift, new.white_shift_variance = pool.white_shift, pool.white_shift_variance
    return admitted


@kernel
def with_records(state: State, players: Integers, records: State) -> State:
    """Compiled, because NumPy copies a structured array one field at a time."""
    revised = state.copy()
    for k, player in enumerate(players):
        revised[player] = records[k]
    return revised
