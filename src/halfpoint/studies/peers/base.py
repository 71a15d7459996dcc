"""What the peers have in common: a random walk of strength, refitted to the whole history."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.model.scale import POINTS
from halfpoint.periods.timeline import Timeline


@dataclass(frozen=True)
class PeerSettings:
    """In rating points. A game's result is an edge, plus normal `noise`, beyond ±`margin`."""

    step: float
    rated_rd: float
    unrated_rd: float
    unrated_rating: float
    white_advantage: float
    margin: float
    noise: float = POINTS

    def start(self, rating: Floats) -> tuple[Floats, Floats]:
        """A newcomer's rating and RD, from a published rating that may be NaN."""
        unrated = np.isnan(rating)
        rd = np.where(unrated, self.unrated_rd, self.rated_rd)
        return np.where(unrated, self.unrated_rating, rating), rd


class Peer(ABC):
    """One package's model of a timeline's games."""

    def __init__(self, timeline: Timeline, settings: PeerSettings) -> None:
        self.timeline, self.settings = timeline, settings
        self.start, self.start_rd = settings.start(timeline.start_rating)

    @abstractmethod
    def observe(self, period: int) -> None:
        """Add a period's games."""

    @abstractmethod
    def refit(self, first: bool) -> None:
        """Revise every rating. Only the first fit has no earlier one to start from."""

    @abstractmethod
    def belief(self, player: int) -> tuple[float, float, int]:
        """An observed player's rating and RD in their last period, and that period."""

    def handicaps(self, period: int) -> Floats:
        """White's edge at the start ratings, for a package whose ratings all start at zero."""
        games = self.timeline.by_period[period]
        gap = self.start[games.white] - self.start[games.black]
        return gap + games.advantage * self.settings.white_advantage

    def observed(self, before: int) -> Integers:
        """The players with a game before a period."""
        games = self.timeline.games[self.timeline.span(range(before))]
        return np.flatnonzero(games.counts(len(self.start)))
