"""The priors and caps to try."""

from pydantic import Field, PositiveFloat

from halfpoint.pipeline.config.section import Section


class Sensitivity(Section):
    """The `sensitivity` section."""

    unrated_rating: tuple[float, ...] = Field((1600.0, 2000.0), min_length=1)
    """Prior means to try in place of 1800."""
    unrated_rd: tuple[PositiveFloat, ...] = (150.0, 350.0)
    """Prior SDs of the unrated to try in place of 250."""
    rated_rd: tuple[PositiveFloat, ...] = (50.0, 150.0)
    """Prior SDs of the rated to try in place of 100."""
    cap: tuple[PositiveFloat, ...] = Field((80.0, 1000.0), min_length=1)
    """Caps to try in place of 120."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    sensitivity: Sensitivity = Sensitivity()
