"""When two tables hold the same game: the same time, the same players and colours, and result."""

import numpy as np
import pandas as pd

from halfpoint.arrays import Integers, Mask
from halfpoint.periods.calendar import Calendar

RESULTS = {1.0: "1-0", 0.5: "½-½", 0.0: "0-1"}


def game_keys(games: pd.DataFrame, calendar: Calendar, result: bool = True) -> Integers:
    """A hash for each game, or without `result` for each pairing. Rematches may share one."""
    time = games["date"].dt.as_unit("s") if calendar.dated else games["period"].astype(float)
    facts = games[["white", "black"] + ["score"] * result].assign(time=time)
    return pd.util.hash_pandas_object(facts, index=False).to_numpy()


def among(keys: Integers, others: Integers) -> Mask:
    """Which keys the others hold too. Each of the others stands for one game only."""
    series = pd.Series(keys)
    held = series.map(pd.Series(others).value_counts()).fillna(0)
    return (series.groupby(series).cumcount() < held).to_numpy()


def describe_game(game: pd.Series, calendar: Calendar) -> str:
    """As in `'Elm' v 'Ash', 1-0, on 2024-11-20`."""
    if not calendar.dated:
        when = f"in period {game['period']}"
    else:
        unit = {"day": "D", "month": "M", "year": "Y"}[game["date_precision"]]
        when = f"{'on' if unit == 'D' else 'in'} {np.datetime64(game['date'], unit)}"  # type: ignore[call-overload]
    return f"{game['white']!r} v {game['black']!r}, {RESULTS[game['score']]}, {when}"
