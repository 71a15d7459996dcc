"""Objection 3's findings: optimism, the sealed test, and the price of each limit."""

from pathlib import Path

import pandas as pd

from halfpoint.audit import calibration, optimism
from halfpoint.audit.calibration import extra_loss, forecast_window
from halfpoint.audit.verdict import Verdict, columns, in_columns, magnitude, save_verdicts
from halfpoint.config.thresholds import Thresholds
from halfpoint.periods.study import load_study
from halfpoint.presentation import objections
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.paper import forecast_separation
from halfpoint.presentation.tables import save_table
from halfpoint.steps.limits import FREE, LIMITED, load_fits

Paths = list[Path]


def measure_optimism(
    losses: Path, figure: Paths, table: Paths, verdicts: Path, thresholds: Thresholds, note: str
) -> None:
    rows = optimism.summarise(pd.read_parquet(losses))
    caption = (
        "The same games scored twice: log-loss with parameters tuned on them and on the window "
        "before, and the difference with its 95% interval."
    )
    save_table(rows, table, note, caption)
    caption = "Optimism in each window and in all, with 95% intervals."
    save_figure(objections.optimism(rows, thresholds.log_loss), figure, note, caption)
    found = [
        Verdict(
            f"Does {row['tuning']} tuning materially flatter the games that it was tuned on?",
            "log-loss when tuned on the window before, less that when tuned on the games' own",
            in_columns("optimism", row),
            thresholds.log_loss,
        )
        for row in rows[rows["window"] == "all"].to_dict("records")
    ]
    save_verdicts(found, verdicts, note)


def open_test(
    study: Path,
    fits: Path,
    tuning: Paths,
    test: Paths,
    diagrams: Paths,
    table: Paths,
    verdicts: Path,
    thresholds: Thresholds,
    note: str,
) -> None:
    games, systems = load_study(study), load_fits(fits)[1]
    windows = {"tuning": games.windows.tune, "test": games.windows.test}
    forecasts = {
        (kind, name): forecast_window(systems[limits], games.timeline, window)
        for kind, limits in (("limited", LIMITED), ("free", FREE))
        for name, window in windows.items()
    }
    separations = {key: calibration.separation(forecast) for key, forecast in forecasts.items()}
    for window, paths, title in (
        ("tuning", tuning, "Calibration check on the tuning window"),
        ("test", test, "Validation on the sealed test window"),
    ):
        caption = f"Figure 5 on the {window} window, with parameters tuned within all four limits."
        save_figure(
            forecast_separation(separations["limited", window], title), paths, note, caption
        )
    rows = [
        {"tuning": kind, "window": window, **separations[kind, window].summary}
        | columns("excess_draws", calibration.draw_excess(forecast))
        for (kind, window), forecast in forecasts.items()
    ]
    caption = (
        "Figure 5's numbers on both windows. The medians are of the forecast of a draw; the excess "
        "is the forecast share of draws less the true one, with its 95% interval."
    )
    save_table(pd.DataFrame(rows), table, note, caption)
    bins = {key: calibration.reliability(forecast) for key, forecast in forecasts.items()}
    caption = "Reliability by tenths of each forecast, with 95% intervals."
    save_figure(objections.reliability(bins), diagrams, note, caption)

    sealed = forecasts["limited", "test"]
    found = [
        Verdict(
            "Do forecasts still tell drawn from decisive games on the sealed window?",
            "mean forecast of a draw in drawn games less that in decisive ones, limited tuning",
            calibration.draw_contrast(sealed),
            thresholds.calibration,
        ),
        Verdict(
            "Is the forecast share of draws materially off there?",
            "size of the gap between the forecast and true shares, limited tuning",
            magnitude(calibration.draw_excess(sealed)),
            thresholds.calibration,
        ),
    ]
    save_verdicts(found, verdicts, note)


def price_limits(
    study: Path,
    fits: Path,
    figure: Paths,
    table: Paths,
    verdicts: Path,
    thresholds: Thresholds,
    note: str,
) -> None:
    games, (rows, systems) = load_study(study), load_fits(fits)
    for name, window in (("tuning", games.windows.tune), ("test", games.windows.test)):
        forecasts = {k: forecast_window(s, games.timeline, window) for k, s in systems.items()}
        costs = (extra_loss(forecast, forecasts[FREE]) for forecast in forecasts.values())
        rows = rows.join(pd.DataFrame(columns(f"{name}_cost", cost) for cost in costs))
    caption = (
        "The best parameters within each limit, whether they keep it, and their extra log-loss "
        "over free tuning, with 95% intervals. Table 2 is held against all four. The top "
        "rating is the mean of the tuning window's ten best."
    )
    save_table(rows, table, note, caption)
    drawn = objections.costs_of_limits(rows[rows["limits"] != FREE], thresholds.log_loss)
    save_figure(drawn, figure, note, "What each limit costs in log-loss, with 95% intervals.")
    limited = rows.set_index("limits").loc[LIMITED]
    question = "Do the limits behind “quasi-optimised” cost materially?"
    measure = "test log-loss within all four limits, less that of free tuning"
    measure += (
        ""
        if limited["kept"]
        else " (the limit on the top rating could not be kept, and is given up)"
    )
    cost = in_columns("test_cost", limited)
    save_verdicts([Verdict(question, measure, cost, thresholds.log_loss)], verdicts, note)
