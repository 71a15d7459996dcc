"""Correct a saved list's past: add and remove games, join accounts, and change start ratings."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.archives.aliases import read_aliases
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.ratings import read_ratings
from halfpoint.archives.read import Archive
from halfpoint.archives.sources import Source
from halfpoint.arrays import Mask
from halfpoint.errors import InputError
from halfpoint.lists.account import Account
from halfpoint.lists.identity import among, describe_game, game_keys
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.reading import GameSource, describe_filters, read_games, without_filters
from halfpoint.lists.replaying import replay
from halfpoint.lists.storage import load
from halfpoint.lists.wording import counted, some
from halfpoint.periods.calendar import choose_calendar


def amend(
    saved: RatingList | Source,
    *,
    add: GameSource | None = None,
    remove: GameSource | None = None,
    aliases: Source | None = None,
    ratings: Source | pd.DataFrame | None = None,
    options: ReadOptions = DEFAULTS,
) -> RatingList:
    """The list that one run on the corrected games gives, with the saved parameters.

    Its `moves` say who moved, and by how much. Nothing is written until it is given to `save`.

    Parameters
    ----------
    saved : a list, or its state file
    add : games of any period, as `rate` takes them
    remove : saved games, each by its date or period, players and result
    aliases : a table of `alias, player`, which may join two players of the list
    ratings : start ratings, in place of those that these players had
    options : how to read the files, where that differs from what the list remembers

    Examples
    --------
    >>> from halfpoint.api import rate
    >>> wrong = pd.DataFrame({"period": 1, "white": ["Ann"], "black": ["Bob"], "score": [0]})
    >>> amend(rate(wrong), remove=wrong, add=wrong.assign(score=1)).table["player"].tolist()
    ['Ann', 'Bob']
    """
    spellings = read_aliases(replace(options, aliases=Path(aliases)) if aliases else options)
    if add is None and remove is None and ratings is None and not spellings:
        raise InputError("There is nothing to amend. Give --add, --remove, --aliases or --ratings.")
    saved = saved if isinstance(saved, RatingList) else load(saved)
    options, old = replace(options, aliases=None), saved.ledger
    ledger, notes = old.renamed(spellings), _describe_aliases(old, spellings)
    if own := len(old.games) - len(ledger.games):
        notes.append(f"Left out {counted(own, 'game')} between accounts that are now one player.")

    kept, new, account = ledger.games, None, None
    if remove is not None:
        given = DEFAULTS if isinstance(remove, Archive) else without_filters(options)
        wrong = read_games(remove, given, without_filters(old.reading))
        kept = kept[~_to_remove(ledger, wrong.games)]
        notes.append(f"Removed {counted(len(wrong.games), 'game')}.")
    if ratings is not None:
        start = ledger.named(read_ratings(ratings, options))
        ledger = ledger.with_start(start)
        notes.append(f"Set {counted(len(start), 'start rating')}.")
    if add is not None:
        archive = read_games(add, options, old.reading)
        offered = ledger.matched(archive.games)
        new = _to_add(ledger, kept, offered, notes)
        first = int(ledger.calendar.periods(new).min(initial=len(old.timeline.periods)))
        account = Account(archive, len(archive.games) - len(offered), (), first)
        notes = [*describe_filters(archive.options), *notes]

    ledger = ledger.with_games(kept, new)
    ledger = replace(ledger, calendar=choose_calendar(ledger.games, ledger.calendar.length))
    amended = replay(saved, ledger, {})
    return replace(amended, account=account, notes=(*notes, *amended.notes))


def _describe_aliases(ledger: Ledger, aliases: dict[str, str]) -> list[str]:
    if not aliases:
        return []
    names = ledger.names_under(aliases)
    changed = ledger.players[names != ledger.players].tolist()
    if not changed:
        return ["The aliases name no player of the list; they are kept for later games."]
    joined = counted(int(names.duplicated().sum()), "account")
    return [f"Renamed {some(changed)}, and so joined {joined} to another."]


def _to_remove(ledger: Ledger, wrong: pd.DataFrame) -> Mask:
    """Each wrong game stands for one saved game: of identical ones, that of the same event."""
    calendar = ledger.calendar
    if not calendar.placeable(wrong).all():
        raise InputError(
            f"Every game to remove needs its {'date' if calendar.dated else 'period'}."
        )
    wrong = ledger.matched(wrong)
    keys = game_keys(wrong, calendar)
    if not (found := among(keys, ledger.keys)).all():
        raise InputError(
            f"The list has no game {describe_game(wrong[~found].iloc[0], calendar)} to remove"
            f"{' a second time' if keys[~found][0] in ledger.keys else ''}. "
            "`halfpoint games STATE -o FILE` writes the saved games, to copy the row from."
        )
    ours, theirs = (pd.util.hash_array(games["event"].array) for games in (ledger.games, wrong))
    same_event = among(ledger.keys ^ ours, keys ^ theirs)
    order = np.argsort(~same_event, kind="stable")
    removed = np.empty(len(order), bool)
    removed[order] = among(ledger.keys[order], keys)
    return removed


def _to_add(
    ledger: Ledger, kept: pd.DataFrame, offered: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    """Less the saved games of a fuller export: one that repeats all those of the days it shares."""
    calendar = ledger.calendar
    keys, saved = game_keys(offered, calendar), game_keys(kept, calendar)
    repeated, restated = among(keys, saved), among(saved, keys)
    if repeated.any():
        time = "date" if calendar.dated else "period"
        example = describe_game(offered[repeated].iloc[0], calendar)
        if repeated.all():
            raise InputError(
                f"Every game to add is already on the list, such as {example}. For a rematch with "
                "the same result, --remove the saved game and --add both."
            )
        if not restated[kept[time].isin(offered[time][repeated])].all():
            raise InputError(
                f"The list already has {repeated.sum():,} of the games to add, such as {example}, "
                "so copies can't be told from rematches. Delete the copies from the file; for a "
                "rematch with the same result, --remove the saved game and --add both."
            )
        notes.append(f"Already on the list, and counted once: {counted(repeated.sum(), 'game')}.")
    new = offered[~repeated]
    notes.append(f"Added {counted(len(new), 'game')}.")
    others = kept[~restated]
    alike = among(game_keys(others, calendar, result=False), game_keys(new, calendar, result=False))
    if alike.any():
        notes.append(
            f"The list also has {describe_game(others[alike].iloc[0], calendar)}. If a new game "
            "corrects that one, --remove it."
        )
    return new
