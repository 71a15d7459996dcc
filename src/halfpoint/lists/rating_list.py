"""A rating list, as one labelled result."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from halfpoint.archives.kinds import kind_name
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.arrays import Floats, Integers
from halfpoint.errors import InputError
from halfpoint.evaluation.forecaster import users_forecasts
from halfpoint.evaluation.walk import Filter, final_state
from halfpoint.lists.account import Account
from halfpoint.lists.comparison import Comparison, compare_with_elo
from halfpoint.lists.explanation import Explanation, explain_period
from halfpoint.lists.fitting import Fitting
from halfpoint.lists.fixtures import match_fixtures
from halfpoint.lists.history import history_table, labelled, with_hindsight, with_progress
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.moves import describe_moves
from halfpoint.lists.pools import find_pools
from halfpoint.lists.predicting import Predictor, pair_up
from halfpoint.lists.reading import TableSource
from halfpoint.lists.wording import named, stretch
from halfpoint.output.words import counted, some
from halfpoint.periods.calendar import Moment
from halfpoint.periods.timeline import SIDES
from halfpoint.systems.base import State, System

log = logging.getLogger(__name__)

PROVISIONAL_GAMES, PROVISIONAL_RD = 10, 125
IDLE_QUARTERS, IDLE_NUMBERED_PERIODS = 4, 12
TIE = 1e-6  # points: what rounding leaves between equal ratings
CAVEAT = (
    "This list stands as it was published, under an earlier rule. Histories, explanations and "
    "forecasts follow the corrected rule, so they can differ from it until its next update."
)


@dataclass(frozen=True, eq=False)
class RatingList:
    """The ratings at the end of the last period, and all that is needed to carry them on."""

    system_name: str
    """The name of the rating system."""
    system: System = field(repr=False)
    ledger: Ledger = field(repr=False)
    kept_state: State | None = field(repr=False)  # None for a list from an outdated rule
    previous: Floats = field(repr=False)  # ratings a period earlier; NaN for a newcomer
    min_games: int = 0
    account: Account | None = field(default=None, repr=False)  # None for a loaded list
    fitting: Fitting | None = field(default=None, repr=False)  # None for a loaded or resumed list
    notes: tuple[str, ...] = field(default=(), repr=False)  # more of what this run did
    moves: pd.DataFrame | None = field(default=None, repr=False)
    """If the past was rated again, as by `amend`, a frame of `player`, `before`, `after` and
    `change`. Otherwise `None`."""
    published: pd.DataFrame | None = field(default=None, repr=False)  # by an earlier halfpoint
    supersedes: frozenset[int] = field(default=frozenset(), repr=False)  # ledgers' fingerprints

    @property
    def outdated(self) -> bool:
        """Whether the list stands as published under a rule that has since been corrected."""
        return self.kept_state is None

    @property
    def caveat(self) -> str | None:
        """What a reader of an outdated list's history must know."""
        return CAVEAT if self.outdated else None

    @cached_property
    def state(self) -> State:
        """The system's record of each player, in the order of `ledger.players`."""
        kept = self.kept_state
        return final_state(self.system, self.ledger.timeline) if kept is None else kept

    @property
    def lineage(self) -> frozenset[int]:
        """The fingerprints of the ledgers that a list made from this one may be saved over."""
        return self.supersedes | {self.ledger.fingerprint}

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """The system's columns of the list, and `provisional`, in the order of `ledger.players`."""
        if self.published is not None:
            return self.published
        unrated, games = np.isnan(self.ledger.timeline.start_rating), self.ledger.game_counts
        ratings = self.system.ratings(self.state)
        unsure = unrated | (ratings["rd"] > PROVISIONAL_RD)
        return ratings.assign(provisional=unsure & (games < PROVISIONAL_GAMES))

    @property
    def games(self) -> pd.DataFrame:
        """Every game that the list rests on, in a form that `rate` and `amend` read."""
        games, ids = self.ledger.games, self.ledger.ids
        return games.assign(**{f"{side}_id": games[side].map(ids) for side in SIDES if ids})

    @property
    def parameters(self) -> dict[str, float]:
        """A dict of every parameter, tuned or not. Give it to `rate` to fix them all."""
        return self.system.parameters

    @property
    def last_period(self) -> str:
        """The label of the period through which the list is rated."""
        return self.ledger.calendar.label(self.ledger.timeline.periods[-1])

    @cached_property
    def table(self) -> pd.DataFrame:
        """The list, as a frame of the players with at least `min_games`, best first.

        Equal ratings share a rank. Inactive players have no rank. Nor have provisional players,
        unless most active players are provisional.
        """
        ledger, timeline, calendar = self.ledger, self.ledger.timeline, self.ledger.calendar
        ratings, games = self.ratings.drop(columns="provisional"), ledger.game_counts
        rating, last = ratings["rating"].to_numpy(), ledger.last_played
        idle = round(IDLE_QUARTERS / calendar.quarters) if calendar.dated else IDLE_NUMBERED_PERIODS
        inactive = (last < 0) | (last < timeline.periods[-1] - idle)
        provisional = self.ratings["provisional"].to_numpy()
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
        if self.published is None:
            lower = np.diff(rating[order][ranked], prepend=np.inf) < -TIE
            rank[ranked] = np.maximum.accumulate(lower * np.arange(1, len(lower) + 1))
        return pd.DataFrame({"rank": rank} | {name: c.take(order) for name, c in columns.items()})

    @cached_property
    def comparison(self) -> Comparison | None:
        """A `Comparison` with Elo, computed on first use.

        It is `None` for a loaded or resumed list, and for one of under three periods.
        """
        fitting, timeline = self.fitting, self.ledger.timeline
        if fitting is None or fitting.plan is None or not fitting.plan.late:
            return None
        forecast = users_forecasts(fitting.blind, timeline, fitting.plan.late)
        return compare_with_elo(forecast, timeline, fitting.plan, self.system.with_forecaster)

    def summary(self) -> str:
        """What was read, left out, tuned and rated, and how the forecasts compare with Elo's."""
        lines = self.account.lines(self.ledger) if self.account else []
        lines += [*self.notes, *([] if self.moves is None else describe_moves(self.moves))]
        lines += [self._describe_list(), *filter(None, [self.caveat])]
        if (self._pools > 1).any():
            lines.append(self._describe_pools())
        if self.fitting:
            lines += self.fitting.lines(self.ledger.timeline)
            if self.system_name != "elo":
                lacking = "No comparison with Elo: that needs games in three periods."
                lines.append(self.comparison.summary() if self.comparison else lacking)
        return "\n".join(lines)

    def predict(
        self,
        white: str | Sequence[str],
        black: str | Sequence[str],
        neutral: bool = False,
        kind: str | None = None,
        forecaster: bool | None = None,
    ) -> pd.DataFrame:
        """A frame of `p_white`, `p_draw` and `p_black` for games of the next period.

        Each side is a name or a sequence of names. `neutral` gives neither side an advantage. The
        default `kind` of game is the list's commonest. `forecaster` says whether the forecaster
        revises the system's forecasts; by default it does so only for `halfpoint`. It learns from
        all the games, so its first forecast rates them again.
        """
        table, games = pair_up(self.ledger, white, black, kind_name(kind or ""), neutral)
        self._warn_if_outdated()
        return self._predictor.predict(table, games, forecaster)

    def predict_fixtures(
        self,
        fixtures: TableSource,
        neutral: bool = False,
        kind: str | None = None,
        forecaster: bool | None = None,
        options: ReadOptions = DEFAULTS,
    ) -> pd.DataFrame:
        """As `predict`, for a frame or files of pairings, with their kinds, tags and newcomers."""
        table, games = match_fixtures(
            self.ledger, fixtures, options, kind_name(kind or ""), neutral
        )
        self._warn_if_outdated()
        return self._predictor.predict(table, games, forecaster)

    def explain(self, player: str, period: Moment | None = None) -> Explanation:
        """An `Explanation` of why a rating moved in a period.

        The default period is the last in which the player played, which gave them their present
        rating. This rates the games again, as a list keeps no history in memory.
        """
        timeline, calendar = self.ledger.timeline, self.ledger.calendar
        position = self.ledger.directory.position(player)
        listed = range(timeline.entry[position], len(timeline.periods))
        last = int(self.ledger.last_played[position])
        if period is None:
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
        with self._replay() as again:
            return explain_period(again, self.ledger, position, number)

    def history(self, smooth: bool = False) -> pd.DataFrame:
        """A frame of `player`, `period`, `rating`, `rd` and `games`, for each period played.

        `smooth` adds `smoothed_rating` and `smoothed_rd`: the same in the light of later games.
        Like `explain`, this rates the games again.
        """
        timeline = self.ledger.timeline
        with self._replay() as again:
            table = history_table(self.system, with_progress(again, len(timeline.periods)))
        if smooth:
            table = with_hindsight(table, self.system, timeline)
        return labelled(table, timeline)

    def _warn_if_outdated(self) -> None:
        if self.outdated:
            log.warning(CAVEAT)

    @contextmanager
    def _replay(self) -> Iterator[Filter]:
        """A filter at the list's beginning, which should end in the list's state."""
        self._warn_if_outdated()
        again = Filter(self.system, self.ledger.timeline)
        yield again
        state = again.after(self.ledger.timeline.periods[-1])
        if not self.outdated and not np.allclose(state["mean"], self.state["mean"], atol=5e-3):
            log.warning(
                "Rated again by this version of halfpoint, the saved games don't give the "
                "saved ratings. The list stands, but its past is shown as rated again."
            )

    @cached_property
    def _predictor(self) -> Predictor:
        return Predictor(self.system, self.ledger, self.state, self._pools)

    @cached_property
    def _pools(self) -> Integers:
        return find_pools(self.ledger.timeline.games, self.ledger.game_counts)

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
