"""What a game's lesser tags tell: its variant, its web address, and whether its date is its end."""

import logging
import re

import numpy as np
import pandas as pd

from halfpoint.archives.cells import Cells, categorical

log = logging.getLogger(__name__)

_BACK_RANK = "rnbqkbnr"
_VARIANTS = {
    **dict.fromkeys(["", "normal", "chess", "classical", "standardchess"], "standard"),
    **dict.fromkeys(["fischerandom", "fischerrandom", "frc", "960", "freestyle"], "chess960"),
}


def variant_name(text: str) -> str:
    """One name for a variant's spellings."""
    key = re.sub(r"[\W_]", "", text.casefold())
    return _VARIANTS.get(key, key)


def read_variants(cells: Cells) -> pd.Categorical:
    """A game that starts with the pieces shuffled is Chess960, though its tags may not say so."""
    column, positions = cells.column("variant"), cells.column("position")
    names = [variant_name(text) for text in column.texts]
    starts = [re.match(r"(\w{8})/p{8}/8/8/8/8/P{8}/(\w{8})", text) for text in positions.texts]
    ranks = [{rank.lower() for rank in start.groups()} if start else set() for start in starts]
    shuffled = [
        any(sorted(r) == sorted(_BACK_RANK) and r != _BACK_RANK for r in two) for two in ranks
    ]
    if not any(shuffled):
        return categorical(names, column.codes)
    standard = column.spread([name == "standard" for name in names], bool)
    hidden = standard & positions.spread(shuffled, bool)
    return categorical([*names, "chess960"], np.where(hidden, len(names), column.codes))


def read_links(cells: Cells) -> np.ndarray:
    """A number for each web address that a server gave a game, or 0."""
    links = np.zeros(len(cells.frame), np.int32)
    for name in ("site", "link"):
        if name in cells:
            values = cells.frame[name].array
            is_link = np.append(values.categories.str.match(r"https?://.+/\w"), False)
            links = np.where(is_link[values.codes], values.codes.astype(np.int32) + 1, links)
    return links


def note_start_dates(cells: Cells) -> None:
    """Warn of correspondence games that have only the date on which they began."""
    if "site" not in cells:
        return
    no_end = cells.frame["end_date"].isna() if "end_date" in cells else True
    if len(rows := np.flatnonzero((cells.frame["site"] == "ICCF") & no_end)):
        log.warning(
            "%s: this ICCF game has no EndDate tag, so it counts on its start date, perhaps many "
            "months early. Name another tag with --column end_date=TAG. Such games: %s.",
            cells.place(rows[0]),
            f"{len(rows):,}",
        )
