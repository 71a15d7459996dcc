"""A period with its posterior by MCMC, and the files that keep the two together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats
from halfpoint.output.atomic import atomic_path
from halfpoint.periods.games import Games
from halfpoint.simulation.schedules import Period


@dataclass(frozen=True)
class Diagnostics:
    """Of the draws that were used; R-hat and each ESS are those of the worst unknown."""

    draws: int
    divergences: int
    rhat: float
    ess: float  # of the bulk
    tail_ess: float
    mcse_elo: float  # of the strengths' means, as an RMS


@dataclass(frozen=True)
class Reference:
    """A posterior by MCMC."""

    summary: pd.DataFrame  # for each unknown, in log-odds: mean, sd, mean_error, sd_error
    diagnostics: Diagnostics
    seconds: float  # of processor time in the sampler, without compiling or diagnosing
    trace: Floats  # thinned: chain, draw, unknown


@dataclass(frozen=True)
class Cell:
    """What a row of results is about."""

    schedule: str
    parameters: str
    games_per_player: float


@dataclass(frozen=True)
class Case:
    """One period of games, and its posterior."""

    cell: Cell
    values: dict[str, float]  # the parameters that `cell` names
    period: Period
    reference: Reference


def save_cases(cases: Sequence[Case], path: Path, traces: Path) -> None:
    """Write NumPy's arrays for the pipeline, and netCDF, which is slow to read, for people.

    There the trace of case k is the group `k/posterior`, in the layout of ArviZ.
    """
    import xarray as xr  # only a job that samples needs it

    arrays: dict[str, Any] = {}
    groups = {}
    for number, case in enumerate(cases):
        reference, players = case.reference, asdict(case.period)
        trace = reference.trace.astype(np.float32)
        parts = {"games": players.pop("games"), "players": players, "cell": asdict(case.cell)}
        parts |= {"values": case.values, "diagnostics": asdict(reference.diagnostics)}
        parts |= {
            "summary": dict(reference.summary),
            "run": {"seconds": reference.seconds, "trace": trace},
        }
        arrays |= {f"{number}/{part}/{k}": v for part in parts for k, v in parts[part].items()}
        draws = {"state": (("chain", "draw", "unknown"), trace)}
        groups[f"{number}/posterior"] = xr.Dataset(draws, attrs=parts["cell"] | case.values)
    with atomic_path(path) as partial, partial.open("wb") as file:
        np.savez(file, **arrays)
    with atomic_path(traces) as partial:
        xr.DataTree.from_dict(groups).to_netcdf(partial, engine="h5netcdf")


def load_cases(*paths: Path | str) -> Iterator[Case]:
    """The cases of files from `save_cases`, in order."""
    for path in paths:
        cases: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
        with np.load(path) as arrays:
            for key, array in arrays.items():
                number, part, name = key.split("/")
                cases[number][part][name] = array if array.ndim else array.item()
        for parts in cases.values():
            period = Period(**parts["players"], games=Games.of(**parts["games"]))
            summary, diagnostics = (
                pd.DataFrame(parts["summary"]),
                Diagnostics(**parts["diagnostics"]),
            )
            reference = Reference(summary, diagnostics, **parts["run"])
            yield Case(Cell(**parts["cell"]), parts["values"], period, reference)
