"""Points, Buchholz and Sonneborn-Berger."""

from typing import Any

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.standings.event import Event
from halfpoint.standings.zermelo import ranks


def tiebreaks(event: Event) -> pd.DataFrame:
    """One row an entrant, with `points_rank` by the three columns in order.

    In a Swiss, a round that the player did not play counts as one against an opponent on their
    own score, and the rounds that an opponent sat out after their last one count as draws. In a
    round robin a forfeit counts as a game, and a free round as nothing.
    """
    round_robin = _is_round_robin(event.cards)
    cards = event.cards if round_robin else _with_absences(event.cards)
    player, names = pd.factorize(cards["player"], sort=True)
    opponent = names.get_indexer(cards["opponent"])
    earned, meetings = cards["points"].to_numpy(float), cards["meetings"].to_numpy(float)
    points = np.bincount(player, earned)
    if round_robin:
        faced = np.where(opponent >= 0, points[opponent], 0)
    else:
        adjusted = _adjusted_points(cards, player, event.draw_points)
        faced = np.where(cards["kind"] == "played", adjusted[opponent], points[player])
    columns: dict[str, Any] = {
        "points": points,
        "buchholz": np.bincount(player, meetings * faced),
        "sonneborn_berger": np.bincount(player, earned * faced),
    }
    table = pd.DataFrame(columns, index=names)
    if "board_points" in cards:
        table.insert(1, "board_points", cards.groupby("player")["board_points"].sum())
    return table.assign(points_rank=ranks(*table.to_numpy(float).T))


def _is_round_robin(cards: pd.DataFrame) -> bool:
    """Whether everyone met everyone, or there were rounds enough for it."""
    pairs = cards[["player", "opponent"]].dropna().drop_duplicates()
    size = pairs["player"].nunique()
    return len(pairs) == size * (size - 1) or cards["round"].nunique() >= size - 1


def _with_absences(cards: pd.DataFrame) -> pd.DataFrame:
    """PGN and tables have no row for a round that an entrant missed, as a TRF report has."""
    places = ["player", "round"]
    names, rounds = (cards[name].unique() for name in places)
    is_swiss = cards["round"].notna().all() and 2 * len(cards) >= len(names) * len(rounds)
    if not is_swiss or cards.duplicated(places).any():
        return cards
    if len(cards) == len(names) * len(rounds):
        return cards
    whole = cards.set_index(places).reindex(pd.MultiIndex.from_product([names, rounds]))
    return whole.reset_index(names=places).fillna({"points": 0, "meetings": 1, "kind": "absent"})


def _adjusted_points(cards: pd.DataFrame, player: Integers, draw_points: float) -> Floats:
    """Each entrant's points as they count for their opponents."""
    kind, round_ = cards["kind"].to_numpy(), cards["round"].to_numpy(float, na_value=np.nan)
    present = (kind == "played") | (kind == "awarded")
    last_present = np.zeros(player.max() + 1)
    np.fmax.at(last_present, player[present], round_[present])
    withdrawn = (kind == "absent") & (round_ > last_present[player])
    return np.bincount(player, np.where(withdrawn, draw_points, cards["points"])).astype(float)
