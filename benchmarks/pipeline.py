"""Time the pipeline from nothing, on a simulated league."""

from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from commands import run
from timing import PAPER_GAMES, PAPER_PLAYERS, alone, row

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
    line = ["run", target, "--experiment", "league.yaml"]
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "league.yaml").write_text(yaml.safe_dump(config))
        for subject in ("from nothing", "again, with no change"):
            seconds, peak = alone(run, folder, line, 1, folder / "cache")
            rows.append(row(task, subject, seconds) | {"peak_mb": peak})
    return rows
