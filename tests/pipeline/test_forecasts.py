import json

import pandas as pd
import pytest
from timelines import simulated_games

from halfpoint.archives.read import read_archive
from halfpoint.periods.calendar import choose_calendar
from halfpoint.periods.windows import Windows
from halfpoint.pipeline.dataset import Dataset, save_dataset
from halfpoint.pipeline.forecasts import forecast_test_window
from halfpoint.pipeline.scoring import forecast_window
from halfpoint.systems.registry import SYSTEMS


@pytest.mark.parametrize("name", ["elo", "halfpoint"])
def test_the_test_window_gets_the_forecasts_that_a_user_would(name, tmp_path):
    games, test = read_archive(simulated_games(tags=True)).games, range(3, 5)
    dataset = Dataset(games, choose_calendar(games), None, Windows(range(1), range(1, 3), test))
    record = {"system": name, "fixed": {}, "parameters": [], "quarters": 1, "kinds": {}}
    saved, tuned, found = (tmp_path / f for f in ("games.parquet", "tuned.json", "found.parquet"))
    save_dataset(dataset, saved), tuned.write_text(json.dumps(record))
    forecast_test_window(saved, tuned, found, tmp_path / "outlook.parquet")
    expected = forecast_window(SYSTEMS[name].system, dataset.timeline, test)
    pd.testing.assert_frame_equal(pd.read_parquet(found), expected, rtol=1e-12)
