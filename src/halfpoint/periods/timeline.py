"""A table of games, arranged for a walk through its periods."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.errors import InputError
from halfpoint.model.outcomes import to_outcome
from halfpoint.periods.calendar import Calendar
from halfpoint.periods.games import Games


@dataclass(frozen=True)
class Timeline:
    calendar: Calendar
    players: pd.Index  # sorted
    games: Games  # sorted by period
    offsets: Integers  # period t holds games[offsets[t]:offsets[t + 1]]
    rows: Integers  # each game's position in the table that it came from
    entry: Integers  # the period to which each player's prior applies
    start_rating: Floats  # NaN for an unrated player
    start_rd: Floats  # NaN where the system's own default applies
    tagged: bool  # whether start ratings come from the games' tags

    @property
    def periods(self) -> range:
        return range(len(self.offsets) - 1)

    @cached_property
    def by_period(self) -> list[Games]:
        return [self.games[self.span(range(t, t + 1))] for t in self.periods]

    @cached_property
    def entrants(self) -> list[Integers]:
        """For each period, the players whose prior applies to it."""
        order = np.argsort(self.entry, kind="stable")
        cuts = np.searchsorted(self.entry[order], np.arange(len(self.offsets)))
        return [order[cuts[t] : cuts[t + 1]] for t in self.periods]

    def span(self, window: range) -> slice:
        """Where the games of a run of periods lie in `games` and `rows`."""
        start, stop = np.clip([window.start, window.stop], 0, len(self.periods))
        return slice(int(self.offsets[start]), int(self.offsets[stop]))


def build_timeline(
    games: pd.DataFrame, calendar: Calendar, start: pd.DataFrame | None = None
) -> Timeline:
    """Arrange the games that can be placed in a period; `rows` says which those are.

    `start` (player, rating, rd) is the prior for the first period, and its names must be spelt as
    in the games. With it the rating tags are ignored. Without it, a player starts from their
    earliest tag in their first period.
    """
    placeable = calendar.placeable(games)
    if not placeable.any():
        raise InputError(f"No game can be placed in a {calendar.unit}.")
    ticks = calendar.ticks(games if placeable.all() else games[["date", "period"]][placeable])
    calendar.check_gaps(ticks)
    period = ((ticks - calendar.origin) // calendar.span).astype(np.int16)
    order = np.argsort(period, kind="stable")
    rows, period = np.flatnonzero(placeable).take(order), period.take(order)

    names = games["white"].cat.categories
    white, black = (games[side].array.codes.take(rows) for side in ("white", "black"))
    players = names
    if start is not None:
        players = names.union(pd.Index(start["player"], dtype=names.dtype))
        position = players.get_indexer(names)
        white, black = position.take(white), position.take(black)
    columns = [games[f"{side}_rating"].to_numpy(float) for side in ("white", "black")]
    has_tags = start is None and not all(np.isnan(column).all() for column in columns)
    tags = [column.take(rows) if has_tags else np.nan for column in columns]
    outcome = to_outcome(games["score"].to_numpy()).take(rows)
    arranged = Games.of(white, black, outcome, ~games["neutral"].to_numpy(bool).take(rows), *tags)

    entry = np.full(len(players), period[-1] + 1)
    np.minimum.at(entry, white, period)
    np.minimum.at(entry, black, period)
    rating, rd = np.full((2, len(players)), np.nan)
    if start is not None:
        listed = players.get_indexer(start["player"])
        entry[listed], rating[listed], rd[listed] = 0, start["rating"], start["rd"]
    elif has_tags:
        debuts = [rows[period == entry.take(side)] for side in (white, black)]
        first = _tags(games, *debuts).dropna(subset="rating")
        first = first.sort_values(["period", "date", "rating"]).drop_duplicates("player")
        rating[first["player"]] = first["rating"]
    offsets = np.searchsorted(period, np.arange(period[-1] + 2, dtype=period.dtype))
    return Timeline(calendar, players, arranged, offsets, rows, entry, rating, rd, has_tags)


def official_ratings(games: pd.DataFrame) -> pd.Series:
    """Each tagged player's last published rating, by name."""
    tags = _tags(games, slice(None), slice(None)).dropna(subset="rating")
    tags = tags.sort_values(["period", "date", "rating"], na_position="first")
    last = tags.drop_duplicates("player", keep="last")
    names = games["white"].cat.categories[last["player"].to_numpy()]
    return pd.Series(last["rating"].to_numpy(), names.rename("player"), name="official")


def _tags(games: pd.DataFrame, white: Integers | slice, black: Integers | slice) -> pd.DataFrame:
    """Some of White's rows, then some of Black's: when, who (by code) and with what rating."""
    sides = [
        games[["period", "date"]]
        .assign(player=games[side].cat.codes, rating=games[f"{side}_rating"])
        .iloc[rows]
        for side, rows in (("white", white), ("black", black))
    ]
    return pd.concat(sides, ignore_index=True)
