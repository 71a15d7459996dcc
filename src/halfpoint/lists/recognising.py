"""Tell a state file from a file of games, without the slow import of the rating systems."""

import zipfile
from contextlib import suppress
from pathlib import Path

MANIFEST = "manifest.json"


def is_state(path: Path) -> bool:
    """By its members if it is a zip. Else by its ending, so that `load` can say what is wrong."""
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return path.name.lower().endswith(".state") and not path.is_dir()
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as bundle:
        return {MANIFEST, "players.parquet"} <= set(bundle.namelist())
    return False
