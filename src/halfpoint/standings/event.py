"""An event: the results that the fit sees, and the score cards that the arbiter keeps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from halfpoint.standings.counts import OUTCOMES, POINTS, outcome_columns


@dataclass(frozen=True)
class Event:
    """`results` has round, white, black, neutral, and White's wins, draws and losses.

    `cards` has each entrant's side of every round: player, opponent, round, points, meetings and
    kind. The kind is `played`, or else `awarded`, `forfeited` or `absent`. Teams that are ranked
    by match also have board_points.
    """

    results: pd.DataFrame
    cards: pd.DataFrame
    draw_points: float = 0.5
    stated: pd.DataFrame | None = None
    """The file's own `points` and `rank` of each entrant."""
    left_out: Mapping[str, int] = field(default_factory=dict)


def describe_left_out(left_out: Mapping[str, int]) -> str:
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in left_out.items())
    return f"Left out of the fit: {reasons}." if reasons else ""


def results_of(games: pd.DataFrame) -> pd.DataFrame:
    """From single games or matches: round, white, black, White's score, and perhaps neutral."""
    return games[["round", "white", "black"]].assign(
        neutral=games.get("neutral", False), **outcome_columns(games["score"])
    )


def event_of_games(games: pd.DataFrame, unplayed: pd.DataFrame | None = None) -> Event:
    return event_of_results(results_of(games), unplayed)


def event_of_results(results: pd.DataFrame, unplayed: pd.DataFrame | None = None) -> Event:
    """`unplayed` has the player, opponent, round and points of each bye, forfeit and absence."""
    outcomes = results[OUTCOMES].to_numpy()
    cards = both_sides(results, outcomes @ POINTS, outcomes @ POINTS[::-1])
    cards = cards.assign(meetings=np.tile(outcomes.sum(axis=1), 2), kind="played")
    if unplayed is not None and len(unplayed):
        others = unplayed.assign(meetings=1.0, kind=unplayed_kinds(unplayed, 0.5))
        cards = pd.concat([cards, others[cards.columns]], ignore_index=True)
    return Event(results, cards)


def both_sides(
    rows: pd.DataFrame, white_points: np.ndarray, black_points: np.ndarray
) -> pd.DataFrame:
    """Each row as White saw it, then each as Black did."""

    def stacked(first: str, second: str) -> pd.Series:
        return pd.concat([rows[first], rows[second]], ignore_index=True)

    return pd.DataFrame(
        {
            "player": stacked("white", "black"),
            "opponent": stacked("black", "white"),
            "round": stacked("round", "round"),
            "points": np.r_[white_points, black_points],
        }
    )


def unplayed_kinds(cards: pd.DataFrame, draw_points: float) -> np.ndarray:
    conditions = [cards["points"] > draw_points, cards["opponent"].notna()]
    return np.select(conditions, ["awarded", "forfeited"], "absent")
