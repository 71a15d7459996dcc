"""Points, Buchholz and Sonneborn-Berger, with FIDE's rule of 2023 for unplayed Swiss rounds."""

import numpy as np
import pandas as pd

from halfpoint.standings.event import Event
from halfpoint.standings.zermelo import ranks


def tiebreaks(event: Event) -> pd.DataFrame:
    """One row an entrant, with `points_rank` by the three columns in order.

    A round that the player did not play counts as one against an opponent on their own score.
    The rounds that an opponent sat out after their last one count as draws.
    """
    cards = event.cards
    player, names = pd.factorize(cards["player"], sort=True)
    opponent = names.get_indexer(cards["opponent"])
    earned, meetings = cards["points"].to_numpy(float), cards["meetings"].to_numpy(float)
    kind, round_ = cards["kind"].to_numpy(), cards["round"].to_numpy(float, na_value=np.nan)

    present = (kind == "played") | (kind == "awarded")
    last_present = np.zeros(len(names))
    np.fmax.at(last_present, player[present], round_[present])
    withdrawn = (kind == "absent") & (round_ > last_present[player])

    points = np.bincount(player, earned)
    adjusted = np.bincount(player, np.where(withdrawn, event.draw_points, earned))
    faced = np.where(kind == "played", adjusted[opponent], points[player])
    columns = {
        "points": points,
        "buchholz": np.bincount(player, meetings * faced),
        "sonneborn_berger": np.bincount(player, earned * faced),
    }
    return pd.DataFrame({**columns, "points_rank": ranks(*columns.values())}, index=names)
