"""Read CSV, spreadsheets, Parquet and JSON as cells under their headings."""

import codecs
import io
import json
import logging
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives.cells import Cells, as_text
from halfpoint.archives.columns import heading_key
from halfpoint.archives.delimited import read_delimited
from halfpoint.archives.grids import find_header, under_header
from halfpoint.archives.sources import SPREADSHEETS, Document, Source, find_files, open_documents
from halfpoint.archives.text import ascii_compatible, decode
from halfpoint.errors import InputError

log = logging.getLogger(__name__)


def read_table(
    source: Source | Sequence[Source] | pd.DataFrame,
    headings: Collection[str] = (),
    encoding: str | None = None,
) -> Cells:
    """The one table in a file. `headings` are some that it may have, to tell them from a title."""
    if isinstance(source, pd.DataFrame):
        return frame_cells(source)
    tables = [
        table
        for path in find_files(source)
        for document in open_documents(path)
        for table in read_tables(document, headings, encoding)
    ]
    if len(tables) > 1:
        raise InputError(f"expected one table, found {tables[0].source} and {tables[1].source}")
    return tables[0]


def frame_cells(frame: pd.DataFrame) -> Cells:
    return Cells("the data frame", frame, "row")


def read_tables(document: Document, headings: Collection[str], encoding: str | None) -> list[Cells]:
    """The tables of a file: one, or one for each sheet that has some of the headings."""
    keys = {heading_key(heading) for heading in headings}
    if document.ending == ".parquet":
        return [_read_parquet(document.read(), document.name)]
    if document.ending in SPREADSHEETS:
        return _read_sheets(document, keys)
    data = ascii_compatible(document, encoding).read()
    data = data.replace(codecs.BOM_UTF8, b"").rstrip(b"\x1a")  # DOS ends a file with \x1a
    if not data or data.isspace():
        raise InputError(f"{document.name} is empty")
    if document.ending == ".json":
        return [_read_json(decode(data), document.name)]
    return [read_delimited(data, document.name, keys)]


def _read_parquet(data: bytes, name: str) -> Cells:
    try:
        frame = pd.read_parquet(pa.BufferReader(data))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} is not a whole Parquet file ({error})") from None
    frame = frame.reset_index(drop=frame.index.names == [None])
    return Cells(name, frame.set_axis(pd.RangeIndex(1, len(frame) + 1)), "row")


def _read_json(text: str, name: str) -> Cells:
    try:
        rows = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not JSON ({error.msg})") from None
    except RecursionError:
        rows = None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{name} must hold a list with one object for each row")
    texts = [{heading: as_text(value) for heading, value in row.items()} for row in rows]
    return Cells(name, pd.DataFrame(texts, index=range(1, len(rows) + 1)).fillna(""), "row")


def _read_sheets(document: Document, keys: set[str]) -> list[Cells]:
    from python_calamine import CalamineError, CalamineWorkbook

    name, merges = document.name, document.ending != ".ods"
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(document.read()))
        sheets = {
            title: rows
            for title in book.sheet_names
            if (rows := _sheet_rows(book.get_sheet_by_name(title, load_merged_cells=merges)))
        }
    except CalamineError as error:
        raise InputError(f"{name} is not a whole spreadsheet ({error})") from None
    if not sheets:
        raise InputError(f"{name} is empty")
    headers = {title: find_header(rows, keys) for title, rows in sheets.items()}
    # Beside a sheet of games, one with only `Round` and `Date` is a schedule.
    enough = np.clip(max(header.known for header in headers.values()), 1, 3)
    chosen = [title for title in sheets if headers[title].known >= enough] or list(sheets)[:1]
    if skipped := [title for title in sheets if title not in chosen]:
        log.info("%s: skipped the sheets without known headings: %s", name, ", ".join(skipped))
    tables = []
    for title in chosen:
        rows, top = sheets[title], headers[title].row
        columns = (pd.factorize(column) for column in np.array(rows[top:], object).T)
        grid = [(texts.tolist(), codes) for codes, texts in columns]
        source = f"{name}, sheet {title}" if len(sheets) > 1 else name
        tables.append(under_header(grid, source, np.arange(top, len(rows)) + 1, "row"))
    return tables


def _sheet_rows(sheet: Any) -> list[list[str]]:
    """A cell merged downwards, such as a round's date, belongs to each of its rows."""
    values = sheet.to_python(skip_empty_area=False)
    rows = [[as_text(value).strip() for value in row] for row in values]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows
