"""Time the readers beside their peers."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import PAPER_GAMES, alone, fastest, row, run

from halfpoint.archives.read import read_archive
from halfpoint.archives.sources import find_files, open_documents

RAW = Path("data/raw")
GAMES_PER_PLAYER = 44
MB = 1e6
SPLIT_GAMES, SPLIT_FILES = 27_612, (600, 2400)


def measure() -> Iterator[tuple[str, list[dict] | dict]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = _race_pgn(folder, "elite", "elite archive")
        if (RAW / "broadcasts").exists():
            rows += _race_pgn(folder, "broadcasts", "annotated: Lichess broadcasts")
        yield "reading", rows + _race_csv(folder)
        yield "many files", _time_many_files(folder)


def _race_pgn(folder: Path, archive: str, title: str) -> list[dict]:
    pgn = folder / "games.pgn"
    if real := (RAW / archive).exists():
        _unpack(RAW / archive, pgn)
    else:
        write_simulated_pgn(pgn, PAPER_GAMES)
    task = f"PGN to games ({title if real else 'simulated'})"
    seconds, peak = alone(_time_reading, pgn, 3)
    size = pgn.stat().st_size
    rows = [row(task, "halfpoint", seconds, size / MB, "MB") | {"peak_mb": peak}]
    # The peers get the start of the file, as one is slow and the other keeps every position.
    for subject, read, share in (
        ("rust-pgn-reader-python-binding", _rust_reader, 0.2),
        ("python-chess read_headers", _python_chess, 0.05),
    ):
        start = _copy_start(pgn, folder / "start.pgn", int(size * share))
        seconds = fastest(partial(read, start))
        rows.append(row(task, subject, seconds, start.stat().st_size / MB, "MB"))
    return rows


def _race_csv(folder: Path) -> list[dict]:
    frame = simulated_games(PAPER_GAMES, np.random.default_rng(0))
    frame.to_csv(table := folder / "games.csv", index=False)
    readers = {"halfpoint": read_archive, "pandas.read_csv, with no cleaning": pd.read_csv}
    return [
        row("CSV to games (simulated)", subject, fastest(partial(read, table)), PAPER_GAMES)
        for subject, read in readers.items()
    ]


def _time_many_files(folder: Path) -> dict[str, dict[str, float]]:
    """The same games in one file and in many, through the command and through the API."""
    if real := (RAW / "tcec").exists():
        _unpack(RAW / "tcec", folder / "whole.pgn")
    else:
        write_simulated_pgn(folder / "whole.pgn", SPLIT_GAMES)
    games = re.split(rb"(?m)^(?=\[Event )", (folder / "whole.pgn").read_bytes())[1:]
    table = simulated_games(SPLIT_GAMES, np.random.default_rng(0)).sort_values("date")
    header, *lines = table.to_csv(index=False).encode().splitlines(keepends=True)
    seconds: dict[str, dict[str, float]] = defaultdict(dict)
    for title, ending, top, records in (
        (f"PGN ({'TCEC' if real else 'simulated'})", "pgn", b"", games),
        ("CSV (simulated)", "csv", header, lines),
    ):
        for files in (1, *SPLIT_FILES):
            (split := folder / f"{ending}-{files}").mkdir()
            for number, places in enumerate(np.array_split(range(len(records)), files)):
                part = records[places[0] : places[-1] + 1]
                (split / f"{number:04}.{ending}").write_bytes(top + b"".join(part))
            column = f"{files:,} file{'s' * (files > 1)}"
            seconds[f"{title}: `halfpoint games`"][column] = run(folder, ["games", split.name], 3)
            seconds[f"{title}: `read_games`"][column] = alone(_time_folder, split)[0]
    return seconds


def measure_growth(games: int = 4_000_000) -> list[dict]:
    """Time and memory for a simulated PGN, and for a tenth of it. 4 million games are 3 GB."""
    rows = []
    with TemporaryDirectory() as folder:
        for count in (games // 10, games):
            write_simulated_pgn(pgn := Path(folder, "games.pgn"), count)
            seconds, peak = alone(_time_reading, pgn, 2)
            task = f"PGN to games (simulated, {pgn.stat().st_size / 1e9:.1f} GB)"
            rows.append(row(task, "halfpoint", seconds, count) | {"peak_mb": peak})
    return rows


def simulated_games(games: int, rng: np.random.Generator) -> pd.DataFrame:
    """Random pairings and results over 25 quarters, as columns of text."""
    players = max(games // GAMES_PER_PLAYER, 2)
    names = np.array([f"Simulated{number}, Player" for number in range(players)], object)
    ratings = rng.integers(1400, 2700, players).astype(str).astype(object)
    days = np.arange("2016-01-01", "2022-04-01", dtype="M8[D]").astype(str).astype(object)
    white = rng.integers(players, size=games)
    black = (white + rng.integers(1, players, games)) % players
    columns = {
        "date": rng.choice(days, games),
        "white": names[white],
        "black": names[black],
        "result": rng.choice(np.array(["1-0", "1/2-1/2", "0-1"], object), games),
        "white_elo": ratings[white],
        "black_elo": ratings[black],
    }
    return pd.DataFrame(columns)


def write_simulated_pgn(path: Path, games: int, seed: int = 0) -> None:
    """Simulated games of about 750 bytes each, with legal moves that seldom repeat."""
    rng = np.random.default_rng(seed)
    # The knights go out and come home, which varies a game and leaves its later moves legal.
    trips = list(product(zip("acfh", "bbgg", strict=True), repeat=2))
    openings = [
        " ".join(
            f"{2 * n + 1}.N{white}3 N{black}6 {2 * n + 2}.N{white_home}1 N{black_home}8"
            for n, ((white, white_home), (black, black_home)) in enumerate(tour)
        )
        for tour in product(trips, repeat=4)
    ]
    sequels = [_random_moves(rng, first=9, plies=96) for _ in range(min(games, 200))]
    table = simulated_games(games, rng).assign(
        opening=rng.integers(len(openings), size=games),
        sequel=rng.integers(len(sequels), size=games),
    )
    with path.open("w", encoding="ascii") as pgn:
        for first in range(0, games, 50_000):
            part = table[first : first + 50_000]
            rows = zip(*(part[name].tolist() for name in part), strict=True)
            pgn.writelines(
                f'[Event "Simulated {n // 100}"]\n[Site "?"]\n[Date "{day.replace("-", ".")}"]\n'
                f'[Round "{n % 9 + 1}"]\n[White "{white}"]\n[Black "{black}"]\n'
                f'[Result "{result}"]\n[WhiteElo "{white_elo}"]\n[BlackElo "{black_elo}"]\n\n'
                f"{openings[opening]}\n{sequels[sequel]} {result}\n\n"
                for n, (day, white, black, result, white_elo, black_elo, opening, sequel) in (
                    enumerate(rows, first)
                )
            )


def _time_reading(path: Path, repeats: int) -> float:
    with TemporaryDirectory() as folder:
        read_archive(_copy_start(path, Path(folder, "start.pgn"), 2 << 20))  # loads the kernel
    return fastest(partial(read_archive, path), repeats)


def _time_folder(folder: Path) -> float:
    return fastest(partial(read_archive, folder), 4)  # the first loads the kernel


def _random_moves(rng: np.random.Generator, first: int, plies: int) -> str:
    import chess

    board, words = chess.Board(), []
    while len(words) < plies and (moves := list(board.legal_moves)):
        move, ply = moves[rng.integers(len(moves))], len(words)
        number = "" if ply % 2 else f"{first + ply // 2}."
        words.append(number + board.san(move) + ("\n" if ply % 14 == 13 else " "))
        board.push(move)
    return "".join(words).rstrip()


def _unpack(source: Path, target: Path) -> None:
    with target.open("wb") as pgn:
        for path in find_files(source):
            for document in open_documents(path):
                pgn.writelines(document.blocks)


def _copy_start(source: Path, target: Path, size: int) -> Path:
    """The whole games within the first `size` bytes."""
    if size >= source.stat().st_size:
        return Path(shutil.copy(source, target))
    with source.open("rb") as pgn:
        target.write_bytes(pgn.read(size).rpartition(b"[Event ")[0])
    return target


def _rust_reader(path: Path) -> None:
    """On every core. It also plays the moves, and builds no table of tags."""
    from rust_pgn_reader_python_binding import parse_games_from_strings

    games = ["[Event " + game for game in path.read_text("latin-1").split("[Event ")[1:]]
    for first in range(0, len(games), 2000):
        parse_games_from_strings(games[first : first + 2000])


def _python_chess(path: Path) -> None:
    from chess.pgn import read_headers

    with path.open(encoding="latin-1") as pgn:
        while read_headers(pgn) is not None:
            pass
