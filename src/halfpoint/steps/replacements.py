"""This project's own updates, held to the same reference as the paper's."""

from pathlib import Path

import pandas as pd

from halfpoint.audit import distances, goals
from halfpoint.audit.contrast import compare_smoothed
from halfpoint.audit.ladder import entrants
from halfpoint.audit.methods import DEPLOYED, EP
from halfpoint.audit.reference import load_cases
from halfpoint.audit.verdict import save_verdicts
from halfpoint.config.accuracy import Accuracy
from halfpoint.presentation.tables import save_table
from halfpoint.steps.accuracy import MEASURES, NET, SIMULATED


def judge_ep(rows: Path, table: list[Path], verdicts: Path, settings: Accuracy) -> None:
    players = pd.read_parquet(rows, filters=[("method", "in", [EP, DEPLOYED])])
    cells = goals.against_deployed(distances.accuracy(players))
    save_verdicts(goals.ep_verdicts(cells, settings), verdicts, SIMULATED)
    shown = cells[[*distances.CELL[:3], *MEASURES, "share_of_deployed"]]
    save_table(shown, table, SIMULATED, f"{EP} against NUTS in every cell, in points. {NET}")


def time_ep(cases: list[Path], table: list[Path], verdicts: Path, goal: float) -> None:
    times = goals.speeds(load_cases(*cases))
    save_verdicts([goals.speed_verdict(times, goal)], verdicts, SIMULATED)
    caption = (
        "Processor time, which differs from run to run. NUTS starts from a Laplace fit and sees "
        "repeated pairings as counts; that fit, compiling and the diagnostics are not timed."
    )
    save_table(times, table, SIMULATED, caption)


def judge_halfpoint(rows: Path, table: list[Path], verdicts: Path, settings: Accuracy) -> None:
    cells = distances.accuracy(pd.read_parquet(rows))
    strengths = cells[cells["method"] == "strength"]
    save_verdicts(goals.closeness("halfpoint", strengths, settings), verdicts, SIMULATED)
    shown = cells[["method", "schedule", "games_per_player", *MEASURES]]
    caption = (
        "The update of halfpoint, at its default parameters, against NUTS on its own model and "
        f"prior. Solidity is in points too: 174 to a unit of log-odds. {NET}"
    )
    save_table(shown.rename(columns={"method": "trait"}), table, SIMULATED, caption)


def judge_smoother(
    cases: list[Path], table: list[Path], verdicts: Path, settings: Accuracy
) -> None:
    whole = [c for c in load_cases(*cases) if c.period.time.max() + 1 == settings.history_periods]
    rows = pd.concat([compare_smoothed(case, entrants(case.values, [EP])[EP]) for case in whole])
    cells = distances.accuracy(rows)
    save_verdicts(goals.closeness("the smoother", cells, settings), verdicts, SIMULATED)
    shown = cells[["parameters", "period", *MEASURES, "within_league_elo", "coverage"]]
    caption = f"Smoothed histories of {EP} against NUTS on the whole history, in points. {NET}"
    save_table(shown, table, SIMULATED, caption)
