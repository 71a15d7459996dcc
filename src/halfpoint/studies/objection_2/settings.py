"""Settings of the comparison with MCMC."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PositiveFloat, PositiveInt

from halfpoint.pipeline.config.section import Section

Schedule = Literal["random", "round_robin", "match", "newcomers"]
Once = AfterValidator(lambda values: tuple(dict.fromkeys(values)))
Densities = Annotated[
    tuple[PositiveInt, ...], Field(min_length=1), AfterValidator(lambda n: tuple(sorted(set(n))))
]


class Accuracy(Section):
    """The `accuracy` section."""

    schedules: Annotated[tuple[Schedule, ...], Field(min_length=1), Once] = (
        "random",
        "round_robin",
        "match",
        "newcomers",
    )
    """The grid's schedules."""
    parameters: Annotated[tuple[Literal["table1", "table2"], ...], Field(min_length=1), Once] = (
        "table2",
        "table1",
    )
    """The grid's parameter sets, by the paper's table."""
    games_per_player: Densities = (1, 2, 5, 10, 20, 50, 100)
    """The grid's densities."""
    players: int = Field(36, ge=12, multiple_of=12)
    """Players in one simulated league of the grid."""
    replicates: int = Field(6, ge=2)
    """Leagues in each cell of the grid, and histories for each parameter set."""
    systems: Annotated[tuple[str, ...], Once] | None = None
    """The registered systems to compare, by default all. `glickman-ep` is always added."""
    draws: int = Field(2000, ge=100)
    """NUTS's four chains share twice this many draws, or more if a diagnostic fails."""
    max_error: PositiveFloat = 1.0
    """The Monte Carlo error allowed in a reference, as an RMS in points."""
    history_periods: int = Field(8, ge=2)
    """Periods in the history of a small league."""
    history_games: PositiveInt = 10
    """Games a player in each of those periods."""
    solidity_games: Densities = (2, 50)
    """The densities at which `halfpoint` is compared with NUTS on its own model."""
    goal_points: PositiveFloat = 2.0
    """Expectation propagation should be within this many points of NUTS, as an RMS."""
    goal_rd: PositiveFloat = 0.05
    """Each of its RDs should be within this share of NUTS's."""
    goal_share: PositiveFloat = 0.1
    """From 10 games a player, its error should be at most this share of the deployed rule's."""
    goal_speed: PositiveFloat = 1000.0
    """It should be this many times as fast as NUTS."""


class Settings(Section):
    """What this study adds to an experiment's config."""

    accuracy: Accuracy = Accuracy()
