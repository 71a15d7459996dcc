"""Write a table to a file, whole or not at all."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.errors import InputError
from halfpoint.output.atomic import atomic_path, check_writable

MAX_SHEET_ROWS = 1_048_575

# Text that a spreadsheet would run, or that looks already escaped, gains a leading apostrophe.
_FORMULA = re.compile(r"'*[-=+@\t\r]")


def check_ending(path: Path) -> None:
    """Refuse a path that `write_table` would refuse, before any long work."""
    if Path(path).suffix.lower() not in _WRITERS:
        raise InputError(f"{path}: the ending picks the format; use {', '.join(_WRITERS)}")
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder")
    check_writable(Path(path))


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Write the columns, without the index, in the format that the path's ending names."""
    path = Path(path)
    check_ending(path)
    with atomic_path(path) as partial:
        _WRITERS[path.suffix.lower()](frame, partial)


def escape_formula(text: str) -> str:
    """Text as a CSV file holds it, so that no spreadsheet runs it."""
    return "'" + text if _FORMULA.match(text) else text


def unescape_formula(text: str) -> str:
    """The inverse of `escape_formula`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _write_delimited(frame: pd.DataFrame, path: Path, delimiter: str = ",") -> None:
    def escaped(value: object) -> object:
        return escape_formula(value) if isinstance(value, str) else value

    frame = with_text_dates(frame).rename(columns=escaped)
    for name, column in frame.items():
        if not pd.api.types.is_numeric_dtype(column):
            frame[name] = column.map(escaped, na_action="ignore")
    frame.to_csv(path, sep=delimiter, index=False, lineterminator="\n", compression=None)


def _write_json(frame: pd.DataFrame, path: Path) -> None:
    names = [str(name) for name in frame.columns]
    rows = (dict(zip(names, row, strict=True)) for row in _rows(with_text_dates(frame)))
    lines = ",\n".join(json.dumps(row, ensure_ascii=False, default=str) for row in rows)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


def _write_sheet(frame: pd.DataFrame, path: Path) -> None:
    import io

    import xlsxwriter

    if len(frame) > MAX_SHEET_ROWS:
        raise InputError(f"a sheet holds {MAX_SHEET_ROWS:,} rows; write .csv or .parquet instead")
    # Spreadsheets have no dates before 1900, and count its first two months wrongly.
    dates = frame.select_dtypes("datetime")
    if (dates < pd.Timestamp("1900-03-01")).any(axis=None):
        frame = with_text_dates(frame)
    settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "remove_timezone": True}
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, settings) as book:
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, type(sheet).write_string)  # never a formula or a link
        sheet.write_row(0, 0, map(str, frame.columns), book.add_format({"bold": True}))
        for number, row in enumerate(_rows(frame), start=1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    path.write_bytes(packed.getvalue())


_WRITERS: dict[str, Callable[[pd.DataFrame, Path], None]] = {
    ".csv": _write_delimited,
    ".tsv": lambda frame, path: _write_delimited(frame, path, "\t"),
    ".parquet": lambda frame, path: frame.to_parquet(path, index=False),
    ".json": _write_json,
    ".xlsx": _write_sheet,
}


def _rows(frame: pd.DataFrame) -> list[list[object]]:
    """Plain Python values, with None for those that JSON and spreadsheets can't hold."""
    present = frame.notna() & ~frame.isin([np.inf, -np.inf])
    return frame.astype(object).where(present, None).to_numpy().tolist()


def with_text_dates(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with its dates as ISO text, and times only in a column that has any."""
    frame = frame.copy(deep=False)
    for name, column in frame.select_dtypes("datetime").items():
        codes, moments = pd.factorize(column)
        unit = "D" if (moments == moments.normalize()).all() else "s"
        texts = np.datetime_as_string(moments.to_numpy(), unit)  # type: ignore[call-overload]
        frame[name] = pd.Categorical.from_codes(codes, texts)
    return frame
