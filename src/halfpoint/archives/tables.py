"""Read CSV, spreadsheets, Parquet and JSON as cells under their headings."""

import csv
import io
import json
import logging
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives.cells import Cells, as_text, categorical
from halfpoint.archives.columns import heading_key
from halfpoint.archives.sources import (
    SPREADSHEETS,
    Document,
    Source,
    decode,
    find_files,
    open_documents,
)
from halfpoint.errors import InputError
from halfpoint.export import unescape_formula

log = logging.getLogger(__name__)

DELIMITERS = ",;\t|"
HEAD_ROWS = 50
MAX_COLUMNS = 2000


def read_table(
    source: Source | pd.DataFrame, headings: Collection[str] = (), encoding: str | None = None
) -> Cells:
    """The one table in a file. `headings` are some that it may have, to tell them from a title."""
    if isinstance(source, pd.DataFrame):
        return frame_cells(source)
    tables: list[Cells] = []
    for path in find_files(source):
        with closing(open_documents(path)) as documents:  # type: ignore[type-var]
            for document in documents:
                tables += read_tables(document, headings, encoding)
    if len(tables) > 1:
        raise InputError(f"expected one table, found {tables[0].source} and {tables[1].source}")
    return tables[0]


def frame_cells(frame: pd.DataFrame) -> Cells:
    return Cells("the data frame", frame, "row")


def read_tables(document: Document, headings: Collection[str], encoding: str | None) -> list[Cells]:
    """The tables of a file: one, or one for each sheet that has some of the headings."""
    keys = {heading_key(heading) for heading in headings}
    data = document.read()
    if not data.strip():
        raise InputError(f"{document.name} is empty")
    if document.ending == ".parquet":
        return [_read_parquet(data, document.name)]
    if document.ending in SPREADSHEETS:
        return _read_sheets(data, document.name, keys)
    text = decode(data, encoding, document.name).replace("\ufeff", "")
    if document.ending == ".json":
        return [_read_json(text, document.name)]
    return [_read_delimited(text, document.name, keys)]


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
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{name} must hold a list with one object for each row")
    texts = [{heading: as_text(value) for heading, value in row.items()} for row in rows]
    return Cells(name, pd.DataFrame(texts, index=range(1, len(rows) + 1)).fillna(""), "row")


def _read_sheets(data: bytes, name: str, keys: set[str]) -> list[Cells]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            title: book.get_sheet_by_name(title).to_python(skip_empty_area=False)
            for title in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"{name} is not a whole spreadsheet ({error})") from None
    grids = {
        title: [[as_text(value) for value in row] for row in rows]
        for title, rows in sheets.items()
        if rows
    }
    if not grids:
        raise InputError(f"{name} is empty")
    headers = {title: _find_header(grid, keys) for title, grid in grids.items()}
    chosen = [title for title, (known, _, _) in headers.items() if known] or list(grids)[:1]
    if skipped := [title for title in grids if title not in chosen]:
        log.info("%s: skipped the sheets without known headings: %s", name, ", ".join(skipped))
    tables = []
    for title in chosen:
        top = headers[title][2]
        grid = pd.DataFrame(grids[title][top:], dtype="category")
        grid.index += top + 1
        source = f"{name}, sheet {title}" if len(sheets) > 1 else name
        tables.append(_under_header(Cells(source, grid, "row"), escaped=False))
    return tables


