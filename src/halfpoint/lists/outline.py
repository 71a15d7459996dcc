"""Each player's rating and RD in every period, in few enough rows for a web page."""

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.lists.history import walk_with_progress
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import System

RD_TOLERANCE = 0.5  # points


def history_outline(system: System, timeline: Timeline) -> pd.DataFrame:
    """Rows of `player`, `period`, `games`, `rating` and `rd`, sorted by the first two.

    A player has a row for their first period, the last, and each that they played. Idle periods
    have as many rows as it takes for RD², interpolated linearly between rows, to give every
    period's RD within `RD_TOLERANCE`. That is mostly one, at the end of the idle spell.
    """
    players = len(timeline.players)
    corridor, parts = _Corridor(players), []
    before, idled = np.empty((players, 2)), np.zeros(players, bool)

    def keep(who: Integers, period: int, games: Integers | int, listed: Floats) -> None:
        parts.append(np.column_stack(np.broadcast_arrays(who, period, games, *listed[who].T)))
        corridor.restart(who, period, listed[who, 1])

    for step in walk_with_progress(system, timeline, timeline.periods):
        period, games = step.period, step.games.counts(players)
        table = system.ratings(step.posterior)
        listed = np.column_stack([table["rating"], table["rd"]])
        bent = idled & ((games > 0) | corridor.excludes(period, listed[:, 1]))
        keep(np.flatnonzero(bent), period - 1, 0, before)
        corridor.narrow(period, listed[:, 1])
        admitted = timeline.entry <= period
        idled = (timeline.entry < period) & (games == 0) & (period < timeline.periods[-1])
        kept = np.flatnonzero(admitted & ~idled)
        keep(kept, period, games[kept], listed)
        before = listed
    rows = np.concatenate(parts)
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    table = pd.DataFrame(rows, columns=["player", "period", "games", "rating", "rd"])
    return table.astype({"player": int, "period": int, "games": int})


class _Corridor:
    """For each player, the slopes of RD² from their last row that pass near every RD since."""

    def __init__(self, players: int) -> None:
        self.since, self.start = np.full(players, -1), np.zeros(players)
        self.low, self.high = np.full(players, -np.inf), np.full(players, np.inf)

    def restart(self, who: Integers, period: int, rd: Floats) -> None:
        self.since[who], self.start[who] = period, rd**2
        self.low[who], self.high[who] = -np.inf, np.inf

    def excludes(self, period: int, rd: Floats) -> np.ndarray:
        slope = self._slope(period, rd)
        return (slope < self.low) | (slope > self.high)

    def narrow(self, period: int, rd: Floats) -> None:
        self.low = np.maximum(self.low, self._slope(period, np.maximum(rd - RD_TOLERANCE, 0)))
        self.high = np.minimum(self.high, self._slope(period, rd + RD_TOLERANCE))

    def _slope(self, period: int, rd: Floats) -> Floats:
        return (rd**2 - self.start) / (period - self.since)
