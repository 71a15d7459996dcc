"""What the ICCF's parameters were chosen by: two draw rates, a step and the top of the list."""

import math

import numpy as np
from scipy.special import logit

from halfpoint.model.outcomes import DRAW
from halfpoint.model.scale import POINTS, to_rating, to_strength
from halfpoint.systems.base import State
from halfpoint.systems.glickman import Glickman

SYMBOLS = {"beta0": "β0", "beta1": "β1", "tau": "τ"}
ANCHORS = (1500.0, 2500.0)  # the ratings at which the paper states draw rates
TOP = 10


def from_choices(low_draws: float, high_draws: float, step: float) -> Glickman:
    """The system in which equals at 1500 and at 2500 draw at these rates, with a step in points."""
    low, high = logit([low_draws, high_draws]) + math.log(2)
    return Glickman(beta0=low, beta1=(high - low) / to_strength(ANCHORS[1]), tau=step / POINTS)


def choices(system: Glickman) -> tuple[float, float, float]:
    """The inverse of `from_choices`."""
    strength = to_strength(np.array(ANCHORS))
    low, high = system.outcomes.probabilities(strength, strength, 0.0)[:, DRAW]
    return low, high, system.tau * POINTS


def top_of_list(state: State) -> float:
    """The mean of the best few ratings. The very best may be one wrong tag, or one lucky debut."""
    return float(to_rating(np.sort(state["mean"])[-TOP:].mean()))
