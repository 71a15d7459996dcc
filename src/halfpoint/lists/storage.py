"""The state file: a zip of a JSON manifest and Parquet tables. docs/rating.md has the format."""

import datetime
import io
import json
import logging
import math
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from halfpoint.archives.dates import PRECISIONS
from halfpoint.archives.sources import Source
from halfpoint.atomic import atomic_path
from halfpoint.errors import InputError
from halfpoint.lists.ledger import COLUMNS, SIDES, Ledger
from halfpoint.lists.rating_list import RatingList
from halfpoint.lists.wording import named, some
from halfpoint.periods.calendar import Calendar
from halfpoint.systems.base import System
from halfpoint.systems.registry import SYSTEMS

log = logging.getLogger(__name__)

FORMAT, VERSION = "halfpoint-state", 1
MANIFEST = "manifest.json"


class Incompatible(InputError):
    """A sound state file, from another version of halfpoint."""


def save(ratings: RatingList, path: Source) -> None:
    """Write a list's state, whole or not at all. The same list always gives the same bytes."""
    check_replaceable(path, ratings)
    ledger, players = ratings.ledger, ratings.ledger.timeline.players
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "system": ratings.system_name,
        # JSON has no infinity, which is how a cap is switched off.
        "parameters": {k: v if math.isfinite(v) else str(v) for k, v in ratings.parameters.items()},
        "calendar": asdict(ledger.calendar),
        "last_period": ratings.last_period,
        "aliases": dict(ledger.aliases),
    }
    ids = players.map(ledger.ids).astype("str")
    tables = {
        "players": pd.DataFrame({"player": players, "id": ids, "previous": ratings.previous}),
        "state": pd.DataFrame(ratings.state),
        "games": ledger.games,
    } | ({} if ledger.start is None else {"start": ledger.start})
    with atomic_path(Path(path)) as partial, zipfile.ZipFile(partial, "w") as bundle:
        bundle.writestr(zipfile.ZipInfo(MANIFEST), json.dumps(manifest, indent=2))
        for name, table in tables.items():
            packed = table.to_parquet(index=False, compression="zstd")
            bundle.writestr(zipfile.ZipInfo(f"{name}.parquet"), packed)
    log.info("Saved the list through %s in %s.", _last(ledger), path)
    if reason := _unfinished(ledger):
        log.warning(
            "%s may be unfinished: %s. To add games to it later, resume with --reopen and all of "
            "its games.",
            _last(ledger).replace("period", "Period"),
            reason,
        )


def load(path: Source) -> RatingList:
    """Open a state file. Nothing in it is run as code."""
    with _opened(path) as (bundle, manifest):

        def table(name: str) -> pd.DataFrame:
            return pd.read_parquet(io.BytesIO(bundle.read(f"{name}.parquet")))

        system, players, records = _system(manifest, path), table("players"), table("state")
        state, fields = np.zeros(len(players), system.record), system.record.names or ()
        _require_same(records.columns, fields, "fields", path)
        for name in fields:
            state[name] = records[name]
        start = table("start") if "start.parquet" in bundle.namelist() else None
        ids = players.set_index("player")["id"].dropna().to_dict()
        calendar, games = Calendar(**manifest["calendar"]), _typed(table("games"), players)
        if calendar.span < 1:
            raise ValueError("its periods have no length")
        ledger = Ledger(games, calendar, start, ids, dict(manifest["aliases"]))
        ratings = RatingList(
            manifest["system"], system, ledger, state, players["previous"].to_numpy(float)
        )
        same_players = ledger.timeline.players.tolist() == players["player"].tolist()
        if not same_players or ratings.last_period != manifest["last_period"]:
            raise ValueError("its tables disagree")
        return ratings


def check_replaceable(path: Source, ratings: RatingList | None = None) -> None:
    """Refuse to save over anything but a state file, or over one whose past `ratings` lacks."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder.")
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        with _opened(path) as (_, manifest):
            old = Calendar(**manifest["calendar"])
    except InputError as error:
        raise InputError(f"{error} It is left as it is; save under another name.") from None
    new = old if ratings is None else ratings.ledger.calendar
    if old.dated != new.dated or old.origin + old.span <= new.origin:
        raise InputError(
            f"{path} holds a list that starts in {named(old, 0)}, and these games start in "
            f"{named(new, 0)}. To add them to it, use --resume; to start afresh, save under "
            "another name or delete it."
        )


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
                        f"this one reads version {VERSION}."
                    )
                yield bundle, manifest
        except Incompatible:
            raise
        except (*faults, AttributeError, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{path} is damaged, or is no state file ({error}).") from None


def _system(manifest: dict[str, Any], path: Source) -> System:
    name, saved = manifest["system"], manifest["parameters"]
    if name not in SYSTEMS:
        raise Incompatible(f"{path} is rated by {name!r}, a system that this halfpoint lacks.")
    _require_same(saved.keys(), asdict(SYSTEMS[name].system), "parameters", path)
    values = {key: v if isinstance(v, int) else float(v) for key, v in saved.items()}
    return type(SYSTEMS[name].system)(**values)


def _require_same(saved: Iterable[str], ours: Iterable[str], kind: str, path: Source) -> None:
    if odd := sorted(set(saved) ^ set(ours)):
        raise Incompatible(
            f"{path} comes from a version of its system with other {kind}: {some(odd)}. Open it "
            "with the halfpoint that saved it, or rate all the games again."
        )


def _typed(games: pd.DataFrame, players: pd.DataFrame) -> pd.DataFrame:
    """Parquet keeps neither a category that no row uses nor the type of an empty column."""
    names = pd.Index(players["player"], dtype="str")
    events = pd.Index(games["event"].dropna().unique().tolist(), dtype="str")
    categories = dict.fromkeys(SIDES, names) | {"event": events, "date_precision": PRECISIONS}
    return games[COLUMNS].assign(
        **{k: games[k].astype("category").cat.set_categories(c) for k, c in categories.items()}
    )


def _last(ledger: Ledger) -> str:
    return named(ledger.calendar, ledger.timeline.periods[-1])


def _unfinished(ledger: Ledger) -> str:
    """Why the last period may have games to come, if there is a sign of it."""
    calendar = ledger.calendar
    after = calendar.origin + len(ledger.timeline.periods) * calendar.span
    if not calendar.dated:
        last = ledger.games["period"].max()
        return f"its games end with number {last}" if last < after - 1 else ""
    if np.datetime64(datetime.date.today(), "M") < np.datetime64(after, "M"):
        return "it is not over yet"
    latest = ledger.games.loc[ledger.games["date"].idxmax()]
    month = np.datetime64(latest["date"], "M")
    early = latest["date_precision"] != "year" and month < np.datetime64(after - 1, "M")
    return f"its games end in {month}" if early else ""
