"""A period's games as if nobody existed but those who played them."""

from dataclasses import replace

import numpy as np

from halfpoint.arrays import Integers
from halfpoint.periods.games import Games


def among_players(games: Games, players: int) -> tuple[Integers, Games]:
    """The positions of those who play, and the games with positions in that shorter list."""
    playing = games.counts(players) > 0
    position = (np.cumsum(playing) - 1).astype(np.int32)
    renumbered = replace(games, white=position[games.white], black=position[games.black])
    return np.flatnonzero(playing), renumbered
