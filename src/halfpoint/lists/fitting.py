"""Tune a system with no window given, and hold back the last periods to check it."""

import logging
import os
from collections import deque
from dataclasses import asdict, dataclass, replace

import numpy as np

from halfpoint.errors import ConvergenceError
from halfpoint.evaluation.scores import log_loss
from halfpoint.evaluation.space import Space
from halfpoint.evaluation.tuning import TOLERANCE, Tuning, tune
from halfpoint.evaluation.walk import forecasts, walk
from halfpoint.lists.wording import counted, stretch
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import Candidate, System

log = logging.getLogger(__name__)

# Tuning walks the same periods a hundred times or more, so it walks only the latest of them.
MOST_GAMES, FEWEST_PERIODS = 70_000, 4
PERIOD_COST = 500  # games that a period counts for, however few it holds
STEP_SHARES = (1, 0.75, 0.5, 0.25, 0)
SETTLING, HELD_BACK = 0.25, 0.2  # shares of the games walked: the first, and the last
LIST_TOLERANCE = 1e-4  # nats a game; the gains below it take most of the time
LONG_WORK = 10_000  # games
THREADS = min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class Plan:
    """Tuning walks from period `first`, and scores `early`. `late` is held back to check it."""

    first: int
    early: range
    late: range

    @property
    def whole(self) -> range:
        return range(self.early.start, self.late.stop)


@dataclass(frozen=True)
class Fitting:
    plan: Plan | None  # None where the games lie in one period
    system: System
    blind: System  # as tuned before any game of `plan.late` was seen
    tuning: Tuning | None
    window: range  # what `tuning` scored

    def lines(self, timeline: Timeline) -> list[str]:
        if self.tuning is None:
            return ["Nothing is tuned: that needs games in two periods."] * (self.plan is None)
        estimates = self.tuning.parameters
        games = counted(len(timeline.rows[timeline.span(self.window)]), "game")
        lines = [
            f"Tuned {counted(len(estimates), 'parameter')} on the {games} of "
            f"{stretch(timeline.calendar, self.window)}."
        ]
        # An effect that is off by default, and stays off, has reached nothing.
        defaults = estimates["parameter"].map(asdict(type(self.system)()))
        if len(bound := estimates[estimates["at_bound"] & (estimates["estimate"] != defaults)]):
            values = ", ".join(f"{row.parameter}={row.estimate:.4g}" for row in bound.itertuples())
            lines.append(f"Tuning reached a bound at {values}; --param NAME=VALUE fixes a value.")
        if not self.tuning.converged:
            lines.append("Tuning stopped before it converged, with the best values that it found.")
        return lines


def fit(candidate: Candidate, timeline: Timeline) -> Fitting:
    plan, candidate = make_plan(timeline), identifiable(candidate, timeline)
    if plan is None:
        return Fitting(plan, candidate.system, candidate.system, None, range(0))
    early = fit_early(candidate, timeline, plan, LIST_TOLERANCE)
    # A long archive has games enough without the last ones, and a second checkpoint gains little.
    if early.tuning is None or not plan.late or plan.first:
        return early
    tuning = tune(
        candidate,
        timeline,
        plan.whole,
        threads=THREADS,
        initial=early.system,
        tolerance=LIST_TOLERANCE,
    )
    return Fitting(plan, tuning.system, early.system, tuning, plan.whole)


def fit_early(
    candidate: Candidate, timeline: Timeline, plan: Plan, tolerance: float = TOLERANCE
) -> Fitting:
    if not candidate.tuned:
        return Fitting(plan, candidate.system, candidate.system, None, range(0))
    if len(timeline.games) > LONG_WORK:
        log.info("Tuning the parameters, which is the long part.")
    tuning = tune_early(candidate, timeline, plan, tolerance)
    return Fitting(plan, tuning.system, tuning.system, tuning, plan.early)


def make_plan(timeline: Timeline) -> Plan | None:
    offsets, end = timeline.offsets, len(timeline.periods)
    played = np.flatnonzero(np.diff(offsets))
    affordable = offsets[-1] - offsets[played] + PERIOD_COST * (end - played) <= MOST_GAMES
    walked = played[-max(affordable.sum(), FEWEST_PERIODS) :]
    first = int(walked[0]) if len(walked) < len(played) else 0
    if len(walked) < 3:
        return Plan(first, range(walked[1], end), range(end, end)) if len(walked) == 2 else None
    before = offsets[walked] - offsets[first]
    shares = before / (offsets[-1] - offsets[first])
    late = int(np.clip(np.abs(shares - (1 - HELD_BACK)).argmin(), 2, len(walked) - 1))
    early = int(np.clip(np.searchsorted(shares, SETTLING, "right") - 1, 1, late - 1))
    return Plan(first, range(walked[early], walked[late]), range(walked[late], end))


def identifiable(candidate: Candidate, timeline: Timeline) -> Candidate:
    """Less the priors that no game bears on. With nobody rated, the scale's level is a choice."""
    unrated = np.isnan(timeline.start_rating)
    idle = {"unrated_rating", "rated_rd"} if unrated.all() else set()
    idle |= set() if unrated.any() else {"unrated_rating", "unrated_rd"}
    return replace(candidate, tuned=tuple(name for name in candidate.tuned if name not in idle))


def tune_early(
    candidate: Candidate, timeline: Timeline, plan: Plan, tolerance: float = TOLERANCE
) -> Tuning:
    """Tune on `plan.early`, with the periods before `plan.first` rated once, by the defaults."""
    earlier = deque(walk(candidate.system, timeline, range(plan.first)), maxlen=1)
    checkpoint = earlier[0] if earlier else None
    tuning = tune(
        candidate, timeline, plan.early, threads=THREADS, checkpoint=checkpoint, tolerance=tolerance
    )
    return _tempered(tuning, candidate, timeline, plan.early) if checkpoint else tuning


def _tempered(tuning: Tuning, candidate: Candidate, timeline: Timeline, window: range) -> Tuning:
    """New parameters would have left another checkpoint, so their step may be too long.

    Shorten it for as long as that improves the forecasts made from the very first period.
    """
    space = Space(candidate.system, candidate.tuned)
    start, end = space.locate(candidate.system), space.locate(tuning.system)
    best = replace(tuning, log_loss=np.inf)
    for share in STEP_SHARES:
        values = space.values(start + share * (end - start))
        system = replace(candidate.system, **values)
        if (loss := _loss_from_the_start(system, timeline, window)) > best.log_loss:
            break
        estimates = tuning.parameters.assign(estimate=list(values.values()))
        estimates["at_bound"] &= share == 1
        best = replace(tuning, system=system, log_loss=loss, parameters=estimates)
    return best


def _loss_from_the_start(system: System, timeline: Timeline, window: range) -> float:
    """The window's mean log-loss; infinite if the system fails on the way to the last period."""
    outcome = timeline.games.outcome[timeline.span(window)]
    try:
        with np.errstate(all="ignore"):
            forecast = forecasts(system, timeline, range(window.start, len(timeline.periods)))
    except ConvergenceError:
        return np.inf
    return float(log_loss(forecast, outcome).mean()) if np.isfinite(forecast).all() else np.inf
