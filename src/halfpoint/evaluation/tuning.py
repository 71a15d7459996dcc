"""Choose parameters by one-step-ahead predictive likelihood.

The optimiser is Fisher scoring. One extra pass a parameter gives the slope of every game's
forecast, and so the information matrix as well as the gradient: a handful of iterations then do
the work of hundreds of Nelder-Mead steps.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.linalg import cholesky, solve_triangular
from tqdm import tqdm

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError, InputError
from halfpoint.evaluation.scores import FLOOR, log_loss
from halfpoint.evaluation.space import Space
from halfpoint.evaluation.walk import Step, forecasts
from halfpoint.periods.timeline import Timeline
from halfpoint.systems.base import Candidate, System

NUDGE = 2e-3  # of a spread: wide enough to step over the tiny jumps that the RD cap causes
MAX_ITERATIONS = 60
TOLERANCE = 2e-6
THREADED_GAMES = 100  # a period; smaller ones spend their time in Python, where threads only wait
INFORMATION_GAMES = 100_000  # at most this many, evenly spaced, estimate the information matrix

Map = Callable[..., Iterator]


@dataclass(frozen=True)
class Tuning:
    system: System
    log_loss: float  # a game, on the tuning window
    converged: bool
    parameters: pd.DataFrame  # parameter, estimate, standard_error, at_bound
    history: pd.DataFrame  # start, iteration, log_loss, converged, and each parameter


def tune(
    candidate: Candidate,
    timeline: Timeline,
    window: range,
    starts: int = 1,
    seed: int = 0,
    threads: int = 1,
    initial: System | None = None,
    checkpoint: Step | None = None,
    tolerance: float = TOLERANCE,
) -> Tuning:
    """The best of `starts` runs: from `initial` or the defaults, then from seeded points.

    With a `checkpoint`, every trial starts from its posterior, and not from the first period.
    Tuning stops when a step promises less than `tolerance` nats a game.
    """
    if not len(timeline.rows[timeline.span(window)]):
        raise InputError("The tuning window holds no game.")
    space = Space(candidate.system, candidate.tuned)
    objective = Objective(space, timeline, window, checkpoint, tolerance)
    scatter = np.random.default_rng(seed).normal(0, 0.5, (starts - 1, len(space.names)))
    points = [space.locate(initial or candidate.system), *np.clip(scatter, *space.bounds)]
    progress = tqdm(desc="Tuning", unit=" steps", disable=None, leave=False, delay=2)
    with ThreadPoolExecutor(threads) as pool, progress:
        each: Map = pool.map if len(objective.outcome) > THREADED_GAMES * len(window) else map
        runs = [_descend(objective, point, each, progress) for point in points]
    best = min(runs, key=lambda run: run.path[-1].cost)
    found = best.path[-1]
    if not np.isfinite(found.cost):
        raise ConvergenceError("No starting point gives finite forecasts for these games.")
    history = [
        {"start": start, "iteration": iteration, "log_loss": trial.log_loss}
        | {"converged": run.converged and trial is run.path[-1]}
        | space.values(trial.point)
        for start, run in enumerate(runs)
        for iteration, trial in enumerate(run.path)
    ]
    parameters = space.describe(found.point, best.information)
    system = space.system(found.point)
    return Tuning(system, found.log_loss, best.converged, parameters, pd.DataFrame(history))


@dataclass(frozen=True)
class Trial:
    point: Floats
    cost: float  # summed log-loss, and the weak priors' penalty
    log_loss: float


class Objective:
    def __init__(
        self,
        space: Space,
        timeline: Timeline,
        window: range,
        checkpoint: Step | None = None,
        tolerance: float = TOLERANCE,
    ) -> None:
        self.space, self.timeline, self.window = space, timeline, window
        self.checkpoint = checkpoint
        self.outcome = timeline.games.outcome[timeline.span(window)]
        self.stride = -(-len(self.outcome) // INFORMATION_GAMES)
        self.penalty = float(space.base.weak_priors)
        # A gain in nats too small to matter: a fraction of a standard error, or a trifle a game.
        self.tolerance = max(0.02, tolerance * len(self.outcome))

    def __call__(self, point: Floats) -> tuple[Trial, Floats]:
        """The cost, infinite where the filter fails, and the logarithm of a sample of forecasts."""
        try:
            with np.errstate(all="ignore"):
                system = self.space.system(point)
                forecast = forecasts(system, self.timeline, self.window, self.checkpoint)
        except ConvergenceError:
            forecast = np.full((len(self.outcome), 3), np.nan)
        loss = np.nan_to_num(log_loss(forecast, self.outcome).sum(), nan=np.inf)
        cost = loss + self.penalty * (point @ point) / 2
        sample = np.log(np.maximum(forecast[:: self.stride], FLOOR))
        return Trial(point, float(cost), float(loss / len(self.outcome))), sample

    def slopes(self, trial: Trial, sample: Floats, each: Map) -> tuple[Floats, Floats]:
        """The gradient, and the expected information."""
        nudges = np.where(trial.point + NUDGE > self.space.bounds[1], -NUDGE, NUDGE)
        gradient, scores = np.zeros(len(nudges)), np.zeros((len(nudges), sample.size))
        for axis, (nudged, moved) in enumerate(each(self, trial.point + np.diag(nudges))):
            if np.isfinite(nudged.cost):
                gradient[axis] = (nudged.cost - trial.cost) / nudges[axis]
                scores[axis] = (np.exp(sample / 2) * (moved - sample)).ravel() / nudges[axis]
        information = scores @ scores.T * (len(self.outcome) / len(sample))
        information += self.penalty * np.eye(len(nudges))
        # A one-sided difference also picks up half a nudge of curvature.
        return gradient - nudges / 2 * information.diagonal(), information


@dataclass(frozen=True)
class Run:
    path: list[Trial]
    information: Floats
    converged: bool


def _descend(objective: Objective, point: Floats, each: Map, progress: tqdm) -> Run:
    trial, sample = objective(point)
    run = Run([trial], np.zeros((len(point), len(point))), converged=not len(point))
    if run.converged or not np.isfinite(trial.cost):
        return run
    for _ in range(MAX_ITERATIONS):
        gradient, information = objective.slopes(trial, sample, each)
        run = replace(run, information=information)
        progress.update()
        # Shorten the step, by Levenberg's damping, until it pays or promises too little.
        for damping in 0.01 * 4.0 ** np.arange(30):
            curvature = information + damping * np.eye(len(point))
            step = _bounded_step(gradient, curvature, trial.point, objective.space.bounds)
            promised = -(gradient @ step + step @ information @ step / 2)
            if promised < objective.tolerance:
                return replace(run, converged=True)
            proposal, proposal_sample = objective(trial.point + step)
            if trial.cost - proposal.cost > 0.1 * promised:
                trial, sample = proposal, proposal_sample
                run.path.append(trial)
                break
        else:  # at the edge of a cliff, where another iteration would try the same steps
            break
    return run


def _bounded_step(
    gradient: Floats, curvature: Floats, point: Floats, bounds: tuple[Floats, Floats]
) -> Floats:
    """Minimise the quadratic model within the bounds, and within two spreads of the point."""
    root = cholesky(curvature)
    box = np.maximum(bounds[0] - point, -2), np.minimum(bounds[1] - point, 2)
    target = -solve_triangular(root, gradient, trans="T")
    free = np.linalg.lstsq(root, target)[0]
    if np.array_equal(free, np.clip(free, *box)):
        return free
    from scipy.optimize import lsq_linear  # a tenth of a second, which a club's list seldom needs

    return lsq_linear(root, target, box, method="bvls").x
