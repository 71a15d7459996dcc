"""Lay a table out for the terminal."""

import unicodedata

import pandas as pd

from halfpoint.output.export import with_text_dates
from halfpoint.output.numbers import plain_column
from halfpoint.terminal import printable


def format_table(frame: pd.DataFrame) -> str:
    """Aligned text. Numbers of 100 or more in a column are shown whole, others to three places."""
    columns = []
    for name, column in with_text_dates(frame).items():
        texts = [printable(str(name)), *_shown(column)]
        width = max(map(_width, texts))
        gaps = [" " * (width - _width(text)) for text in texts]
        pairs = zip(gaps, texts, strict=True)
        numeric = pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)
        columns.append([gap + text if numeric else text + gap for gap, text in pairs])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _shown(column: pd.Series) -> list[str]:
    if pd.api.types.is_float_dtype(column):
        return plain_column(column, most=0 if (column.abs() >= 100).any() else 3)
    values = zip(column.tolist(), column.isna(), strict=True)
    return ["" if missing else printable(str(value)) for value, missing in values]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in visible)
