"""Variants of the halfpoint system."""

from pathlib import Path

from halfpoint.audit.ablation import ablate
from halfpoint.audit.calibration import scored
from halfpoint.evaluation.smoothing import smoothed_forecasts
from halfpoint.export import write_table
from halfpoint.periods.study import load_study
from halfpoint.presentation.tables import save_table
from halfpoint.steps.tuning import load_system


def tabulate(study: Path, table: list[Path], threads: int, note: str) -> None:
    caption = (
        "Log-loss on the tuning window, of variants tuned on the second half of the training "
        "window. The 95% intervals allow for games that share a player."
    )
    save_table(ablate(load_study(study), threads), table, note, caption)


def forecast_smoothed(study: Path, tuned: Path, forecasts: Path) -> None:
    games = load_study(study)
    forecast = smoothed_forecasts(load_system(tuned), games.timeline, games.windows.test)
    write_table(scored(forecast, games.timeline, games.windows.test), forecasts)
