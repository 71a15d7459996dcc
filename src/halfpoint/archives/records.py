"""Turn one file's cells into typed games, and count the records that are no played game."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from halfpoint.archives import pgn_scan
from halfpoint.archives.cells import Cells, categorical
from halfpoint.archives.columns import GAME_HEADINGS, missing_column, recognise
from halfpoint.archives.dates import PRECISIONS, UNKNOWN, is_compact_date, read_dates
from halfpoint.archives.names import (
    BYES,
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    PLACEHOLDERS,
    name_key,
    tidy_id,
    tidy_name,
)
from halfpoint.archives.numbers import MISSING, parse_number, read_published_ratings
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.results import UNPLAYED, read_results
from halfpoint.arrays import Mask
from halfpoint.errors import InputError

_DATE_COLUMNS = ("end_date", "end_time", "date", "utc_date")
_TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "x", "wahr", "vrai", "verdadero", "ja"], True),
    **dict.fromkeys(["false", "f", "no", "n", "0", "falsch", "faux", "falso", "nein"], False),
    **dict.fromkeys(MISSING, False),
}
_NOT_PLAYED = re.compile(r"default|forfeit|unplayed|not played|walk.?over|no.?show|\bbye\b", re.I)
_MARKER_SCORES = np.full(5, np.nan)
_MARKER_SCORES[[pgn_scan.WHITE_WINS, pgn_scan.DRAW, pgn_scan.BLACK_WINS]] = 1, 0.5, 0
_VARIANTS = {
    **dict.fromkeys(["", "normal", "chess", "classical", "standardchess"], "standard"),
    **dict.fromkeys(["fischerandom", "fischerrandom", "frc", "960", "freestyle"], "chess960"),
}


def game_columns(table: Cells, options: ReadOptions) -> Cells:
    """A table's columns under our names, with those that a game needs."""
    cells = recognise(table, GAME_HEADINGS, options.columns)
    frame = cells.frame
    for side in ("white", "black"):
        stand_ins = [name for name in (side, f"{side}_id", f"{side}_team") if name in cells]
        if not stand_ins:
            raise missing_column(table, side)
        frame = frame.rename(columns={stand_ins[0]: side})
    if "score" not in cells and "white_points" not in cells:
        raise missing_column(table, "result")
    return replace(cells, frame=frame)


def read_records(cells: Cells, options: ReadOptions, left_out: Counter[str]) -> pd.DataFrame:
    """The games between named players. The other records are counted in `left_out`.

    Forfeits and byes stay for now, with the score `UNPLAYED`; a bye has no name on one side.
    """
    white, black, bye = _read_names(cells)
    named = ((white.codes >= 0) & (black.codes >= 0)) | bye
    if not named.all():
        # Totals and notes under a table also end here, before their cells are read as dates.
        left_out["unnamed player"] += int((~named).sum())
        cells, white, black, bye = cells.where(named), white[named], black[named], bye[named]

    cells = _arrange_time(cells)
    is_pgn = "marker" in cells
    day, precision = read_dates(cells, _DATE_COLUMNS, options.date_format, lenient=is_pgn)
    if "date_precision" in cells:
        stated = cells.column("date_precision")
        levels = stated.spread(stated.parse(_parse_precision), np.int8)
        precision = np.where(precision == UNKNOWN, precision, np.maximum(precision, levels))
    score, white_points, black_points = read_results(cells)
    neutral, termination = cells.column("neutral"), cells.column("termination")
    unplayed = bye | termination.spread([_never_played(t) for t in termination.texts], bool)
    faults = {}
    if is_pgn:
        marked = _MARKER_SCORES[cells.frame["marker"]]
        score = np.where(np.isnan(score), marked, score)
        abandoned = termination.spread([t.lower() == "abandoned" for t in termination.texts], bool)
        unplayed |= abandoned & (cells.frame["moves"].to_numpy() == 0)
        faults["two different results"] = (np.abs(score - marked) > 0) & (score != UNPLAYED)
    awarded = np.flatnonzero(unplayed & (score >= 0) & np.isnan(white_points))
    white_points[awarded], black_points[awarded] = score[awarded], 1 - score[awarded]
    score[unplayed] = UNPLAYED
    faults["unfinished"] = np.isnan(score)

    columns = {
        "date": day,
        "date_precision": pd.Categorical.from_codes(precision, PRECISIONS, validate=False),
        "period": _read_periods(cells),
        "white": white,
        "black": black,
        "white_id": cells.column("white_id").categorical(tidy_id),
        "black_id": cells.column("black_id").categorical(tidy_id),
        "score": score,
        "white_rating": read_published_ratings(cells, "white_rating"),
        "black_rating": read_published_ratings(cells, "black_rating"),
        "neutral": neutral.spread(neutral.parse(_parse_truth), bool),
        "white_points": white_points,
        "black_points": black_points,
        **{
            name: cells.column(name).categorical(_tidy_label)
            for name in ("event", "round", "white_team", "black_team")
        },
        "termination": termination.categorical(_tidy_label),
        "variant": cells.column("variant").categorical(variant_name),
        "line": cells.frame.index.to_numpy(),
    }
    if is_pgn:
        columns["moves"] = cells.frame["moves"].to_numpy()
    return leave_out(pd.DataFrame(columns, copy=False), faults, left_out)


