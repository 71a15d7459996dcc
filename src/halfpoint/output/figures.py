"""The one style of every figure, the marks that several draw, and how a figure is saved."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import matplotlib
import numpy as np
import pandas as pd
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from halfpoint.output.atomic import atomic_path

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, BLACK, GREY = "#CC79A7", "#56B4E9", "#000000", "#777777"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BLACK, GREY)
SERIES = [{"color": c, "marker": m} for c, m in ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))]
WIDTH = 6.5  # inches: the text width of a journal page
Sharing = bool | Literal["row", "col"]

STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#EBEBEB",
    "grid.linewidth": 0.6,
    "figure.titlesize": 10,
    "figure.labelsize": 8.5,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "savefig.dpi": 200,
}


def new_figure(
    rows: int = 1,
    columns: int = 1,
    height: float = 3.2,
    sharex: Sharing = False,
    sharey: Sharing = False,
) -> tuple[Figure, Any]:
    """A page-wide figure and its axes, as from `subplots`. A user's own style plays no part."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(STYLE)
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, sharex=sharex, sharey=sharey)


def save_figure(figure: Figure, paths: Sequence[Path], note: str, caption: str) -> None:
    """Write the PDF and the PNG, with the note on the games beneath."""
    # Settle the layout first, or a legend at the foot would follow the canvas down to the note.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for legend in figure.legends:
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
    footer = textwrap.fill(note, 135)
    figure.text(0.005, -0.005, footer, va="top", fontsize=6.5, color="#555555", parse_math=False)
    # No date or version goes into a file, so the same figure gives the same bytes.
    metadata = {
        "pdf": {"Subject": caption, "CreationDate": None, "Creator": None, "Producer": None},
        "png": {"Software": None},
    }
    for path in paths:
        kind = path.suffix[1:]
        with atomic_path(path) as partial:
            figure.savefig(partial, format=kind, metadata=metadata[kind], bbox_inches="tight")


def draw_curve(
    axes: Axes, x: pd.Series, rows: pd.DataFrame, label: str, style: dict[str, Any]
) -> None:
    """A line through each row's `estimate`, with a bar from its `low` to its `high`."""
    reach = rows["estimate"] - rows["low"], rows["high"] - rows["estimate"]
    axes.errorbar(x, rows["estimate"], reach, label=label, ms=3, lw=1, elinewidth=0.8, **style)


def draw_intervals(
    axes: Axes, rows: pd.DataFrame, column: str, side: int | None = None, label: str | None = None
) -> None:
    """A point and its interval on each row. Two series take a `side` each."""
    y = np.arange(len(rows)) + (0 if side is None else 0.3 * side - 0.15)
    style: dict[str, Any] = SERIES[side or 0]
    axes.hlines(y, rows[f"{column}_low"], rows[f"{column}_high"], color=style["color"])
    axes.plot(rows[column], y, linestyle="", label=label, **style)


def label_rows(axes: Axes, labels: Sequence[str], threshold: float) -> None:
    """Name the rows of `draw_intervals`, and mark zero and the threshold."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    axes.axvline(threshold, color=BLACK, linewidth=0.8, linestyle=":", label="Material from here")
