"""One experiment: its games, periods and windows, and the settings of every audit."""

import difflib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import Field, NonNegativeInt, ValidationError

from halfpoint.config.section import Section
from halfpoint.config.thresholds import Thresholds
from halfpoint.errors import InputError


class Experiment(Section):
    name: str = Field(pattern=r"^\w[\w.-]*$")
    """Results go to `results/<name>/`."""
    seed: NonNegativeInt = 1
    """Seeds everything that is random."""
    caveat: str = ""
    """A warning about the games, printed on every figure and table."""
    thresholds: Thresholds = Thresholds()

    @property
    def note(self) -> str:
        """What every figure, table and verdict says about the games behind it."""
        return f"Games: {self.name}. {self.caveat}".strip()


def load_experiment(path: Path | str) -> Experiment:
    return check_experiment(yaml.safe_load(Path(path).read_bytes()))


def check_experiment(config: Mapping[str, Any]) -> Experiment:
    try:
        return Experiment.model_validate(config)
    except ValidationError as error:
        faults = "".join(f"\n  {_explain(fault)}" for fault in error.errors())
        raise InputError(f"The config can't be used:{faults}") from None


def _explain(fault: Mapping[str, Any]) -> str:
    key = ".".join(map(str, fault["loc"]))
    if fault["type"] not in ("extra_forbidden", "unexpected_keyword_argument"):
        message = fault["msg"].removeprefix("Value error, ")
        return f"{key}: {message}" if key else message
    similar = difflib.get_close_matches(key, Experiment.model_fields, n=1)
    return f"{key}: there is no such key." + "".join(f" Did you mean {s}?" for s in similar)
