"""An event's own rules, and the arbiter's rulings on its rounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from halfpoint.archives.unplayed import Kind
from halfpoint.standings.scoring import Scoring


class Round(NamedTuple):
    """A bye or a forfeit that is stated apart from the games."""

    entrant: str
    round: int
    kind: Kind
    opponent: str | None = None


class Award(NamedTuple):
    """What rounds of some kinds are worth. None stands for any round or entrant, or no change."""

    kinds: Sequence[Kind]
    points: float | None
    board_points: float | None = None
    round: int | None = None
    entrant: str | None = None


class Adjustment(NamedTuple):
    """Penalty or bonus points. A `final` one is made after the tie-breaks are computed."""

    entrant: str
    points: float
    board_points: float
    final: bool


@dataclass
class Regulations:
    """For the entrants being ranked: players, or teams. None is whatever is usual."""

    game_scoring: Scoring | None = None
    match_scoring: Scoring | None = None
    boards: int | None = None
    round_robin: bool | None = None
    tiebreaks: Sequence[str] | None = None
    rounds: list[Round] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)
    """A later one overrides an earlier one."""
    adjustments: list[Adjustment] = field(default_factory=list)
    totals: pd.DataFrame | None = None
    """Each entrant's `points` and `rank`, and a team's `board_points`, as the file states them."""
