"""Keep a list in the units of the published ratings, by the choice of its parameters.

Forecasts alone hardly tell a wide list from a narrow one with a steeper curve. So tuning also
takes the tags as noisy readings of the list's level and spread. Once tuned, no tag but a
newcomer's enters a rating.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.model.scale import POINTS, to_strength
from halfpoint.periods.tags import usual_tags
from halfpoint.periods.timeline import Timeline

FEWEST_PLAYERS = 30
# The SD of one player's evidence: of the level, in log-odds, and of the log of the spread.
NOISE = np.array([200 / POINTS, 0.5])


@dataclass(frozen=True)
class Anchors:
    """The usual tag of each established player in each period of a window that they played."""

    players: dict[int, Integers]  # by period
    strength: Floats  # in the same order
    weight: Floats  # the number of those tags

    @classmethod
    def of(cls, timeline: Timeline, window: range) -> Self | None:
        """None where too few players are tagged, or no start rating ties the list to the tags."""
        if np.isnan(timeline.start_rating[timeline.entry < window.stop]).all():
            return None
        tags = usual_tags(timeline.tags(window)).sort_values("period", kind="stable")
        tags = tags[tags["period"] > timeline.entry[tags["player"]]]
        if tags["player"].nunique() < FEWEST_PLAYERS or tags["usual"].nunique() < FEWEST_PLAYERS:
            return None
        players = {period: own.to_numpy() for period, own in tags.groupby("period")["player"]}
        return cls(players, to_strength(tags["usual"].to_numpy()), tags["count"].to_numpy(float))

    @cached_property
    def _precision(self) -> Floats:
        return np.sqrt(len(np.unique(np.concatenate(list(self.players.values()))))) / NOISE

    def residuals(self, strength: Floats) -> Floats:
        """(mean θ − mean tag, ln SD θ − ln SD tag), in standard errors of NOISE/√players.

        `strength` holds the prior means of `players`, period after period.
        """
        return (self._summary(strength) - self._summary(self.strength)) * self._precision

    def _summary(self, values: Floats) -> Floats:
        mean = np.average(values, weights=self.weight)
        return np.array([mean, np.log(np.average((values - mean) ** 2, weights=self.weight)) / 2])
