"""From a user's games to a rating list: anew, or carrying on a saved one."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from halfpoint.archives.aliases import read_aliases
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.ratings import read_ratings
from halfpoint.archives.read import Archive, read_archive
from halfpoint.archives.sources import Source
from halfpoint.arrays import Floats
from halfpoint.errors import InputError
from halfpoint.lists.account import Account
from halfpoint.lists.fitting import fit
from halfpoint.lists.history import ratings_after, walk_with_progress
from halfpoint.lists.ledger import Ledger, open_ledger, renamed
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.storage import load
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import State, System
from halfpoint.systems.registry import choose

DEFAULT_SYSTEM = "halfpoint"

GameSource: TypeAlias = Source | Sequence[Source] | pd.DataFrame | Archive


def rate(
    games: GameSource,
    system: str | None = None,
    *,
    period: str | int | None = None,
    ratings: Source | pd.DataFrame | None = None,
    parameters: Mapping[str, float] | None = None,
    resume: RatingList | Source | None = None,
    reopen: bool = False,
    min_games: int = 0,
    options: ReadOptions = DEFAULTS,
) -> RatingList:
    """Rate games from files or a frame. `parameters` are fixed, and the system's others tuned.

    `ratings` is a start list. `resume` is a list, or its state file, which the games carry on
    with its own system, parameters and periods. With `reopen`, they hold its last period again.
    """
    if min_games < 0:
        raise InputError(f"The minimum number of games can't be {min_games}.")
    if resume is not None:
        saved = resume if isinstance(resume, RatingList) else load(resume)
        _check_agreement(saved, system, period, ratings is not None, parameters or {})
        return replace(_carry_on(saved, games, reopen, options), min_games=min_games)
    if reopen:
        raise InputError("--reopen needs a saved list, given with --resume.")
    name = system or DEFAULT_SYSTEM
    candidate = choose(name, parameters)
    ledger, account = read_ledger(games, period, ratings, options)
    fitting = fit(candidate, ledger.timeline)
    state, previous = _finish(fitting.system, ledger.timeline)
    return RatingList(name, fitting.system, ledger, state, previous, min_games, account, fitting)


def read_ledger(
    games: GameSource,
    period: str | int | None,
    ratings: Source | pd.DataFrame | None,
    options: ReadOptions,
) -> tuple[Ledger, Account]:
    start = None if ratings is None else read_ratings(ratings, options)
    archive = _read(games, options)
    ledger = open_ledger(archive.games, period, start, read_aliases(options))
    return ledger, Account(archive, len(archive.games) - len(ledger.games))


def _read(games: GameSource, options: ReadOptions) -> Archive:
    if isinstance(games, Archive) and options != DEFAULTS:
        raise InputError("These games are already read; give the options to `read_games`.")
    archive = games if isinstance(games, Archive) else read_archive(games, options)
    if archive.games.empty:
        raise InputError(f"There is no game to rate. {' '.join(archive.summary().splitlines())}")
    return archive


def _carry_on(
    saved: RatingList, games: GameSource, reopen: bool, options: ReadOptions
) -> RatingList:
    archive, system, old = _read(games, options), saved.system, saved.ledger.timeline
    ledger = saved.ledger.extended(archive.games, read_aliases(options), reopen)
    timeline = ledger.timeline
    carried = renamed(old.players, ledger.aliases)
    if reopen:
        state, previous = _finish(system, timeline)
    else:
        state = system.admit(system.start(timeline.start_rating, timeline.start_rd), saved.state)
        state[timeline.players.get_indexer(carried)] = saved.state
        state, previous = _finish(system, timeline, len(old.periods), state)
    unplaced = int((~ledger.calendar.placeable(archive.games)).sum())
    account = Account(archive, unplaced, tuple(timeline.players.difference(carried)))
    return RatingList(saved.system_name, system, ledger, state, previous, account=account)


def _finish(
    system: System, timeline: Timeline, first: int = 0, state: State | None = None
) -> tuple[State, Floats]:
    """The state after the last period, and the ratings after the one before it."""
    states = deque([] if state is None else [state], maxlen=2)
    steps = walk_with_progress(system, timeline, timeline.periods[first:], state)
    states.extend(step.posterior for step in steps)
    previous = np.full(len(timeline.players), np.nan)
    if len(states) == 2:
        listed = ratings_after(system, timeline, timeline.periods[-2], states[0])
        previous[listed.index] = listed["rating"]
    return states[-1], previous


def _check_agreement(
    saved: RatingList,
    system: str | None,
    period: str | int | None,
    has_ratings: bool,
    parameters: Mapping[str, float],
) -> None:
    def refuse(fact: str, option: str) -> InputError:
        return InputError(
            f"The saved list {fact}. Drop {option}, or rate all the games again without --resume."
        )

    calendar = saved.ledger.calendar
    length = calendar.unit if calendar.dated else str(calendar.span)
    if system not in (None, saved.system_name):
        raise refuse(f"is rated by {saved.system_name}, not by {system}", "--system")
    if period is not None and str(period) != length:
        raise refuse(f"has --period {length}, not {period}", "--period")
    if has_ratings:
        raise refuse("already has its start ratings", "--ratings")
    choose(saved.system_name, parameters)  # refuses an unknown name
    for name, value in parameters.items():
        if value != saved.parameters[name]:
            raise refuse(f"has {name}={saved.parameters[name]}, not {value}", "--param")
