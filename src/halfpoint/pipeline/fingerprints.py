"""Tell when a file from outside the pipeline has changed."""

from collections.abc import Iterable, Mapping
from hashlib import file_digest
from pathlib import Path


def fingerprints(files: Iterable[str], pinned: Mapping[str, str]) -> list[str]:
    """Each file's size and time, as Snakemake alone would miss a swap for an older one.

    `pinned` gives the checksums of files that may yet be downloaded. They are known by their
    content, so that their arrival is no change.
    """

    def fingerprint(path: Path) -> str:
        if not path.is_file():
            return pinned.get(str(path), "missing")
        if str(path) in pinned:
            return checksum(path)
        return f"{path.stat().st_size} bytes at {path.stat().st_mtime_ns}"

    return [fingerprint(Path(file)) for file in files]


def checksum(path: Path) -> str:
    """A file's SHA-256."""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
