"""Read dates, whole or partial, and never guess between day and month."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from halfpoint.archives.cells import Cells, Column
from halfpoint.archives.numbers import MISSING

log = logging.getLogger(__name__)

PRECISIONS = ("day", "month", "year")
DAY, MONTH, YEAR, UNKNOWN = 0, 1, 2, -1

Known = tuple[date | None, int]
"""The first day of what is known, and its precision."""
NO_DATE: Known = (None, UNKNOWN)

_TIME = re.compile(r"(T|,? +| at )\d\d?:\d\d.*$")
_WHOLE = re.compile(r"\d{4}[-.]\d\d[-.]\d\d")
_NO_YEAR = re.compile(r"[-?0./ ]+|[\d?]{0,3}\?[-./?\d]*(?<!\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-./ ] ?([\d?]{1,2})(?:[-./ ] ?([\d?]{1,2}))?)?[^\w?]*")
_YEAR_LAST = re.compile(r"([\d?]{1,2})[-./ ] ?([\d?]{1,2})[-./ ] ?(\d{4}|\d\d)\.?")
_ORDERS = {"%d/%m/%Y": (2, 1, 0), "%m/%d/%Y": (2, 0, 1), "%Y/%m/%d": (0, 1, 2)}


class Dates(NamedTuple):
    day: NDArray[np.datetime64]
    precision: NDArray[np.int8]


def read_dates(cells: Cells, names: Sequence[str], date_format: str | None, lenient: bool) -> Dates:
    """Each row's date from the first of these columns that has one, sharpened by the others.

    If `lenient`, as PGN archives need, what is left of an impossible date is kept with a warning.
    """
    columns = [_read_column(cells, name, date_format, lenient) for name in names if name in cells]
    if not columns:
        size = len(cells.frame)
        return Dates(np.full(size, "NaT", "M8[s]"), np.full(size, UNKNOWN, np.int8))
    day, precision = columns[0]
    for other in columns[1:]:
        better = precision == UNKNOWN
        for level, unit in ((MONTH, "M8[M]"), (YEAR, "M8[Y]")):
            rows = np.flatnonzero((precision == level) & (other.precision < level))
            better[rows] = other.day[rows].astype(unit) == day[rows]
        day = np.where(better, other.day, day)
        precision = np.where(better, other.precision, precision)
    return Dates(day, precision)


def is_compact_date(text: str) -> bool:
    """Whether a number is plainly a day or a month, such as 20241231 or 202412."""
    return bool(re.fullmatch(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?", text))


def _read_column(cells: Cells, name: str, date_format: str | None, lenient: bool) -> Dates:
    series = cells.frame[name]
    if pd.api.types.is_datetime64_any_dtype(series):
        local = series.dt.tz_localize(None) if series.dt.tz else series
        day = local.to_numpy().astype("M8[D]").astype("M8[s]")
        return Dates(day, -np.isnat(day).astype(np.int8))
    column = cells.column(name)
    # A million timestamps fall on a few thousand days.
    if any(":" in text for text in column.texts):
        codes, days = pd.factorize(np.array([_TIME.sub("", text) for text in column.texts], object))
        column = Column(cells, codes[column.codes], days.tolist())
    day_format = date_format and re.sub(r"[T ,]*%[HI].*", "", date_format)
    order = None if day_format else _infer_order(column)
    repaired = []

    def parse(text: str) -> Known:
        try:
            return _parse(text, day_format, order)
        except ValueError:
            if not lenient:
                raise
            repaired.append(text)
            return _salvage(text)

    known = column.parse(parse)
    if repaired:
        problem = f"is no date; of {len(repaired):,} like it, only a sound month or year is kept"
        log.warning(column.error(repaired[0], problem))
    return Dates(
        column.spread([day and day.isoformat() for day, _ in known], "M8[s]"),
        column.spread([precision for _, precision in known], np.int8),
    )


def _infer_order(column: Column) -> tuple[int, int, int] | None:
    """The one order of day, month and year that suits all of a column's dates like 03/04/2024."""
    found = {text: match for text in column.texts if (match := _YEAR_LAST.fullmatch(text))}
    readings: dict[str, dict[str, Known]] = {name: {} for name in _ORDERS}
    for text, match in found.items():
        for name, order in _ORDERS.items():
            with suppress(ValueError):
                readings[name][text] = _from_parts(*(match[place + 1] for place in order))
    possible = [text for text in found if any(text in dates for dates in readings.values())]
    if not possible:
        return None
    fitting = [name for name in _ORDERS if len(readings[name]) == len(possible)]
    if not fitting:
        best = max(readings.values(), key=len)
        odd = next(text for text in possible if text not in best)
        raise column.error(odd, "has its day and month in another order than the other dates")
    for text in possible:
        if len({readings[name][text] for name in fitting}) > 1:
            mark = re.findall("[-./ ]", text)[0]
            year = "%Y" if len(found[text][3]) == 4 else "%y"
            choices = [name.replace("/", mark).replace("%Y", year) for name in fitting]
            options = " or ".join(f"--date-format {choice}" for choice in choices)
            raise column.error(
                text, f"is ambiguous: day and month can't be told apart; give {options}"
            )
    return _ORDERS[fitting[0]]


