"""The account of an experiment's games. It stands apart, so a table's style retunes nothing."""

from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.model.outcomes import DRAW
from halfpoint.periods.study import load_study
from halfpoint.presentation.tables import save_table


def describe_games(
    counts: Path, study: Path, records: list[Path], windows: list[Path], note: str
) -> None:
    caption = "Every record of the archive is kept or left out for a reason."
    save_table(pd.read_parquet(counts), records, note, caption)

    games = load_study(study)
    timeline, calendar, rows = games.timeline, games.calendar, []
    for name, window in vars(games.windows).items():
        if len(part := timeline.games[timeline.span(window)]):
            ends = {"first": calendar.label(window[0]), "last": calendar.label(window[-1])}
            players = np.count_nonzero(part.counts(len(timeline.players)))
            row = {"window": name, **ends, "periods": len(window), "games": len(part)}
            drawn = np.nan if name == "test" else (part.outcome == DRAW).mean()  # still sealed
            rows.append(row | {"players": players, "share_drawn": drawn})
    unplaced = len(games.games) - len(timeline.games)
    caption = f"The windows. {unplaced:,} games are dated too vaguely to lie in a {calendar.unit}."
    save_table(pd.DataFrame(rows), windows, note, caption if unplaced else "The windows.")
