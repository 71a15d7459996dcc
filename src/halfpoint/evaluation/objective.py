"""What tuning minimises, and its quadratic model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError
from halfpoint.evaluation.anchoring import Anchors
from halfpoint.evaluation.scores import FLOOR, log_loss
from halfpoint.evaluation.space import Space
from halfpoint.evaluation.walk import forecast_period, priors
from halfpoint.model.outcomes import DRAW
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import System

Map = Callable[..., Iterator]


@dataclass(frozen=True)
class Iterate:
    """One point of the parameters' space, and what a walk with it gave."""

    point: Floats
    cost: float  # infinite where the filter fails
    log_loss: float  # a game
    forecast: Floats
    residuals: Floats  # the anchors'

    @property
    def outputs(self) -> Floats:
        """Every game's edge u, then every drawishness v, then the residuals."""
        win, draw, loss = np.log(np.maximum(self.forecast, FLOOR)).T
        return np.concatenate([(win - loss) / 2, draw - (win + loss) / 2, self.residuals])


class PredictiveCost:
    """−Σ ln p(result | earlier periods) + |point|²/2 + |anchors' residuals|²/2, over a window.

    The second term is the weak priors', for the systems that have them, and the third likewise.
    """

    def __init__(self, space: Space, timeline: Timeline, window: range) -> None:
        self.space, self.timeline, self.window = space, timeline, window
        self.outcome = timeline.games.outcome[timeline.scored(window)]
        self.penalty = float(space.base.weak_priors)
        self.anchors = Anchors.of(timeline, window) if space.base.anchored else None

    def __call__(self, point: Floats) -> Iterate:
        """Walk the periods with the parameters at one point."""
        return self.together([point])[0]

    def together(self, points: list[Floats]) -> list[Iterate]:
        """Points that differ only in what forecasts use, so that one walk serves them all."""
        systems = [self.space.system(point) for point in points]
        try:
            with np.errstate(all="ignore"):
                forecasts, residuals = self._walk(systems)
        except ConvergenceError:
            return [
                Iterate(point, np.inf, np.inf, np.empty((0, 3)), np.empty(0)) for point in points
            ]
        iterates = []
        for point, forecast in zip(points, forecasts, strict=True):
            loss = log_loss(forecast, self.outcome).sum()
            cost = loss + (self.penalty * point @ point + residuals @ residuals) / 2
            cost = cost if np.isfinite(cost) and np.isfinite(forecast).all() else np.inf
            iterates.append(Iterate(point, cost, loss / len(forecast), forecast, residuals))
        return iterates

    def _walk(self, systems: list[System]) -> tuple[list[Floats], Floats]:
        parts, anchored = [], []
        for period, prior in priors(systems[0], self.timeline, self.window):
            parts.append([forecast_period(s, self.timeline, period, prior) for s in systems])
            if self.anchors and period in self.anchors.players:
                anchored.append(prior["mean"][self.anchors.players[period]])
        forecasts = [np.concatenate(own) for own in zip(*parts, strict=True)]
        if self.anchors is None:
            return forecasts, np.empty(0)
        return forecasts, self.anchors.residuals(np.concatenate(anchored))

    def linearise(self, at: Iterate, nudge: float, each: Map) -> "Linearisation":
        """By one-sided differences. A parameter whose nudge makes the filter fail has no slope."""
        nudges = np.where(at.point + nudge > self.space.bounds[1], -nudge, nudge)
        points, outputs = at.point + np.diag(nudges), at.outputs
        shared = np.isin(self.space.names, self.space.base.forecast_only)
        walks = [np.flatnonzero(shared), *np.flatnonzero(~shared)[:, None]][not shared.any() :]
        jacobian = np.zeros((len(nudges), len(outputs)), np.float32)

        def fill(axes: np.ndarray) -> None:
            for axis, nudged in zip(axes, self.together(list(points[axes])), strict=True):
                if np.isfinite(nudged.cost):
                    jacobian[axis] = (nudged.outputs - outputs) / nudges[axis]

        list(each(fill, walks))
        return Linearisation(self, at, jacobian)


@dataclass(frozen=True)
class Linearisation:
    """The slopes of an iterate's outputs in each parameter."""

    cost: PredictiveCost
    at: Iterate
    jacobian: Floats

    def gradient_and_information(self) -> tuple[Floats, Floats]:
        """Fisher's: a result's score in (u, v) is (sign − lead, drawn − P(draw)), where sign is
        1, 0 or −1 and lead is its expectation, and the information is the score's covariance."""
        at, outcome, games = self.at, self.cost.outcome, len(self.cost.outcome)
        win, draw, loss = at.forecast.T
        lead, decisive = win - loss, np.maximum(win + loss, FLOOR)
        scores = np.concatenate([1 - outcome - lead, (outcome == DRAW) - draw, -at.residuals])
        gradient = self.cost.penalty * at.point - self.jacobian @ scores.astype(np.float32)

        # That covariance is the sum of two squares: whether the game is drawn, and who wins if not.
        u, v, anchors = np.split(self.jacobian, [games, 2 * games], axis=1)
        drawn = (v - u * np.float32(lead / decisive)) * np.float32(np.sqrt(draw * decisive))
        won = u * np.float32(np.sqrt(4 * win * loss / decisive))
        information = self.cost.penalty * np.eye(len(gradient))
        return gradient, sum((_gram(root) for root in (drawn, won, anchors)), information)

    def moved(self, to: Iterate) -> Self:
        """Broyden's update (1965): the least change that agrees with the step just taken."""
        step = to.point - self.at.point
        miss = to.outputs - self.at.outputs - np.float32(step) @ self.jacobian
        jacobian = self.jacobian + np.outer(np.float32(step / (step @ step)), np.float32(miss))
        return replace(self, at=to, jacobian=jacobian)


def _gram(rows: Floats) -> Floats:
    """In double precision, or a direction that the games don't bear on could come out negative."""
    rows = rows.astype(float)
    return rows @ rows.T
