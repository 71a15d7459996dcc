"""The simulated league."""

import datetime

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt


class Simulation(BaseModel):
    """Its size and true parameters. This is the `simulation` section of a config."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    games: PositiveInt = 392_658
    """Games in all."""
    players: PositiveInt = 8_976
    """Players in all."""
    quarters: PositiveInt = 25
    """How long the league runs."""
    start: datetime.date = datetime.date(2016, 1, 1)
    """A day in its first month."""
    group_size: int = Field(9, ge=2)
    """Players in each round-robin group."""
    founders: float = Field(0.6, gt=0, le=1)
    """The share of players on the first rating list. The others join later, unrated."""
    beta0: float = -0.1
    """The true β0."""
    beta1: float = 0.57
    """The true β1: how fast draws rise with strength."""
    alpha0: float = 0.4
    """The true α0: White's advantage."""
    tau: NonNegativeFloat = 0.144
    """The true τ: the SD of a strength's step each quarter."""
