"""Forecast the test window with one tuned system."""

from pathlib import Path

from halfpoint.audit.calibration import forecast_window
from halfpoint.export import write_table
from halfpoint.periods.study import load_study
from halfpoint.steps.tuning import load_system


def forecast_test(study: Path, tuned: Path, forecasts: Path) -> None:
    games = load_study(study)
    write_table(forecast_window(load_system(tuned), games.timeline, games.windows.test), forecasts)
