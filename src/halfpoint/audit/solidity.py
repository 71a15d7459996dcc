"""The `halfpoint` system's update against NUTS on its own model, strength and solidity together."""

from dataclasses import replace

import numpy as np
import pandas as pd

from halfpoint.audit.contrast import beside, reference_table
from halfpoint.audit.reference import Case
from halfpoint.model.outcomes import OutcomeModel
from halfpoint.model.scale import POINTS, to_rating
from halfpoint.simulation.schedules import Period, play
from halfpoint.systems.base import State
from halfpoint.systems.halfpoint import Halfpoint

EARLIER_ROUNDS = 3


def seasoned_prior(
    system: Halfpoint, period: Period, outcomes: OutcomeModel, rng: np.random.Generator
) -> State:
    """The prior as the system would hold it, after all but the newcomers have played before.

    Those games give them solidities of their own, correlated with their strengths.
    """
    established = np.flatnonzero(period.rd < period.rd.max())
    rounds = [
        rng.choice(established, (len(established) // 2, 2), False) for _ in range(EARLIER_ROUNDS)
    ]
    earlier = play(np.concatenate(rounds), period.truth, outcomes, rng)
    state = system.update(system.start(period.rating, period.rd), earlier)
    return system.informed(system.widen(state), period.games)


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
