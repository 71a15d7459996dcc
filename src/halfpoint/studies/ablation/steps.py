"""Variants of the halfpoint system."""

from pathlib import Path

from halfpoint.pipeline.dataset import load_dataset
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.table import Table
from halfpoint.studies.ablation.variants import ablate


def ablate_model(dataset: Path, threads: int, note: str) -> Findings:
    """The table of every variant's extra log-loss."""
    caption = (
        "Log-loss on the tuning window, of variants tuned on the second half of the training "
        "window. The 95% intervals allow for games that share a player."
    )
    yield "table", Table(ablate(load_dataset(dataset), threads), note, caption)