def _parse(text: str, date_format: str | None, order: tuple[int, int, int] | None) -> Known:
    if not date_format and _WHOLE.fullmatch(text):  # the usual form, read soonest
        with suppress(ValueError):
            return date.fromisoformat(text.replace(".", "-")), DAY
    if text.casefold() in MISSING or _NO_YEAR.fullmatch(text):
        return NO_DATE
    if date_format:
        with suppress(ValueError):
            has_day, has_month = (re.search(code, date_format) for code in ("%[dj]", "%[mbB]"))
            precision = DAY if has_day else MONTH if has_month else YEAR
            return datetime.strptime(text, date_format).date(), precision
    if match := _YEAR_FIRST.fullmatch(text):
        return _from_parts(*match.groups())
    if date_format:
        raise ValueError(f"is not a date in the format {date_format}")
    if order and (match := _YEAR_LAST.fullmatch(text)):
        return _from_parts(*(match[place + 1] for place in order))
    if match := re.fullmatch(r"(\d\d?)[-./](\d{4})", text):
        return _from_parts(match[2], match[1], None)
    if is_compact_date(text):
        return _from_parts(text[:4], text[4:6], text[6:])
    if re.fullmatch(r"[2-5]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return date(1899, 12, 30) + timedelta(days=int(text[:5])), DAY
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # Unix time, in seconds or milliseconds
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10])), DAY
    return _with_month_name(text)


def _with_month_name(text: str) -> Known:
    from dateutil.parser import parse

    # What the text leaves unsaid shows as a difference between two defaults.
    with suppress(ValueError, OverflowError):
        first, second = (
            parse(text, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
        named = re.search("[A-Za-z]{3}", text)
        if named and (first.year, first.month) == (second.year, second.month):
            return first, DAY if first == second else MONTH
    raise ValueError("is not a date; write 2024-03-31, or give --date-format")


def _from_parts(year: str, month: str | None, day: str | None) -> Known:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900  # as strptime does
    months, days = (int(part) if part and part.isdigit() else 0 for part in (month, day))
    try:
        if len(year) < 2 or len(day or "") > 2:
            raise ValueError
        if not months:
            return date(number, 1, 1), YEAR
        return date(number, months, days or 1), DAY if days else MONTH
    except ValueError:
        raise ValueError("is not a day of the calendar") from None


def _salvage(text: str) -> Known:
    if match := re.match(r"(\d{4})(?!\d)(?:[-./](\d\d?))?", text):
        for month in (match[2], None):
            with suppress(ValueError):
                return _from_parts(match[1], month, None)
    return NO_DATE
