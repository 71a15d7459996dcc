"""The paper's tables, and its figures but the first."""

import logging
from pathlib import Path

import pandas as pd

from halfpoint.audit import reproduction
from halfpoint.audit.calibration import forecast_window, separation
from halfpoint.audit.single_games import agreement, change_curves
from halfpoint.model.published import TABLE_1
from halfpoint.periods.study import load_study
from halfpoint.presentation import paper
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.tables import NO_GAMES, save_table
from halfpoint.steps.tuning import load_record, load_system
from halfpoint.systems.glickman import Glickman
from halfpoint.systems.registry import choose


def figure2(figure: list[Path], values: list[Path]) -> None:
    curves = change_curves(choose("iccf", TABLE_1).system)
    caption = (
        "Figure 2. The change in rating from one game, with the published Table 1 and RDs of 100."
    )
    save_figure(paper.rating_changes(curves), figure, NO_GAMES, caption)
    save_table(curves, values, NO_GAMES, caption)


def figure3(
    study: Path, official: Path, tuned: Path, figure: list[Path], values: list[Path], note: str
) -> None:
    _compare(load_system(tuned), "Figure 3", "Tuned here", study, official, figure, values, note)


def figure4(study: Path, official: Path, figure: list[Path], values: list[Path], note: str) -> None:
    _compare(Glickman(), "Figure 4", "The ICCF's parameters", study, official, figure, values, note)


def figure5(study: Path, figure: list[Path], note: str) -> None:
    games = load_study(study)
    found = separation(forecast_window(Glickman(), games.timeline, games.windows.tune))
    drawn = paper.forecast_separation(found, "Calibration check on the tuning window")
    save_figure(drawn, figure, note, "Figure 5. Forecasts with the ICCF's parameters (Table 2).")


def table1(tuned: Path, table: list[Path], note: str) -> None:
    record = load_record(tuned)
    errors = {row["parameter"]: row["standard_error"] for row in record["parameters"]}
    rows = reproduction.table1(load_system(tuned), errors, record["log_loss"])
    caption = "Table 1. The parameters that forecast the tuning window best."
    if not record["converged"]:
        caption += " The search did not converge."
    if bounded := [row["parameter"] for row in record["parameters"] if row["at_bound"]]:
        caption += f" At the edge of the range searched: {', '.join(bounded)}."
    save_table(rows, table, note, caption)


def table2(table: list[Path]) -> None:
    caption = "Table 2. The ICCF's parameters, from draw rates of 0.6 and 0.8 and a 25-point step."
    save_table(reproduction.table2(), table, NO_GAMES, caption)


def table3(study: Path, table: list[Path], note: str) -> None:
    games = load_study(study)
    caption = (
        "Table 3. White's update from each game of the tuning window alone, with the ICCF's "
        "parameters: one Newton step against 9-point quadrature of the stated model. R² is about "
        "the line of equality, and errors in the mean are in points."
    )
    save_table(agreement(Glickman(), games.timeline, games.windows.tune), table, note, caption)


def against_published(study: Path, tuned: Path, curve: Path, table: list[Path], note: str) -> None:
    close_games = pd.read_csv(curve)["games"].iloc[0]
    rows = reproduction.against_published(load_study(study), load_system(tuned), close_games)
    caption = "The paper's numbers and ours. Its top ratings and medians are read from its figures."
    save_table(rows, table, note, caption)


def _compare(
    system: Glickman,
    name: str,
    title: str,
    study: Path,
    official: Path,
    figure: list[Path],
    values: list[Path],
    note: str,
) -> None:
    ratings = reproduction.final_ratings(system, load_study(study).timeline)
    listed = pd.read_parquet(official).set_index("player")["official"]
    ratings["official"] = ratings["player"].map(listed)
    if (both := ratings.dropna(subset="official")).empty:
        logging.getLogger(__name__).warning("%s is blank: there are no official ratings.", name)
    caption = f"{name}. Final ratings against official ones. {title}."
    save_figure(paper.against_official(both, title), figure, note, caption)
    save_table(ratings, values, note, caption)
