"""Strength and solidity through time, by expectation propagation. docs/models.md has the model."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.periods.active import among_players
from halfpoint.periods.games import Games
from halfpoint.systems.anchors import ANCHOR_FIELDS, anchored, on_published_scale
from halfpoint.systems.base import State, System, parameter
from halfpoint.systems.ep.period import absorb
from halfpoint.systems.ep.rules import Rules
from halfpoint.systems.pool import POOL_FIELDS, inherit, learn

BELIEF = ("mean", "solidity", "variance", "covariance", "solidity_variance")  # in EP's order
CAREER = (
    "newness",  # 1 on entry, then fading
    "recent_games",
    "opposition",  # the mean strength of recent opponents
)

# What is left after one period.
NEWNESS, RECENT_GAMES, ANCHOR_WEIGHT = 0.9, 0.97, 0.7
REACH = 3.0  # opponents further off than this, about 520 points, were hardly chosen by strength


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
        prior = state.copy()
        prior["variance"] += self.tau**2 * (1 + self.youth * state["newness"])
        prior["solidity_variance"] += self.solidity_step**2
        prior["draw_shift_variance"] += self.draw_step**2
        prior["white_shift_variance"] += self.white_step**2
        prior["newness"] *= NEWNESS
        prior["recent_games"] *= RECENT_GAMES
        prior["anchor_weight"] *= ANCHOR_WEIGHT
        return prior

    def forecast(self, white: State, black: State, advantage: Floats) -> Floats:
        # That these two were paired is evidence that they are close.
        variance = white["variance"] + black["variance"]
        kept = 1 / (1 + self.pairing * variance)
        gap = kept * (self._standing(white) - self._standing(black))
        closing = self.pairing * kept * (white["mean"] - black["mean"])
        level = white["mean"] + black["mean"] - closing * (white["variance"] - black["variance"])
        first_move, draws = self._terms(white, black, advantage, gap, level / 2)
        half = self.scale / 2
        forms = np.column_stack(
            [
                half * gap + first_move,
                white["solidity"] + black["solidity"] + draws,
                half**2 * kept * variance,
                half * kept * (white["covariance"] - black["covariance"]),
                white["solidity_variance"] + black["solidity_variance"],
            ]
        )
        return Rules.suiting(forms).probabilities(forms)

    def update(self, state: State, games: Games) -> State:
        if not len(games):
            return state
        active, games = among_players(games, len(state))
        before = state.take(active)
        prior = self.informed(before, games)
        after = self.condition(prior, games)
        played = games.counts(len(active))
        after["recent_games"] += played
        met = _sum_over_opponents(after["mean"], games) - played * before["opposition"]
        after["opposition"] += met / (1 + after["recent_games"])
        posterior = state.copy()
        posterior.put(active, after)
        white, black = before.take(games.white), before.take(games.black)
        forecast = self.forecast(white, black, games.advantage)
        level = (prior["mean"][games.white] + prior["mean"][games.black]) / 2
        for name, value in learn(before[0], games, level, forecast, RECENT_GAMES).items():
            posterior[name] = value
        return posterior

    def informed(self, state: State, games: Games) -> State:
        return anchored(self._pulled(self._practised(state, games), games), games)

    def condition(self, prior: State, games: Games) -> State:
        belief = np.column_stack([prior[name] for name in BELIEF])
        fitted, posterior = absorb(belief, games, self.loading(prior, games)), prior.copy()
        for name, column in zip(BELIEF, fitted.T, strict=True):
            posterior[name] = column
        return posterior

    def loading(self, prior: State, games: Games) -> Floats:
        """Each game's (a, b, u0, v0): u = a·θw + b·θb + u0 and v = δw + δb + v0.

        u0 and v0 see the prior means, so a draw between equals moves neither rating.
        """
        white, black = prior.take(games.white), prior.take(games.black)
        gap, level = white["mean"] - black["mean"], (white["mean"] + black["mean"]) / 2
        half = np.full(len(games), self.scale / 2)
        return np.column_stack(
            [half, -half, *self._terms(white, black, games.advantage, gap, level)]
        )

    def stages(self, state: State, games: Games) -> dict[str, State]:
        practised = self._practised(state, games)
        pulled = self._pulled(practised, games)
        return {
            "practice": practised,
            "the level of the opponents met": pulled,
            "keeping the list on its scale": anchored(pulled, games),
            "results": self.update(state, games),
        }

    def ratings(self, state: State) -> pd.DataFrame:
        return super().ratings(on_published_scale(state)).assign(solidity=state["solidity"])

    def _standing(self, players: State) -> Floats:
        return (
            self.strength_weight * players["mean"]
            + self.opposition_weight * players["opposition"]
            + self.activity_weight * np.log1p(players["recent_games"])
        )

    def _terms(
        self, white: State, black: State, advantage: Floats, gap: Floats, level: Floats
    ) -> tuple[Floats, Floats]:
        """The first move's part of the edge, and the drawishness apart from solidity."""
        level = level - (white["pool_level"] + black["pool_level"]) / 2
        first_move = advantage * ((self.alpha0 + self.alpha1 * level) / 4 + white["white_shift"])
        draws = self.beta0 + self.beta1 * level + white["draw_shift"]
        return first_move, draws - self.mismatch * self.scale * np.abs(gap)

    def _practised(self, state: State, games: Games) -> State:
        gain = self.practice * np.log1p(games.counts(len(state)) / (1 + state["recent_games"]))
        practised = state.copy()
        practised["mean"] += gain
        practised["excess"] += gain
        return practised

    def _pulled(self, state: State, games: Games) -> State:
        """The opponents' mean is one noisy reading of a player's strength."""
        played = games.counts(len(state))
        gap = _sum_over_opponents(state["mean"], games) / np.maximum(played, 1) - state["mean"]
        precision = self.pull * (played > 0) / (1 + (gap / REACH) ** 2)
        kept, pulled = 1 / (1 + precision * state["variance"]), state.copy()
        pulled["mean"] += (1 - kept) * gap
        pulled["variance"] *= kept
        pulled["covariance"] *= kept
        return pulled


def _sum_over_opponents(values: Floats, games: Games) -> Floats:
    def side(own: Integers, other: Integers) -> np.ndarray:
        return np.bincount(own, values[other], minlength=len(values))

    return side(games.white, games.black) + side(games.black, games.white)
