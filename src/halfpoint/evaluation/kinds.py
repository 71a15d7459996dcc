"""Estimate how the kinds of game differ, for a system that weighs them apart."""

from dataclasses import replace

import numpy as np

from halfpoint.evaluation.logit import DRAWS, EDGE, Design, Logit, Term, logits
from halfpoint.evaluation.walk import forecasts
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.halfpoint import Halfpoint
from halfpoint.systems.halfpoint.kinds import LIMITS, POOLED, Kind

# The shared weights are all but free. The kinds' own are shrunk toward them.
TERMS = (Term("scale", EDGE, 1, 0.2), Term("white", EDGE, 1, 0.1), Term("draws", DRAWS, 3, 0.5))


def with_kinds(system: Halfpoint, timeline: Timeline, window: range) -> Halfpoint:
    """With the effects of the window's kinds, if it has several, relative to the commonest.

    They are the weights of a logit that corrects the forecasts of the system with one kind. A kind
    that the window lacks gets the shared weights.
    """
    games = timeline.games[timeline.scored(window)]
    counts = np.bincount(games.kind)
    if np.count_nonzero(counts) < 2:
        return system
    offsets = logits(forecasts(system, timeline, window))
    first_move = games.advantage * (games.advantage @ offsets[0]) / max(games.advantage.sum(), 1)
    terms = np.array([offsets[0] - first_move, games.advantage, np.ones(len(games))])
    logit = Logit(TERMS, len(counts))
    logit.learn(Design(offsets, terms, games.kind), games.outcome)
    present = np.flatnonzero(counts)
    weights = logit.mean[: len(TERMS)] + np.vstack([logit.own_weights[present], np.zeros(3)])
    weights[:, 0] = np.log(np.maximum(1 + weights[:, 0], 0.1))
    relative = weights - weights[counts[present].argmax()]
    relative[:, 0] = np.exp(relative[:, 0])
    relative = relative.clip(*np.transpose([*LIMITS.values()]))
    names = [*(games.kinds[k] for k in present), POOLED]
    kinds = (Kind(name, *own) for name, own in zip(names, relative.tolist(), strict=True))
    return replace(system, kinds=tuple(kinds))
