"""Tune other people's packages, and forecast the test window with them."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from halfpoint.atomic import atomic_path
from halfpoint.audit.calibration import scored
from halfpoint.evaluation.tuning import tune
from halfpoint.export import write_table
from halfpoint.peers.base import Settings
from halfpoint.peers.link import Link
from halfpoint.peers.registry import load_peer
from halfpoint.peers.trial import Trial, forecast_peer, tune_peer
from halfpoint.periods.study import load_study
from halfpoint.systems.base import tuning_all
from halfpoint.systems.classic.glicko import Glicko


def try_settings(study: Path, trials: Path, peer: str) -> None:
    kind, games = load_peer(peer), load_study(study)
    glicko = tune(tuning_all(Glicko()), games.timeline, games.windows.tune).system
    assert isinstance(glicko, Glicko)
    tried = tune_peer(kind, games.timeline, games.windows.tune, glicko)
    with atomic_path(trials) as partial:
        pd.json_normalize([asdict(trial) for trial in tried]).to_csv(partial, index=False)


def forecast_test(study: Path, trials: Path, forecasts: Path, peer: str) -> None:
    games, best = load_study(study), pd.read_csv(trials).iloc[0]
    settings, link = (
        best.filter(like=part).rename(lambda name: name.partition(".")[2])
        for part in ("settings.", "link.")
    )
    tuned = Trial(Settings(**settings), Link(**link), best["log_loss"])
    forecast = forecast_peer(load_peer(peer), games.timeline, games.windows.test, tuned)
    write_table(scored(forecast, games.timeline, games.windows.test), forecasts)
