"""Forecast the test window with one tuned system."""

from pathlib import Path

import numpy as np

from halfpoint.evaluation import walk
from halfpoint.evaluation.forecaster import forecast_games
from halfpoint.output.export import write_table
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.outlooks import save_outlook
from halfpoint.pipeline.scoring import scored
from halfpoint.pipeline.tuning import load_system


def forecast_test_window(dataset: Path, tuned: Path, forecasts: Path, outlook: Path) -> None:
    """Write the table of `scored` for the test games, and the outlook that a contest takes."""
    games, system = load_dataset(dataset), load_system(tuned)
    timeline, periods, test = games.timeline, games.timeline.periods, games.windows.test
    seen = walk.outlook(system, timeline, periods)
    save_outlook(seen, games, periods, outlook)
    forecast = forecast_games(timeline, periods, seen) if system.with_forecaster else seen.forecast
    tested = np.isin(timeline.scored(periods), timeline.scored(test))
    write_table(scored(forecast[tested], timeline, test), forecasts)
