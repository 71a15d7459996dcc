"""Bring an experiment's raw files into being: simulate, download or unpack them."""

import shutil
import zipfile
from pathlib import Path, PurePath

import numpy as np

from halfpoint.errors import InputError
from halfpoint.output.atomic import atomic_path
from halfpoint.output.export import write_table
from halfpoint.simulation.league import simulate_league
from halfpoint.simulation.plan import Simulation


def simulate_archive(games: Path, start: Path, official: Path, plan: Simulation, seed: int) -> None:
    """Write a simulated league's games, and its first and last rating lists."""
    league = simulate_league(plan, np.random.default_rng(seed))
    write_table(league.games, games)
    write_table(league.first_list, start)
    write_table(league.last_list, official)


def download(file: Path, url: str, sha256: str) -> None:
    """Fetch one file, which is kept only if its checksum is right."""
    import pooch  # slow to import, and the other steps need none

    try:
        pooch.retrieve(url, f"sha256:{sha256}", file.name, file.parent)
    except (OSError, ValueError) as error:
        raise InputError(f"Can't download {url}; put a copy at {file}. ({error})") from None


def unpack(bundles: list[Path], file: Path, member: str) -> None:
    """Copy out the one file whose path ends in `member`."""
    bundle = bundles[0]
    try:
        with zipfile.ZipFile(bundle) as packed:
            found = [name for name in packed.namelist() if PurePath(name).match(member)]
            if len(found) != 1:
                held = ", ".join(packed.namelist()[:30])
                raise InputError(
                    f"{bundle} holds {len(found)} files named {member}. It has: {held}"
                )
            with atomic_path(file) as partial, partial.open("wb") as copy:
                shutil.copyfileobj(packed.open(found[0]), copy)
    except zipfile.BadZipFile as error:
        raise InputError(f"{bundle}: {error}") from None
