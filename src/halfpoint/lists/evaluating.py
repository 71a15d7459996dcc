"""Tune a system on one window of a user's games, and score it on the games after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.sources import Source
from halfpoint.evaluation.forecaster import users_forecasts
from halfpoint.evaluation.scores import log_loss, ranked_probability_score
from halfpoint.evaluation.smoothing import smoothed_outlook
from halfpoint.lists.account import Account
from halfpoint.lists.comparison import Comparison, compare_with_elo
from halfpoint.lists.fitting import Fitting, Plan, fit_early
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.rating import DEFAULT_SYSTEM
from halfpoint.lists.reading import GameSource, read_ledger
from halfpoint.model.outcomes import FORECAST_COLUMNS, to_outcome
from halfpoint.output.words import counted
from halfpoint.periods.calendar import Moment
from halfpoint.periods.windows import choose_windows
from halfpoint.systems.registry import choose


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How well a system forecast the test games, each from the periods before its own."""

    system_name: str
    table: pd.DataFrame = field(repr=False)
    """A row for each test game: `date` or `period`, `white`, `black`, `score`, `p_white`, `p_draw`
    and `p_black`."""
    log_loss: float
    """The mean of −ln p, where p is the probability given to the result. Lower is better."""
    ranked_probability_score: float
    """The mean squared error of the cumulative probabilities. Lower is better."""
    comparison: Comparison
    """A `Comparison` with an Elo that is tuned on the same window."""
    ledger: Ledger = field(repr=False)
    account: Account = field(repr=False)
    fitting: Fitting = field(repr=False)

    @property
    def parameters(self) -> dict[str, float]:
        """A dict of every parameter, tuned or not."""
        return self.fitting.system.parameters

    def summary(self) -> str:
        """The notes that the command prints."""
        lines = [*self.account.lines(self.ledger), *self.fitting.lines(self.ledger.timeline)]
        lines.append(
            f"Tested {self.system_name} on {counted(len(self.table), 'game')} of "
            f"{self.comparison.periods}: log-loss {self.log_loss:.4f}, ranked probability score "
            f"{self.ranked_probability_score:.4f}."
        )
        return "\n".join(lines + [self.comparison.summary()] * (self.system_name != "elo"))


def evaluate(
    games: GameSource,
    system: str | None = None,
    *,
    tune_from: Moment,
    test_from: Moment,
    period: str | int | None = None,
    ratings: Source | pd.DataFrame | None = None,
    parameters: Mapping[str, float] | None = None,
    smooth: bool = False,
    forecaster: bool | None = None,
    options: ReadOptions = DEFAULTS,
) -> Evaluation:
    """Tune a system on one window of games, and forecast those after it. Returns an `Evaluation`.

    Parameters
    ----------
    games, system, period, ratings, parameters, options
        As for `rate`.
    tune_from, test_from
        A date or a period number. Each window starts with the period that holds it. Games before
        the tuning window only build up the ratings.
    smooth
        Whether to estimate all earlier ratings again in hindsight before each test period.
    forecaster
        Whether the forecaster revises the system's forecasts, and those of the Elo beside it. By
        default it does so only for the system `halfpoint`.

    Examples
    --------
    >>> games = pd.DataFrame({"period": [1, 2, 3], "white": "Ann", "black": "Bob", "score": 1})
    >>> evaluate(games, "glicko", tune_from=2, test_from=3).table["period"].tolist()
    [3]
    """
    name = system or DEFAULT_SYSTEM
    candidate = choose(name, parameters)  # refuses a wrong name before the games are read
    ledger, account = read_ledger(games, period, ratings, options)
    timeline = ledger.timeline
    windows = choose_windows(timeline, tune_from, test_from)
    plan = Plan(windows.tune, windows.test)
    fitting = fit_early(candidate.for_periods_of(ledger.calendar.quarters), timeline, plan)

    tuned = fitting.system
    forecaster = tuned.with_forecaster if forecaster is None else forecaster
    view = smoothed_outlook if smooth else None
    forecast = users_forecasts(tuned, timeline, windows.test, forecaster, view)
    table = ledger.games.take(timeline.rows[timeline.scored(windows.test)]).reset_index(drop=True)
    table[list(FORECAST_COLUMNS)] = forecast
    outcome = to_outcome(table["score"])
    when = "date" if ledger.calendar.dated else "period"
    return Evaluation(
        name,
        table[[when, "white", "black", "score", *FORECAST_COLUMNS]],
        float(log_loss(forecast, outcome).mean()),
        float(ranked_probability_score(forecast, outcome).mean()),
        compare_with_elo(forecast, timeline, plan, forecaster),
        ledger,
        account,
        fitting,
    )
