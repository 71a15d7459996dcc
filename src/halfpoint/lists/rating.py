"""From a user's games to a rating list: anew, or carrying on a saved one."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.sources import Source
from halfpoint.errors import InputError
from halfpoint.lists.fitting import fit
from halfpoint.lists.history import finish
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.reading import GameSource, read_ledger
from halfpoint.lists.resuming import carry_on
from halfpoint.lists.storage import load
from halfpoint.systems.registry import choose

DEFAULT_SYSTEM = "halfpoint"


def rate(
    games: GameSource | None = None,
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
    """Rate games, period by period. Returns a `RatingList`.

    Parameters
    ----------
    games
        A frame, an `Archive`, or paths of files, folders or globs. With `resume` and no games, you
        get the saved list again.
    system
        The name of a rating system. The default is `halfpoint`.
    period
        The stretch of time whose games are rated together: `day`, `week`, `month`, `quarter`,
        `half-year`, `year`, or how many of the file's period numbers make one. The default is
        quarters, or the numbers as given.
    ratings
        Start ratings, as a frame or a path, with `player`, `rating` and perhaps `rd` and `id`. With
        `resume`, they apply only to newcomers.
    parameters
        A dict of values to fix. The system's other parameters are tuned.
    resume
        A `RatingList` or its state file, to carry on with its own parameters, periods and options.
    reopen
        Whether the games hold the saved list's last period again, in full.
    min_games
        The fewest games that a player needs to appear in `table`.
    options
        A `ReadOptions`: how to read the games, and which to keep.

    Examples
    --------
    >>> games = pd.DataFrame({"period": 1, "white": ["Ann"], "black": ["Bob"], "score": [0]})
    >>> rate(games).table["player"].tolist()
    ['Bob', 'Ann']
    """
    if min_games < 0:
        raise InputError(f"The minimum number of games can't be {min_games}.")
    if reopen and (resume is None or games is None):
        raise InputError("--reopen needs a saved list, given with --resume, and its last games.")
    if resume is not None:
        saved = resume if isinstance(resume, RatingList) else load(resume)
        parameters = parameters or {}
        retuning = saved.outdated and games is not None
        _check_agreement(saved, system, period, {} if retuning else parameters)
        if games is not None:
            saved = carry_on(saved, games, ratings, parameters, reopen, options)
        elif ratings is not None or options != DEFAULTS:
            raise InputError(
                "Start ratings and reading options need games to read, so give them with the next "
                "games. To change saved start ratings or aliases, use `halfpoint amend`."
            )
        return replace(saved, min_games=min_games)
    if games is None:
        raise InputError("Give the games to rate, or a saved list with --resume.")
    name = system or DEFAULT_SYSTEM
    candidate = choose(name, parameters)  # refuses a wrong name before the games are read
    ledger, account = read_ledger(games, period, ratings, options)
    fitting = fit(candidate.for_periods_of(ledger.calendar.quarters), ledger.timeline)
    state, previous = finish(fitting.system, ledger.timeline)
    return RatingList(name, fitting.system, ledger, state, previous, min_games, account, fitting)


def _check_agreement(
    saved: RatingList, system: str | None, period: str | int | None, parameters: Mapping[str, float]
) -> None:
    def refuse(fact: str, option: str) -> InputError:
        return InputError(
            f"The saved list {fact}. Drop {option}, or rate all the games again without --resume."
        )

    length = saved.ledger.calendar.length
    if system not in (None, saved.system_name):
        raise refuse(f"is rated by {saved.system_name}, not by {system}", "--system")
    if period is not None and str(period) != length:
        raise refuse(f"has --period {length}, not {period}", "--period")
    choose(saved.system_name, parameters)  # refuses an unknown name
    for name, value in parameters.items():
        if value != saved.parameters.get(name):
            held = (
                f"{name}={saved.parameters[name]}, not {value}"
                if name in saved.parameters
                else f"no {name}"
            )
            raise refuse(f"has {held}", "--param")
