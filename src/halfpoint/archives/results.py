"""Read results: a chess result, White's score, a scoreline, or two columns of points."""

import math
import re
from typing import NamedTuple

import numpy as np

from halfpoint.archives.cells import Cells, Column
from halfpoint.archives.numbers import MISSING, parse_number
from halfpoint.arrays import Floats

UNPLAYED = -1.0
"""The score of a forfeit or a bye, whose points are those awarded. An unfinished game has NaN."""

_WORDS = {
    word: score
    for score, words in {
        1.0: "white whitewins whitewin whitewon w win won home homewin h left",
        0.5: "draw drawn d tie tied = =-= remis remise nulle tablas patta x",
        0.0: "black blackwins blackwin blackwon b loss lost l away awaywin right",
        math.nan: "* ?-? adjourned ongoing pending unfinished postponed tbd",
    }.items()
    for word in words.split()
} | dict.fromkeys(MISSING - {"--"}, math.nan)
_SIGNS = re.compile(r"([-+])[-/]?([-+])")
_FORFEIT = re.compile(
    r"\(?((by)?(forfeit|default)|walkover|bye|unplayed|cancell?ed|def|w/?o|ff?|k)\.?\)?"
)

Result = tuple[float, float, float]


class Results(NamedTuple):
    score: Floats
    white_points: Floats
    black_points: Floats


def read_results(cells: Cells) -> Results:
    """White's score in each game, and each side's points where the file has them."""
    if "white_points" not in cells or "black_points" not in cells:
        return _read_column(cells.column("score" if "score" in cells else "white_points"))
    white, black = (_read_points(cells.column(f"{side}_points")) for side in ("white", "black"))
    score = (np.sign(white - black) + 1) / 2
    if (white == 0.5).any() and not (white + black > 1).any():
        score[white + black == 0] = UNPLAYED  # in chess, 0-0 is a double forfeit
    by_points = Results(score, white, black)
    if "score" not in cells:
        return by_points
    # A stated result outranks the points, as after a shoot-out; they stand in where it is blank.
    column = cells.column("score")
    stated = _read_column(column)
    blank = column.spread([text.casefold() in MISSING for text in column.texts], bool)
    gaps = (blank & np.isnan(stated.score), *map(np.isnan, stated[1:]))
    return Results(*map(np.where, gaps, by_points, stated))


def _read_column(column: Column) -> Results:
    numbers = [_numbers(_plain(text)) for text in column.texts]
    # A half-point draw marks a chess column, where 2-0 is a typing error and 0-0 a forfeit.
    halves = [0.5, 0.5] in numbers or [0.5] in numbers
    chess = halves or all(sum(pair) <= 1 for pair in numbers if len(pair) == 2)
    # Beside B, an A is the first player; beside H, it is the away team.
    letters = {text.casefold() for text in column.texts} & {"a", "b", "h"}
    if letters == {"a"}:
        shown = next(text for text in column.texts if text.casefold() == "a")
        raise column.error(shown, "may mean player A or the away team; write 1-0 or 0-1")
    words = _WORDS | {"a": float("b" in letters)}
    results = np.array(column.parse(lambda text: _parse(_plain(text), words, chess))).reshape(-1, 3)
    return Results(*(column.spread(values, float) for values in results.T))


def _parse(plain: str, words: dict[str, float], chess: bool) -> Result:
    if plain in words:
        return words[plain], math.nan, math.nan
    if signs := _SIGNS.fullmatch(plain):
        return UNPLAYED, signs[1] == "+", signs[2] == "+"
    awarded, marks = _FORFEIT.subn("", plain)
    if marks and not awarded:
        return UNPLAYED, math.nan, math.nan
    if marks and len(points := _numbers(awarded)) == 2:
        return UNPLAYED, points[0], points[1]
    match _numbers(plain):
        case [white, black] if not chess:
            return (np.sign(white - black) + 1) / 2, white, black
        case [_] if not chess:
            raise ValueError("is one number, among results that give both sides' points")
        case [0, 0]:
            return UNPLAYED, 0, 0
        case [1] | [1, 0]:
            return 1, math.nan, math.nan
        case [0.5] | [0.5, 0.5]:
            return 0.5, math.nan, math.nan
        case [0] | [0, 1]:
            return 0, math.nan, math.nan
        case [0.5 | 0 as white, 0.5 | 0 as black]:  # an arbiter's decision, which is not rated
            return UNPLAYED, white, black
    raise ValueError("is not a result; write 1-0, 1/2-1/2 or 0-1, or White's score: 1, 0.5 or 0")


def _read_points(column: Column) -> Floats:
    return column.spread(column.parse(parse_number), float)


def _plain(text: str) -> str:
    return re.sub("[:‐‑‒–—−]", "-", "".join(text.split()).casefold().replace("⁄", "/"))


def _numbers(plain: str) -> list[float]:
    # A spreadsheet turns 1-0 into a date such as 01-00, which no scoreline looks like.
    if re.search(r"(^|(?<!e)-)0\d", plain):
        return []
    try:
        numbers = [parse_number(part) for part in re.split(r"(?<!\de)-", plain)]
    except ValueError:
        return []
    return [] if any(map(math.isnan, numbers)) else numbers
