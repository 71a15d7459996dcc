"""Strength and solidity through time, by expectation propagation. docs/models.md has the model."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Record
from halfpoint.periods.games import Games
from halfpoint.systems import careers, pairings
from halfpoint.systems.anchors import ANCHOR_FIELDS, anchored, on_published_scale
from halfpoint.systems.base import State, System, parameter
from halfpoint.systems.beliefs import BELIEF, beliefs_of, with_beliefs, with_records
from halfpoint.systems.careers import CAREER
from halfpoint.systems.ep.period import absorb
from halfpoint.systems.ep.rules import probabilities
from halfpoint.systems.pool import POOL_FIELDS, inherit, learn


@dataclass(frozen=True)
class Halfpoint(System):
    # Tags may be on any scale, so the paper's 1800 is only a loose guess.
    unrated_rating: float = parameter(1800.0, 0, 4000, 800)
    # A game.
    scale: float = parameter(1.5, 0.2, 6, 0.25, log=True)
    alpha0: float = parameter(0.7, -8, 8, 1)
    alpha1: float = parameter(0.05, -1, 1, 0.15)
    beta0: float = parameter(0.0, -12, 12, 1.5)
    beta1: float = parameter(0.15, -1, 2, 0.2)
    mismatch: float = parameter(0.12, -0.3, 1, 0.1)
    solidity_sd: float = parameter(0.2, 0.01, 2, 0.7, log=True)
    # From period to period.
    tau: float = parameter(0.11, 0.003, 3, 0.7, log=True)
    youth: float = parameter(2.0, 0, 50, 2)
    solidity_step: float = parameter(0.015, 0.001, 1, 0.7, log=True)
    draw_step: float = parameter(0.01, 0.001, 1, 0.7, log=True)
    white_step: float = parameter(0.01, 0.001, 1, 0.7, log=True)
    # What a schedule says about a player.
    practice: float = parameter(0.0, -1, 1, 0.15)
    pull: float = parameter(0.1, 1e-4, 10, 1.2, log=True)
    # In forecasts only.
    strength_weight: float = parameter(0.9, 0.1, 2, 0.15)
    opposition_weight: float = parameter(0.1, -0.5, 2, 0.3)
    activity_weight: float = parameter(0.0, -2, 2, 0.15)
    pairing: float = parameter(0.15, 1e-4, 10, 1.2, log=True)

    record: ClassVar[np.dtype] = np.dtype(
        [(name, "f8") for name in (*BELIEF, *CAREER, *ANCHOR_FIELDS, *POOL_FIELDS)]
    )

    def start(self, rating: Floats, rd: Floats) -> State:
        state = super().start(rating, rd)
        state["solidity_variance"], state["newness"] = self.solidity_sd**2, 1
        state["opposition"] = state["pool_level"] = state["mean"]
        return state

    def admit(self, newcomers: State, pool: State) -> State:
        return inherit(newcomers, pool)

    def widen(self, state: State) -> State:
        return careers.widened(self._values, state)

    def forecast(self, white: State, black: State, advantage: Floats) -> Floats:
        return probabilities(pairings.forms(self._values, white, black, advantage))

    def update(self, state: State, games: Games) -> State:
        if not len(games):
            return state
        active, games = games.among_players
        before = state.take(active)
        prior = self.informed(before, games)
        after = self.condition(prior, games)
        careers.remember(after, games.white, games.black)
        posterior = with_records(state, active, after)
        forecast = self.forecast(
            before.take(games.white), before.take(games.black), games.advantage
        )
        learn(posterior, prior, games, forecast)
        return posterior

    def informed(self, state: State, games: Games) -> State:
        practised = careers.practised(self._values, state, games.white, games.black)
        return anchored(careers.pulled(self._values, practised, games.white, games.black), games)

    def condition(self, prior: State, games: Games) -> State:
        return with_beliefs(prior, absorb(beliefs_of(prior), games, self.loading(prior, games)))

    def loading(self, prior: State, games: Games) -> Floats:
        """Each game's (a, b, u0, v0): u = a·θw + b·θb + u0 and v = δw + δb + v0."""
        return pairings.loading(self._values, prior, games.white, games.black, games.advantage)

    def stages(self, state: State, games: Games) -> dict[str, State]:
        practised = careers.practised(self._values, state, games.white, games.black)
        pulled = careers.pulled(self._values, practised, games.white, games.black)
        return {
            "practice": practised,
            "the level of the opponents met": pulled,
            "keeping the list on its scale": anchored(pulled, games),
            "results": self.update(state, games),
        }

    def ratings(self, state: State) -> pd.DataFrame:
        return super().ratings(on_published_scale(state)).assign(solidity=state["solidity"])

    @cached_property
    def _values(self) -> Record:
        """The parameters in the form that kernels take."""
        return np.array(tuple(getattr(self, name) for name in VALUES.names), VALUES)[()]


VALUES: Any = np.dtype([(name, "f8") for name in Halfpoint.ranges()])
