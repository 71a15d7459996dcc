"""What happens inside one job of the pipeline."""

import inspect
import logging
import resource
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba.core import event

from halfpoint.errors import ConvergenceError, InputError

COMPILE_LOCK = Path(".snakemake/compile.lock")


class TakingTurns(event.Listener):
    """Extends numba's compiler lock from threads to jobs.

    Numba reads and writes its cache under that lock. So no two jobs write one index at once, and
    a job that has waited loads the kernel that the other compiled.
    """

    def __init__(self, path: Path) -> None:
        self.lock = FileLock(path)

    def on_start(self, _: event.Event) -> None:
        self.lock.acquire()

    def on_end(self, _: event.Event) -> None:
        self.lock.release()


def run_job(job: Any) -> None:
    """Call the step of a Snakemake job.

    It gets its settings, its named files, and those of its wildcards and `threads` that it takes.
    """
    call = job.params.call
    notes = logging.getLogger("halfpoint")
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.WARNING)
    notes.handlers = [logging.FileHandler(job.log[0], "w", encoding="utf-8"), terminal]
    notes.setLevel(logging.INFO)
    files = {
        name: Path(paths) if isinstance(paths, str) else [Path(path) for path in paths]
        for name, paths in (*job.input.items(), *job.output.items())
    }
    try:
        function = getattr(import_module(call["module"]), call["function"])
        offered = {**dict(job.wildcards.items()), "threads": job.threads}
        taken = {k: v for k, v in offered.items() if k in inspect.signature(function).parameters}
        with event.install_listener("numba:compiler_lock", TakingTurns(COMPILE_LOCK)):
            function(**files, **call["settings"], **taken)
    except (InputError, ConvergenceError) as error:
        notes.error("halfpoint: %s", error)
        sys.exit(2)
    except Exception:
        notes.exception("The step %s failed.", call["function"])
        sys.exit(1)
    notes.info("Peak memory: %.0f MB.", peak_megabytes())


def peak_megabytes() -> float:
    """Of this process, or of the largest that it has waited for."""
    usage = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return max(used.ru_maxrss for used in usage) * (1 if sys.platform == "darwin" else 1024) / 1e6
