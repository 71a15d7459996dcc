# Find the experiment's raw files. A missing one stops only the targets that need it.

from halfpoint.archives.sources import find_files
from halfpoint.pipeline.config.archive import Archive

ARCHIVE = EXPERIMENT.archive or Archive(
    files=["<results>/data/simulated_games.csv"],
    start_ratings="<results>/data/simulated_first_list.csv",
    official_ratings="<results>/data/simulated_last_list.csv",
)
TO_DOWNLOAD = ARCHIVE.url and not Path(ARCHIVE.files[0]).exists()


def raw(*names):
    """The files that the archive's keys name."""
    names = [name for name in names if name]
    if ARCHIVE.bundle:
        return [f"<results>/data/unpacked/{name}" for name in names]
    if EXPERIMENT.simulation or (TO_DOWNLOAD and names == list(ARCHIVE.files)):
        return names
    return on_disk(*names)


def on_disk(*names):
    """The user's files or, if one is missing, an input function that says where to get it."""
    try:
        return [str(path) for name in names if name for path in find_files(name)]
    except InputError as error:
        message = f"{error}\n{ARCHIVE.origin}".strip()
        return lambda wildcards: stop(message)
