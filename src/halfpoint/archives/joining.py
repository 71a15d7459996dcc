"""Join the files of one layout into one frame, so that a further file costs little."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from halfpoint.archives.cells import Cells, categorical
from halfpoint.archives.text import ENCODING_NOTE, decode, is_unicode

log = logging.getLogger(__name__)

_ALWAYS = ("white", "black", "score")  # the other tags of PGN are kept only if a game has them


@dataclass(frozen=True)
class Table:
    """One file or sheet, as it was parsed. `lines` holds each row's line (or row) number."""

    source: str
    unit: str
    lines: np.ndarray
    headings: Sequence[str]
    columns: Mapping[int, list[pa.Array]]
    """From the place of each heading that is wanted to its column, in pieces."""
    as_bytes: Callable[[Any], bytes] | None = None
    """For a text file, from a value to its bytes without escapes. They are decoded on joining."""

    def layout(self, places: Mapping[str, int]) -> tuple[Any, ...]:
        """What tables must share if these columns of theirs are to be joined."""
        kinds = [(n, self.headings[p], self.columns[p][0].type) for n, p in places.items()]
        return self.unit, self.as_bytes, *kinds


def join(tables: Mapping[int, tuple[Table, Mapping[str, int]]], files: Sequence[str]) -> Cells:
    """Named columns of some tables, each under its place among `files`, end to end."""
    first, named = next(iter(tables.values()))
    lines = [table.lines for table, _ in tables.values()]
    columns: dict[str, Any] = {"file": np.array([*tables], np.int32).repeat([*map(len, lines)])}
    guessed = {}
    for name in named:
        pieces = [piece for table, at in tables.values() for piece in table.columns[at[name]]]
        values = pa.chunked_array(pieces)
        if first.as_bytes is None or not pa.types.is_dictionary(values.type):
            columns[name] = values.to_pandas(types_mapper=_keeping_whole_numbers).array
        elif values.null_count < len(values) or not len(values) or name in _ALWAYS:
            columns[name], guessed[name] = _decoded(values.combine_chunks(), first.as_bytes)
    frame = pd.DataFrame(columns, index=np.concatenate(lines), copy=False)
    headings = {name: first.headings[place] for name, place in named.items()}
    cells = Cells(first.source, frame, first.unit, files, headings)
    # A player's name shows best whether the guess was right.
    for name in sorted(guessed, key=lambda name: name not in _ALWAYS):
        if text := guessed[name]:
            log.warning(ENCODING_NOTE, cells.place(int(np.argmax(frame[name] == text))), text)
            break
    return cells


def _keeping_whole_numbers(kind: pa.DataType) -> pd.Int64Dtype | None:
    return pd.Int64Dtype() if kind == pa.int64() else None


def _decoded(
    values: pa.DictionaryArray, as_bytes: Callable[[Any], bytes]
) -> tuple[pd.Categorical, str]:
    """The values as text, and the first of them that was not Unicode."""
    distinct = values.dictionary.cast(pa.large_binary())
    special = pc.match_substring_regex(distinct, r"[^ -~]|[\\']")
    raw = [as_bytes(value) for value in values.dictionary.filter(special).to_pylist()]
    texts = pa.array([decode(data).encode() for data in raw], pa.large_binary())
    texts = pc.replace_with_mask(distinct, special, texts).cast(pa.large_string())
    texts = pa.concat_arrays([texts, pa.array([""], pa.large_string())])
    guessed = next((decode(data) for data in raw if not is_unicode(data)), "")
    return categorical(texts, values.indices.fill_null(len(distinct)).to_numpy()), guessed
