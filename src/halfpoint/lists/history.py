"""Ratings as they stood after each period."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from tqdm import tqdm

from halfpoint.arrays import Floats
from halfpoint.evaluation.smoothing import smooth
from halfpoint.evaluation.walk import Step, walk
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import State, System


def walk_with_progress(
    system: System, timeline: Timeline, periods: range, state: State | None = None
) -> Iterator[Step]:
    """As `walk`, with a bar on a terminal once it takes long."""
    steps = walk(system, timeline, periods, state)
    yield from tqdm(
        steps, "Rating", len(periods), unit=" periods", disable=None, leave=False, delay=2
    )


def ratings_after(system: System, timeline: Timeline, period: int, state: State) -> pd.DataFrame:
    """The list of the players admitted by then, indexed by their positions in the timeline."""
    admitted = np.flatnonzero(timeline.entry <= period)
    return system.ratings(state.take(admitted)).set_axis(admitted)


def finish(
    system: System, timeline: Timeline, first: int = 0, state: State | None = None
) -> tuple[State, Floats]:
    """The state after the last period, and the ratings before it: a start list's, or NaN if new."""
    states = deque([] if state is None else [state], maxlen=2)
    steps = walk_with_progress(system, timeline, timeline.periods[first:], state)
    states.extend(step.posterior for step in steps)
    previous = np.where(timeline.tagged, np.nan, timeline.start_rating)
    if len(states) == 2:
        listed = ratings_after(system, timeline, timeline.periods[-2], states[0])
        previous[listed.index] = listed["rating"]
    return states[-1], previous


def history_table(system: System, timeline: Timeline, steps: Iterable[Step]) -> pd.DataFrame:
    """A row for each period that a player played, with `player` and `period` as numbers."""
    parts = []
    for step in steps:
        if len(step.games):
            counts = step.games.counts(len(step.posterior))
            playing = np.flatnonzero(counts)
            listed = ratings_after(system, timeline, step.period, step.posterior).loc[playing]
            parts.append(listed.assign(period=step.period, games=counts[playing]))
    table = pd.concat(parts).sort_index(kind="stable")
    return table.set_index("period", append=True).reset_index(names=["player", "period"])


def with_hindsight(history: pd.DataFrame, system: System, timeline: Timeline) -> pd.DataFrame:
    """Add `smoothed_rating` and `smoothed_rd`."""
    names = {"rating": "smoothed_rating", "rd": "smoothed_rd"}
    smoothed = smooth(system, timeline).rename(columns=names)
    return history.merge(smoothed, "left", on=["player", "period"])


def labelled(history: pd.DataFrame, timeline: Timeline) -> pd.DataFrame:
    """With names and labels in place of positions."""
    labels = [timeline.calendar.label(period) for period in timeline.periods]
    return history.assign(
        player=pd.Categorical.from_codes(history["player"], timeline.players),
        period=pd.Categorical.from_codes(history["period"], labels, ordered=True),
    )
