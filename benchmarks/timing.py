"""How every benchmark takes a time and a peak of memory."""

import logging
import multiprocessing
import resource
import sys
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

HALFPOINT = Path(sys.executable).with_name("halfpoint")
PAPER_GAMES, PAPER_PLAYERS = 392_658, 8_976


def row(task: str, subject: str, seconds: float, amount: float = 0, unit: str = "games") -> dict:
    return {"task": task, "subject": subject, "seconds": seconds, "amount": amount, "unit": unit}


def fastest(call: Callable[[], object], repeats: int = 3) -> float:
    return min(timeit.repeat(call, number=1, repeat=repeats))


def alone(work: Callable[..., float], *arguments: object) -> tuple[float, float]:
    """What `work` returns, and the peak megabytes of a process that did nothing else."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as process:
        return process.submit(_with_peak, work, arguments).result()


def _with_peak(work: Callable[..., float], arguments: tuple) -> tuple[float, float]:
    logging.disable()
    seconds = work(*arguments)
    usage = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    peak = max(used.ru_maxrss for used in usage)
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6
