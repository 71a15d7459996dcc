"""Forecast the test window with one tuned system."""

from pathlib import Path

from halfpoint.output.export import write_table
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.scoring import forecast_window
from halfpoint.pipeline.tuning import load_system


def forecast_test_window(dataset: Path, tuned: Path, forecasts: Path) -> None:
    """Write the table of `scored` for the test games."""
    games = load_dataset(dataset)
    write_table(forecast_window(load_system(tuned), games.timeline, games.windows.test), forecasts)
