"""Forecast each game from all the others."""

from dataclasses import replace

import numpy as np
import pandas as pd
from tqdm import tqdm

from halfpoint.model.outcomes import FORECAST_COLUMNS, to_score
from halfpoint.standings.counts import OUTCOMES
from halfpoint.standings.elo import elo_reduction
from halfpoint.standings.fit import Fit, fit_counts


def held_out_forecasts(results: pd.DataFrame, fit: Fit, averaged: bool) -> pd.DataFrame:
    """One row for each result, from a new fit without it under the same penalties.

    A row of counts gives one row for each outcome, with the number of such `games`.
    """
    counts, tallies = fit.counts, results[OUTCOMES].to_numpy()
    rows, outcomes = np.nonzero(tallies)
    table = results.iloc[rows].reset_index(drop=True)
    white, black = (counts.players.get_indexer(table[side]) for side in ("white", "black"))
    games = np.column_stack([white, black, ~table["neutral"].to_numpy(bool), outcomes])
    distinct, same = np.unique(games, axis=0, return_inverse=True)
    forecasts = np.array(
        [
            _forecast_without(fit, averaged, *game)
            for game in tqdm(distinct.tolist(), "Games left out", delay=2, disable=None)
        ]
    )[same]
    return (
        table[["round", "white", "black"]]
        .astype({"round": "Int64"})
        .assign(
            score=to_score(outcomes),
            games=pd.to_numeric(tallies[rows, outcomes], downcast="integer"),
            **dict(
                zip((*FORECAST_COLUMNS, "expected_score_without_draws"), forecasts.T, strict=True)
            ),
        )
    )


def _forecast_without(
    fit: Fit, averaged: bool, white: int, black: int, colour: int, outcome: int
) -> list[float]:
    counts, tallies = fit.counts, fit.counts.outcomes.copy()
    side = 1 if white < black else -1  # a pair is kept from its earlier player's side
    pair = (counts.first == min(white, black)) & (counts.second == max(white, black))
    tallies[pair & (counts.colour == side * colour), 1 + side * (outcome - 1)] -= 1
    without = replace(counts, outcomes=tallies.clip(0))
    refit = fit_counts(without, fit.objective.penalty, fit.estimate)
    (chances,) = refit.forecast(np.array([white]), np.array([black]), colour, averaged)
    return [
        *chances,
        elo_reduction(*refit.strength[[white, black]])["expected_score_without_draws"],
    ]
