"""Save a list without losing a game: not to a forgotten --resume, nor to another run."""

import datetime
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from filelock import FileLock, Timeout

from halfpoint.archives.sources import Source
from halfpoint.errors import InputError
from halfpoint.lists.identity import among, describe_game, game_keys
from halfpoint.lists.ledger import Ledger, with_names
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.storage import load, write_state
from halfpoint.lists.wording import named
from halfpoint.output.atomic import check_writable, naming
from halfpoint.output.words import counted

log = logging.getLogger(__name__)


def save(ratings: RatingList, path: Source) -> None:
    """Write a list's state file, whole or not at all. The same list always gives the same bytes.

    Parameters
    ----------
    ratings
        A `RatingList`.
    path
        A new file, or a state file whose games the list holds or has corrected.

    Examples
    --------
    >>> save(amend("club.state", add="late.csv"), "club.state")  # doctest: +SKIP
    """
    with taking_turns(path):
        if (old := check_replaceable(path, ratings)) and not ratings.supersedes:
            _warn_of_what_is_dropped(path, old, ratings.ledger)
        write_state(ratings, Path(path))
    ledger = ratings.ledger
    last = named(ledger.calendar, ledger.timeline.periods[-1])
    log.info("Saved the list through %s in %s.", last, path)
    if reason := _unfinished(ledger):
        log.warning(
            "%s may be unfinished: %s. `halfpoint amend --add` takes its other games later.",
            last.replace("period", "Period"),
            reason,
        )


@contextmanager
def taking_turns(path: Source) -> Iterator[None]:
    """Keep other runs from writing a state file, by a lock on a hidden file beside it."""
    path = Path(path)
    if path.exists() and not path.is_file():
        yield
        return
    check_writable(path)
    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name}.lock"), is_singleton=True)
    with naming(path):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.info("Waiting for another run to finish with %s.", path)
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def check_replaceable(path: Source, ratings: RatingList | None = None) -> Ledger | None:
    """Refuse to replace anything but a state file, or one with games that `ratings` lacks.

    Returns the ledger that the file holds, if there is one.
    """
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder.")
    if not path.is_file() or not path.stat().st_size:
        return None
    try:
        old = load(path).ledger
    except InputError as error:
        raise InputError(f"{error} It is left as it is; save under another name.") from None
    if ratings is None:
        return old
    if ratings.supersedes and not set(old.amendments) <= set(ratings.ledger.amendments):
        raise InputError(
            f"{path} has an amendment that this list lacks. Resume or amend that file instead, or "
            "save under another name."
        )
    if old.fingerprint not in ratings.supersedes and len(lost := _lacking(old, ratings.ledger)):
        raise InputError(
            f"{path} holds {counted(len(lost), 'game')} that this list lacks, such as "
            f"{describe_game(lost.iloc[0], old.calendar)}. To add to it, use --resume; to correct "
            "it, `halfpoint amend`; to start afresh, save under another name or delete it."
        )
    return old


def _warn_of_what_is_dropped(path: Source, old: Ledger, new: Ledger) -> None:
    """A list that is rated afresh knows nothing of the old one but its games."""
    dropped = {
        "start ratings": old.start is not None and new.start is None,
        "aliases": not old.aliases.keys() <= new.aliases.keys(),
        f"--period {old.calendar.length}": old.calendar.length != new.calendar.length,
    }
    if names := [name for name, is_dropped in dropped.items() if is_dropped]:
        log.warning(
            "The list that %s held had %s, and this one has not. `halfpoint amend --retune` tunes "
            "a list again and keeps them.",
            path,
            " and ".join(names),
        )


def _lacking(old: Ledger, new: Ledger) -> pd.DataFrame:
    """The old games that are not among the new, whatever their players are now called."""
    names = {name: new.directory.match(name, old.ids.get(name)) for name in old.players.tolist()}
    keys = game_keys(with_names(old.games, names), old.calendar)
    return old.games[~among(keys, game_keys(new.games, old.calendar))]


def _unfinished(ledger: Ledger) -> str:
    """Why the last period may have games to come, if there is a sign of it."""
    calendar = ledger.calendar
    end = len(ledger.timeline.periods)
    if not calendar.dated:
        last = ledger.games["period"].max()
        return f"its games end with number {last}" if last < calendar.first_tick(end) - 1 else ""
    after = np.datetime64(calendar.beginning(end))
    if np.datetime64(datetime.date.today()) < after:
        return "it is not over yet"
    latest = ledger.games.loc[ledger.games["date"].idxmax()]
    month = np.datetime64(latest["date"], "M")
    early = not calendar.daily and latest["date_precision"] != "year" and month < after - 1
    return f"its games end in {month}" if early else ""
