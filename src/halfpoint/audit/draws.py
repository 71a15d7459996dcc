"""Whether draws rise with strength, judged on ratings that know nothing of such a rise."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.gam.api import BSplines, GLMGam
from statsmodels.genmod.families import Binomial
from statsmodels.genmod.generalized_linear_model import GLM

from halfpoint.arrays import Floats
from halfpoint.audit.priors import priors_by_game
from halfpoint.errors import InputError
from halfpoint.evaluation.scores import Interval, mean_over_games
from halfpoint.evaluation.tuning import tune
from halfpoint.evaluation.walk import walk
from halfpoint.model.outcomes import DRAW
from halfpoint.model.scale import to_rating, to_strength
from halfpoint.periods.study import Study
from halfpoint.periods.timeline import Timeline
from halfpoint.simulation.league import draw_outcomes
from halfpoint.systems.glickman.model import PaperModel
from halfpoint.systems.registry import choose

CLOSE = 50  # the paper's Figure 1 keeps the games with a smaller gap
TAGGED_SHARE = 0.2  # published ratings are used if this share of the games has both
SETTLED_GAMES = 5  # before which a filter's rating is mostly its prior
FEWEST_GAMES = 200
PENALTIES = 10.0 ** np.arange(-4, 2)


@dataclass(frozen=True)
class RatedGames:
    table: pd.DataFrame  # white, black, advantage, level, gap (White's lead), draw
    source: str


def flat_filter(study: Study) -> PaperModel:
    """The paper's filter with β1 = 0 and all else tuned."""
    system = tune(choose("glickman-flat"), study.timeline, study.windows.tune).system
    assert isinstance(system, PaperModel)
    return system


def rated_games(study: Study) -> RatedGames:
    return published_ratings(study) or filtered_ratings(flat_filter(study), study.timeline)


def published_ratings(study: Study) -> RatedGames | None:
    """The games with both players' published ratings, unless they are few."""
    tags = study.games[["white_rating", "black_rating"]].take(study.timeline.rows).to_numpy(float)
    rated = _rated(study.timeline, tags[:, 0], tags[:, 1], "published rating")
    return rated if len(rated.table) >= TAGGED_SHARE * len(tags) else None


def filtered_ratings(system: PaperModel, timeline: Timeline) -> RatedGames:
    """The games between settled players, with their ratings at the start of the period."""
    played, settled = np.zeros(len(timeline.players), int), []
    for games in timeline.by_period:
        settled.append(np.minimum(played[games.white], played[games.black]) >= SETTLED_GAMES)
        played += games.counts(len(played))
    white, black = (
        np.where(np.concatenate(settled), to_rating(side["mean"]), np.nan)
        for side in priors_by_game(system, timeline, timeline.periods)
    )
    return _rated(timeline, white, black, "rating from a filter with β1 = 0")


def level_term(games: pd.DataFrame) -> pd.DataFrame:
    """The paper's GAM: its centred smooth in mean rating, with a 95% band. AIC sets the penalty."""
    close = games.loc[games["gap"].abs() < CLOSE, ["level", "gap", "draw"]]
    _enough(close, f"with a rating gap under {CLOSE}")
    low, high = close["level"].min(), close["level"].max()
    x = np.column_stack([(close["level"] - low) / (high - low), close["gap"].abs() / CLOSE])
    _, term, error = min(_smooths(x, close["draw"].to_numpy(float)), key=lambda found: found[0])
    curve = pd.DataFrame({"level": close["level"].to_numpy(), "term": term})
    curve = curve.assign(low=term - 1.96 * error, high=term + 1.96 * error).sort_values("level")
    # The outermost games would stretch the axis over a range that holds next to no data.
    shown = (np.linspace(0.002, 0.998, 400) * len(curve)).astype(int)
    return curve.iloc[shown].assign(games=len(close))


def _smooths(x: Floats, draw: Floats) -> Iterator[tuple[float, Floats, Floats]]:
    """For each penalty, the AIC, and the first smooth with its standard error."""
    splines, start = BSplines(x, df=[10, 4], degree=[3, 3], constraints="center"), None
    for a in PENALTIES[::-1]:
        fit = _fitted(GLMGam(draw, np.ones((len(x), 1)), splines, [a, a], Binomial()), start)
        yield fit.aic, *fit.partial_values(0, include_constant=False)
        start = fit.params
        del fit


