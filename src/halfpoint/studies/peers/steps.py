"""Our systems beside other people's packages, on the test window."""

from pathlib import Path

import pandas as pd

from halfpoint.pipeline.intervals import columns
from halfpoint.pipeline.records.base import Findings
from halfpoint.pipeline.records.table import Table
from halfpoint.pipeline.scoring import extra_loss


def compare_peers(
    systems: list[Path], peers: list[Path], smoothed: Path, trials: list[Path], note: str
) -> Findings:
    """Every system's and peer's test log-loss, and its gap from halfpoint's."""
    files = {path.stem.removesuffix("_forecasts"): path for path in (*systems, *peers, smoothed)}
    forecasts = {name: pd.read_parquet(path) for name, path in files.items()}
    rows = [
        {"system": name, "log_loss": forecast["log_loss"].mean()}
        | {"gain_over_frequency": extra_loss(forecasts["frequency"], forecast).estimate}
        | columns("less_halfpoint", extra_loss(forecast, forecasts["halfpoint"]))
        for name, forecast in forecasts.items()
    ]
    tried = (f"{path.stem.removesuffix('_trials')} {len(pd.read_csv(path))}" for path in trials)
    caption = (
        f"Log-loss on the {len(forecasts['halfpoint']):,} test games. The 95% intervals allow for "
        f"games that share a player. Settings tried on the tuning window: {', '.join(tried)}."
    )
    yield "table", Table(pd.DataFrame(rows).sort_values("log_loss"), note, caption)
