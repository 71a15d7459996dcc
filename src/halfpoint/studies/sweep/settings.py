"""The key to sweep, and its values."""

from typing import Any

from pydantic import Field

from halfpoint.pipeline.config.section import Section


class Sweep(Section):
    """One key to try at several values, in the target `sweep`.

    A job that a value leaves unchanged runs only once. The other jobs write to a folder for each
    value, such as `results/club.limits.step-15/`.
    """

    key: str
    """Any other key of the config, such as `limits.step` or `parameter_sets.mine.tau`."""
    values: tuple[Any, ...] = Field(min_length=2)
    """Two or more values, each of which makes one run. A value may be a list or a whole section."""
    targets: tuple[str, ...] = Field(("objections",), min_length=1)
    """The targets whose verdicts are set side by side."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    sweep: Sweep | None = None