def _fitted(model: GLM, start: Floats | None = None) -> Any:
    """By Newton's method, as the default factorises copies of the design in each iteration."""
    gc.collect()  # earlier fits hold their designs in cycles
    start = np.zeros(model.exog.shape[1]) if start is None else start
    return model.fit(start, method="newton", max_start_irls=0)


def draw_slope(games: pd.DataFrame) -> Interval:
    """The rise in the log-odds of a draw per 100 points of mean rating, at a given gap."""
    _enough(games, "between rated players")
    gap = games["gap"].to_numpy() / 400
    # A draw's log-odds fall quadratically near an even game, and linearly far from it.
    bends = [np.hypot(gap, width) for width in (0.25, 1.0)]
    level = (games["level"] - games["level"].mean()) / 100
    design = np.column_stack([level, np.ones(len(gap)), *bends, np.tanh(gap) * games["advantage"]])
    design = design if games["advantage"].any() else design[:, :-1]
    fit = _fitted(GLM(games["draw"].to_numpy(float), design, Binomial()))
    influence = len(gap) * fit.resid_response * (design @ fit.normalized_cov_params[0])
    return mean_over_games(fit.params[0] + influence, games["white"], games["black"])


def draw_rates(games: pd.DataFrame, bins: int = 8) -> pd.DataFrame:
    """The share of draws by mean rating, in the closer half of the games."""
    close = games[games["gap"].abs() <= games["gap"].abs().median()]
    rows = []
    for _, part in close.groupby(pd.qcut(close["level"], bins, labels=False, duplicates="drop")):
        rate = mean_over_games(part["draw"].to_numpy(float), part["white"], part["black"])
        rows.append({"level": part["level"].mean(), **vars(rate)})
    return pd.DataFrame(rows)


def replay(system: PaperModel, timeline: Timeline, random: np.random.Generator) -> Timeline:
    """The same pairings, with results drawn from the system's own model and posteriors.

    Each player keeps one standardised error throughout, so the less a player is known, the further
    their strength lies from their rating. That could fake a rise, and the replay would show it.
    """
    error, outcomes = random.normal(size=len(timeline.players)), []
    for step in walk(system, timeline):
        strength = step.posterior["mean"] + error * np.sqrt(step.posterior["variance"])
        sides = strength[step.games.white], strength[step.games.black], step.games.advantage
        outcomes.append(draw_outcomes(system.outcomes.probabilities(*sides), random))
    games = replace(timeline.games, outcome=np.concatenate(outcomes).astype(np.int8))
    return replace(timeline, games=games)


def with_controls(study: Study, random: np.random.Generator) -> tuple[RatedGames, ...]:
    """The study's rated games, and two replays of them with β1 = 0.

    In the first the ratings are the true strengths, so any trend is a fault of the regression. In
    the second they are uncertain, which shows how much of a trend their errors could make.
    """
    flat = flat_filter(study)
    replayed = replay(flat, study.timeline, random)
    if real := published_ratings(study):
        drawn = replayed.games.outcome[real.table.index] == DRAW
        uncertain = replace(real, table=real.table.assign(draw=drawn))
    else:
        real, uncertain = (filtered_ratings(flat, games) for games in (study.timeline, replayed))
    level, gap, advantage = real.table[["level", "gap", "advantage"]].to_numpy().T
    sides = to_strength(level + gap / 2), to_strength(level - gap / 2)
    drawn = draw_outcomes(flat.outcomes.probabilities(*sides, advantage), random) == DRAW
    return real, replace(real, table=real.table.assign(draw=drawn)), uncertain


def _rated(timeline: Timeline, white: np.ndarray, black: np.ndarray, source: str) -> RatedGames:
    games = timeline.games
    table = pd.DataFrame({"white": games.white, "black": games.black, "advantage": games.advantage})
    table = table.assign(level=(white + black) / 2, gap=white - black, draw=games.outcome == DRAW)
    return RatedGames(table.dropna(), source)


def _enough(games: pd.DataFrame, kind: str) -> None:
    if len(games) < FEWEST_GAMES or games["draw"].nunique() < 2:
        raise InputError(
            f"A trend in draws needs {FEWEST_GAMES} games {kind}, some drawn and some not. "
            f"There are {len(games)}, with {games['draw'].sum()} draws."
        )
