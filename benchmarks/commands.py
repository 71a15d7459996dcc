"""Time what users call, on a club, at the paper's size and at ten times that. All simulated."""

import os
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filters import league
from timing import HALFPOINT, PAPER_GAMES, alone, fastest, row

from halfpoint import api

CLUB_GAMES = 200


def measure() -> list[dict]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = [row("`--help`", "warm", run(folder, ["--help"], 5))]
        for games in (CLUB_GAMES, PAPER_GAMES, 10 * PAPER_GAMES):
            frame = league(games)
            frame.to_csv(folder / "games.csv", index=False)
            rows += commands(folder, games, *frame.iloc[-1][["white", "black"]])
            if games == CLUB_GAMES:
                cold = run(folder, ["rate", "games.csv"], cache=folder / "cache")
                rows.append(row(f"`rate`, {games:,} games", "cold: it compiles", cold))
            rows += calls(folder, games) if games <= PAPER_GAMES else []
    return rows


def commands(folder: Path, games: int, white: str, black: str) -> list[dict]:
    windows = ["--tune-from", "2019-10-01", "--test-from", "2021-01-01"]
    lines = {
        "games": ["games", "games.csv", "-o", "games.parquet"],
        "rate --system iccf": ["rate", "games.csv", "--system", "iccf"],
        "rate --save": ["rate", "games.csv", "--save", f"{games}.state"],
        "predict": ["predict", f"{games}.state", white, black],
        "explain": ["explain", f"{games}.state", white],
        "evaluate --system glickman": ["evaluate", "games.csv", "--system", "glickman", *windows],
    }
    if games == CLUB_GAMES:
        lines["standings"] = ["standings", "games.csv"]
    rows = []
    for label, line in lines.items():
        seconds, peak = alone(run, folder, line, 2 if games == CLUB_GAMES else 1)
        rows.append(row(f"`{label}`, {games:,} games", "warm", seconds) | {"peak_mb": peak})
    return rows


def calls(folder: Path, games: int) -> list[dict]:
    ratings = api.load(folder / f"{games}.state")
    players = ratings.table["player"]
    timed = {
        "load": partial(api.load, folder / f"{games}.state"),
        "predict": partial(ratings.predict, players[0], players[1]),
        "history": ratings.history,
        "write_page": partial(api.write_page, ratings, folder / "list.html"),
    }
    return [
        row(f"API `{name}`, {games:,} games", "warm", fastest(call, 2))
        for name, call in timed.items()
    ]


def run(folder: Path, line: list[str], repeats: int = 1, cache: Path | None = None) -> float:
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(cache)} if cache else {})
    call = partial(subprocess.run, [HALFPOINT, *line], cwd=folder, env=environment)
    return fastest(partial(call, check=True, capture_output=True), repeats)
