"""The priors and caps to try."""

from pydantic import Field, PositiveFloat

from halfpoint.pipeline.config.section import Section


class Sensitivity(Section):
    """The values that the target `sensitivity` tries in place of the ICCF's own."""

    unrated_rating: tuple[float, ...] = Field((1600.0, 2000.0), min_length=1)
    """Start ratings for an unrated player, in place of 1800."""
    unrated_rd: tuple[PositiveFloat, ...] = (150.0, 350.0)
    """Start RDs for an unrated player, in place of 250."""
    rated_rd: tuple[PositiveFloat, ...] = (50.0, 150.0)
    """Start RDs for a rated player, in place of 100."""
    cap: tuple[PositiveFloat, ...] = Field((80.0, 1000.0), min_length=1)
    """Values at which an RD stops growing with time, in place of 120."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    sensitivity: Sensitivity = Sensitivity()
