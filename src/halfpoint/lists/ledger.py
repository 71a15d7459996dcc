"""Everything that a list was rated from: its games, calendar, start ratings and players."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from halfpoint.archives.names import (
    identify_players,
    keep_present_players,
    match_players,
    name_key,
)
from halfpoint.arrays import Integers
from halfpoint.errors import InputError
from halfpoint.lists.wording import counted, named, some, stretch
from halfpoint.periods.calendar import Calendar, choose_calendar
from halfpoint.periods.timeline import Timeline, build_timeline

SIDES = ("white", "black")
COLUMNS = ["date", "date_precision", "period", *SIDES, "score", "neutral"]
COLUMNS += ["white_rating", "black_rating", "event"]


@dataclass(frozen=True)
class Ledger:
    games: pd.DataFrame  # `COLUMNS`; every game lies in a period
    calendar: Calendar
    start: pd.DataFrame | None  # player, rating, rd
    ids: Mapping[str, str]  # a player's federation id
    aliases: Mapping[str, str]  # from a spelling's key to the player

    @cached_property
    def timeline(self) -> Timeline:
        return build_timeline(self.games, self.calendar, self.start)

    @cached_property
    def game_counts(self) -> Integers:
        return self.timeline.games.counts(len(self.timeline.players))

    @cached_property
    def last_played(self) -> Integers:
        """Each player's last period with a game, or -1."""
        last = np.full(len(self.timeline.players), -1)
        for period, games in enumerate(self.timeline.by_period):
            last[games.white] = last[games.black] = period
        return last

    def extended(self, games: pd.DataFrame, aliases: Mapping[str, str], reopen: bool) -> Self:
        """With the games of later periods. With `reopen`, they replace the last period's too."""
        chained = {key: aliases.get(name_key(name), name) for key, name in self.aliases.items()}
        aliases = {**chained, **aliases}
        players = renamed(self.timeline.players, aliases)
        new_name = dict(zip(self.timeline.players, players, strict=True))
        ids = {new_name[name]: id_ for name, id_ in self.ids.items()}
        known = pd.DataFrame({"player": players, "id": players.map(ids)})
        games = match_players(identify_players(_placed(games, self.calendar), aliases), known)

        saved = self.games.assign(
            **{side: self.games[side].cat.rename_categories(new_name) for side in SIDES}
        )
        end, periods = len(self.timeline.periods), self.calendar.periods(games)
        if (repeated := periods < end - reopen).any():
            raise self._already_rated(periods[repeated], reopen)
        if reopen:
            last = self.calendar.periods(saved) == end - 1
            _require_whole(saved[last], games[periods == end - 1], named(self.calendar, end - 1))
            saved = saved[~last]
        start = self.start
        if start is not None:
            start = start.assign(player=start["player"].map(new_name))
        joined = _joined(saved, games[COLUMNS])
        return replace(self, games=joined, start=start, ids=ids | _ids(games), aliases=aliases)

    def _already_rated(self, periods: Integers, reopen: bool) -> InputError:
        calendar, last = self.calendar, self.timeline.periods[-1]
        fix = f"Give only games after {named(calendar, last)}"
        if calendar.dated:
            month = np.datetime64(calendar.origin + (last + 1) * calendar.span, "M")
            fix += f", as with --since {month}"
        if periods.min() == last and not reopen:
            fix += f". If that {calendar.unit} was saved unfinished, give all of it with --reopen"
        return InputError(
            f"The saved list is already rated through {named(calendar, last)}, and the files hold "
            f"{counted(len(periods), 'game')} of "
            f"{stretch(calendar, range(periods.min(), periods.max() + 1))}. {fix}."
        )


def open_ledger(
    games: pd.DataFrame,
    period: str | int | None,
    start: pd.DataFrame | None,
    aliases: Mapping[str, str],
) -> Ledger:
    """From clean games, of which those that can't be placed in a period are left out."""
    calendar = choose_calendar(games, period)
    games, ids = _placed(games, calendar), {}
    if start is not None:
        games = match_players(games, start)
        if "id" in start:
            ids = start.set_index("player")["id"].dropna().to_dict()
        start = start[["player", "rating", "rd"]]
    return Ledger(games[COLUMNS], calendar, start, ids | _ids(games), aliases)


def renamed(players: pd.Index, aliases: Mapping[str, str]) -> pd.Index:
    """Saved players under their new names. Two rated histories can't be made one."""
    if not aliases:
        return players
    names = pd.Index([aliases.get(name_key(name), name) for name in players], dtype=players.dtype)
    keys = names.map(name_key)
    if keys.has_duplicates:
        both = players[keys == keys[keys.duplicated()][0]]
        raise InputError(
            f"The aliases join {some(both.tolist())}, who are rated apart in the saved list. "
            "To join them, rate all the games again without --resume."
        )
    return names


def _placed(games: pd.DataFrame, calendar: Calendar) -> pd.DataFrame:
    placeable = calendar.placeable(games)
    if placeable.all():
        return games
    if not placeable.any():
        need = "a date" if calendar.dated else "a period number"
        raise InputError(
            f"The list is kept by {calendar.unit}, and no game has {need} that places it in one."
        )
    return keep_present_players(games[placeable].reset_index(drop=True))


def _ids(games: pd.DataFrame) -> dict[str, str]:
    ids: dict[str, str] = {}
    for side in SIDES:
        if len(games[f"{side}_id"].cat.categories):
            pairs = games[[side, f"{side}_id"]].drop_duplicates(side).dropna()
            ids.update(pairs.itertuples(index=False))
    return ids


def _require_whole(saved: pd.DataFrame, given: pd.DataFrame, period: str) -> None:
    """Results and colours may be corrected, but no saved game may be lost."""

    def pairings(games: pd.DataFrame) -> Counter[tuple[str, ...]]:
        return Counter(tuple(sorted(pair)) for pair in games[list(SIDES)].to_numpy())

    if missing := pairings(saved) - pairings(given):
        raise InputError(
            f"--reopen needs all of {period} again, and the files lack {missing.total():,} of its "
            f"{counted(len(saved), 'saved game')}, such as {' v '.join(min(missing))}."
        )


def _joined(saved: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    players = saved["white"].cat.categories.union(new["white"].cat.categories).sort_values()
    events = union_categoricals([saved["event"], new["event"]]).categories
    categories = {"white": players, "black": players, "event": events}
    parts = [
        part.assign(**{name: part[name].cat.set_categories(c) for name, c in categories.items()})
        for part in (saved, new)
    ]
    return pd.concat(parts, ignore_index=True)
