"""Sample the `halfpoint` system's own posterior, at its default parameters."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from halfpoint.atomic import atomic_path
from halfpoint.audit.nuts import sample_reference
from halfpoint.audit.reference import Case, Cell, save_cases
from halfpoint.audit.solidity import compare_both, seasoned_prior
from halfpoint.audit.target import outcome_model, solidity_target
from halfpoint.model.published import TABLE_2
from halfpoint.simulation.schedules import side_by_side, simulate_period
from halfpoint.steps.references import stream
from halfpoint.systems.halfpoint import Halfpoint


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
        target = solidity_target(prior, period.games, system.loading(prior, period.games))
        sampled.append(Case(cell, {}, period, sample_reference(target, rng, draws, max_error)))
        compared.append(compare_both(sampled[-1], system.condition(prior, period.games)))
    save_cases(sampled, cases)
    with atomic_path(rows) as partial:
        pd.concat(compared).to_parquet(partial, index=False)
