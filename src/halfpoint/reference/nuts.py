"""The reference posterior: NUTS in PyMC, diagnosed with ArviZ.

The likelihood is stated here a second time, as the paper writes it, so that the reference shares
no formula with what it judges.
"""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any

import numpy as np
import pymc as pm

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError
from halfpoint.model.outcomes import OutcomeModel
from halfpoint.model.scale import POINTS
from halfpoint.reference.cases import Diagnostics, Reference
from halfpoint.reference.chains import Batch, steady, summarise, thinned
from halfpoint.reference.target import Target, laplace

CHAINS = 2
WARM_UP = 100  # only the step size is tuned, as the metric comes from the Laplace fit
KEPT_DRAWS = 100  # of each chain, in the saved trace
ACCEPT_RATES = (0.65, 0.9, 0.99)  # a run with a divergence is thrown away, and the next is tried
MAX_EXTENSIONS = 6
MAX_RHAT, MIN_ESS = 1.01, 400
LOADING = ("a", "b", "u0", "v0")

log = logging.getLogger(__name__)


def sample_reference(
    target: Target, rng: np.random.Generator, draws: int = 2000, max_error: float = 1.0
) -> Reference:
    """Run each chain for `draws`, then longer by half each time until the diagnostics pass.

    `max_error` is the Monte Carlo error allowed in the ratings, as an RMS in points.
    """
    sampler = _compile(len(target.sd), len(target.sd) > target.strengths)
    pm.set_data(_data(target), model=sampler.model)
    mode, metric = laplace(target)
    for accept_rate in ACCEPT_RATES:
        batches: list[Batch] = []
        starts, seconds, length = _overdispersed(mode, metric, rng), 0.0, 0
        for _ in range(MAX_EXTENSIONS + 1):
            began, more = time.process_time(), length // 2 or draws
            states, divergences = sampler.run(starts, metric, more, accept_rate, rng)
            seconds += time.process_time() - began
            starts, length = states[:, -1], length + more
            batches.append(steady(states, sampler.gradient, metric))
            summary = summarise(batches, metric)
            found = Diagnostics(
                draws=CHAINS * length,
                divergences=divergences,
                rhat=float(summary.pop("rhat").max(skipna=False)),
                ess=float(summary.pop("ess").min(skipna=False)),
                mcse_elo=POINTS
                * math.sqrt((summary["mean_error"][: target.strengths] ** 2).mean()),
            )
            log.info("%s", found)
            if divergences:
                break
            if found.rhat < MAX_RHAT and found.ess > MIN_ESS and found.mcse_elo < max_error:
                return Reference(summary, found, seconds, thinned(batches, KEPT_DRAWS))
        else:
            break
    raise ConvergenceError(
        f"NUTS gave no usable reference: {found}. It needs no divergence, R-hat under {MAX_RHAT}, "
        f"an ESS over {MIN_ESS} and an error under {max_error:g} points. Ask for more draws."
    )


@dataclass(frozen=True)
class _Sampler:
    """A model compiled once, whose data are replaced for each target of its size."""

    model: pm.Model
    density_and_gradient: Any
    compiled_gradient: Callable[[dict[str, Floats]], Floats]

    def gradient(self, state: Floats) -> Floats:
        return self.compiled_gradient({"state": state})

    def run(
        self, starts: Floats, metric: Floats, draws: int, accept: float, rng: np.random.Generator
    ) -> tuple[Floats, int]:
        """The draws by chain, and how many of them diverged."""
        points = [{"state": start} for start in starts]
        logging.getLogger("pymc").setLevel(logging.ERROR)
        with self.model:
            step = pm.NUTS(
                scaling=metric,
                is_cov=True,
                target_accept=accept,
                logp_dlogp_func=self.density_and_gradient,
                initial_point=points[0],
            )
            run = pm.sample(
                draws,
                tune=WARM_UP,
                chains=CHAINS,
                cores=1,
                step=step,
                nuts_sampler="pymc",
                initvals=points,
                random_seed=int(rng.integers(2**31)),
                progressbar=False,
                compute_convergence_checks=False,
            )
        return run.posterior["state"].to_numpy(), int(run.sample_stats["diverging"].sum())


@cache
def _compile(unknowns: int, with_solidity: bool) -> _Sampler:
    with pm.Model(check_bounds=False) as model:
        offset, slope, sd, wins, draws, losses = (
            pm.Data(name, np.ones(unknowns))
            for name in ("offset", "slope", "sd", "wins", "draws", "losses")
        )
        parent, i, j = (pm.Data(name, np.arange(unknowns)) for name in ("parent", "i", "j"))
        state = pm.Flat("state", shape=unknowns)
        pm.Potential("prior", pm.logp(pm.Normal.dist(offset + slope * state[parent], sd), state))
        win, draw, loss = (_with_solidity if with_solidity else _as_stated)(state, i, j, unknowns)
        total = pm.math.log(pm.math.exp(win) + pm.math.exp(draw) + pm.math.exp(loss))
        pm.Potential(
            "games", wins * (win - total) + draws * (draw - total) + losses * (loss - total)
        )
    density_and_gradient = model.logp_dlogp_function(ravel_inputs=True)
    density_and_gradient.set_extra_values({})
    return _Sampler(model, density_and_gradient, model.compile_dlogp())


def _as_stated(state: Any, i: Any, j: Any, unknowns: int) -> tuple[Any, Any, Any]:
    """Glickman's Eq. 3: the logarithms of the weights of a win for i, a draw and a loss."""
    beta0, beta1, alpha0, alpha1 = (pm.Data(f.name, 0.0) for f in fields(OutcomeModel))
    level = (state[i] + state[j]) / 2
    first_move = pm.Data("colour", np.ones(unknowns)) * (alpha0 + alpha1 * level) / 4
    return state[i] + first_move, beta0 + (1 + beta1) * level, state[j] - first_move


def _with_solidity(state: Any, i: Any, j: Any, unknowns: int) -> tuple[Any, Any, Any]:
    """The same for the `halfpoint` system, whose solidities follow its strengths."""
    a, b, u0, v0 = (pm.Data(name, np.ones(unknowns)) for name in LOADING)
    edge = a * state[i] + b * state[j] + u0
    return edge, state[i + unknowns // 2] + state[j + unknowns // 2] + v0, -edge


def _data(target: Target) -> dict[str, Any]:
    games, model = target.games, target.outcomes
    data = {name: getattr(target, name) for name in ("offset", "slope", "parent", "sd")}
    data |= {"i": games.first, "j": games.second}
    data |= zip(("wins", "draws", "losses"), games.counts.T.copy(), strict=True)
    if isinstance(model, OutcomeModel):
        return data | {"colour": games.advantage} | {k: float(v) for k, v in asdict(model).items()}
    return data | dict(zip(LOADING, model.T.copy(), strict=True))


def _overdispersed(mode: Floats, metric: Floats, rng: np.random.Generator) -> Floats:
    """Starts twice as scattered as the posterior, so that R-hat can tell a chain that is stuck."""
    z = 2 * rng.normal(size=(CHAINS, len(mode)))
    return mode + (z * np.sqrt(metric) if metric.ndim == 1 else z @ np.linalg.cholesky(metric).T)
