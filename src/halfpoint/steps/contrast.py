"""Run every method on the cases that NUTS has sampled."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from halfpoint.atomic import atomic_path
from halfpoint.audit.contrast import compare
from halfpoint.audit.ladder import entrants, ladder
from halfpoint.audit.reference import load_cases


def compare_methods(cases: list[Path], rows: Path, systems: Sequence[str]) -> None:
    found = [
        compare(case, ladder(case.values) | entrants(case.values, systems))
        for case in load_cases(*cases)
    ]
    with atomic_path(rows) as partial:
        pd.concat(found).to_parquet(partial, index=False)
