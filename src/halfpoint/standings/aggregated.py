"""Read a table of wins, draws and losses between pairs."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from halfpoint.archives.aliases import read_aliases
from halfpoint.archives.cells import Cells
from halfpoint.archives.columns import GAME_HEADINGS, all_headings, recognise
from halfpoint.archives.names import PLACEHOLDERS, identify_players, name_key, tidy_name
from halfpoint.archives.numbers import parse_number
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.sources import Source
from halfpoint.archives.tables import read_table
from halfpoint.errors import InputError
from halfpoint.standings.counts import OUTCOMES

log = logging.getLogger(__name__)

HEADINGS = {
    "player": ("player", "team", "first"),
    "opponent": ("opponent", "second"),
    "white": GAME_HEADINGS["white"],
    "black": GAME_HEADINGS["black"],
    "wins": ("wins", "won", "whitewins", "homewins", "w"),
    "draws": ("draws", "drawn", "ties", "d"),
    "losses": ("losses", "lost", "blackwins", "awaywins", "l"),
}


def find_counts(
    source: Source | Sequence[Source] | pd.DataFrame, options: ReadOptions
) -> Cells | None:
    """The table under our headings, or None if it is not one of counts."""
    try:
        table = read_table(source, all_headings(HEADINGS, options.columns), options.encoding)
        cells = recognise(table, HEADINGS, options.columns)
    except InputError:
        return None
    return cells if "wins" in cells and "losses" in cells else None


def read_counts(cells: Cells, options: ReadOptions) -> pd.DataFrame:
    """Rows of white, black, wins, draws and losses, with no round."""
    sides = ("player", "opponent") if "opponent" in cells else ("white", "black")
    if not all(side in cells for side in sides):
        raise InputError(f"{cells.source} has wins and losses, but no player and opponent columns")
    names = {}
    for ours, side in zip(("white", "black"), sides, strict=True):
        column = cells.column(side)
        names[ours] = pd.Categorical(column.spread(column.parse(_parse_name), object))
        names[f"{ours}_id"] = column.categorical(lambda _: "")
    results = identify_players(pd.DataFrame(names), read_aliases(options))
    results = results[["white", "black"]].astype("str").assign(round=np.nan)
    for name in OUTCOMES:
        column = cells.column(name)
        results[name] = column.spread(column.parse(_parse_count), float)
    results = results[results[OUTCOMES].sum(axis=1) > 0]
    if (same := results["white"] == results["black"]).any():
        raise InputError(f"{cells.place(same.idxmax())}: the same player is on both sides")
    if sides[0] == "player" and _is_cross_table(results):
        log.info("Every pair is listed from both sides; each is counted once.")
        return results[results["white"] < results["black"]]
    return results


def _is_cross_table(results: pd.DataFrame) -> bool:
    listed = results.groupby(["white", "black"])[OUTCOMES].sum()
    mirrored = listed.swaplevel().reindex(listed.index)[OUTCOMES[::-1]]
    return np.array_equal(listed, mirrored)


def _parse_name(text: str) -> str:
    if name_key(text) in PLACEHOLDERS:
        raise ValueError("is not a player's name")
    return tidy_name(text)


def _parse_count(text: str) -> float:
    count = np.nan_to_num(parse_number(text))
    if not 0 <= count <= 1e9:
        raise ValueError("is not a number of games")
    return float(count)
