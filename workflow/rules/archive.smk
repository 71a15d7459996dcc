# Find the experiment's raw files. A missing one stops only the targets that need it.

from halfpoint.archives.sources import find_files
from halfpoint.config.archive import Archive

ARCHIVE = EXPERIMENT.archive or Archive(
    files=["<results>/data/simulated_games.csv"],
    start_ratings="<results>/data/simulated_first_list.csv",
    official_ratings="<results>/data/simulated_last_list.csv",
)
TO_DOWNLOAD = ARCHIVE.url and not Path(ARCHIVE.files[0]).exists()


def on_disk(*names):
    try:
        return [str(path) for name in names if name for path in find_files(name)]
    except InputError as error:
        stop(f"{error}\n{ARCHIVE.origin}".strip())


def raw(*names):
    """An input function for the files that the archive's keys name."""
    names = [name for name in names if name]
    if ARCHIVE.bundle:
        return [f"<results>/data/unpacked/{name}" for name in names]
    if EXPERIMENT.simulation or (TO_DOWNLOAD and names == list(ARCHIVE.files)):
        return names
    return lambda wildcards: on_disk(*names)


def fingerprint(*names):
    """Size and time of the user's own files: Snakemake alone would miss a swap for an older one."""
    if EXPERIMENT.simulation:
        return []
    names = [name for name in names if name and not (ARCHIVE.sha256 and name in ARCHIVE.files)]
    try:
        facts = [path.stat() for name in names for path in find_files(name)]
    except InputError:
        return []  # `on_disk` says so, if the file is needed
    return [(fact.st_size, fact.st_mtime_ns) for fact in facts]
