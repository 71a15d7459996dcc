"""Find the table in a grid of text: under a title, and among empty rows and repeated headings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from halfpoint.archives.cells import Cells, categorical
from halfpoint.archives.columns import heading_key

HEAD_ROWS = 50

Grid = list[tuple[list[str], np.ndarray]]
"""For each column, its distinct texts and each row's place among them."""


class Header(NamedTuple):
    known: int
    filled: int
    row: int


def find_header(rows: Sequence[Sequence[str]], keys: set[str]) -> Header:
    """The first row with most known headings, else the fullest."""
    known = [len({heading_key(cell) for cell in row} & keys) for row in rows[:HEAD_ROWS]]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:HEAD_ROWS]]
    if max(known) < 2:
        return Header(0, max(filled), filled.index(max(filled)))
    top = known.index(max(known))
    return Header(known[top], filled[top], top)


def under_header(grid: Grid, source: str, numbers: np.ndarray, unit: str) -> Cells:
    """Name the columns by the first row, and drop empty rows and the header's repeats."""
    empty, header = np.ones((2, len(numbers)), bool)
    for texts, codes in grid:
        empty &= np.array([not text for text in texts])[codes]
        header &= np.array([text == texts[codes[0]] for text in texts])[codes]
    keep = ~(empty | header)
    headed = [(texts, codes) for texts, codes in grid if texts[codes[0]]]
    columns = [categorical(texts, codes[keep]) for texts, codes in headed]
    frame = pd.DataFrame(dict(enumerate(columns)), index=numbers[keep], copy=False)
    return Cells(source, frame.set_axis([texts[codes[0]] for texts, codes in headed], axis=1), unit)
