"""The state file: a zip of a JSON manifest and Parquet tables. docs/files.md has the format."""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import filterfalse
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives.dates import PRECISIONS
from halfpoint.archives.kinds import with_kinds_by
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.sources import Source
from halfpoint.errors import InputError
from halfpoint.lists.ledger import COLUMNS, START_COLUMNS, Ledger
from halfpoint.lists.migration import (
    published_list,
    surviving_parameters,
    with_starts_as_rated,
)
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.reading import REMEMBERED
from halfpoint.lists.recognising import MANIFEST
from halfpoint.output.atomic import atomic_path
from halfpoint.output.words import some
from halfpoint.periods.calendar import Calendar
from halfpoint.periods.timeline import SIDES
from halfpoint.systems.base import State, System
from halfpoint.systems.halfpoint.kinds import is_effect
from halfpoint.systems.registry import SYSTEMS

FORMAT, VERSION = "halfpoint-state", 2


class Incompatible(InputError):
    """A sound state file, from another version of halfpoint."""


def write_state(ratings: RatingList, path: Path) -> None:
    """Write the file, with no check of what it replaces."""
    ledger, players = ratings.ledger, ratings.ledger.players
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "system": ratings.system_name,
        # JSON has no infinity, which is how a cap is switched off.
        "parameters": {k: v if math.isfinite(v) else str(v) for k, v in ratings.parameters.items()},
        "calendar": asdict(ledger.calendar),
        "last_period": ratings.last_period,
        "aliases": dict(ledger.aliases),
        "former_ids": dict(ledger.former_ids),
        "amendments": ledger.amendments,
        "reading": {name: getattr(ledger.reading, name) for name in REMEMBERED},
    }
    ids = players.map(ledger.ids).astype("str")
    tables = {
        "players": pd.DataFrame({"player": players, "id": ids, "previous": ratings.previous}),
        "state": None if ratings.outdated else pd.DataFrame(ratings.state),
        "games": ledger.games,
        "start": ledger.start,
        "published": ratings.published,
    }
    present = {name: table for name, table in tables.items() if table is not None}
    manifest["tables"] = list(present)
    with atomic_path(path) as partial, zipfile.ZipFile(partial, "w") as bundle:
        bundle.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(manifest, indent=2))
        for name, table in present.items():
            packed = table.to_parquet(index=False, compression="zstd")
            bundle.writestr(zipfile.ZipInfo(f"{name}.parquet"), packed)


def load(path: Source) -> RatingList:
    """Open a state file of this or an earlier format. Returns a `RatingList`.

    Nothing in the file is run as code.

    Parameters
    ----------
    path
        A file that `save` or `halfpoint rate --save` wrote.

    Examples
    --------
    >>> load("club.state").predict("Aspen", "Hazel")  # doctest: +SKIP
    """
    with _opened(path) as (bundle, manifest):
        is_first = manifest["version"] == 1
        members = [Path(member).stem for member in bundle.namelist() if member != MANIFEST]
        names = members if is_first else manifest["tables"]
        tables = {n: pd.read_parquet(io.BytesIO(bundle.read(f"{n}.parquet"))) for n in names}
        if is_first:  # it kept no kinds, but its events may name their speed
            tables["games"] = with_kinds_by(tables["games"], {})
        name, ledger = manifest["system"], _ledger(manifest, tables)
        if is_first:
            tables["published"] = published_list(name, tables["state"], ledger)
        if is_first and name == "halfpoint":
            manifest["parameters"] = surviving_parameters(manifest["parameters"])
            del tables["state"]
        elif is_first:
            ledger = with_starts_as_rated(ledger)
        system, published = _system(manifest, ledger.calendar, path), tables.get("published")
        outdated = published is not None and "state" not in tables
        state = None if outdated else _state(system, tables["state"], path)
        previous = tables["players"]["previous"].to_numpy(float)
        ratings = RatingList(name, system, ledger, state, previous, published=published)
        same_players = ledger.timeline.players.tolist() == tables["players"]["player"].tolist()
        same_rows = len(ratings.ratings) == len(previous)
        if not (same_players and same_rows) or ratings.last_period != manifest["last_period"]:
            raise ValueError("its tables disagree")
        return ratings


def _ledger(manifest: dict[str, Any], tables: dict[str, pd.DataFrame]) -> Ledger:
    players, calendar = tables["players"], Calendar(**manifest["calendar"])
    if calendar.span < 1:
        raise ValueError("its periods have no length")
    return Ledger(
        _typed(tables["games"], players),
        calendar,
        tables["start"].reindex(columns=START_COLUMNS) if "start" in tables else None,
        players.set_index("player")["id"].dropna().to_dict(),
        dict(manifest["aliases"]),
        dict(manifest.get("former_ids", {})),
        ReadOptions(**manifest.get("reading", {})),
        tuple(manifest.get("amendments", ())),
    )


def _state(system: System, records: pd.DataFrame, path: Source) -> State:
    state, fields = np.zeros(len(records), system.record), system.record.names or ()
    _require_same(records.columns, fields, "fields", path)
    for name in fields:
        state[name] = records[name]
    return state


@contextmanager
def _opened(path: Source) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The zip and its manifest. Whatever is missing or malformed in the block counts as damage."""
    if not Path(path).is_file():
        raise InputError(f"{path}: no such state file. `halfpoint rate --save` writes one.")
    faults = (zipfile.BadZipFile, zlib.error, pa.ArrowException, EOFError, OSError, RuntimeError)
    with Path(path).open("rb") as stream:
        try:
            with zipfile.ZipFile(stream) as bundle:
                manifest = json.loads(bundle.read(MANIFEST))
                if manifest["format"] != FORMAT:
                    raise ValueError("it has another format")
                if manifest["version"] > VERSION:
                    raise Incompatible(
                        f"{path} has format version {manifest['version']}, from a newer halfpoint; "
                        f"this one reads up to version {VERSION}."
                    )
                yield bundle, manifest
        except Incompatible:
            raise
        except (*faults, AttributeError, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{path} is damaged, or is no state file ({error}).") from None


def _system(manifest: dict[str, Any], calendar: Calendar, path: Source) -> System:
    name, saved = manifest["system"], manifest["parameters"]
    if name not in SYSTEMS:
        raise Incompatible(f"{path} is rated by {name!r}, a system that this halfpoint lacks.")
    system = SYSTEMS[name].system.for_periods_of(calendar.quarters)
    _require_same(filterfalse(is_effect, saved), system.parameters, "parameters", path)
    values = {key: v if isinstance(v, int) else float(v) for key, v in saved.items()}
    return system.with_parameters(values)


def _require_same(saved: Iterable[str], ours: Iterable[str], kind: str, path: Source) -> None:
    if odd := sorted(set(saved) ^ set(ours)):
        raise Incompatible(
            f"{path} comes from a version of its system with other {kind}: {some(odd)}. Open it "
            "with the halfpoint that saved it, or rate all the games again."
        )


def _typed(games: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """Parquet keeps neither a category that no row uses nor the type of an empty column."""
    names = pd.Index(players["player"].array, dtype="str")
    events = pd.Index(games["event"].dropna().unique().tolist(), dtype="str")
    categories = dict.fromkeys(SIDES, names) | {"event": events, "date_precision": PRECISIONS}
    categories["kind"] = pd.Index(games["kind"].unique().tolist(), dtype="str").sort_values()
    return games[COLUMNS].assign(
        **{k: games[k].astype("category").cat.set_categories(c) for k, c in categories.items()}
    )