def leave_out(
    games: pd.DataFrame, reasons: dict[str, Mask], left_out: Counter[str]
) -> pd.DataFrame:
    """Drop the games that a reason marks, counting each under the first that does."""
    keep = np.ones(len(games), bool)
    for reason, marked in reasons.items():
        left_out[reason] += int(np.count_nonzero(marked & keep))
        keep &= ~marked
    return games if keep.all() else games[keep].reset_index(drop=True)


def variant_name(text: str) -> str:
    key = re.sub(r"[\W_]", "", text.casefold())
    return _VARIANTS.get(key, key)


def _read_names(cells: Cells) -> tuple[pd.Categorical, pd.Categorical, Mask]:
    """White and Black, missing for placeholders, and the rows where a player has a bye."""
    rows = len(cells.frame)
    column = cells.column("white", "black")
    if len(longest := max(column.texts, key=len, default="")) > MAX_NAME_LENGTH:
        raise column.error(longest, f"is over the limit of {MAX_NAME_LENGTH} characters for a name")
    if len(column.texts) > MAX_PLAYERS:
        raise InputError(f"{cells.source} is over the limit of {MAX_PLAYERS:,} players")
    keys = [name_key(text) for text in column.texts]
    pairs = zip(column.texts, keys, strict=True)
    names = categorical(["" if k in PLACEHOLDERS else tidy_name(t) for t, k in pairs], column.codes)
    white, black = names[:rows], names[rows:]
    if BYES.isdisjoint(keys):
        return white, black, np.zeros(rows, bool)
    bye = column.spread([key in BYES for key in keys], bool)
    return white, black, (bye[:rows] & (black.codes >= 0)) | (bye[rows:] & (white.codes >= 0))


def _arrange_time(cells: Cells) -> Cells:
    """Settle what `year`, `month`, `day` and `period` hold: dates, or numbered periods."""
    frame = cells.frame
    dated = any(name in cells for name in _DATE_COLUMNS)
    if "year" in cells and not dated:
        parts = [cells.column(name) for name in ("year", "month", "day") if name in cells]
        parts = parts if "month" in cells else parts[:1]
        rows = zip(*(part.spread(part.texts, object) for part in parts), strict=True)
        return replace(cells, frame=frame.assign(date=["-".join(row).strip("-") for row in rows]))
    counters = [name for name in ("period", "month", "day") if name in cells]
    if not counters or (dated and counters[0] != "period"):
        return cells
    texts = [text for text in cells.column(counters[0]).texts if text.casefold() not in MISSING]
    if texts and all(is_compact_date(text) or re.search(r"\d[-/]\d", text) for text in texts):
        frame = (
            frame.drop(columns="period") if dated else frame.rename(columns={counters[0]: "date"})
        )
        return replace(cells, frame=frame)
    return replace(cells, frame=frame.rename(columns={counters[0]: "period"}))


def _read_periods(cells: Cells) -> pd.arrays.IntegerArray:
    column = cells.column("period")
    numbers = column.parse(_parse_period)
    return pd.arrays.IntegerArray(
        column.spread([number or 0 for number in numbers], np.int64),
        column.spread([number is None for number in numbers], bool),
    )


def _parse_period(text: str) -> int | None:
    if text.casefold() in MISSING:
        return None
    if not re.fullmatch(r"[-+]?\d{1,15}([.,]00?)?", text):
        raise ValueError("is not a period, which is a whole number")
    return int(parse_number(text))


def _parse_precision(text: str) -> int:
    if text and text not in PRECISIONS:
        raise ValueError("is not a date's precision: day, month or year")
    return PRECISIONS.index(text or "day")


def _parse_truth(text: str) -> bool:
    if text.casefold() not in _TRUTHS:
        raise ValueError("does not say whether the venue was neutral; write true or false")
    return _TRUTHS[text.casefold()]


def _never_played(termination: str) -> bool:
    return bool(_NOT_PLAYED.search(termination)) and "time" not in termination.lower()


def _tidy_label(text: str) -> str:
    return "" if text in ("?", "-") else tidy_name(text)
