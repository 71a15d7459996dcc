"""Time the pipeline from nothing, on a simulated league."""

import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from timing import HALFPOINT, PAPER_GAMES, PAPER_PLAYERS, alone, fastest, row

from halfpoint.config.shipped import examples


def measure() -> list[dict]:
    """The paper's figures and tables at three sizes, with nothing compiled beforehand."""
    return [
        result
        for games in (8000, PAPER_GAMES, 10 * PAPER_GAMES)
        for result in _time("paper", games)
    ]


def measure_all() -> list[dict]:
    return _time("all", PAPER_GAMES)


def _time(target: str, games: int) -> list[dict]:
    config = yaml.safe_load(examples()["simulated"].read_bytes())
    config["simulation"] |= {"games": games, "players": games * PAPER_PLAYERS // PAPER_GAMES}
    task, rows = f"`run {target}`, {games:,} games", []
    with TemporaryDirectory() as folder:
        Path(folder, "league.yaml").write_text(yaml.safe_dump(config))
        for subject in ("from nothing", "again, with no change"):
            seconds, peak = alone(_run, folder, target)
            rows.append(row(task, subject, seconds) | {"peak_mb": peak})
    return rows


def _run(folder: str, target: str) -> float:
    environment = os.environ | {"NUMBA_CACHE_DIR": f"{folder}/cache"}
    command = [HALFPOINT, "run", target, "--experiment", "league.yaml"]
    call = partial(subprocess.run, command, cwd=folder, env=environment)
    return fastest(partial(call, check=True, capture_output=True), 1)
