"""Read CSV, spreadsheets, Parquet and JSON as tables."""

import codecs
import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives.cells import Cells, as_text
from halfpoint.archives.columns import heading_key
from halfpoint.archives.delimited import read_delimited
from halfpoint.archives.grids import wanted_places
from halfpoint.archives.joining import Table, join
from halfpoint.archives.sheets import read_sheets
from halfpoint.archives.sources import (
    JSON,
    SPREADSHEETS,
    Document,
    Source,
    find_files,
    open_documents,
)
from halfpoint.archives.text import ascii_compatible, decode_file
from halfpoint.errors import InputError


def read_table(
    source: Source | Sequence[Source] | pd.DataFrame,
    headings: Collection[str] = (),
    encoding: str | None = None,
) -> Cells:
    """The one table in a file. If `headings` are given, only those columns are loaded."""
    if isinstance(source, pd.DataFrame):
        return frame_cells(source)
    keys = {heading_key(heading) for heading in headings}
    tables = [
        table
        for path in find_files(source)
        for document in open_documents(path)
        for table in read_tables(document, keys, encoding)
    ]
    if len(tables) > 1:
        raise InputError(f"expected one table, found {tables[0].source} and {tables[1].source}")
    table = tables[0]
    cells = join({0: (table, {str(place): place for place in table.columns})}, [table.source])
    frame = cells.frame.drop(columns="file").set_axis([*cells.headings.values()], axis=1)
    unread = [heading for place, heading in enumerate(table.headings) if place not in table.columns]
    return replace(cells, frame=frame, files=(), headings={}, unread=unread)


def frame_cells(frame: pd.DataFrame) -> Cells:
    """A user's frame, to be read as a file's table is."""
    return Cells("the data frame", frame, "row")


def read_tables(document: Document, keys: Collection[str], encoding: str | None) -> list[Table]:
    """The tables of a file: one, or one for each sheet that has some of the headings' `keys`."""
    if document.ending == ".parquet":
        return [_read_parquet(document.read(), document.name, keys)]
    if document.ending in SPREADSHEETS:
        return read_sheets(document, keys)
    data = ascii_compatible(document, encoding).read()
    data = data.replace(codecs.BOM_UTF8, b"").rstrip(b"\x1a")  # DOS ends a file with \x1a
    if not data or data.isspace():
        raise InputError(f"{document.name} is empty")
    if document.ending in JSON:
        return [_read_json(data, document.name, keys)]
    return [read_delimited(data, document.name, keys)]


def _read_parquet(data: bytes, name: str, keys: Collection[str]) -> Table:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        headings = file.schema_arrow.names
        places = wanted_places(headings, keys)
        table = file.read([headings[place] for place in places], use_threads=False)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} is not a whole Parquet file ({error})") from None
    columns = {p: [c.combine_chunks()] for p, c in zip(places, table.columns, strict=True)}
    return Table(name, "row", np.arange(file.metadata.num_rows) + 1, headings, columns)


def _read_json(data: bytes, name: str, keys: Collection[str]) -> Table:
    """A list of objects, or JSON Lines, which has an object on each line."""
    text, line = decode_file(data, name), 0
    unit, numbered = "line", {}
    try:
        if text.lstrip().startswith("["):
            unit, numbered = "row", dict(enumerate(json.loads(text), 1))
        else:
            for line, written in enumerate(re.split(r"\r\n?|\n", text)):
                if written.strip():
                    numbered[line + 1] = json.loads(written)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno}: not a JSON list, nor an object on each line "
            f"({error.msg})"
        ) from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a table") from None
    rows = numbered.values()
    if not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{name} must hold an object for each row")
    headings = list({heading: None for row in rows for heading in row})
    columns = {}
    for place in wanted_places(headings, keys):
        texts = [as_text(row.get(headings[place])) for row in rows]
        # JSON can spell half of a surrogate pair, which is no character.
        columns[place] = [pa.array([text.encode(errors="replace") for text in texts], pa.string())]
    return Table(name, unit, np.array([*numbered], int), headings, columns)
