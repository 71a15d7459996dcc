"""The simulated league."""

import datetime

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveInt


class Simulation(BaseModel):
    """A simulated league with known parameters. Give either this section or `archive`."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    games: PositiveInt = 392_658
    """The number of games in all."""
    players: PositiveInt = 8_976
    """The number of players in all."""
    quarters: PositiveInt = 25
    """How many quarters of a year the league runs."""
    start: datetime.date = datetime.date(2016, 1, 1)
    """A day in the league's first month."""
    group_size: int = Field(9, ge=2)
    """The number of players in each round-robin group."""
    founders: float = Field(0.6, gt=0, le=1)
    """The share of players on the first rating list. The others join later, unrated."""
    beta0: float = -0.1
    """The true β0, which sets how common draws are."""
    beta1: float = 0.57
    """The true β1: how fast draws rise with strength."""
    alpha0: float = 0.4
    """The true α0: White's advantage."""
    tau: NonNegativeFloat = 0.144
    """The true τ: the SD of the change in a player's strength each quarter, in log-odds."""
