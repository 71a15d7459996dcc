"""The lengths and systems to try."""

from typing import Literal

from pydantic import Field, PositiveInt

from halfpoint.pipeline.config.section import Section

Length = Literal["day", "week", "month", "quarter", "half-year", "year"] | PositiveInt


class PeriodLength(Section):
    """The lengths of rating period that the target `period_length` compares."""

    lengths: tuple[Length, ...] | None = Field(None, min_length=1)
    """Lengths to try beside `periods.length`. By default a week to a year or, for numbered periods,
    one number, two periods and four."""
    systems: tuple[str, ...] = Field(("glickman", "glickman-ep", "halfpoint"), min_length=1)
    """The systems whose forecasts are compared across the lengths."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    period_length: PeriodLength = PeriodLength()