def _read_delimited(text: str, name: str, keys: set[str]) -> Cells:
    if "\0" in text:
        raise InputError(f"{name} is not a text table; check its ending, or give --encoding")
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    head = text[: 1 << 20].split("\n", HEAD_ROWS)[:HEAD_ROWS]
    splits = {mark: [_split(line, mark) for line in head] for mark in DELIMITERS}
    mark = max(DELIMITERS, key=lambda mark: _find_header(splits[mark], keys)[:2])
    top = _find_header(splits[mark], keys)[2]
    width = len(splits[mark][top])
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has over {MAX_COLUMNS:,} columns")
    body = text.split("\n", top)[-1]
    try:
        grid = pd.read_csv(
            io.BytesIO(body.encode(errors="replace")),
            sep=mark,
            header=None,
            # Spare columns take the delimiters that trail some rows.
            names=range(max(len(row) for row in splits[mark][top:]) + 1),
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        raise _parser_error(name, top, error) from None
    cells = _number_lines(Cells(name, grid), top, mark, width)
    _refuse_overflow(cells, width, mark)
    last_line = body[body.rfind("\n") + 1 :]
    if last_line.count('"') % 2 == 0 and 1 < len(_split(last_line, mark)) < width:
        raise InputError(f"{cells.place(-1)}: the file ends in the middle of a row")
    return _under_header(cells, escaped=True)


def _split(line: str, mark: str) -> list[str]:
    line = line[: csv.field_size_limit()]
    return next(csv.reader([line], delimiter=mark, skipinitialspace=True))


def _find_header(rows: Sequence[Sequence[str]], keys: set[str]) -> tuple[int, int, int]:
    """The first row with most known headings, else the fullest: those two counts and its place."""
    known = [len({heading_key(cell) for cell in row} & keys) for row in islice(rows, HEAD_ROWS)]
    filled = [sum(bool(cell.strip()) for cell in row) for row in islice(rows, HEAD_ROWS)]
    if max(known) < 2:
        return 0, max(filled), filled.index(max(filled))
    top = known.index(max(known))
    return known[top], filled[top], top


def _parser_error(name: str, top: int, error: Exception) -> InputError:
    if found := re.search(r"in line (\d+), saw", str(error)):
        return InputError(f"{name}, line {top + int(found[1])}: more cells than headings")
    if found := re.search(r"string starting at row (\d+)", str(error)):
        return InputError(f"{name}, line {top + int(found[1]) + 1}: a quote is never closed")
    return InputError(f"{name} is not a table ({error})")


def _number_lines(cells: Cells, top: int, mark: str, width: int) -> Cells:
    """Index the rows by their first lines, allowing for line breaks inside quotes."""
    height = np.ones(len(cells.frame), np.int64)
    swallowed = np.zeros(len(cells.frame), bool)
    for texts, codes in _columns(cells.frame):
        if any("\n" in text for text in texts):
            height += np.array([text.count("\n") for text in texts])[codes]
            rows = ["\n" in text and text.count(mark) >= width - 1 > 0 for text in texts]
            swallowed |= np.array(rows)[codes]
    cells = Cells(cells.source, cells.frame.set_axis(top + 1 + height.cumsum() - height))
    if swallowed.any():
        raise InputError(
            f"{cells.place(int(swallowed.argmax()))}: a quote is left open, "
            "and takes in the next row"
        )
    return cells


def _refuse_overflow(cells: Cells, width: int, mark: str) -> None:
    for texts, codes in _columns(cells.frame.iloc[:, width:]):
        filled = np.array([bool(text.strip()) for text in texts])[codes]
        if filled.any():
            raise InputError(
                f"{cells.place(int(filled.argmax()))}: more cells than headings; "
                f"a cell that holds {mark!r} needs quotes"
            )


def _under_header(cells: Cells, escaped: bool) -> Cells:
    """Name the columns by the first row, and drop empty rows and the header's repeats."""
    headings, columns = [], []
    empty = np.ones(len(cells.frame), bool)
    header = np.ones(len(cells.frame), bool)
    for texts, codes in _columns(cells.frame):
        texts = [unescape_formula(text.strip()) if escaped else text.strip() for text in texts]
        empty &= np.array([not text for text in texts])[codes]
        header &= np.array([text == texts[codes[0]] for text in texts])[codes]
        if heading := texts[codes[0]]:
            column = categorical(texts, codes)
            headings.append(heading)
            columns.append(column.add_categories("").fillna(""))
    frame = pd.DataFrame(dict(enumerate(columns)), index=cells.frame.index)
    return Cells(cells.source, frame.set_axis(headings, axis=1)[~(empty | header)], cells.unit)


def _columns(grid: pd.DataFrame) -> Iterator[tuple[list[str], np.ndarray]]:
    for _, column in grid.items():
        yield column.cat.categories.tolist(), column.array.codes
