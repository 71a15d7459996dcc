"""Carry a saved list on with the games of later periods."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from halfpoint.archives.aliases import read_aliases
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.ratings import read_ratings
from halfpoint.archives.read import Archive
from halfpoint.archives.sources import Source
from halfpoint.arrays import Integers
from halfpoint.errors import InputError
from halfpoint.lists.account import Account, describe_stray
from halfpoint.lists.history import finish
from halfpoint.lists.identity import among, game_keys
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.reading import GameSource, describe_filters, read_games, remembered
from halfpoint.lists.replaying import replay
from halfpoint.lists.typos import describe_typos
from halfpoint.lists.wording import named, stretch
from halfpoint.output.words import counted, some
from halfpoint.periods.calendar import Calendar
from halfpoint.periods.timeline import SIDES


def carry_on(
    saved: RatingList,
    games: GameSource,
    ratings: Source | pd.DataFrame | None,
    fixed: Mapping[str, float],
    reopen: bool,
    options: ReadOptions,
) -> RatingList:
    """The list that one run over all the games would give, with the saved parameters."""
    old = saved.ledger
    archive, end = read_games(games, options, old.reading), len(old.timeline.periods)
    aliases, calendar = old.resolved(read_aliases(archive.options)), old.calendar
    carried = _still_apart(old, aliases)
    given = games.options if isinstance(games, Archive) else options
    ledger = replace(old.renamed(aliases), reading=remembered(old.reading, given))
    notes = describe_filters(ledger.reading)
    if ratings is not None:
        start = ledger.named(read_ratings(ratings, options))
        known = start["player"].isin(ledger.players)
        ledger = ledger.with_start(start[~known], calendar.first_tick(end - reopen))
        if known.any():
            notes.append(
                f"Of the start list, {counted(known.sum(), 'player')} already had a rating, which "
                "stands; `halfpoint amend --ratings` changes a start."
            )
    ledger = _extended(ledger, ledger.matched(archive.games), end, reopen)

    if saved.outdated:
        saved = replay(saved, old, fixed)
    else:
        saved = replace(saved, fitting=None, notes=(), moves=None)
    system, timeline = saved.system, ledger.timeline
    shifted = not reopen and not np.array_equal(timeline.offsets[: end + 1], old.timeline.offsets)
    if shifted:
        notes.append("Saved games with only a month or year move on to a later period of it.")
    if reopen or shifted:
        state, previous = finish(system, timeline)
    else:
        state = system.start(timeline.start_rating, timeline.start_rd)
        state[ledger.players.get_indexer(carried)] = saved.state
        state, previous = finish(system, timeline, end, state)
    unplaced = int((~calendar.placeable(archive.games)).sum())
    newcomers = ledger.players.difference(carried)
    account = Account(archive, unplaced, tuple(newcomers), end - reopen)
    return RatingList(
        saved.system_name,
        system,
        ledger,
        state,
        previous,
        account=account,
        notes=(*describe_typos(ledger, newcomers), *notes, *saved.notes),
        moves=saved.moves,
        supersedes=saved.lineage,
    )


def _still_apart(ledger: Ledger, aliases: Mapping[str, str]) -> pd.Index:
    """The saved players under their new names. To join two of them is to change the past."""
    names = ledger.names_under(aliases) if aliases else ledger.players
    if names.has_duplicates:
        both = ledger.players[names == names[names.duplicated()][0]]
        raise InputError(
            f"The aliases join {some(both.tolist())}, who are rated apart in the saved list. "
            "`halfpoint amend --aliases` joins them."
        )
    return names


def _extended(ledger: Ledger, games: pd.DataFrame, end: int, reopen: bool) -> Ledger:
    """With games from period `end` on. With `reopen`, they replace the period before it too."""
    calendar, saved = ledger.calendar, ledger.games
    if stray := describe_stray(games, calendar):
        raise InputError(
            f"{stray} Correct the date, or leave the game out with --until; if the date is right, "
            "`halfpoint amend --add` takes these files."
        )
    last = calendar.periods(saved) == end - 1 if reopen else np.zeros(len(saved), bool)
    extended = ledger.with_games(saved[~last] if reopen else saved, games)
    periods = calendar.periods(extended.games)[-len(games) :]
    repeated = periods < end - reopen
    if (vague := calendar.vague(games)).any():  # their period alone can't show that they are saved
        repeated |= vague & among(game_keys(games, calendar), ledger.keys[~last])
    if repeated.any():
        raise _already_rated(calendar, np.minimum(periods[repeated], end - 1), end, reopen)
    if reopen:
        _require_whole(saved[last], games[(periods == end - 1) | vague], named(calendar, end - 1))
    return extended


def _already_rated(calendar: Calendar, periods: Integers, end: int, reopen: bool) -> InputError:
    last = named(calendar, end - 1)
    fix = "If they are late, `halfpoint amend --add` rates them. "
    fix += f"If they are saved, give only games after {last}"
    if calendar.dated:
        fix += f", as with --since {calendar.beginning(end)}"
    if periods.min() == end - 1 and not reopen:
        fix += f", or all of that {calendar.unit} again with --reopen"
    return InputError(
        f"The saved list is already rated through {last}, and the files hold "
        f"{counted(len(periods), 'game')} of "
        f"{stretch(calendar, range(periods.min(), periods.max() + 1))}. {fix}."
    )


def _require_whole(saved: pd.DataFrame, given: pd.DataFrame, period: str) -> None:
    """Results and colours may be corrected, but no saved game may be lost."""

    def pairings(games: pd.DataFrame) -> Counter[tuple[str, ...]]:
        return Counter(tuple(sorted(pair)) for pair in games[list(SIDES)].to_numpy())

    if missing := pairings(saved) - pairings(given):
        raise InputError(
            f"--reopen needs all of {period} again, and the files lack {missing.total():,} of its "
            f"{counted(len(saved), 'saved game')}, such as {' v '.join(min(missing))}. "
            "`halfpoint amend` adds or removes single games."
        )
