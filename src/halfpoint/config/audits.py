"""Settings of the tuner and of the audits that rest on it."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from halfpoint.config.section import Section

Share = Annotated[float, Field(gt=0, lt=1)]


class Tuning(Section):
    starts: PositiveInt = 3
    """Starting points for each system. The best run is kept."""


class Baselines(Section):
    systems: tuple[str, ...] | None = None
    """The systems to compare, by default all. Those that a verdict needs are always added."""
    top_share: Share = 0.1
    """The top players' games are this share of the test games, by mean rating."""


class Limits(Section):
    """What a federation will accept. The defaults are the ICCF's choices."""

    top_rating: float = 3000.0
    """The ten best players of the tuning window end it with a mean rating of at most this."""
    step: PositiveFloat = 25.0
    """τ is at most this many points."""
    least_draws: Share = 0.6
    """Equals rated 1500 draw at least this often."""
    most_draws: Share = 0.8
    """Equals rated 2500 draw at most this often."""


class Optimism(Section):
    origins: int = Field(4, ge=2)
    """How many successive windows are scored twice."""


class Sensitivity(Section):
    unrated_rating: tuple[float, ...] = Field((1600.0, 2000.0), min_length=1)
    """Prior means to try in place of 1800."""
    unrated_rd: tuple[PositiveFloat, ...] = (150.0, 350.0)
    """Prior SDs of the unrated to try in place of 250."""
    rated_rd: tuple[PositiveFloat, ...] = (50.0, 150.0)
    """Prior SDs of the rated to try in place of 100."""
    cap: tuple[PositiveFloat, ...] = Field((80.0, 1000.0), min_length=1)
    """Caps to try in place of 120."""
