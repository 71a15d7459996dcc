"""What a system believed about the players of each game."""

from halfpoint.evaluation.walk import Filter, Step, priors_from, walk
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import State, System
from halfpoint.systems.glickman import Glickman


def deployed_rule(timeline: Timeline, override: bool = True) -> Glickman:
    """The ICCF's, with its quarterly step scaled to these periods."""
    return Glickman(override=override).for_periods_of(timeline.calendar.quarters)


def priors_by_game(system: System, timeline: Timeline, window: range) -> tuple[State, State]:
    """White's and Black's start-of-period priors, for each scored game of the window.

    Unlike in an outlook, a newcomer has one prior for all the games of their first period.
    """
    visits = Filter(system, timeline).visits(window.stop)
    white, black = priors_from(system, timeline, window, visits)
    timed = timeline.timed[timeline.span(window)]
    return white[timed], black[timed]


def busiest_step(system: System, timeline: Timeline, window: range) -> Step:
    """The walk's step through the window's period with the most games."""
    steps = walk(system, timeline, timeline.periods[: window.stop])
    return max((s for s in steps if s.period in window), key=lambda step: len(step.games))
