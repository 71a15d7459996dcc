"""The `halfpoint` system: its parameters, and one period's update and forecast."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Record
from halfpoint.periods.games import Games
from halfpoint.systems.base import State, System, parameter
from halfpoint.systems.ep.period import absorb
from halfpoint.systems.ep.rules import probabilities
from halfpoint.systems.halfpoint import careers, pairings, pool, results

BELIEF = ("mean", "variance", "solidity", "solidity_variance")


@dataclass(frozen=True)
class Halfpoint(System):
    """Each player has a strength θ and a solidity δ, which results alone revise.

    A game's logits are (u, v, −u), for White's win, a draw and Black's win:

        u = scale·(θw − θb)/2 + x·((alpha0 + alpha1·m)/4 + W)
        v = δw + δb + beta0 + beta1·m − mismatch·scale·|g| + D

    Here x is 1, or 0 at a neutral venue. m is the pair's strength above the pool's level and g
    their gap, both at the prior means. W and D are the pool's shifts.
    """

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
    # In forecasts only.
    strength_weight: float = parameter(0.9, 0.1, 2, 0.15)
    opposition_weight: float = parameter(0.1, -0.5, 2, 0.3)
    activity_weight: float = parameter(0.0, -2, 2, 0.15)
    pairing: float = parameter(0.15, 1e-4, 10, 1.2, log=True)

    forecast_only = ("strength_weight", "opposition_weight", "activity_weight", "pairing")
    anchored = True
    record: ClassVar[np.dtype] = np.dtype(
        [(name, "f8") for name in (*BELIEF, *careers.FIELDS, *pool.FIELDS)]
    )

    def start(self, rating: Floats, rd: Floats) -> State:
        """A newcomer has average solidity, and their steps are at their largest."""
        state = super().start(rating, rd)
        state["solidity_variance"], state["newness"] = self.solidity_sd**2, 1
        state["opposition"] = state["pool_level"] = state["mean"]
        return state

    def admit(self, newcomers: State, state: State) -> State:
        """With the pool's level and shifts."""
        return pool.inherit(newcomers, state)

    def widen(self, state: State) -> State:
        """Every variance grows, and the memory of the schedule fades."""
        return careers.widened(self._values, state)

    def forecast(self, white: State, black: State, advantage: Floats) -> Floats:
        """The average over both players' beliefs, with what their schedules suggest."""
        return probabilities(pairings.moments(self._values, white, black, advantage))

    def update(self, state: State, games: Games) -> State:
        """Revise the strengths, then the solidities, then the pool."""
        if not len(games):
            return state
        active, games = games.among_players
        prior = state.take(active)
        loading, after = self.loading(prior, games), prior.copy()
        after["mean"], after["variance"] = absorb(prior["mean"], prior["variance"], games, loading)
        binary = results.draw_or_not(after["mean"], prior["solidity"], games, loading)
        after["solidity"], after["solidity_variance"] = absorb(
            prior["solidity"], prior["solidity_variance"], *binary
        )
        careers.remember(after, games.white, games.black)
        posterior = pool.with_records(state, active, after)
        sides = prior.take(games.white), prior.take(games.black)
        expected = probabilities(pairings.moments(self._rating_values, *sides, games.advantage))
        pool.learn(posterior, prior, games, expected)
        return posterior

    def strengths(self, state: State, games: Games) -> Floats:
        """The first of those steps alone."""
        loading = self.loading(state, games)
        return absorb(state["mean"], state["variance"], games, loading)

    def loading(self, prior: State, games: Games) -> Floats:
        """Each game's (a, b, u0, v0): u = a·θw + b·θb + u0, and v = v0 at the prior solidities."""
        return pairings.loading(self._values, prior, games.white, games.black, games.advantage)

    def ratings(self, state: State) -> pd.DataFrame:
        """With each player's `solidity`."""
        return super().ratings(state).assign(solidity=state["solidity"])

    @cached_property
    def _values(self) -> Record:
        """The parameters in the form that kernels take."""
        return np.array(tuple(getattr(self, name) for name in VALUES.names), VALUES)[()]

    @cached_property
    def _rating_values(self) -> Record:
        """The same with the schedule's terms off. The pool's shifts enter ratings, so they learn
        from the errors of these forecasts."""
        values = self._values.copy()
        for name in self.forecast_only:
            values[name] = name == "strength_weight"
        return values


VALUES: Any = np.dtype([(name, "f8") for name in Halfpoint.ranges()])
