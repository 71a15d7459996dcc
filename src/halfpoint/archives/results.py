"""Read results: a chess result, White's score, a scoreline, or two columns of points."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from halfpoint.archives.cells import Cells, Column
from halfpoint.archives.numbers import MISSING, parse_number

UNPLAYED = -1.0
"""The score of a forfeit or a bye. That of an unfinished game is NaN."""

_WORDS = {
    word: score
    for score, words in {
        1.0: "white whitewins whitewin whitewon w win won home homewin h left",
        0.5: "draw drawn d tie tied = =-= remis remise nulle tablas patta x",
        0.0: "black blackwins blackwin blackwon b loss lost l away awaywin a right",
        math.nan: "* ?-? - adjourned ongoing pending unfinished postponed tbd",
    }.items()
    for word in words.split()
}
_FORFEIT = re.compile(
    r"[-+][-/]?[-+]|\+|[01]f-[01]f?|[01]-[01]f|[01]-[01]\(?(f|ff|k|def\.?|w/?o)\)?"
    r"|.*(forfeit|default|walkover|bye|unplayed|cancell?ed).*|w/?o|ff"
)


class Results(NamedTuple):
    score: NDArray[np.float64]
    white_points: NDArray[np.float64]
    black_points: NDArray[np.float64]


def read_results(cells: Cells) -> Results:
    """White's score in each game, and each side's points where the file has them."""
    if "white_points" in cells and "black_points" in cells:
        white, black = (_read_points(cells.column(f"{side}_points")) for side in ("white", "black"))
        if "score" in cells:
            return Results(_read_column(cells.column("score")).score, white, black)
        score = (np.sign(white - black) + 1) / 2
        if (white == 0.5).any() and not (white + black > 1).any():
            score[white + black == 0] = UNPLAYED  # in chess, 0-0 is a double forfeit
        return Results(score, white, black)
    return _read_column(cells.column("score" if "score" in cells else "white_points"))


def parse_chess_result(text: str) -> float:
    """White's score, where a game is worth one point."""
    plain = _plain(text)
    if plain in _WORDS:
        return _WORDS[plain]
    if _FORFEIT.fullmatch(plain) and "time" not in plain:
        return UNPLAYED
    if plain in MISSING:
        return math.nan
    match _numbers(plain):
        case [0, 0]:
            return UNPLAYED
        case [0 | 0.5 | 1 as score]:
            return score
        case [0 | 0.5 | 1 as score, other] if score + other == 1:
            return score
    raise ValueError("is not a result; write 1-0, 1/2-1/2 or 0-1, or White's score: 1, 0.5 or 0")


def _read_column(column: Column) -> Results:
    numbers = [_numbers(_plain(text)) for text in column.texts]
    # A half-point draw marks a chess column, where 2-0 is a typing error and 0-0 a forfeit.
    chess = [0.5, 0.5] in numbers or [0.5] in numbers
    if chess or all(sum(pair) <= 1 for pair in numbers if len(pair) == 2):
        score = column.spread(column.parse(parse_chess_result), float)
        return Results(score, np.full(len(score), np.nan), np.full(len(score), np.nan))
    return Results(*column.spread(column.parse(_parse_scoreline), float).T)


def _parse_scoreline(text: str) -> tuple[float, float, float]:
    match _numbers(_plain(text)):
        case [white, black]:
            return (np.sign(white - black) + 1) / 2, white, black
        case [_]:
            raise ValueError("is one number, among results that give both sides' points")
    return parse_chess_result(text), math.nan, math.nan


def _read_points(column: Column) -> NDArray[np.float64]:
    return column.spread(column.parse(parse_number), float)


def _plain(text: str) -> str:
    return re.sub("[:‐‑‒–—−]", "-", "".join(text.split()).casefold().replace("⁄", "/"))


def _numbers(plain: str) -> list[float]:
    # A spreadsheet turns 1-0 into a date such as 01-00, which no scoreline looks like.
    if re.search(r"(^|-)0\d", plain):
        return []
    try:
        numbers = [parse_number(part) for part in plain.split("-")]
    except ValueError:
        return []
    return [] if any(map(math.isnan, numbers)) else numbers
