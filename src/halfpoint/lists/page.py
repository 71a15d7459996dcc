"""A list as one web page that needs no server and no network."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.archives.sources import Source
from halfpoint.atomic import atomic_path
from halfpoint.errors import InputError
from halfpoint.lists.rating_list import PROVISIONAL_GAMES, RatingList
from halfpoint.lists.wording import counted, named, stretch

BAND_RDS = 1.96
SERIES = ("rating", "rd", "smoothed_rating", "smoothed_rd", "games")


def check_page_path(path: Source) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm") or Path(path).is_dir():
        raise InputError(f"{path}: a page's name ends in .html.")


def write_page(
    ratings: RatingList,
    path: Source,
    title: str = "Rating list",
    history: pd.DataFrame | None = None,
) -> None:
    """`history` is `ratings.history()` unless given; a smoothed one adds a second line."""
    import jinja2

    check_page_path(path)
    timeline, calendar, table = ratings.ledger.timeline, ratings.ledger.calendar, ratings.table
    history = ratings.history() if history is None else history
    place = pd.Index(table["player"]).get_indexer(history["player"])
    order = np.argsort(place, kind="stable")[np.count_nonzero(place < 0) :]
    history = history.take(order)
    data = {
        "periods": [calendar.label(period) for period in timeline.periods],
        "band": BAND_RDS,
        "players": {name: _plain(column) for name, column in table.items()},
        "offsets": np.searchsorted(place[order], np.arange(len(table) + 1)).tolist(),
        "history": {"period": history["period"].cat.codes.tolist()}
        | {name: _plain(history[name]) for name in SERIES if name in history},
    }
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    template = environment.from_string((files(__package__) / "page.html").read_text("utf-8"))
    page = template.render(
        title=title,
        period=named(calendar, timeline.periods[-1]),
        basis=f"{counted(len(timeline.games), 'game')} of {stretch(calendar, timeline.periods)}",
        system=ratings.system_name,
        provisional_games=PROVISIONAL_GAMES,
        idle="the year" if calendar.dated else "the 12 periods",
        unit=calendar.unit,
        min_games=ratings.min_games,
        data=data,
    )
    with atomic_path(Path(path)) as partial:
        partial.write_text(page, encoding="utf-8")


def _plain(column: pd.Series) -> list[object]:
    """Values for JSON: rating points whole, a small-valued trait to two places."""
    if pd.api.types.is_float_dtype(column):
        in_points = column.name in (*SERIES, "change")
        column = column.round().astype("Int64") if in_points else column.round(2)
    return column.astype(object).where(column.notna(), None).tolist()
