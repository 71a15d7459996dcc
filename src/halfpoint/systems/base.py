"""What a rating system is: a frozen set of parameters with four verbs."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats
from halfpoint.model.scale import POINTS, to_rating, to_strength
from halfpoint.periods.games import Games

# One record a player, with at least a `mean` and a `variance` of strength, in log-odds.
State = np.ndarray
NORMAL = [("mean", "f8"), ("variance", "f8")]


@dataclass(frozen=True)
class Range:
    """Where the tuner may look for a parameter.

    `spread` is how far from its default the parameter would surprise nobody: the SD of its weak
    prior, and the tuner's unit of length. With `log`, it is measured in the parameter's logarithm.
    """

    low: float
    high: float
    spread: float
    log: bool = False


def parameter(default: float, low: float, high: float, spread: float, log: bool = False) -> Any:
    """Declare a field of a system that can be tuned."""
    return field(default=default, metadata={"range": Range(low, high, spread, log)})


@dataclass(frozen=True)
class System(ABC):
    """No verb changes its arguments. Every system has the paper's priors unless they are tuned."""

    unrated_rating: float = parameter(1800.0, 0, 4000, 300)
    unrated_rd: float = parameter(250.0, 10, 1000, 0.5, log=True)
    rated_rd: float = parameter(100.0, 10, 1000, 0.5, log=True)

    record: ClassVar[np.dtype] = np.dtype(NORMAL)
    weak_priors: ClassVar[bool] = True  # whether tuning leans toward the defaults
    rough: ClassVar[bool] = False  # whether its likelihood has jumps, or several optima
    anchored: ClassVar[bool] = False  # whether it also leans toward the scale of the rating tags
    forecast_only: ClassVar[tuple[str, ...]] = ()  # the parameters that change no rating

    def start(self, rating: Floats, rd: Floats) -> State:
        """Priors for new players, from published ratings and RDs that may be NaN."""
        unrated = np.isnan(rating)
        rd = np.where(np.isnan(rd), np.where(unrated, self.unrated_rd, self.rated_rd), rd)
        state = np.zeros(len(rating), self.record)
        state["mean"] = to_strength(np.where(unrated, self.unrated_rating, rating))
        state["variance"] = (rd / POINTS) ** 2
        return state

    def admit(self, newcomers: State, state: State) -> State:
        """Priors from `start`, for players who join a pool in this state."""
        return newcomers

    @abstractmethod
    def widen(self, state: State) -> State:
        """Carry one period's posterior to the next period's prior."""

    @abstractmethod
    def forecast(self, white: State, black: State, advantage: Floats) -> Floats:
        """Probabilities of White's win, a draw and Black's win: row k from row k of each input."""

    @abstractmethod
    def update(self, state: State, games: Games) -> State:
        """The posterior after one period's games."""

    def strengths(self, state: State, games: Games) -> Floats:
        """Two rows, the means and variances that `update` gives, for those who need no more."""
        posterior = self.update(state, games)
        return np.array([posterior["mean"], posterior["variance"]])

    def ratings(self, state: State) -> pd.DataFrame:
        """The list as people read it: `rating` and `rd` in points, and whatever else is known."""
        rd = np.sqrt(state["variance"]) * POINTS
        return pd.DataFrame({"rating": to_rating(state["mean"]), "rd": rd})

    @classmethod
    def ranges(cls) -> dict[str, Range]:
        """Of each parameter that can be tuned."""
        return {f.name: f.metadata["range"] for f in fields(cls) if "range" in f.metadata}


@dataclass(frozen=True)
class Candidate:
    """A system, and the names of the parameters that are still to be tuned."""

    system: System
    tuned: tuple[str, ...]


def tuning_all(system: System, but: Collection[str] = ()) -> Candidate:
    """A candidate with every tunable parameter free, but for those named."""
    return Candidate(system, tuple(name for name in system.ranges() if name not in but))
