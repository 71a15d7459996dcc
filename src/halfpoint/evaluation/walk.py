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
    state = system.start(timeline.start_rating, timeline.start_rd)
    for step in walk(system, timeline, periods):
        state = step.posterior
    return state


def forecasts(
    system: System, timeline: Timeline, window: range, checkpoint: Step | None = None
) -> Floats:
    """One row for each game of the window, from earlier periods and its own pre-game facts.

    A `checkpoint` before the window stands for the periods through its own, which are not walked.
    """
    window = timeline.periods[max(window.start, 0) : window.stop]
    fresh = system.start(timeline.start_rating, timeline.start_rd)
    first, state = (checkpoint.period + 1, checkpoint.posterior) if checkpoint else (0, fresh)
    rows: list[Floats] = [np.empty((0, 3))]
    for step in walk(system, timeline, range(first, window.stop - 1), state):
        state = step.posterior
        if step.period in window:
            rows.append(forecast_period(system, timeline, step.period, step.prior))
    if window:  # the last period is forecast, and need not be absorbed
        prior = _prior(system, state, fresh, timeline.entrants[window[-1]])
        rows.append(forecast_period(system, timeline, window[-1], prior))
    return np.concatenate(rows)


def _prior(system: System, state: State, fresh: State, entrants: Integers) -> State:
    prior = system.widen(state)
    if len(entrants):
        prior = prior.copy() if prior is state else prior
        prior.put(entrants, system.admit(fresh.take(entrants), prior))
    return prior


def forecast_period(system: System, timeline: Timeline, period: int, prior: State) -> Floats:
    games = timeline.by_period[period]
    players = np.concatenate([games.white, games.black])
    records = prior.take(players)
    if timeline.tagged and len(timeline.entrants[period]):
        # A newcomer's prior may rest on another game's tag, which this game must not see.
        new = np.flatnonzero(timeline.entry[players] == period)
        tags = np.concatenate([games.white_rating, games.black_rating])[new]
        records.put(new, system.admit(system.start(tags, np.full(len(new), np.nan)), prior))
    return system.forecast(records[: len(games)], records[len(games) :], games.advantage)
