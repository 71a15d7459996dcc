"""A system's forecasts against those of a tuned Elo, on games that neither was tuned on."""

from dataclasses import dataclass

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.evaluation.forecaster import users_forecasts
from halfpoint.evaluation.scores import Interval, log_loss, mean_over_games
from halfpoint.evaluation.tuning import tune
from halfpoint.lists.fitting import Plan
from halfpoint.lists.wording import stretch
from halfpoint.output.words import counted
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.registry import choose

FEWEST_GAMES = 30


@dataclass(frozen=True)
class Comparison:
    """A system's forecasts beside those of a tuned Elo, on games that neither was tuned on."""

    periods: str
    """The periods that were scored, in words."""
    games: int
    """The number of games that were scored."""
    log_loss: float
    """The system's mean log-loss, in nats a game."""
    elo_log_loss: float
    """The same for Elo."""
    gain: Interval
    """Elo's loss less the system's, so above 0 the system is better. It has an `estimate`, and the
    `low` and `high` ends of a 95% interval."""

    def summary(self) -> str:
        """The verdict in words, or why there is none."""
        gain = self.gain
        low, high = round(gain.low, 3), round(gain.high, 3)  # as printed
        verdict = "better" if low > 0 else "worse" if high < 0 else "no clear difference"
        if self.games < FEWEST_GAMES or low == high != 0:
            return (
                f"No verdict against Elo: the {counted(self.games, 'game')} of {self.periods} "
                f"{'is' if self.games == 1 else 'are'} too few, or too much alike, to tell."
            )
        return (
            f"Against a tuned Elo on {counted(self.games, 'game')} of {self.periods}, with all "
            f"tuning on earlier games: {verdict}.\n  Log-loss {self.log_loss:.3f} against Elo's "
            f"{self.elo_log_loss:.3f}; gain {gain.estimate:z.3f}, 95% interval {gain.low:z.3f} to "
            f"{gain.high:z.3f}."
        )


def compare_with_elo(
    forecast: Floats, timeline: Timeline, plan: Plan, forecaster: bool
) -> Comparison:
    """`forecast` is for the games of `plan.late`, by parameters that have not seen them.

    If it is the `forecaster`'s, Elo gets the forecaster too. A row of NaN counts for neither.
    """
    elo = tune(choose("elo"), timeline, plan.early).system
    made = ~np.isnan(forecast[:, 0])
    games = timeline.games[timeline.scored(plan.late)[made]]
    ours = log_loss(forecast[made], games.outcome)
    theirs = log_loss(users_forecasts(elo, timeline, plan.late, forecaster)[made], games.outcome)
    gain = mean_over_games(theirs - ours, games.white, games.black)
    periods = stretch(timeline.calendar, plan.late)
    return Comparison(periods, len(games), float(ours.mean()), float(theirs.mean()), gain)
