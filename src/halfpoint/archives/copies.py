"""Tell the copies of a game from rematches: by its moves, or by the files that hold it.

Under about 12 moves, the same moves are a rematch if the `UTCTime` or the web address differs.
Games that share players, event, day and round, but not moves or result, all count, with a note:
they may be tie-breaks, or corrected copies.
"""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from halfpoint.archives.overlaps import DETAILS, in_another_file, locate_game
from halfpoint.arrays import Mask

log = logging.getLogger(__name__)


def find_copies(games: pd.DataFrame, files: Sequence[str]) -> Mask:
    """All but one copy of each game. A game's `file` is its place among `files`."""
    copies = np.zeros(len(games), bool)
    if len(files) > 1 and len(games):
        copies = in_another_file(games, files)
    if "moves" in games:
        has_moves = games["moves"].to_numpy() != 0
        copies[_same_moves(games, has_moves & ~copies)] = True
        _note_lookalikes(games, has_moves & ~copies, files)
    return copies


def _same_moves(games: pd.DataFrame, has_moves: Mask) -> pd.Index:
    """The later copies of PGN games with the same players, date, round, result and moves."""
    # One number finds the few games that need comparing in full.
    alike = (games["moves"] + games["white"].cat.codes).duplicated(keep=False)
    same = ["moves", "white", "black", "date", "round", "score"]
    suspects = games[[*same, *DETAILS, "clock", "link"]][alike & has_moves]
    # The copy kept is the best documented, whatever the order of the files.
    gaps = suspects[DETAILS].isna().sum(axis=1)
    ranked = suspects.assign(gaps=gaps).sort_values(["gaps", *DETAILS])
    copies = ranked.duplicated(same)
    # A short game may be played again. A long one at another time or link was only sent again.
    short = ranked[ranked["moves"] < 0]
    occasions = short[["clock", "link"]]
    stated = short.groupby(same, observed=True, dropna=False)[["clock", "link"]].transform("max")
    copies[short.index] = short[same].join(occasions.where(occasions != 0, stated)).duplicated()
    return ranked.index[copies]


def _note_lookalikes(games: pd.DataFrame, kept: Mask, files: Sequence[str]) -> None:
    """A corrected copy has other moves, but so have tie-breaks that share a round."""
    rows = kept & (games["date_precision"] == "day") & games["round"].notna()
    suspects = games[["white", "black", "date", "round", "event", "clock"]][rows]
    if len(twins := suspects.index[suspects.duplicated()]):
        log.warning(
            "%s has the event, date and round of another game, with other moves or another "
            "result. Both count; if one corrects the other, delete it. Such games: %s.",
            locate_game(games.loc[twins[0]], files),
            f"{len(twins):,}",
        )
