"""What each part of the halfpoint model earns, on periods that it was not tuned on.

Variants are tuned on the second half of the training window, and scored on the tuning window.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from halfpoint.evaluation.smoothing import smoothed_forecasts
from halfpoint.evaluation.tuning import tune
from halfpoint.pipeline.dataset import Dataset
from halfpoint.pipeline.intervals import columns
from halfpoint.pipeline.scoring import extra_loss, forecast_window, scored
from halfpoint.systems.base import System, tuning_all
from halfpoint.systems.halfpoint import Halfpoint

SCHEDULE = {"opposition_weight": 0, "activity_weight": 0, "pairing": 0}
PARTS: dict[str, Mapping[str, float]] = {
    "solidity": {"solidity_sd": 0, "solidity_step": 0},
    "draws that rise with strength": {"beta1": 0},
    "draws that fall with the gap": {"mismatch": 0},
    "an advantage that rises with strength": {"alpha1": 0},
    "the pool's shifts": {"draw_step": 0, "white_step": 0},
    "newcomers' larger steps": {"youth": 0},
    "opposition in forecasts": {"opposition_weight": 0},
    "activity in forecasts": {"activity_weight": 0},
    "the pairing as evidence": {"pairing": 0},
    "all three uses of the schedule": SCHEDULE,
}


def ablate(dataset: Dataset, threads: int = 1) -> pd.DataFrame:
    """A row for the whole model, and for each variant its extra log-loss with a 95% interval."""
    variants = dict(_variants(dataset, threads))
    return pd.DataFrame(
        {"variant": name, "log_loss": forecast["log_loss"].mean()}
        | columns("extra", extra_loss(forecast, variants["the whole model"]))
        for name, forecast in variants.items()
    )


def _variants(dataset: Dataset, threads: int) -> Iterator[tuple[str, pd.DataFrame]]:
    timeline, judged = dataset.timeline, dataset.windows.tune
    earlier = range(judged.start // 2, judged.start)

    def tuned_without(part: Mapping[str, float], initial: System | None) -> System:
        candidate = tuning_all(replace(Halfpoint(), **part), but=part)
        return tune(candidate, timeline, earlier, threads=threads, initial=initial).system

    whole = tuned_without({}, None)
    yield "the whole model", forecast_window(whole, timeline, judged)
    yield "with smoothing", scored(smoothed_forecasts(whole, timeline, judged), timeline, judged)
    for name, part in PARTS.items():
        yield f"without {name}", forecast_window(tuned_without(part, whole), timeline, judged)
