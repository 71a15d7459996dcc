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
    tagged: bool  # whether start ratings come from the games' tags, and not from a list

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
    rows = np.flatnonzero(calendar.placeable(games))
    if not len(rows):
        raise InputError(f"No game can be placed in a {calendar.unit}.")
    ticks = calendar.ticks(games[["date", "period"]].take(rows))
    calendar.check_gaps(ticks)
    period = ((ticks - calendar.origin) // calendar.span).astype(np.int16)
    order = np.argsort(period, kind="stable")
    rows, period = rows[order], period[order]

    names = games["white"].cat.categories
    players = names if start is None else names.union(pd.Index(start["player"], dtype=names.dtype))
    position = players.get_indexer(names)
    white, black = (position[games[side].cat.codes.to_numpy()[rows]] for side in ("white", "black"))
    tags = [
        games[column].to_numpy(float)[rows] if start is None else np.nan
        for column in ("white_rating", "black_rating")
    ]
    outcome = to_outcome(games["score"].to_numpy()[rows])
    arranged = Games.of(white, black, outcome, ~games["neutral"].to_numpy(bool)[rows], *tags)

    entry = np.full(len(players), period[-1] + 1)
    np.minimum.at(entry, white, period)
    np.minimum.at(entry, black, period)
    rating, rd = np.full((2, len(players)), np.nan)
    if start is None:
        debut = (period == entry[white]) | (period == entry[black])
        debut &= ~(np.isnan(arranged.white_rating) & np.isnan(arranged.black_rating))
        tags_by_time = _tags(games.take(rows[debut])).assign(within=np.tile(period[debut], 2))
        first = tags_by_time[tags_by_time["within"] == entry[tags_by_time["player"]]].dropna(
            subset="rating"
        )
        first = first.sort_values(["period", "date", "rating"]).drop_duplicates("player")
        rating[first["player"]] = first["rating"]
    else:
        listed = players.get_indexer(start["player"])
        entry[listed], rating[listed], rd[listed] = 0, start["rating"], start["rd"]
    offsets = np.searchsorted(period, np.arange(period[-1] + 2))
    return Timeline(calendar, players, arranged, offsets, rows, entry, rating, rd, start is None)


def official_ratings(games: pd.DataFrame) -> pd.Series:
    """Each tagged player's last published rating, by name."""
    tags = _tags(games).dropna(subset="rating")
    tags = tags.sort_values(["period", "date", "rating"], na_position="first")
    last = tags.drop_duplicates("player", keep="last")
    names = games["white"].cat.categories[last["player"].to_numpy()]
    return pd.Series(last["rating"].to_numpy(), names.rename("player"), name="official")


def _tags(games: pd.DataFrame) -> pd.DataFrame:
    """White's rows, then Black's: when, who (by code) and with what rating."""
    sides = [
        games[["period", "date"]].assign(
            player=games[side].cat.codes, rating=games[f"{side}_rating"]
        )
        for side in ("white", "black")
    ]
    return pd.concat(sides, ignore_index=True)
