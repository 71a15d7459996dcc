"""A list as one web page that needs no server and no network."""

from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.archives.sources import Source
from halfpoint.errors import InputError
from halfpoint.lists.outline import history_outline
from halfpoint.lists.rating_list import PROVISIONAL_GAMES, PROVISIONAL_RD, RatingList
from halfpoint.lists.wording import named, stretch
from halfpoint.output.atomic import atomic_path
from halfpoint.output.words import counted

HINDSIGHT = ["smoothed_rating", "smoothed_rd"]
IN_POINTS = ["rating", "rd", "change", *HINDSIGHT]


def check_page_path(path: Source) -> None:
    """Refuse a path that is no HTML file's, so that a page never replaces a table."""
    if Path(path).suffix.lower() not in (".html", ".htm") or Path(path).is_dir():
        raise InputError(f"{path}: a page's name ends in .html.")


def write_page(
    ratings: RatingList,
    path: Source,
    title: str = "Rating list",
    history: pd.DataFrame | None = None,
) -> None:
    """Write the list and every player's history as one HTML file.

    Parameters
    ----------
    ratings
        A `RatingList`.
    path
        A file name that ends in `.html`.
    title
        The page's heading.
    history
        Give `ratings.history(smooth=True)` to add the best estimates in hindsight.

    Examples
    --------
    >>> write_page(load("club.state"), "club.html", "Our club")  # doctest: +SKIP
    """
    import jinja2

    check_page_path(path)
    timeline, calendar, table = ratings.ledger.timeline, ratings.ledger.calendar, ratings.table
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    page = environment.get_template("page.html").render(
        title=title,
        period=named(calendar, timeline.periods[-1]),
        basis=f"{counted(len(timeline.games), 'game')} of {stretch(calendar, timeline.periods)}",
        system=ratings.system_name,
        provisional_games=PROVISIONAL_GAMES,
        provisional_rd=PROVISIONAL_RD,
        idle="the year" if calendar.dated else "the 12 periods",
        unit=calendar.unit,
        min_games=ratings.min_games,
        caveat=ratings.caveat,
        pooled=(table["pool"] > 1).any(),
        has_rds=table["rd"].notna().any(),
        data=_data(ratings, history),
    )
    with atomic_path(Path(path)) as partial:
        partial.write_text(page, encoding="utf-8")


def _data(ratings: RatingList, history: pd.DataFrame | None) -> dict[str, object]:
    """Columns for the scripts. Player i's history is the rows from offset i to offset i + 1."""
    timeline, table = ratings.ledger.timeline, ratings.table
    labels = pd.Index([timeline.calendar.label(period) for period in timeline.periods])
    rows = history_outline(ratings.system, timeline)
    if history is not None and set(HINDSIGHT) <= set(history):
        hindsight = history[HINDSIGHT].assign(
            player=timeline.players.get_indexer(history["player"]),
            period=labels.get_indexer(history["period"]),
        )
        rows = rows.merge(hindsight, "left", on=["player", "period"])
    place = pd.Index(table["player"]).get_indexer(timeline.players)[rows.pop("player")]
    order = np.argsort(place, kind="stable")[np.count_nonzero(place < 0) :]
    return {
        "periods": labels.tolist(),
        "players": {name: _plain(column) for name, column in table.items()},
        "offsets": np.searchsorted(place[order], np.arange(len(table) + 1)).tolist(),
        "history": {name: _plain(column) for name, column in rows.take(order).items()},
    }


def _plain(column: pd.Series) -> list[object]:
    """Values for JSON: rating points whole, a small-valued trait to two places."""
    if pd.api.types.is_float_dtype(column):
        column = column.round().astype("Int64") if column.name in IN_POINTS else column.round(2)
    return column.astype(object).where(column.notna(), None).tolist()
