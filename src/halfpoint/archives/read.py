"""Read files or a frame into one table of clean games, and account for every record."""

import filecmp
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from halfpoint.archives.aliases import read_aliases
from halfpoint.archives.cells import Cells
from halfpoint.archives.columns import GAME_HEADINGS, all_headings
from halfpoint.archives.filters import filtered, repeated
from halfpoint.archives.names import identify_players, keep_present_players
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.pgn import read_pgn
from halfpoint.archives.records import game_columns, leave_out, read_records
from halfpoint.archives.results import UNPLAYED
from halfpoint.archives.sources import FORMATS, Document, Source, find_files, open_documents
from halfpoint.archives.tables import frame_cells, read_tables

_LABELS = ("event", "round", "white_team", "black_team", "termination", "variant")
_NO_UNPLAYED = pd.DataFrame(
    columns=["player", "opponent", "round", "points", "team"], dtype="str"
).astype({"points": float})
_NO_ENTRANTS = pd.DataFrame(columns=["player", "team", "points", "rank"], dtype="str").astype(
    {"points": float, "rank": "Int64"}
)


@dataclass(frozen=True)
class Archive:
    """Clean games. Each of the `records` read is a game or is counted in `left_out`."""

    games: pd.DataFrame
    records: int
    left_out: Mapping[str, int]
    unplayed: pd.DataFrame
    """`player, opponent, round, points, team`: a row for each bye and two for each forfeit."""
    entrants: pd.DataFrame
    """`player, team, points, rank`, as a TRF report states them; empty for other files."""

    def summary(self) -> str:
        """What was read and what was left out, in a few lines."""
        games = self.games
        players = len(games["white"].cat.categories)
        kept = f"{_count(len(games), 'game')} of {_count(players, 'player')}"
        if games["date"].notna().any():
            kept += f", {games['date'].min().date()} to {games['date'].max().date()}"
        elif games["period"].notna().any():
            kept += f", periods {games['period'].min()} to {games['period'].max()}"
        lines = [f"Read {_count(self.records, 'record')}; kept {kept}."]
        if self.left_out:
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
            lines.append(f"Left out: {reasons}.")
        vague = {
            "only a month": (games["date_precision"] == "month").sum(),
            "only a year": (games["date_precision"] == "year").sum(),
            "no date": (games["date"].isna() & games["period"].isna()).sum(),
        }
        if notes := [f"{count:,} with {what}" for what, count in vague.items() if count]:
            lines.append(f"Among the games kept: {', '.join(notes)}.")
        return "\n".join(lines)


def read_archive(
    sources: Source | Sequence[Source] | pd.DataFrame, options: ReadOptions = DEFAULTS
) -> Archive:
    """Read paths, folders and globs of PGN, TRF and tables, or a frame. See docs/files.md."""
    aliases = read_aliases(options)
    parts, records, left_out = [], 0, Counter[str]()
    for cells, copies in _all_cells(sources, options):
        part, faults = read_records(cells, options)
        parts.append(part)
        records += copies * len(cells.frame)
        left_out.update(faults)
        left_out["duplicate"] += (copies - 1) * len(cells.frame)
        del cells
    games = identify_players(_concatenate(parts), aliases)
    del parts, part
    reasons = {
        "same player on both sides": games["white"].array.codes == games["black"].array.codes,
        "duplicate": repeated(games),
        **filtered(games, options),
    }
    games = leave_out(games.drop(columns="moves", errors="ignore"), reasons, left_out)
    is_unplayed = games["score"].to_numpy() == UNPLAYED
    unplayed = _by_player(games[is_unplayed]) if is_unplayed.any() else _NO_UNPLAYED
    games = leave_out(games, {"unplayed": is_unplayed}, left_out)
    if len(games) < records:
        games = keep_present_players(games)
        games = games.assign(**{x: games[x].cat.remove_unused_categories() for x in _LABELS})
    counts = {reason: count for reason, count in left_out.most_common() if count}
    return Archive(games, records, counts, unplayed, _NO_ENTRANTS)


def _by_player(unplayed: pd.DataFrame) -> pd.DataFrame:
    sides = [
        unplayed[[own, other, "round", f"{own}_points", f"{own}_team"]].set_axis(
            _NO_UNPLAYED.columns, axis=1
        )
        for own, other in (("white", "black"), ("black", "white"))
    ]
    rows = pd.concat(side.astype(_NO_UNPLAYED.dtypes) for side in sides)
    return rows.dropna(subset="player").sort_index(kind="stable").reset_index(drop=True)


def _all_cells(
    sources: Source | Sequence[Source] | pd.DataFrame, options: ReadOptions
) -> Iterator[tuple[Cells, int]]:
    """Each table of records, and how many times its file was given."""
    if isinstance(sources, pd.DataFrame):
        yield game_columns(frame_cells(sources), options), 1
        return
    for path, copies in _count_copies(find_files(sources)).items():
        for document in open_documents(path):
            for cells in _read_document(document, options):
                yield cells, copies


def _count_copies(paths: list[Path]) -> Counter[Path]:
    copies: Counter[Path] = Counter()
    by_size: dict[int, list[Path]] = defaultdict(list)
    for path in paths:
        peers = by_size[path.stat().st_size]
        original = next((peer for peer in peers if filecmp.cmp(peer, path, shallow=False)), None)
        if original is None:
            peers.append(path)
        copies[original or path] += 1
    return copies


def _read_document(document: Document, options: ReadOptions) -> list[Cells]:
    if document.ending not in FORMATS:
        document = _with_ending_from_content(document)
    if document.ending == ".pgn":
        return [read_pgn(document, options)]
    tables = read_tables(document, all_headings(GAME_HEADINGS, options.columns), options.encoding)
    return [game_columns(table, options) for table in tables]


def _with_ending_from_content(document: Document) -> Document:
    """A `.txt` file or a pipe may hold any of the text formats."""
    first = next(document.blocks, b"")
    head = first[: 1 << 16].replace(b"\0", b"")
    ending = ".csv"
    if re.search(rb'\[White\s+"', head):
        ending = ".pgn"
    elif re.search(rb"(?m)^001 [ \d]{4} ", head):
        ending = ".trf"
    return replace(document, ending=ending, blocks=chain([first], document.blocks))


def _concatenate(parts: list[pd.DataFrame]) -> pd.DataFrame:
    if len(parts) == 1:
        return parts[0]
    if any("moves" in part for part in parts):
        parts = [part if "moves" in part else part.assign(moves=np.int64(0)) for part in parts]
    columns = {}
    for name, dtype in parts[0].dtypes.items():
        pieces = [part[name] for part in parts]
        if isinstance(dtype, pd.CategoricalDtype) and name != "date_precision":
            columns[name] = union_categoricals(pieces, sort_categories=True)
        else:
            columns[name] = pd.concat(pieces, ignore_index=True)
    return pd.DataFrame(columns, copy=False)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
