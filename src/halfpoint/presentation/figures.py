"""The one style of every figure, and how a figure is saved."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure

from halfpoint.atomic import atomic_path

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, BLACK, GREY = "#CC79A7", "#56B4E9", "#000000", "#777777"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BLACK, GREY)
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
    """Write the PDF and the PNG, with the note on the games beneath and the caption within."""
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
        "png": {"Description": caption, "Software": None},
    }
    for path in paths:
        kind = path.suffix[1:]
        with atomic_path(path) as partial:
            figure.savefig(partial, format=kind, metadata=metadata[kind], bbox_inches="tight")
