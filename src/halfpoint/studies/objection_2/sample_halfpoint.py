"""The `halfpoint` system's update against NUTS on its own model, strength and solidity together."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from halfpoint.model.outcomes import OutcomeModel
from halfpoint.model.published import TABLE_2
from halfpoint.model.scale import POINTS, to_rating
from halfpoint.output.export import write_table
from halfpoint.reference.cases import Case, Cell, save_cases
from halfpoint.reference.nuts import sample_reference
from halfpoint.reference.target import outcome_model, solidity_target
from halfpoint.simulation.schedules import Period, play, side_by_side, simulate_period
from halfpoint.studies.objection_2.by_player import beside, reference_table
from halfpoint.studies.objection_2.sample_grid import stream
from halfpoint.systems.base import State
from halfpoint.systems.halfpoint import Halfpoint

EARLIER_ROUNDS = 3


def seasoned_prior(
    system: Halfpoint, period: Period, outcomes: OutcomeModel, rng: np.random.Generator
) -> State:
    """The prior as the system would hold it, after all but the newcomers have played before.

    Those games give them solidities of their own.
    """
    established = np.flatnonzero(period.rd < period.rd.max())
    rounds = [
        rng.choice(established, (len(established) // 2, 2), False) for _ in range(EARLIER_ROUNDS)
    ]
    earlier = play(np.concatenate(rounds), period.truth, outcomes, rng)
    state = system.update(system.start(period.rating, period.rd), earlier)
    return system.widen(state)


def compare_both(case: Case, posterior: State) -> pd.DataFrame:
    """The rows of `compare` for strength, then for solidity, which is put in points as well."""
    parts = []
    for k, (name, mean, variance) in enumerate(
        [("strength", "mean", "variance"), ("solidity", "solidity", "solidity_variance")]
    ):
        summary = case.reference.summary[k * len(posterior) :].reset_index(drop=True)
        reference = reference_table(
            replace(case, reference=replace(case.reference, summary=summary))
        )
        found = {"rating": to_rating(posterior[mean]), "rd": np.sqrt(posterior[variance]) * POINTS}
        parts.append(beside(reference, name, pd.DataFrame(found)))
    # The games come from the paper's model, so the true strengths are on another scale.
    return pd.concat(parts).assign(truth=np.nan)


def sample_halfpoint(
    cases: Path,
    rows: Path,
    schedules: Sequence[str],
    densities: Sequence[int],
    players: int,
    replicates: int,
    draws: int,
    max_error: float,
    seed: int,
) -> None:
    """Sample each cell at the system's default parameters, and set its update beside NUTS."""
    system, outcomes, sampled, compared = Halfpoint(), outcome_model(TABLE_2), [], []
    for schedule, games in product(schedules, densities):
        cell = Cell(schedule, "halfpoint's defaults", games)
        rng = stream(seed, cell)
        period = side_by_side(
            {
                k + 1: simulate_period(schedule, games, players, outcomes, rng)
                for k in range(replicates)
            }
        )
        prior = seasoned_prior(system, period, outcomes, rng)
        loading = system.loading(prior, period.games)
        loading[:, 3] -= (
            prior["solidity"][period.games.white] + prior["solidity"][period.games.black]
        )
        target = solidity_target(prior, period.games, loading)
        sampled.append(Case(cell, {}, period, sample_reference(target, rng, draws, max_error)))
        compared.append(compare_both(sampled[-1], system.update(prior, period.games)))
    save_cases(sampled, cases)
    write_table(pd.concat(compared), rows)
