"""The figures of objections 1 and 3, of the baselines and of the smaller checks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from halfpoint.presentation.figures import BLACK, BLUE, GREEN, GREY, ORANGE, new_figure

SERIES = [{"color": c, "marker": m} for c, m in ((BLUE, "o"), (ORANGE, "s"), (GREEN, "^"))]
SETTINGS = {
    "unrated_rating": "Unrated mean",
    "unrated_rd": "Unrated SD",
    "rated_rd": "Rated SD",
    "cap": "Cap",
}


def two_draw_scores(drifts: Mapping[str, pd.DataFrame], gains: pd.DataFrame) -> Figure:
    """Both hold the two scores under tuned parameters, and then under the ICCF's."""
    figure, (pool, top, draw) = new_figure(1, 3, height=2.8)
    styles = [(colour, line) for line in ("-", "--") for colour in (BLUE, ORANGE)]
    for (label, drift), (colour, line) in zip(drifts.items(), styles, strict=True):
        pool.plot(drift["period"], drift["mean_gain"], line, color=colour, label=label)
        top.plot(drift["period"], drift["top_rating"], line, color=colour)
        draw.plot(gains.index, gains[label], line, color=colour)
    pool.set(title="The pool", xlabel="Period", ylabel="Mean gain since the start")
    top.set(title="The ten best", xlabel="Period", ylabel="Mean rating")
    draw.set(title="A draw between equals", xlabel="Their rating", ylabel="Each one's gain")
    for axes in (pool, top):
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(loc="outside lower center", ncols=4)
    return figure


def optimism(rows: pd.DataFrame, threshold: float) -> Figure:
    windows = list(rows["window"].unique())
    figure, axes = new_figure(height=1.2 + 0.3 * len(windows))
    for side, (tuning, part) in enumerate(rows.groupby("tuning", sort=False)):
        _intervals(axes, part, "optimism", side, label=f"{tuning.title()} tuning")
    _rows(axes, [window.replace("all", "All windows") for window in windows], threshold)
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
                _curve(axes, part["forecast"], part, f"{window.title()} window", style)
                axes.set(title=f"{outcome}, {tuning} tuning", xlim=(0, 1), ylim=(0, 1), aspect=1)
        row[0].set_ylabel("Share that happened")
    for axes in panels.flat:
        axes.axline((0, 0), slope=1, color=GREY, linewidth=0.7, zorder=1)
    for axes in panels[-1]:
        axes.set_xlabel("Forecast")
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def costs_of_limits(rows: pd.DataFrame, threshold: float) -> Figure:
    figure, axes = new_figure(height=3)
    for side, window in enumerate(("tuning", "test")):
        _intervals(axes, rows, f"{window}_cost", side, label=f"{window.title()} window")
    _rows(axes, list(rows["limits"]), threshold)
    axes.set_xlabel("Extra log-loss over free tuning")
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def against_the_best(gaps: pd.DataFrame, best: str, threshold: float) -> Figure:
    rows = gaps[gaps["less"] == best]
    figure, panels = new_figure(1, 2, height=1.3 + 0.22 * len(rows), sharey=True)
    for axes, column, title in zip(panels, ("log_loss", "top"), ("All", "Top"), strict=True):
        _intervals(axes, rows, column)
        _rows(axes, list(rows["system"]), threshold)
        # The systems that know least lose a hundred times more than those near the best.
        axes.set_xscale("symlog", linthresh=0.01, linscale=1)
        axes.xaxis.set_major_formatter(lambda value, _: f"{value:g}".replace("-", "−"))
        axes.set_title(f"{title} test games")
    figure.supxlabel(f"Extra log-loss over {best} (linear within ±0.01, then logarithmic)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right")
    return figure


def effects_of_settings(rows: pd.DataFrame, points: float, log_loss: float) -> Figure:
    figure, (ratings, forecasts) = new_figure(1, 2, height=1.2 + 0.22 * len(rows), sharey=True)
    labels = [f"{SETTINGS[r.setting]} {r.ICCF:g} → {r.tried:g}" for r in rows.itertuples()]
    for axes, column, threshold in ((ratings, "rms", points), (forecasts, "extra_loss", log_loss)):
        _intervals(axes, rows, column)
        _rows(axes, labels, threshold)
    forecasts.axvline(-log_loss, color=BLACK, linewidth=0.8, linestyle=":")
    forecasts.xaxis.set_major_locator(MaxNLocator(4))
    ratings.set(title="Ratings", xlabel="RMS change in points, net of the shift")
    forecasts.set(title="Forecasts", xlabel="Extra log-loss")
    figure.legend(*ratings.get_legend_handles_labels(), loc="outside lower center")
    return figure


def derivative_errors(errors: pd.DataFrame) -> Figure:
    figure, panels = new_figure(1, 2, height=2.8, sharey=True)
    scores = {False: ("Draw score (1 + β1)/2", BLUE, "-"), True: ("Draw score ½", ORANGE, "--")}
    for axes, column, title in zip(panels, ("D1", "D2"), ("First", "Second"), strict=True):
        for override, part in errors.groupby("override"):
            label, colour, line = scores[override]
            axes.loglog(part["nudge"], part[column], line, color=colour, label=label)
        axes.set(title=f"{title} derivative", xlabel="Step of the finite difference")
    panels[0].set_ylabel("Largest gap")
    panels[1].legend(loc="lower right")
    return figure


def draws_and_controls(rates: Mapping[str, pd.DataFrame], source: str) -> Figure:
    figure, axes = new_figure()
    for style, (label, part) in zip(SERIES, rates.items(), strict=True):
        _curve(axes, part["level"], part, label, style)
    axes.set(xlabel=f"Players' mean {source}", ylabel="Share of games drawn")
    axes.set_ylim(max(axes.get_ylim()[0], 0), min(axes.get_ylim()[1], 1))
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _curve(axes: Axes, x: pd.Series, rows: pd.DataFrame, label: str, style: dict[str, Any]) -> None:
    reach = rows["estimate"] - rows["low"], rows["high"] - rows["estimate"]
    axes.errorbar(x, rows["estimate"], reach, label=label, ms=3, lw=1, elinewidth=0.8, **style)


def _intervals(
    axes: Axes, rows: pd.DataFrame, column: str, side: int | None = None, label: str | None = None
) -> None:
    """A point and its interval on each row. Two series take a `side` each."""
    y = np.arange(len(rows)) + (0 if side is None else 0.3 * side - 0.15)
    style: dict[str, Any] = SERIES[side or 0]
    axes.hlines(y, rows[f"{column}_low"], rows[f"{column}_high"], color=style["color"])
    axes.plot(rows[column], y, linestyle="", label=label, **style)


def _rows(axes: Axes, labels: Sequence[str], threshold: float) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    axes.axvline(threshold, color=BLACK, linewidth=0.8, linestyle=":", label="Material from here")
