"""The figures of optimism, calibration and the limits' costs."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.figure import Figure

from halfpoint.output.figures import (
    GREY,
    SERIES,
    draw_curve,
    draw_intervals,
    label_rows,
    new_figure,
)


def optimism(rows: pd.DataFrame, threshold: float) -> Figure:
    """The optimism of each tuning, by window."""
    windows = list(rows["window"].unique())
    figure, axes = new_figure(height=1.2 + 0.3 * len(windows))
    for side, (tuning, part) in enumerate(rows.groupby("tuning", sort=False)):
        draw_intervals(axes, part, "optimism", side, label=f"{tuning.title()} tuning")
    label_rows(axes, [window.replace("all", "All windows") for window in windows], threshold)
    axes.set_xlabel("Log-loss saved by tuning on the games themselves")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def reliability(bins: Mapping[tuple[str, str], pd.DataFrame]) -> Figure:
    """`bins` is by tuning, which makes a row of panels, and by window."""
    figure, panels = new_figure(2, 3, height=4.8, sharex=True, sharey=True)
    for row, tuning in zip(panels, ("limited", "free"), strict=True):
        for style, window in zip(SERIES[:2], ("tuning", "test"), strict=True):
            outcomes = bins[tuning, window].groupby("outcome", sort=False)
            for axes, (outcome, part) in zip(row, outcomes, strict=True):
                draw_curve(axes, part["forecast"], part, f"{window.title()} window", style)
                axes.set(title=f"{outcome}, {tuning} tuning", xlim=(0, 1), ylim=(0, 1), aspect=1)
        row[0].set_ylabel("Share that happened")
    for axes in panels.flat:
        axes.axline((0, 0), slope=1, color=GREY, linewidth=0.7, zorder=1)
    for axes in panels[-1]:
        axes.set_xlabel("Forecast")
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def costs_of_limits(rows: pd.DataFrame, threshold: float) -> Figure:
    """Each limit's extra log-loss, on the tuning window and on the test window."""
    figure, axes = new_figure(height=3)
    for side, window in enumerate(("tuning", "test")):
        draw_intervals(axes, rows, f"{window}_cost", side, label=f"{window.title()} window")
    label_rows(axes, list(rows["limits"]), threshold)
    axes.set_xlabel("Extra log-loss over free tuning")
    figure.legend(loc="outside lower center", ncols=3)
    return figure
