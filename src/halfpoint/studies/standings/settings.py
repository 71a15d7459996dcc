"""The events and the effort behind the `standings` target."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from halfpoint.pipeline.config.section import Section


class EventFile(Section):
    """A user's own event."""

    file: str
    """One event as PGN, TRF or a table, from the folder that the pipeline runs in."""
    by: Literal["match", "board"] | None = None
    """Rank its teams in this way."""
    encoding: str | None = None
    """The file's encoding, where it is neither Unicode nor Western European."""


class StandingsStudy(Section):
    """The `standings` section."""

    third_case: EventFile | None = None
    """A real event for the article's third case. Without one, a Swiss of 48 is simulated."""
    forecast_events: tuple[EventFile, ...] = ()
    """Real events whose rounds are forecast, beside the two European Team Championships."""
    forecast_repeats: PositiveInt = 10
    """Simulated events to forecast, in each of three worlds and three formats."""
    ranking_repeats: PositiveInt = 20
    """Simulated events to rank and to replay with a gambit, in each world and format."""
    penalties: tuple[Annotated[float, Field(ge=1e-6, le=1e6)], ...] = Field(
        (0.0001, 0.001, 0.01, 0.1, 1.0, 10.0), min_length=1
    )
    """The values of the article's λ whose rankings are compared."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    standings: StandingsStudy = StandingsStudy()
