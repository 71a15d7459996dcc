"""Tune other people's packages, and forecast the test window with them."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd

from halfpoint.evaluation.tuning import tune
from halfpoint.output.export import write_table
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.scoring import scored
from halfpoint.studies.peers.base import PeerSettings
from halfpoint.studies.peers.link import Link
from halfpoint.studies.peers.registry import load_peer
from halfpoint.studies.peers.tuning import TriedSettings, forecast_peer, search_settings
from halfpoint.systems.base import tuning_all
from halfpoint.systems.classic.glicko import Glicko


def tune_peer(dataset: Path, trials: Path, peer: str) -> None:
    """Write every setting tried on the tuning window, the best first."""
    kind, games = load_peer(peer), load_dataset(dataset)
    glicko = tune(tuning_all(Glicko()), games.timeline, games.windows.tune).system
    assert isinstance(glicko, Glicko)
    tried = search_settings(kind, games.timeline, games.windows.tune, glicko)
    write_table(pd.json_normalize([asdict(trial) for trial in tried]), trials)


def forecast_with_peer(dataset: Path, trials: Path, forecasts: Path, peer: str) -> None:
    """Write the scored forecasts of the test window, under the best setting."""
    games, best = load_dataset(dataset), pd.read_csv(trials).iloc[0]
    settings, link = (
        best.filter(like=part).rename(lambda name: name.partition(".")[2])
        for part in ("settings.", "link.")
    )
    tuned = TriedSettings(PeerSettings(**settings), Link(**link), best["log_loss"])
    forecast = forecast_peer(load_peer(peer), games.timeline, games.windows.test, tuned)
    write_table(scored(forecast, games.timeline, games.windows.test), forecasts)
