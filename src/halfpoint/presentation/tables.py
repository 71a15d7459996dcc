"""How a table is saved: as CSV for programs, and as LaTeX and HTML for readers."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_integer_dtype, is_numeric_dtype

from halfpoint.atomic import atomic_path
from halfpoint.export import write_table

NO_GAMES = "Computed from the paper's parameters; no games are used."
SHOWN_ROWS = 60  # in LaTeX and HTML; the CSV has them all
WORDS = {
    "beta0": "β0", "beta1": "β1", "tau": "τ", "alpha0": "α0", "alpha1": "α1",
    "rms": "RMS", "sd": "SD", "rd": "RD", "se": "SE", "rps": "RPS", "mcse": "MCSE", "ess": "ESS",
    "elo": "Elo", "rds": "RDs", "mcses": "MCSEs", "rhat": "R-hat",
}  # fmt: skip
LATEX = str.maketrans(
    {c: f"\\{c}" for c in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}  # after a row's end, these would be its options
    | {"α": r"$\alpha$", "β": r"$\beta$", "δ": r"$\delta$", "θ": r"$\theta$", "λ": r"$\lambda$"}
    | {"μ": r"$\mu$", "σ": r"$\sigma$", "τ": r"$\tau$", "Σ": r"$\Sigma$", "√": r"$\surd$"}
    | {"−": "$-$", "±": r"$\pm$", "≤": r"$\le$", "≥": r"$\ge$", "∞": r"$\infty$"}
)


def save_table(table: pd.DataFrame, paths: Sequence[Path], note: str, caption: str) -> None:
    """Write each path in the format of its ending. The index is dropped."""
    shown = table.head(SHOWN_ROWS)
    if len(shown) < len(table):
        caption += f" The first {len(shown)} of {len(table):,} rows; the CSV file has them all."
    for path in paths:
        if path.suffix == ".csv":
            write_table(_rounded(table).assign(note=note), path)
            continue
        text = {".tex": _latex, ".html": _html}[path.suffix](shown, caption, note)
        with atomic_path(path) as partial:
            partial.write_text(text, encoding="utf-8")


def heading(column: str) -> str:
    words = re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), _spaced(column))
    return words[0].upper() + words[1:] if words[0].isascii() else words


def cells(column: pd.Series, like: pd.DataFrame | None = None) -> list[str]:
    """A column as it is read, with the decimals that a typical number of it or of `like` needs."""
    if is_bool_dtype(column):
        return ["" if pd.isna(value) else "yes" if value else "no" for value in column]
    if not is_numeric_dtype(column):
        return ["" if pd.isna(value) else str(value) for value in column]
    values = column.to_numpy(float, na_value=np.nan)
    sizes = np.abs(values if like is None else like.to_numpy(float).ravel())
    sizes = sizes[np.isfinite(sizes) & (sizes != 0)]
    if len(sizes) and (sizes < 1e-6).mean() > 0.25:
        return ["" if np.isnan(value) else f"{value:z.1e}".replace("-", "−") for value in values]
    decimals = 0
    if not is_integer_dtype(column) and (sizes % 1).any():
        decimals = (5, 4, 2, 1, 0)[np.searchsorted([0.002, 2, 20, 200], np.median(sizes))]
    texts = ["" if np.isnan(value) else f"{value:z,.{decimals}f}" for value in values]
    return [text.replace("-", "−").replace("inf", "∞") for text in texts]


def _spaced(column: str) -> str:
    """An interval's ends follow their estimate, so they need not repeat its name."""
    column = re.sub(r"^\w+_(low|high)$", r"\1", column)
    return column.replace("log_loss", "log-loss").replace("_", " ")


def _rounded(table: pd.DataFrame) -> pd.DataFrame:
    """Six digits: the rest differ between processors."""
    floats = table.select_dtypes("floating").map(lambda value: float(f"{value:.6g}"))
    return table.assign(**floats)


def _rows(table: pd.DataFrame) -> list[tuple[str, ...]]:
    columns = []
    for name, column in table.items():
        stem = re.sub("_(low|high)$", "", str(name))
        interval = table.filter([stem, f"{stem}_low", f"{stem}_high"])
        columns.append(
            [heading(str(name)), *cells(column, interval if interval.shape[1] == 3 else None)]
        )
    return list(zip(*columns, strict=True))


def _numeric(table: pd.DataFrame) -> list[bool]:
    return [is_numeric_dtype(kind) and not is_bool_dtype(kind) for kind in table.dtypes]


def _latex(table: pd.DataFrame, caption: str, note: str) -> str:
    head, *body = (" & ".join(c.translate(LATEX) for c in row) + r" \\" for row in _rows(table))
    alignment = "".join("r" if numeric else "l" for numeric in _numeric(table))
    lines = [
        r"% Needs \usepackage{booktabs,adjustbox}",
        r"\begin{table}\centering",
        rf"\caption{{{f'{caption} {note}'.strip().translate(LATEX)}}}",
        r"\begin{adjustbox}{max width=\linewidth}",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
        r"\end{tabular}\end{adjustbox}\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _html(table: pd.DataFrame, caption: str, note: str) -> str:
    styles = [' class="number"' if numeric else "" for numeric in _numeric(table)]

    def line(row: Sequence[str], tag: str) -> str:
        pairs = zip(styles, row, strict=True)
        return f"<tr>{''.join(f'<{tag}{s}>{escape(cell)}</{tag}>' for s, cell in pairs)}</tr>\n"

    head, *body = _rows(table)
    return (
        f'<meta charset="utf-8"><table>\n<caption>{escape(caption)} <small>{escape(note)}</small>'
        f"</caption>\n{line(head, 'th')}{''.join(line(row, 'td') for row in body)}</table>\n"
    )
