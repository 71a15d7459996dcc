"""The rise of draws with strength: the paper's Figure 1, and its replication."""

from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.audit import draws
from halfpoint.audit.verdict import Verdict, columns, difference, magnitude, save_verdicts
from halfpoint.periods.study import load_study
from halfpoint.presentation.figures import save_figure
from halfpoint.presentation.objections import draws_and_controls
from halfpoint.presentation.paper import draws_by_level
from halfpoint.presentation.tables import save_table

RESULTS = ("As played", "Simulated, β1 = 0, exact ratings", "Simulated, β1 = 0, uncertain ratings")


def figure1(study: Path, figure: list[Path], values: list[Path], note: str) -> None:
    rated = draws.rated_games(load_study(study))
    curve = draws.level_term(rated.table)
    caption = (
        "Figure 1. A binomial GAM for a draw, on games before the test window with a rating gap "
        f"under {draws.CLOSE}: the smooth in mean rating, with its 95% band."
    )
    save_figure(draws_by_level(curve, rated.source), figure, note, caption)
    save_table(curve, values, note, caption)


def replicate(
    study: Path,
    figure: list[Path],
    table: list[Path],
    verdicts: Path,
    threshold: float,
    seed: int,
    note: str,
) -> None:
    rated = draws.with_controls(load_study(study), np.random.default_rng(seed))
    sets, source = {n: r.table for n, r in zip(RESULTS, rated, strict=True)}, rated[0].source
    slopes = {name: draws.draw_slope(games) for name, games in sets.items()}
    rows = [{"results": n, "games": len(sets[n])} | columns("rise", slopes[n]) for n in sets]
    measure = "rise in the log-odds of a draw per 100 points"
    caption = f"The {measure} of mean {source}, allowing for the gap, with a 95% interval."
    save_table(pd.DataFrame(rows), table, note, caption)
    rates = {name: draws.draw_rates(games) for name, games in sets.items()}
    caption = "Draws in the closer half of the games, as played and replayed, with 95% intervals."
    save_figure(draws_and_controls(rates, source), figure, note, caption)
    real, exact, uncertain = slopes.values()
    found = {
        "Do draws rise with strength?": (
            f"{measure}, less that of the replay with uncertain ratings",
            difference(real, uncertain),
        ),
        "Does the control, with β1 = 0 and exact ratings, show a trend?": (
            f"size of its {measure}",
            magnitude(exact),
        ),
        "Could errors in the ratings make a material rise by themselves?": (
            f"{measure} in the replay with uncertain ratings",
            uncertain,
        ),
    }
    save_verdicts([Verdict(q, *answer, threshold) for q, answer in found.items()], verdicts, note)
