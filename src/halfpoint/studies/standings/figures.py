"""Figures of tournament standings."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import textalloc
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from halfpoint.output.figures import BLUE, COLOURS, GREY, ORANGE, SKY, new_figure

CHART_COLUMNS = {
    "points": "Match,\nthen board\npoints",
    "row_sum": "Gen.\nrow\nsum",
    "least_squares": "Least\nsquares",
    "default": "Zermelo,\ndefault",
    "article": "Zermelo,\nλ = 0.001",
}


def convergence(histories: Mapping[str, pd.DataFrame]) -> Figure:
    """The objective and its gradient at each of Newton's iterations."""
    figure, (value, gradient) = new_figure(1, 2, height=2.6)
    for (year, history), colour in zip(histories.items(), COLOURS, strict=False):
        steps = history.set_index("iteration")
        value.plot(steps["penalised_log_likelihood"], "o-", color=colour, label=year)
        gradient.semilogy(steps["gradient_norm"], "--", color=colour, label=f"{year}, raw")
        projected = steps["projected_gradient_norm"]
        gradient.semilogy(projected, "o-", color=colour, label=f"{year}, within Σr = 0")
    for axes, title in ((value, "Penalised log-likelihood"), (gradient, "Norm of the gradient")):
        axes.set(title=title, xlabel="Iteration")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    return figure


def strength_solidity_map(article: pd.DataFrame, default: pd.DataFrame, year: str) -> Figure:
    """The article's fit flings a few entrants far out, so the rest get a panel of their own.

    Each solidity has a bar of one standard error each way.
    """
    figure, (whole, middle, shrunk) = new_figure(3, 1, height=9)
    whole.get_gridspec().set_height_ratios([2, 4.6, 1.5])
    points = article[["strength", "solidity"]]
    low, high = points.quantile(0.25), points.quantile(0.75)
    crowded = ((points >= 2 * low - high) & (points <= 2 * high - low)).all(axis=1)
    corner, far = points[crowded].min() - 0.4, points[crowded].max() + 0.4
    whole.add_patch(
        Rectangle(tuple(corner), *(far - corner), fill=False, color=GREY, linewidth=0.6)
    )
    panels = (
        (whole, article, ~crowded, "the article's penalty, λ = 0.001"),
        (middle, article[crowded], slice(None), "the box above, enlarged"),
    )
    bars = {"fmt": "o", "ecolor": SKY, "elinewidth": 0.6, "markersize": 3}
    for axes, table, _, title in panels:
        axes.errorbar(table["strength"], table["solidity"], table["solidity_se"], **bars)
        axes.set(title=f"{year}, {title}", xlabel="Strength r", ylabel="Solidity σ")
        axes.margins(0.1)
    # Shrunk solidities lie too close together for names beside them.
    default = default.sort_values("strength")
    places = range(len(default))
    shrunk.errorbar(places, default["excess_solidity"], default["excess_solidity_se"], **bars)
    shrunk.set_xticks(places, default["player"], rotation=90, fontsize=6.5, parse_math=False)
    shrunk.set_title(f"{year}, the default penalties, from the weakest to the strongest")
    shrunk.set_ylabel("σ less what\nstrength predicts")
    # Labels are placed in screen space, so the layout must be final first.
    FigureCanvasAgg(figure).draw()
    figure.set_layout_engine("none")
    for axes, table, named, _ in panels:
        x, y = table["strength"].to_numpy(), table["solidity"].to_numpy()
        textalloc.allocate(
            *(axes, x[named], y[named], table["player"][named].tolist()),
            x_scatter=x,
            y_scatter=y,
            textsize=6.5,
            linecolor=GREY,
            linewidth=0.4,
            margin=0.004,
            avoid_label_lines_overlap=True,
        )
    return figure


def rank_changes(years: Mapping[str, pd.DataFrame]) -> Figure:
    """Each team's rank under each ranking."""
    figure, panels = new_figure(1, len(years), height=6.5)
    for axes, (year, ranks) in zip(panels, years.items(), strict=True):
        _bumps(axes, ranks[list(CHART_COLUMNS)], list(CHART_COLUMNS.values()))
        axes.set_title(year)
    return figure


def penalty_paths(years: Mapping[str, pd.DataFrame]) -> Figure:
    """Each team's rank as the penalty grows."""
    figure, panels = new_figure(1, len(years), height=6.5)
    for axes, (year, ranks) in zip(panels, years.items(), strict=True):
        _bumps(axes, ranks, [f"{penalty:g}" for penalty in ranks.columns])
        axes.set(title=year, xlabel="Penalty λ")
    return figure


def _bumps(axes: Axes, ranks: pd.DataFrame, labels: Sequence[str]) -> None:
    """A line an entrant, named on the left. Those who move five places or more are coloured."""
    ranks = ranks.sort_values(list(ranks.columns))
    colours = iter(COLOURS[:6] * len(ranks))
    for _, places in ranks.iterrows():
        moves = np.ptp(places.to_numpy()) >= 5
        axes.plot(
            places.to_numpy(),
            "o-",
            color=next(colours) if moves else "#BBBBBB",
            linewidth=1.3 if moves else 0.8,
            markersize=2.5,
            zorder=2 + moves,
        )
    names = [f"{name}  {place}" for name, place in ranks.iloc[:, 0].items()]
    axes.set_yticks(np.arange(len(ranks)) + 1, names, fontsize=7, parse_math=False)
    axes.set_xticks(range(len(labels)), labels, fontsize=6.5)
    axes.set_ylim(len(ranks) + 0.7, 0.3)
    axes.grid(visible=False, axis="y")


def open_questions(losses: pd.DataFrame, recovery: pd.DataFrame, gambits: pd.DataFrame) -> Figure:
    """Forecasts, recovery of the true order, and the Swiss gambit."""
    figure, (forecast, order, gambit) = new_figure(3, 1, height=6.5)
    # The article's penalty is too far behind to share a scale with the rest.
    rivals = losses[~losses["forecaster"].isin(["default", "article"])]
    rivals = rivals.assign(forecaster=rivals["forecaster"].str.replace("_", " ").str.capitalize())
    _intervals(
        forecast,
        {name: rivals[rivals["events"] == name] for name in ("all real", "all simulated")},
        "forecaster",
        "default_less_this",
    )
    forecast.set(
        title="Forecasts of the next round",
        xlabel="The default's log-loss less the rival's (negative favours the default)",
    )
    _intervals(order, {"": recovery}, "ranking", "gain_on_points")
    order.set(
        title="Recovery of the true order",
        xlabel="Share of pairs in the true order, less that under points and Buchholz",
    )
    concessions = {f"{name} in round 1": rows for name, rows in gambits.groupby("round_1")}
    _intervals(gambit, concessions, "ranking", "places_lost")
    gambit.set(title="The Swiss gambit", xlabel="Places lost by a top seed who concedes")
    return figure


def _intervals(axes: Axes, series: Mapping[str, pd.DataFrame], label: str, value: str) -> None:
    for place, ((name, rows), colour) in enumerate(
        zip(series.items(), (BLUE, ORANGE), strict=False)
    ):
        y = np.arange(len(rows)) + 0.25 * (place - (len(series) - 1) / 2)
        axes.hlines(y, rows["low"], rows["high"], color=colour)
        axes.plot(rows[value], y, "o", color=colour, label=name)
        axes.set_yticks(range(len(rows)), rows[label])
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(5))
    axes.invert_yaxis()
    if len(series) > 1:
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
