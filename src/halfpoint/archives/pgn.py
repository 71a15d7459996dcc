"""Stream a PGN file into cells: one row for each game, with its tags and a hash of its moves."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives import pgn_scan
from halfpoint.archives.cells import Cells, categorical
from halfpoint.archives.columns import GAME_HEADINGS, mapped_columns
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.sources import Document
from halfpoint.archives.text import ascii_compatible, decode
from halfpoint.errors import InputError

TAGS = {
    "white": "White",
    "black": "Black",
    "score": "Result",
    "event": "Event",
    "date": "Date",
    "round": "Round",
    "white_rating": "WhiteElo",
    "black_rating": "BlackElo",
    "white_id": "WhiteFideId",
    "black_id": "BlackFideId",
    "white_team": "WhiteTeam",
    "black_team": "BlackTeam",
    "end_date": "EndDate",
    "end_time": "GameEndTime",
    "utc_date": "UTCDate",
    "termination": "Termination",
    "variant": "Variant",
}
MAX_GAME_BYTES = 16 << 20
COMPILE_ABOVE_BYTES = 1 << 20
BATCH_GAMES = 1 << 14
MAX_GAMES = 50_000_000

_FAULTS = {
    pgn_scan.BAD_TAG: 'a tag is broken or cut short; it should look like [White "Name"]',
    pgn_scan.LONG_TAG: f"a tag is longer than the limit of {pgn_scan.MAX_TAG_BYTES:,} bytes",
    pgn_scan.REPEATED_TAG: "a game has a second White, Black or Result tag",
    pgn_scan.OPEN_COMMENT: "a comment opens with { and is never closed",
}


Item = TypeVar("Item")


class _Batch(NamedTuple):
    """What `pgn_scan.scan` found in some of the file's bytes."""

    data: memoryview
    games: np.ndarray
    edges: np.ndarray


def read_pgn(document: Document, options: ReadOptions) -> Cells:
    """Besides the tags, `moves` is the hash (0 if none) and `marker` the result after them."""
    mapped = mapped_columns(options.columns, GAME_HEADINGS)
    tags = {name: tag for name, tag in TAGS.items() if tag not in mapped.values()} | mapped
    tags = {name: tags.get(name, "") for name in ("white", "black", "score", *tags)}
    # Unpacking, scanning and gathering all free the interpreter, so they run side by side.
    document = ascii_compatible(document, options.encoding)
    with ThreadPoolExecutor(1) as unpacker, ThreadPoolExecutor(1) as scanner:
        document = replace(document, blocks=_one_ahead(document.blocks, unpacker))
        scanned = _one_ahead(_scan_batches(document, [*tags.values()]), scanner)
        batches = [_gather(batch) for batch in scanned]
    if not batches:
        raise InputError(f"{document.name} holds no PGN game")
    lines, moves, markers = np.concatenate([facts for _, facts in batches]).T
    columns: dict[str, Any] = {"moves": moves, "marker": markers.astype(np.int8)}
    for slot, name in enumerate(tags):
        values = pa.chunked_array([batch[slot] for batch, _ in batches])
        present = values.null_count < len(values)
        if name in mapped and not present:
            raise InputError(f"no game of {document.name} has the tag {mapped[name]!r}")
        if present or slot < pgn_scan.ESSENTIAL_TAGS:
            columns[name] = _decode_tag(values.combine_chunks())
    cells = Cells(document.name, pd.DataFrame(columns, index=lines, copy=False))
    _refuse_truncation(cells)
    return cells


def _one_ahead(items: Iterator[Item], thread: ThreadPoolExecutor) -> Iterator[Item]:
    """The same items, each made in the thread while the one before it is used.

    The caller ends the thread: left to the garbage collector after an error, that can deadlock.
    """
    coming = thread.submit(next, items, None)
    while (item := coming.result()) is not None:
        coming = thread.submit(next, items, None)
        yield item


def _scan_batches(document: Document, tags: list[str]) -> Iterator[_Batch]:
    wanted = tuple(pgn_scan.tag_code(tag) or -1 for tag in tags)
    games = np.empty((BATCH_GAMES, len(tags) + 3), np.int64)
    edges = np.empty(2 * BATCH_GAMES * len(tags), np.int32)
    pending, line, size, total = b"", 1, 0, 0
    for block in chain(document.blocks, [b""]):
        final = not block
        pending += block or b"\n"
        size += len(block)
        # A closing \r may be half of a line break.
        end = max(pending.rfind(b"\n"), pending.rfind(b"\r", 0, -1)) + 1
        data = memoryview(pending)[:end]
        count = BATCH_GAMES
        while count == BATCH_GAMES:
            scan = _compiled_scan if size > COMPILE_ABOVE_BYTES else pgn_scan.scan
            count, used, resume, line, fault = scan(
                data, pgn_scan.KINDS, wanted, line, final, games, edges
            )
            if fault:
                raise InputError(f"{document.name}, line {line}: {_FAULTS[fault]}")
            if (total := total + count) > MAX_GAMES:
                raise InputError(f"{document.name} is over the limit of {MAX_GAMES:,} games")
            if count:
                yield _Batch(data, games[:count].copy(), edges[:used].copy())
            data = data[resume:]
        pending = pending[end - len(data) :]
        if len(pending) > MAX_GAME_BYTES:
            raise InputError(
                f"{document.name}, line {line}: a game, comment or line is longer than the "
                f"limit of {MAX_GAME_BYTES >> 20} MB"
            )


def _compiled_scan(
    data: memoryview, kinds: bytes, wanted: tuple[int, ...], *rest: Any
) -> tuple[int, int, int, int, int]:
    as_bytes = np.frombuffer(data, np.uint8), np.frombuffer(kinds, np.uint8)
    return _compile()(*as_bytes, np.array(wanted), *rest)


@cache
def _compile() -> Callable[..., Any]:
    from halfpoint.compiled import kernel

    return kernel(pgn_scan.scan)


def _gather(batch: _Batch) -> tuple[list[pa.DictionaryArray], np.ndarray]:
    """Each tag's values, and each game's line, hash and marker."""
    slots, facts = np.split(batch.games, [pgn_scan.LINE], axis=1)
    # The values, and the gaps between them, are an Arrow array over the file's own bytes.
    buffers = [None, pa.py_buffer(batch.edges), pa.py_buffer(batch.data)]
    pieces = pa.Array.from_buffers(pa.binary(), max(len(batch.edges) - 1, 0), buffers)
    absent = pa.nulls(len(slots), pa.dictionary(pa.int32(), pa.binary()))
    values = [
        pieces.take(pa.array(slot, mask=slot < 0)).dictionary_encode()
        if slot.max() >= 0
        else absent
        for slot in np.ascontiguousarray(slots.T)
    ]
    return values, facts.copy()


def _decode_tag(values: pa.DictionaryArray) -> pd.Categorical:
    texts = [decode(value) for value in values.dictionary.to_numpy(zero_copy_only=False)]
    texts = [re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text for text in texts]
    return categorical([*texts, ""], values.indices.fill_null(len(texts)).to_numpy())


def _refuse_truncation(cells: Cells) -> None:
    """The last game must be as complete as the one before it."""
    last_two = cells.frame.tail(2)
    complete = last_two[["white", "black", "score"]].notna()
    complete["marker"] = last_two["marker"] != pgn_scan.NO_MARKER
    before, last = complete.iloc[0], complete.iloc[-1]
    if not last["marker"] and (before & ~last).any():
        raise InputError(
            f"{cells.place(-1)}: the file ends in the middle of this game, before its result; "
            "it may have been cut short"
        )
