"""A finding that follows from a number, its interval and a threshold."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from halfpoint.arrays import Floats
from halfpoint.atomic import atomic_path
from halfpoint.evaluation.scores import Interval, clustered_mean

INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Verdict:
    """The answer to `question` is `above` or `below` only if the whole interval lies that side."""

    question: str
    measure: str  # what the number is, with its unit
    interval: Interval
    threshold: float
    above: str = "yes"
    below: str = "no"

    @property
    def outcome(self) -> str:
        if self.interval.low > self.threshold:
            return self.above
        return self.below if self.interval.high < self.threshold else INCONCLUSIVE


def exact(value: float) -> Interval:
    """The interval of a number that has no sampling error."""
    return Interval(value, value, value)


def columns(name: str, interval: Interval) -> dict[str, float]:
    """An interval as three cells of a table's row."""
    return {name: interval.estimate, f"{name}_low": interval.low, f"{name}_high": interval.high}


def in_columns(name: str, row: Mapping[str, float]) -> Interval:
    """The inverse of `columns`."""
    return Interval(row[name], row[f"{name}_low"], row[f"{name}_high"])


def magnitude(signed: Interval) -> Interval:
    """The interval of an absolute value."""
    low = max(signed.low, -signed.high, 0.0)
    return Interval(abs(signed.estimate), low, max(-signed.low, signed.high))


def difference(first: Interval, second: Interval) -> Interval:
    """The interval of the difference of two independent estimates with symmetric intervals."""
    gap = first.estimate - second.estimate
    margin = math.hypot(first.high - first.estimate, second.high - second.estimate)
    return Interval(gap, gap - margin, gap + margin)


def over_players(values: Floats) -> Interval:
    """The mean of one value a player, the players taken as independent."""
    return clustered_mean(values, range(len(values)))


def root_mean_square(values: Floats) -> Interval:
    squares = over_players(values**2)
    return Interval(*(math.sqrt(max(end, 0)) for end in asdict(squares).values()))


def save_verdicts(verdicts: Iterable[Verdict], path: Path, note: str) -> None:
    records = [
        {"question": v.question, "outcome": v.outcome, "measure": v.measure}
        | {name: _number(value) for name, value in asdict(v.interval).items()}
        | {"threshold": v.threshold, "note": note}
        for v in verdicts
    ]
    with atomic_path(path) as partial:
        partial.write_text(json.dumps(records, indent=2, ensure_ascii=False), encoding="utf-8")


def _number(value: float) -> float | None:
    """Six digits, or null: JSON has no word for infinity."""
    return float(f"{value:.6g}") if math.isfinite(value) else None
