"""Objection 3's findings: optimism, the sealed test, and the price of each limit."""

from pathlib import Path

import pandas as pd

from halfpoint.pipeline import scoring
from halfpoint.pipeline.config.thresholds import Thresholds
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.intervals import columns, in_columns, magnitude
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.plot import Plot
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.records.verdicts import Verdict, Verdicts
from halfpoint.pipeline.scoring import extra_loss, forecast_window
from halfpoint.studies.objection_3 import figures, optimism
from halfpoint.studies.objection_3.tuning import FREE, LIMITED, load_fits
from halfpoint.studies.paper.figures import forecast_separation
from halfpoint.studies.paper.separation import separation


def measure_optimism(losses: Path, thresholds: Thresholds, note: str) -> Findings:
    """How much tuning flatters the games that it was tuned on."""
    rows = optimism.summarise(pd.read_parquet(losses))
    caption = (
        "The same games scored twice: log-loss with parameters tuned on them and on the window "
        "before, and the difference with its 95% interval."
    )
    yield "table", Table(rows, note, caption)
    caption = "Optimism in each window and in all, with 95% intervals."
    yield "figure", Plot(figures.optimism(rows, thresholds.log_loss), note, caption)
    found = [
        Verdict(
            f"Does {row['tuning']} tuning materially flatter the games that it was tuned on?",
            "log-loss when tuned on the window before, less that when tuned on the games' own",
            in_columns("optimism", row),
            thresholds.log_loss,
        )
        for row in rows[rows["window"] == "all"].to_dict("records")
    ]
    yield "verdicts", Verdicts(found, note)


def open_test_window(dataset: Path, fits: Path, thresholds: Thresholds, note: str) -> Findings:
    """Figure 5 and the reliability diagrams, on the tuning window and on the sealed one."""
    games, systems = load_dataset(dataset), load_fits(fits)[1]
    windows = {"tuning": games.windows.tune, "test": games.windows.test}
    forecasts = {
        (kind, name): forecast_window(systems[limits], games.timeline, window)
        for kind, limits in (("limited", LIMITED), ("free", FREE))
        for name, window in windows.items()
    }
    separations = {key: separation(forecast) for key, forecast in forecasts.items()}
    for window, title in (
        ("tuning", "Calibration check on the tuning window"),
        ("test", "Validation on the sealed test window"),
    ):
        caption = f"Figure 5 on the {window} window, with parameters tuned within all four limits."
        yield (
            window,
            Plot(forecast_separation(separations["limited", window], title), note, caption),
        )
    rows = [
        {"tuning": kind, "window": window, **separations[kind, window].summary}
        | columns("excess_draws", scoring.draw_excess(forecast))
        for (kind, window), forecast in forecasts.items()
    ]
    caption = (
        "Figure 5's numbers on both windows. The medians are of the forecast of a draw; the excess "
        "is the forecast share of draws less the true one, with its 95% interval."
    )
    yield "table", Table(pd.DataFrame(rows), note, caption)
    bins = {key: scoring.reliability(forecast) for key, forecast in forecasts.items()}
    caption = "Reliability by tenths of each forecast, with 95% intervals."
    yield "diagrams", Plot(figures.reliability(bins), note, caption)

    sealed = forecasts["limited", "test"]
    found = [
        Verdict(
            "Do forecasts still tell drawn from decisive games on the sealed window?",
            "mean forecast of a draw in drawn games less that in decisive ones, limited tuning",
            scoring.draw_contrast(sealed),
            thresholds.calibration,
        ),
        Verdict(
            "Is the forecast share of draws materially off there?",
            "size of the gap between the forecast and true shares, limited tuning",
            magnitude(scoring.draw_excess(sealed)),
            thresholds.calibration,
        ),
    ]
    yield "verdicts", Verdicts(found, note)


def price_limits(dataset: Path, fits: Path, thresholds: Thresholds, note: str) -> Findings:
    """What each limit costs in log-loss, against free tuning."""
    games, (rows, systems) = load_dataset(dataset), load_fits(fits)
    for name, window in (("tuning", games.windows.tune), ("test", games.windows.test)):
        forecasts = {k: forecast_window(s, games.timeline, window) for k, s in systems.items()}
        costs = (extra_loss(forecast, forecasts[FREE]) for forecast in forecasts.values())
        rows = rows.join(pd.DataFrame(columns(f"{name}_cost", cost) for cost in costs))
    caption = (
        "The best parameters within each limit, whether they keep it, and their extra log-loss "
        "over free tuning, with 95% intervals. Table 2 is held against all four. The top "
        "rating is the mean of the tuning window's ten best."
    )
    yield "table", Table(rows, note, caption)
    drawn = figures.costs_of_limits(rows[rows["limits"] != FREE], thresholds.log_loss)
    yield "figure", Plot(drawn, note, "What each limit costs in log-loss, with 95% intervals.")
    limited = rows.set_index("limits").loc[LIMITED]
    question = "Do the limits behind “quasi-optimised” cost materially?"
    measure = "test log-loss within all four limits, less that of free tuning"
    measure += (
        ""
        if limited["kept"]
        else " (the limit on the top rating could not be kept, and is given up)"
    )
    cost = in_columns("test_cost", limited)
    yield "verdicts", Verdicts([Verdict(question, measure, cost, thresholds.log_loss)], note)
