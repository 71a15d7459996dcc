"""Correct a saved list's past: add and remove games, join accounts, and change start ratings."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from halfpoint.archives.aliases import read_alias_table, read_aliases
from halfpoint.archives.kinds import with_kinds_by
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.overlaps import dated_otherwise
from halfpoint.archives.ratings import read_ratings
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
from halfpoint.lists.typos import describe_typos
from halfpoint.lists.wording import named
from halfpoint.output.words import counted, some
from halfpoint.periods.calendar import choose_calendar

FEWEST_REPEATS = 3  # fewer saved games in a file may as well be rematches


def amend(
    saved: RatingList | Source,
    *,
    add: GameSource | None = None,
    remove: GameSource | None = None,
    aliases: Source | pd.DataFrame | None = None,
    ratings: Source | pd.DataFrame | None = None,
    retune: bool = False,
    parameters: Mapping[str, float] | None = None,
    options: ReadOptions = DEFAULTS,
) -> RatingList:
    """Correct a list's past games. Returns the corrected `RatingList`.

    It is the list that one run on the corrected games gives, with the saved parameters. Its `moves`
    say who moved, and by how much. Nothing is written until it is given to `save`.

    Parameters
    ----------
    saved
        A `RatingList`, or the path of its state file.
    add
        Games to add, of any period, in any form that `rate` takes.
    remove
        Saved games to remove, each by its date or period, players and result.
    aliases
        A table of `alias, player`, which may join two players of the list.
    ratings
        Start ratings, in place of those that these players had.
    retune
        Whether to tune the parameters again.
    parameters
        With `retune`, a dict of the values to hold fixed.
    options
        How to read the files, where that differs from what the list remembers. Its `kinds` also
        hold for the saved games, and the list keeps them.

    Examples
    --------
    >>> from halfpoint.api import rate
    >>> wrong = pd.DataFrame({"period": 1, "white": ["Ann"], "black": ["Bob"], "score": [0]})
    >>> amend(rate(wrong), remove=wrong, add=wrong.assign(score=1)).table["player"].tolist()
    ['Ann', 'Bob']
    """
    spellings = read_aliases(options) if aliases is None else read_alias_table(aliases)
    if all(given is None for given in (add, remove, ratings)) and not (
        spellings or options.kinds or retune
    ):
        raise InputError(
            "There is nothing to amend. Give --add, --remove, --aliases, --ratings, --kind or "
            "--retune."
        )
    if parameters and not retune:
        raise InputError("--param needs --retune, as the list keeps its parameters otherwise.")
    saved = saved if isinstance(saved, RatingList) else load(saved)
    options, old = replace(options, aliases=None), saved.ledger
    spellings = old.resolved(spellings)
    ledger, notes = old.renamed(spellings), _describe_aliases(old, spellings)
    members = ledger.players
    if own := len(old.games) - len(ledger.games):
        notes.append(f"Left out {counted(own, 'game')} between accounts that are now one player.")

    if options.kinds:
        ledger = _with_kinds(ledger, options.kinds, notes)

    kept, new, account = ledger.games, None, None
    if remove is not None:
        wrong = read_games(remove, options, without_filters(old.reading))
        kept = kept[~_to_remove(ledger, wrong.games)]
        notes.append(f"Removed {counted(len(wrong.games), 'game')}.")
    if ratings is not None:
        start = ledger.named(read_ratings(ratings, options))
        ledger = ledger.with_start(start)
        notes.append(f"Set {counted(len(start), 'start rating')}.")
    if add is not None:
        archive = read_games(add, replace(options, kinds={}), ledger.reading)
        offered = ledger.matched(archive.games)
        new = _to_add(ledger, kept, offered, notes)
        first = int(ledger.calendar.periods(new).min(initial=len(old.timeline.periods)))
        account = Account(archive, len(archive.games) - len(offered), (), first)
        notes = [*describe_filters(archive.options), *notes]

    ledger = ledger.with_games(kept, new)
    ledger = replace(ledger, calendar=choose_calendar(ledger.games, ledger.calendar.length))
    if ratings is not None:
        idle = ledger.players[ledger.game_counts == 0].intersection(start["player"]).tolist()
        notes += [f"No game matches the start of {some(idle)}; --aliases mends a name."] * bool(
            idle
        )
    notes += describe_typos(ledger, ledger.players.difference(members))
    if ledger.calendar.origin < old.calendar.origin:
        notes.append(f"The list now begins earlier, in {named(ledger.calendar, 0)}.")
    amended = replay(saved, ledger.amended(), parameters or {}, retune)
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


def _with_kinds(ledger: Ledger, patterns: dict[str, str], notes: list[str]) -> Ledger:
    """The patterns hold for the saved games, and for later ones ahead of the list's own."""
    games = with_kinds_by(ledger.games, patterns)
    changed = (games["kind"].astype("str") != ledger.games["kind"].astype("str")).sum()
    notes.append(f"Changed the kind of {counted(changed, 'game')}; --retune learns a new kind.")
    reading = replace(ledger.reading, kinds=patterns | ledger.reading.kinds | patterns)
    return replace(ledger, games=games, reading=reading)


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
    """Less the saved games, if the file is a fuller export of the time that it covers."""
    calendar = ledger.calendar
    keys, saved = game_keys(offered, calendar), game_keys(kept, calendar)
    repeated, restated = among(keys, saved), among(saved, keys)
    both = pd.concat([offered.assign(file=0), kept.assign(file=1)], ignore_index=True)
    if (row := dated_otherwise(both)) is not None:
        raise InputError(
            f"The list and the file both seem to hold {describe_game(both.iloc[row], calendar)}, "
            "dated more exactly in one of them. To replace saved games, --remove them too."
        )
    if repeated.any():
        time = "date" if calendar.dated else "period"
        covered = kept[time].between(offered[time].min(), offered[time].max())
        is_export = repeated.sum() >= FEWEST_REPEATS and restated[covered].all()
        if repeated.all() or not is_export:
            example = describe_game(offered[repeated].iloc[0], calendar)
            raise InputError(
                f"Of the {counted(len(offered), 'game')} to add, the list already has "
                f"{repeated.sum():,}, such as {example}. "
                "Delete copies from the file, and --remove any saved game that it corrects. For a "
                "rematch with the same result, --remove the saved game and --add both."
            )
        notes.append(f"Already on the list, and counted once: {counted(repeated.sum(), 'game')}.")
    new, others = offered[~repeated], kept[~restated]
    notes.append(f"Added {counted(len(new), 'game')}.")
    swapped = new.assign(white=new["black"], black=new["white"])
    pairings = [game_keys(games, calendar, result=False) for games in (new, swapped)]
    if (alike := np.isin(game_keys(others, calendar, result=False), pairings)).any():
        notes.append(
            f"The list also has {describe_game(others[alike].iloc[0], calendar)}. If a new game "
            "corrects that one, --remove it."
        )
    return new
