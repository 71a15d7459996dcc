"""Read CSV and its kin as people save them: any delimiter, a title, stray rows and cells."""

import csv
import io
import re

import numpy as np
import pandas as pd

from halfpoint.archives.cells import Cells
from halfpoint.archives.grids import HEAD_ROWS, Grid, find_header, under_header
from halfpoint.archives.text import decode
from halfpoint.errors import InputError
from halfpoint.export import unescape_formula

DELIMITERS = ",;\t|"
MAX_COLUMNS = 2000
HEAD_BYTES = 1 << 20


def read_delimited(data: bytes, name: str, keys: set[str]) -> Cells:
    if b"\0" in data:
        raise InputError(
            f"{name} is not a text table, as it holds a NUL; check its ending, or give --encoding"
        )
    lines = data[:HEAD_BYTES].splitlines(keepends=True)[:HEAD_ROWS]
    splits = {mark: [_split(line, mark) for line in lines] for mark in DELIMITERS}
    mark = max(DELIMITERS, key=lambda mark: find_header(splits[mark], keys)[:2])
    top = find_header(splits[mark], keys).row
    width = len(splits[mark][top])
    # A spare column takes the delimiter that trails some rows.
    widest = max(map(len, splits[mark][top:])) + 1
    if widest > MAX_COLUMNS:
        raise InputError(f"{name} has over {MAX_COLUMNS:,} columns")
    body = io.BytesIO(data)
    body.seek(sum(map(len, lines[:top])))
    try:
        grid = _parse(body, mark, widest)
    except pd.errors.ParserError as error:
        raise _parser_error(name, top, error) from None

    numbers = _line_numbers(grid, top)
    last_line = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :]
    cut = last_line.count(b'"') % 2 == 0 and 1 < len(_split(last_line, mark)) < width
    faults = {
        "a quote is left open, and takes in the next row": _swallowing(grid, mark, width),
        f"more cells than headings; a cell that holds {mark!r} needs quotes": _filled(grid[width:]),
        "the file ends in the middle of a row": cut & (numbers == numbers[-1]),
    }
    for problem, rows in faults.items():
        if np.any(rows):
            raise InputError(f"{name}, line {numbers[np.argmax(rows)]}: {problem}")
    grid = [([unescape_formula(text.strip()) for text in texts], codes) for texts, codes in grid]
    return under_header(grid, name, numbers, "line")


def _split(line: bytes, mark: str) -> list[str]:
    text = decode(line[: csv.field_size_limit()])
    return next(csv.reader([text], delimiter=mark, skipinitialspace=True))


def _parse(body: io.BytesIO, mark: str, width: int) -> Grid:
    frame = pd.read_csv(
        body,
        sep=mark,
        header=None,
        names=range(width),
        dtype="str",
        encoding="latin-1",  # a letter for each byte, until each distinct cell is decoded
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    return [
        ([decode(text.encode("latin-1")) for text in texts.tolist()], codes.astype(np.int32))
        for codes, texts in (pd.factorize(frame[place]) for place in range(width))
    ]


def _parser_error(name: str, top: int, error: Exception) -> InputError:
    if found := re.search(r"in line (\d+), saw", str(error)):
        return InputError(f"{name}, line {top + int(found[1])}: more cells than headings")
    if found := re.search(r"string starting at row (\d+)", str(error)):
        return InputError(f"{name}, line {top + int(found[1]) + 1}: a quote is never closed")
    return InputError(f"{name} is not a table ({error})")


def _line_numbers(grid: Grid, top: int) -> np.ndarray:
    """Each row's first line, allowing for line breaks inside quotes."""
    height = np.ones(len(grid[0][1]), np.int64)
    for texts, codes in grid:
        if any(breaks := [text.count("\n") or text.count("\r") for text in texts]):
            height += np.array(breaks)[codes]
    return top + 1 + height.cumsum() - height


def _swallowing(grid: Grid, mark: str, width: int) -> np.ndarray:
    """The rows with a cell that holds a line break and a whole row's delimiters."""

    def holds_row(text: str) -> bool:
        return ("\n" in text or "\r" in text) and text.count(mark) >= width - 1 > 0

    return np.any([np.array([*map(holds_row, texts)])[codes] for texts, codes in grid], axis=0)


def _filled(grid: Grid) -> np.ndarray:
    rows = [np.array([bool(text.strip()) for text in texts])[codes] for texts, codes in grid]
    return np.any(rows, axis=0)
