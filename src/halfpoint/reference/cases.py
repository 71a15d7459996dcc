"""A period with its posterior by MCMC, and the file that keeps the two together."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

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


def save_cases(cases: Sequence[Case], path: Path) -> None:
    """As netCDF. The trace of case k is the group `k/posterior`, in the layout of ArviZ."""
    groups: dict[str, xr.Dataset] = {}
    for number, case in enumerate(cases):
        reference, players = case.reference, asdict(case.period)
        games = players.pop("games")
        draws = (("chain", "draw", "unknown"), reference.trace.astype(np.float32))
        parts = {
            "posterior": xr.Dataset({"state": draws}, attrs=case.values),
            "summary": _dataset("unknown", dict(reference.summary), asdict(reference.diagnostics)),
            "players": _dataset("player", players, asdict(case.cell)),
            "games": _dataset("game", games, {"seconds": reference.seconds}),
        }
        groups |= {f"{number}/{name}": part for name, part in parts.items()}
    with atomic_path(path) as partial:
        xr.DataTree.from_dict(groups).to_netcdf(partial, engine="h5netcdf")


def load_cases(*paths: Path | str) -> Iterator[Case]:
    """The cases of files from `save_cases`, in order."""
    for path in paths:
        with xr.open_datatree(path, engine="h5netcdf") as tree:
            yield from (_case(tree.children[name]) for name in sorted(tree.children, key=int))


def _case(tree: xr.DataTree) -> Case:
    columns: dict[str, dict[str, Any]] = {}
    facts: dict[str, dict[str, Any]] = {}
    for name, group in tree.children.items():
        columns[name] = {str(key): values.to_numpy() for key, values in group.data_vars.items()}
        facts[name] = {str(key): np.asarray(value).item() for key, value in group.attrs.items()}
    reference = Reference(
        pd.DataFrame(columns["summary"]),
        Diagnostics(**facts["summary"]),
        facts["games"]["seconds"],
        columns["posterior"]["state"],
    )
    period = Period(**columns["players"], games=Games.of(**columns["games"]))
    return Case(Cell(**facts["players"]), facts["posterior"], period, reference)


def _dataset(dimension: str, columns: dict, facts: dict) -> xr.Dataset:
    return xr.Dataset({k: (dimension, np.asarray(v)) for k, v in columns.items()}, attrs=facts)
