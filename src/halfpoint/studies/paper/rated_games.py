"""Games with ratings that know nothing of a rise in draws, for regressions that look for one."""

import gc
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.genmod.generalized_linear_model import GLM

from halfpoint.arrays import Floats
from halfpoint.errors import TooFewGames
from halfpoint.evaluation.tuning import tune
from halfpoint.model.outcomes import DRAW
from halfpoint.model.scale import to_rating
from halfpoint.periods.timeline import Timeline
from halfpoint.pipeline.dataset import Dataset
from halfpoint.pipeline.priors import priors_by_game
from halfpoint.systems.glickman.model import PaperModel
from halfpoint.systems.registry import choose

TAGGED_SHARE = 0.2  # published ratings are used if this share of the games has both
SETTLED_GAMES = 5  # before which a filter's rating is mostly its prior
FEWEST_GAMES = 200


@dataclass(frozen=True)
class RatedGames:
    """Games between rated players, and where their ratings come from."""

    table: pd.DataFrame  # white, black, advantage, level, gap (White's lead), draw, kind
    source: str


def flat_filter(dataset: Dataset) -> PaperModel:
    """The paper's filter with β1 = 0, its own RD for the unrated, and all else tuned.

    A wider RD can forecast better on the whole, while the single step sends a few ratings off by
    many thousands of points. Those would swamp a regression on ratings.
    """
    fixed = {"unrated_rd": PaperModel.unrated_rd}
    candidate = choose("glickman-flat", fixed, quarters=dataset.calendar.quarters)
    system = tune(candidate, dataset.timeline, dataset.windows.tune).system
    assert isinstance(system, PaperModel)
    return system


def rated_games(dataset: Dataset) -> RatedGames:
    """With published ratings where there are enough, and else with the flat filter's."""
    return published_ratings(dataset) or filtered_ratings(flat_filter(dataset), dataset.timeline)


def published_ratings(dataset: Dataset) -> RatedGames | None:
    """The games with both players' published ratings, unless they are few."""
    tags = (
        dataset.games[["white_rating", "black_rating"]].take(dataset.timeline.rows).to_numpy(float)
    )
    rated = _rated(dataset.timeline, tags[:, 0], tags[:, 1], "published rating")
    return rated if len(rated.table) >= TAGGED_SHARE * len(tags) else None


def filtered_ratings(system: PaperModel, timeline: Timeline) -> RatedGames:
    """The games between settled players, with their ratings at the start of the period."""
    played, settled = np.zeros(len(timeline.players), int), []
    for games in timeline.by_period:
        settled.append(np.minimum(played[games.white], played[games.black]) >= SETTLED_GAMES)
        played += games.counts(len(played))
    ratings = np.full((2, len(timeline.games)), np.nan)
    priors = priors_by_game(system, timeline, timeline.periods)
    ratings[:, timeline.timed] = [to_rating(side["mean"]) for side in priors]
    white, black = np.where(np.concatenate(settled), ratings, np.nan)
    return _rated(timeline, white, black, "rating from a filter with β1 = 0")


def require_games(games: pd.DataFrame, kind: str) -> None:
    """Refuse a regression on too few games, or on games that are all drawn or all decisive."""
    if len(games) < FEWEST_GAMES or games["draw"].nunique() < 2:
        raise TooFewGames(
            f"A trend in draws needs {FEWEST_GAMES} games {kind}, some drawn and some not. "
            f"There are {len(games)}, with {games['draw'].sum()} draws."
        )


def fit_by_newton(model: GLM, start: Floats | None = None) -> Any:
    """By Newton's method, as the default factorises copies of the design in each iteration."""
    gc.collect()  # earlier fits hold their designs in cycles
    start = np.zeros(model.exog.shape[1]) if start is None else start
    return model.fit(start, method="newton", max_start_irls=0)


def _rated(timeline: Timeline, white: np.ndarray, black: np.ndarray, source: str) -> RatedGames:
    games = timeline.games
    table = pd.DataFrame({"white": games.white, "black": games.black, "advantage": games.advantage})
    table = table.assign(level=(white + black) / 2, gap=white - black, draw=games.outcome == DRAW)
    table["kind"] = np.array(games.kinds, object)[games.kind]
    return RatedGames(table.dropna(), source)
