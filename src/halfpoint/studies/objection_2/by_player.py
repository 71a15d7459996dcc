"""Set each method's posterior beside the reference, player by player."""

from collections.abc import Mapping
from dataclasses import asdict

import numpy as np
import pandas as pd

from halfpoint.evaluation.smoothing import smooth
from halfpoint.evaluation.walk import final_state
from halfpoint.model.scale import POINTS, to_rating
from halfpoint.periods.calendar import Calendar
from halfpoint.periods.timeline import Timeline
from halfpoint.reference.cases import Case
from halfpoint.simulation.schedules import Period
from halfpoint.studies.objection_2.methods import JOINT, SMOOTHER
from halfpoint.systems.base import System


def compare(case: Case, systems: Mapping[str, System]) -> pd.DataFrame:
    """A row for each method and player at the end of the case's last period, in rating points.

    The reference is one of the methods, under the name `joint`.
    """
    timeline, reference = timeline_of(case.period), reference_table(case)
    reference = reference[case.period.time == case.period.time.max()]
    lists = {name: s.ratings(final_state(s, timeline)) for name, s in systems.items()}
    lists[JOINT] = pd.DataFrame({"rating": reference["reference"], "rd": reference["reference_rd"]})
    return pd.concat([beside(reference, name, found) for name, found in lists.items()])


def compare_smoothed(case: Case, system: System) -> pd.DataFrame:
    """The same for every period of a history, each in the light of all its games."""
    found = smooth(system, timeline_of(case.period)).set_index(["player", "period"])
    rows = list(zip(case.period.player, case.period.time, strict=True))
    return beside(reference_table(case), SMOOTHER, found.loc[rows])


def beside(reference: pd.DataFrame, method: str, found: pd.DataFrame) -> pd.DataFrame:
    """The rows of `reference_table`, with one method's rating and RD."""
    return reference.assign(method=method, **{k: found[k].to_numpy() for k in ("rating", "rd")})


def reference_table(case: Case) -> pd.DataFrame:
    """A row for each row of the case's period."""
    period, rows = case.period, len(case.period.rating)
    summary = case.reference.summary.head(rows)
    return pd.DataFrame(
        {
            **asdict(case.cell),
            "period": period.time + 1,
            "league": period.league,
            "player": period.player,
            "games": period.games.counts(rows),
            "truth": period.truth,
            "reference": to_rating(summary["mean"].to_numpy()),
            "reference_rd": summary["sd"] * POINTS,
            "mcse": summary["mean_error"] * POINTS,
            "rd_mcse": summary["sd_error"] * POINTS,
        }
    )


def timeline_of(period: Period) -> Timeline:
    """The same games for a walk. Its players are in the order of the rows of any one time."""
    player = period.player
    order = np.argsort(period.time[period.games.white], kind="stable")
    games, first = period.games[order], period.time == 0
    offsets = np.searchsorted(period.time[games.white], np.arange(period.time.max() + 2))
    return Timeline(
        calendar=Calendar(dated=False, span=1, origin=1),
        players=pd.RangeIndex(first.sum()),
        games=games.of(player[games.white], player[games.black], games.outcome, games.advantage),
        offsets=offsets,
        rows=order,
        entry=period.time[first],
        start_rating=period.rating[first],
        start_rd=period.rd[first],
        tagged=np.zeros(first.sum(), bool),
        timed=np.ones(len(games), bool),
    )
