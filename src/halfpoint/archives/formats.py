"""Send each file to the reader of its format."""

import filecmp
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from halfpoint.archives.cells import Cells
from halfpoint.archives.columns import GAME_HEADINGS, all_headings
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.pgn import read_pgn
from halfpoint.archives.records import game_columns
from halfpoint.archives.sources import FORMATS, Document, Source, find_files, open_documents
from halfpoint.archives.tables import frame_cells, read_tables
from halfpoint.archives.text import ascii_compatible, decode
from halfpoint.archives.trf import Report, read_trf


class Part(NamedTuple):
    """One table of records under our column names, and how many times its file was given."""

    cells: Cells
    copies: int = 1
    report: Report | None = None


def read_parts(
    sources: Source | Sequence[Source] | pd.DataFrame, options: ReadOptions
) -> Iterator[Part]:
    if isinstance(sources, pd.DataFrame):
        yield Part(game_columns(frame_cells(sources), options))
        return
    for path, copies in _count_copies(find_files(sources)).items():
        for document in open_documents(path):
            yield from _read_document(document, copies, options)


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


def _read_document(document: Document, copies: int, options: ReadOptions) -> Iterator[Part]:
    if document.ending not in FORMATS:
        document = _with_ending_from_content(document)
    if document.ending == ".pgn":
        yield Part(read_pgn(document, options), copies)
    elif document.ending == ".trf":
        text = decode(ascii_compatible(document, options.encoding).read())
        report = read_trf(text, document.name, options.date_format)
        yield Part(Cells(document.name, report.games), copies, report)
    else:
        headings = all_headings(GAME_HEADINGS, options.columns)
        for table in read_tables(document, headings, options.encoding):
            yield Part(game_columns(table, options), copies)


def _with_ending_from_content(document: Document) -> Document:
    """A `.txt` file or a pipe may hold any of the text formats."""
    first = next(document.blocks, b"")
    head = first[: 1 << 16].replace(b"\0", b"")
    ending = ".csv"
    if re.search(rb'\[White\s+"', head):
        ending = ".pgn"
    elif re.search(rb"[\r\n]001 [ \d]{4} ", head):
        ending = ".trf"
    return replace(document, ending=ending, blocks=chain([first], document.blocks))
