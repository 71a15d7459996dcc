"""How far each method is from the reference, cell by cell."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from halfpoint.arrays import Floats, Integers
from halfpoint.evaluation.scores import Interval, clustered_mean
from halfpoint.studies.objection_2.methods import CAUSES, JOINT

CELL = ["schedule", "parameters", "games_per_player", "period"]
Z = float(ndtri(0.975))
Z_OF_LARGEST = 3.0  # Monte Carlo errors either side of the largest of many


def accuracy(rows: pd.DataFrame) -> pd.DataFrame:
    """The measures for each method and cell, from the rows of `compare`."""
    return _by(rows, ["method", *CELL], _measures)


def causes(rows: pd.DataFrame) -> pd.DataFrame:
    """For each cell, the RMS change in points that each approximation makes by itself."""
    return _by(rows, CELL, _links)


def rms_interval(errors: Floats, mcse: Floats, clusters: Integers) -> Interval:
    """The RMS, less the reference's Monte Carlo error in quadrature, with a 95% interval.

    Mean squares are skewed, so the t interval over clusters is made for their logarithm.
    """
    squares = clustered_mean(errors**2, clusters)
    reach = (squares.high - squares.estimate) / squares.estimate if squares.estimate else 0.0
    ends = squares.estimate * np.exp([0, -reach, reach])
    return Interval(*np.sqrt(np.maximum(ends - np.mean(mcse**2), 0)).tolist())


def _measures(rows: pd.DataFrame) -> dict[str, float]:
    names = "rating", "rd", "reference", "reference_rd", "mcse", "rd_mcse", "truth"
    rating, rd, reference, reference_rd, mcse, rd_mcse, truth = rows[list(names)].to_numpy().T
    league, errors = pd.factorize(rows["league"])[0], rating - reference
    # A real period has no replicates, so there the players stand in for them.
    rms = rms_interval(errors, mcse, league if league.any() else np.arange(len(rows)))
    shift = (np.bincount(league, errors) / np.bincount(league))[league]
    rd_error, rd_noise = np.abs(rd / reference_rd - 1), Z_OF_LARGEST * rd_mcse / reference_rd
    places = np.abs(_places(rating, league) - _places(reference, league))
    covered = np.where(np.isnan(truth + rd), np.nan, np.abs(rating - truth) < Z * rd)
    return {
        "replicates": league.max() + 1,
        "players": len(rows),
        "rms_elo": rms.estimate,
        "rms_low": rms.low,
        "rms_high": rms.high,
        "mcse_elo": np.sqrt(np.mean(mcse**2)),
        "bias_elo": errors.mean(),
        "largest_elo": np.abs(errors).max(),
        "within_league_elo": rms_interval(errors - shift, mcse, league).estimate,
        "sd_ratio": np.exp(np.log(rd / reference_rd).mean()),
        "largest_sd_error": rd_error.max(),
        "largest_sd_error_low": np.maximum(rd_error - rd_noise, 0).max(),
        "largest_sd_error_high": (rd_error + rd_noise).max(),
        "coverage": covered.mean(),
        "share_reranked": (places > 0).mean(),
        "mean_rank_change": places.mean(),
        "largest_rank_change": places.max(),
    }


def _places(rating: Floats, league: Integers) -> Integers:
    """Positions in a list by league and then rating, so a difference is one within a league."""
    return np.argsort(np.lexsort([rating, league]))


def _links(rows: pd.DataFrame) -> dict[str, float]:
    ratings = rows.pivot(index=["league", "player"], columns="method", values="rating")
    noise = (rows["mcse"] ** 2).mean()
    return {
        cause: np.sqrt(max(((ratings[a] - ratings[b]) ** 2).mean() - noise * (b == JOINT), 0))
        for cause, (a, b) in CAUSES.items()
    } | {"mcse_elo": np.sqrt(noise)}


def _by(
    rows: pd.DataFrame, keys: Sequence[str], measure: Callable[[pd.DataFrame], dict[str, float]]
) -> pd.DataFrame:
    groups = rows.groupby(list(keys), sort=False)
    return pd.DataFrame([dict(zip(keys, key, strict=True)) | measure(part) for key, part in groups])
