"""An event: the results that the fit sees, and the score cards that the arbiter keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from halfpoint.archives.unplayed import Kind
from halfpoint.standings.cards import apply_rulings, played_cards, unplayed_kinds
from halfpoint.standings.counts import outcome_columns
from halfpoint.standings.regulations import Regulations
from halfpoint.standings.scoring import CLASSICAL, Scoring


@dataclass(frozen=True)
class Event:
    """`results` has round, white, black, neutral, and White's wins, draws and losses.

    `cards` has every round, played or not, as `halfpoint.standings.cards` describes.
    """

    results: pd.DataFrame
    cards: pd.DataFrame
    rules: Regulations
    draw_points: float
    """What a drawn round is worth on a card."""
    scoring: Scoring
    """That of the Zermelo score."""
    left_out: Mapping[str, int] = field(default_factory=dict)


def describe_left_out(left_out: Mapping[str, int]) -> str:
    """A sentence on the records that the fit does not see, if there are any."""
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in left_out.items())
    return f"Left out of the fit: {reasons}." if reasons else ""


def results_of(games: pd.DataFrame) -> pd.DataFrame:
    """From single games or matches: round, white, black, White's score, and perhaps neutral."""
    return games[["round", "white", "black"]].assign(
        neutral=games.get("neutral", False), **outcome_columns(games["score"])
    )


def event_of_games(games: pd.DataFrame) -> Event:
    """An event with no byes or forfeits, under the usual rules."""
    return event_of_results(results_of(games))


def event_of_results(
    results: pd.DataFrame, unplayed: pd.DataFrame | None = None, rules: Regulations | None = None
) -> Event:
    """An event of individuals. `unplayed` is an archive's."""
    rules = rules or Regulations()
    scoring = rules.game_scoring or CLASSICAL
    cards = played_cards(results, scoring)
    if unplayed is not None and len(unplayed):
        kind = unplayed_kinds(unplayed, unplayed["points"])
        points = scoring.award(unplayed["points"], kind == Kind.PLAYED)
        others = unplayed.assign(points=points, meetings=1.0, kind=kind)
        cards = pd.concat([cards, others[cards.columns]], ignore_index=True)
    return Event(results, apply_rulings(cards, rules, scoring), rules, scoring.draw, scoring)
