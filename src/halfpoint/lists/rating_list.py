"""A rating list, as one labelled result."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.errors import InputError
from halfpoint.evaluation.walk import Step, forecasts
from halfpoint.lists.account import Account
from halfpoint.lists.comparison import Comparison, compare_with_elo
from halfpoint.lists.explanation import Explanation, explain_period
from halfpoint.lists.fitting import Fitting
from halfpoint.lists.history import history_table, labelled, walk_with_progress, with_hindsight
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.lookup import Directory
from halfpoint.lists.pools import find_pools
from halfpoint.lists.wording import counted, named, some, stretch
from halfpoint.model.outcomes import FORECAST_COLUMNS
from halfpoint.periods.calendar import MONTHS, Moment
from halfpoint.systems.base import State, System

log = logging.getLogger(__name__)

PROVISIONAL_GAMES = 10
IDLE_TICKS = MONTHS["year"]  # months, or numbered periods


@dataclass(frozen=True, eq=False)
class RatingList:
    """The ratings at the end of the last period, and all that is needed to carry them on."""

    system_name: str
    system: System = field(repr=False)
    ledger: Ledger = field(repr=False)
    state: State = field(repr=False)  # in the order of `ledger.timeline.players`
    previous: Floats = field(repr=False)  # ratings a period earlier; NaN for a newcomer
    min_games: int = 0
    account: Account | None = field(default=None, repr=False)  # None for a loaded list
    fitting: Fitting | None = field(default=None, repr=False)  # None for a loaded or resumed list

    @property
    def parameters(self) -> dict[str, float]:
        """Every parameter, tuned or not. Given to `rate` as `parameters`, they fix them all."""
        return asdict(self.system)

    @property
    def last_period(self) -> str:
        return self.ledger.calendar.label(self.ledger.timeline.periods[-1])

    @cached_property
    def table(self) -> pd.DataFrame:
        """The players with at least `min_games`, best first.

        The inactive have no rank. Nor have the provisional, unless most active players are.
        """
        ledger, timeline, calendar = self.ledger, self.ledger.timeline, self.ledger.calendar
        ratings, games, last = (
            self.system.ratings(self.state),
            ledger.game_counts,
            ledger.last_played,
        )
        rating = ratings["rating"].to_numpy()
        idle = IDLE_TICKS // calendar.span if calendar.dated else IDLE_TICKS
        inactive = (last < 0) | (last < timeline.periods[-1] - idle)
        provisional = (games < PROVISIONAL_GAMES) & np.isnan(timeline.start_rating)
        labels = [calendar.label(period) for period in timeline.periods]
        columns = {
            "player": timeline.players,
            **({"id": timeline.players.map(ledger.ids).astype("str")} if ledger.ids else {}),
            **{str(name): column.array for name, column in ratings.items()},
            "games": games,
            "change": rating - self.previous,
            "last_played": pd.Categorical.from_codes(last, labels, ordered=True),
            "provisional": provisional,
            "inactive": inactive,
            "pool": pd.arrays.IntegerArray(self._pools, self._pools == 0),
        }
        order = np.argsort(-rating, kind="stable")
        order = order[games[order] >= self.min_games]
        active, established = ~inactive[order], ~(inactive | provisional)[order]
        ranked = established if 2 * established.sum() >= active.sum() else active
        rank = pd.arrays.IntegerArray(np.cumsum(ranked), ~ranked)
        return pd.DataFrame({"rank": rank} | {name: c.take(order) for name, c in columns.items()})

    @cached_property
    def comparison(self) -> Comparison | None:
        """Forecasts against a tuned Elo's; None for a saved list, or under three periods."""
        fitting, timeline = self.fitting, self.ledger.timeline
        if fitting is None or fitting.plan is None or not fitting.plan.late:
            return None
        forecast = forecasts(fitting.blind, timeline, fitting.plan.late)
        return compare_with_elo(forecast, timeline, fitting.plan)

    def summary(self) -> str:
        """What was read, left out, tuned and rated, and how the forecasts compare with Elo's."""
        lines = self.account.lines(self.ledger) if self.account else []
        lines.append(self._describe_list())
        if (self._pools > 1).any():
            lines.append(self._describe_pools())
        if self.fitting:
            lines += self.fitting.lines(self.ledger.timeline)
            if self.system_name != "elo":
                lacking = "No comparison with Elo: that needs games in three periods."
                lines.append(self.comparison.summary() if self.comparison else lacking)
        return "\n".join(lines)

    def predict(
        self, white: str | Sequence[str], black: str | Sequence[str], neutral: bool = False
    ) -> pd.DataFrame:
        """A row of probabilities for each pairing, as a game of the next period."""
        sides = [self._positions(names) for names in (white, black)]
        if len({len(side) for side in sides} - {1}) > 1:
            raise InputError(f"There are {len(sides[0])} Whites and {len(sides[1])} Blacks.")
        first, second = np.broadcast_arrays(*sides)
        players = self.ledger.timeline.players
        if (same := first == second).any():
            raise InputError(f"{players[first[same][0]]!r} is on both sides of a game.")
        if (apart := self._pools[first] != self._pools[second]).any():
            pair = players[[first[apart][0], second[apart][0]]]
            log.warning("No chain of games links %r and %r, so the forecast is a guess.", *pair)
        prior = self.system.widen(self.state)
        advantage = np.full(len(first), 0.0 if neutral else 1.0)
        forecast = self.system.forecast(prior[first], prior[second], advantage)
        names = {"white": players[first], "black": players[second]}
        return pd.DataFrame(names | dict(zip(FORECAST_COLUMNS, forecast.T, strict=True)))

    def explain(self, player: str, period: Moment | None = None) -> Explanation:
        """Why a rating moved in a period: by default the last in which the player played."""
        timeline, calendar = self.ledger.timeline, self.ledger.calendar
        position = self._directory.position(player)
        listed = range(timeline.entry[position], len(timeline.periods))
        if period is None:
            last = int(self.ledger.last_played[position])
            number = last if last >= 0 else listed[-1]
        else:
            by_label = {calendar.label(number): number for number in timeline.periods}
            label = str(period).upper()
            number = by_label[label] if label in by_label else calendar.period_of(period)
        if number not in listed:
            raise InputError(
                f"{timeline.players[position]!r} is rated for {stretch(calendar, listed)}, "
                f"and not for {named(calendar, number)}."
            )
        return explain_period(self.system, self.ledger, position, number, self._replay())

    def history(self, smooth: bool = False) -> pd.DataFrame:
        """Each player's rating after each period that they played.

        `smooth` adds `smoothed_rating` and `smoothed_rd`: the same in the light of later games.
        """
        timeline = self.ledger.timeline
        table = history_table(self.system, timeline, self._replay())
        if smooth:
            table = with_hindsight(table, self.system, timeline)
        return labelled(table, timeline)

    def _replay(self) -> Iterator[Step]:
        timeline = self.ledger.timeline
        for step in walk_with_progress(self.system, timeline, timeline.periods):
            is_last = step.period == timeline.periods[-1]
            if is_last and not np.allclose(step.posterior["mean"], self.state["mean"], atol=5e-3):
                log.warning(
                    "Rated again by this version of halfpoint, the saved games don't give the "
                    "saved ratings. The list stands, but its past is shown as rated again."
                )
            yield step

    @cached_property
    def _pools(self) -> Integers:
        return find_pools(self.ledger.timeline.games, self.ledger.game_counts)

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self.ledger.timeline.players, self.ledger.ids, self.ledger.aliases)

    def _positions(self, names: str | Sequence[str]) -> Integers:
        codes, distinct = pd.factorize(pd.Series(names), use_na_sentinel=False)
        return np.array([self._directory.position(str(name)) for name in distinct], int)[codes]

    def _describe_list(self) -> str:
        timeline, table = self.ledger.timeline, self.table
        marks = [
            f"{n:,} {mark}" for mark in ("provisional", "inactive") if (n := table[mark].sum())
        ]
        if hidden := len(timeline.players) - len(table):
            marks.append(f"{hidden:,} more have under {counted(self.min_games, 'game')}")
        return (
            f"Rated {counted(len(timeline.games), 'game')} of "
            f"{stretch(timeline.calendar, timeline.periods)} by the {self.system_name} system. "
            f"The list has {counted(len(table), 'player')}"
            + (f" ({', '.join(marks)})." if marks else ".")
        )

    def _describe_pools(self) -> str:
        sizes = np.bincount(self._pools)[1:]
        outside = self.ledger.timeline.players[self._pools > 1].tolist()
        return (
            f"The players form {len(sizes):,} pools that never meet, and ratings from different "
            f"pools are not comparable. The largest has {sizes[0]:,} players; outside it are "
            f"{some(outside)}."
        )
