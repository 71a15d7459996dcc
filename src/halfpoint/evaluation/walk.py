"""Walk a system through the periods: widen, admit newcomers, forecast, update."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.periods.games import Games
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import State, System


@dataclass(frozen=True)
class Step:
    """One period. A player's records mean nothing before `timeline.entry` admits them."""

    period: int
    games: Games
    prior: State
    posterior: State


def walk(
    system: System, timeline: Timeline, periods: range | None = None, state: State | None = None
) -> Iterator[Step]:
    """Every period, or a run of them from the `state` in which the one before it ended."""
    fresh = system.start(timeline.start_rating, timeline.start_rd)
    state = fresh if state is None else state
    for period in timeline.periods if periods is None else periods:
        prior = _prior(system, state, fresh, timeline.entrants[period])
        games = timeline.by_period[period]
        state = system.update(prior, games)
        yield Step(period, games, prior, state)


def final_state(system: System, timeline: Timeline, periods: range | None = None) -> State:
    """The posterior after the last of the periods."""
    state = system.start(timeline.start_rating, timeline.start_rd)
    for step in walk(system, timeline, periods):
        state = step.posterior
    return state


def forecasts(system: System, timeline: Timeline, window: range) -> Floats:
    """One row for each scored game of the window, from earlier periods and its pre-game facts."""
    rows = [forecast_period(system, timeline, *each) for each in priors(system, timeline, window)]
    return np.concatenate([np.empty((0, 3)), *rows])


def priors(system: System, timeline: Timeline, window: range) -> Iterator[tuple[int, State]]:
    """Each period of the window, with the state before its games."""
    window = timeline.periods[max(window.start, 0) : window.stop]
    state = fresh = system.start(timeline.start_rating, timeline.start_rd)
    for step in walk(system, timeline, range(window.stop - 1), state):
        state = step.posterior
        if step.period in window:
            yield step.period, step.prior
    if window:  # the last period need not be absorbed
        yield window[-1], _prior(system, state, fresh, timeline.entrants[window[-1]])


def _prior(system: System, state: State, fresh: State, entrants: Integers) -> State:
    prior = system.widen(state)
    if len(entrants):
        prior = prior.copy() if prior is state else prior
        prior.put(entrants, system.admit(fresh.take(entrants), prior))
    return prior


def forecast_period(system: System, timeline: Timeline, period: int, prior: State) -> Floats:
    """One row for each of a period's scored games, from the state before it."""
    games = timeline.scored_by_period[period]
    players = np.concatenate([games.white, games.black])
    records = prior.take(players)
    if timeline.tagged[timeline.entrants[period]].any():
        # A newcomer's prior may rest on another game's tag, which this game must not see.
        new = np.flatnonzero(timeline.tagged[players] & (timeline.entry[players] == period))
        tags = np.concatenate([games.white_rating, games.black_rating])[new]
        records.put(new, system.admit(system.start(tags, np.full(len(new), np.nan)), prior))
    return system.forecast(records[: len(games)], records[len(games) :], games.advantage)
