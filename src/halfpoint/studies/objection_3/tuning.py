"""Objection 3's tuning. No input of these steps holds a test game."""

import logging
from pathlib import Path

import pandas as pd

from halfpoint.output.export import write_table
from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.tuning import load_system
from halfpoint.studies.objection_3 import optimism
from halfpoint.studies.objection_3.limits import (
    LIMITS,
    broken_limits,
    describe_limit,
    top_rating,
    tune_within,
)
from halfpoint.studies.objection_3.settings import Limits
from halfpoint.studies.paper.choices import SYMBOLS
from halfpoint.systems.glickman import Glickman

FREE, LIMITED, TABLE_2 = "none", "all four", "the ICCF's Table 2"


def tune_under_limits(dataset: Path, tuned: Path, fits: Path, limits: Limits) -> None:
    """Write the best parameters within no limit, each one and all four, and then the ICCF's."""
    games, free = load_dataset(dataset), load_system(tuned)
    place = games.timeline, games.windows.tune
    sets = {FREE: (), **{describe_limit(name, limits): (name,) for name in LIMITS}, LIMITED: LIMITS}
    systems = {label: tune_within(free, *place, limits, kept) for label, kept in sets.items()}
    rows = [
        {"limits": label}
        | {name: getattr(system, name) for name in SYMBOLS}
        | {"top_rating": top_rating(system, *place)}
        | {"kept": broken_limits(system, *place, limits).isdisjoint(sets.get(label, LIMITS))}
        for label, system in (systems | {TABLE_2: Glickman()}).items()
    ]
    if not next(row["kept"] for row in rows if row["limits"] == LIMITED):
        message = "No parameters keep `limits.top_rating`, so that limit is given up."
        logging.getLogger(__name__).warning(message)
    write_table(pd.DataFrame(rows), fits)


def load_fits(fits: Path) -> tuple[pd.DataFrame, dict[str, Glickman]]:
    """The table of `tune_under_limits`, and each row's system by its label."""
    table = pd.read_parquet(fits)
    values = table.set_index("limits")[list(SYMBOLS)].to_dict("index")
    return table, {label: Glickman(**parameters) for label, parameters in values.items()}


def tune_by_origin(dataset: Path, losses: Path, limits: Limits, origins: int) -> None:
    """Write each game's two losses from `optimism.score_twice`."""
    games = load_dataset(dataset)
    windows = optimism.rolling_windows(games.timeline, games.windows.tune, origins)
    write_table(optimism.score_twice(games.timeline, windows, limits), losses)
