"""Score cards: each entrant's side of every round, as the arbiter counts it.

A card has player, opponent, round, points, meetings and kind, which is a `Kind`. A team's card also
has board_points.
"""

import logging

import numpy as np
import pandas as pd

from halfpoint.archives.unplayed import Kind
from halfpoint.standings.counts import OUTCOMES
from halfpoint.standings.regulations import Regulations
from halfpoint.standings.scoring import Scoring

log = logging.getLogger(__name__)

PLAYED = [Kind.PLAYED, Kind.UNFINISHED]
VOLUNTARY = [Kind.FORFEIT_LOSS, Kind.HALF_BYE, Kind.ZERO_BYE]  # FIDE's voluntary unplayed rounds
_SCORES = {Kind.FORFEIT_WIN: 1.0, Kind.FULL_BYE: 1.0, Kind.HALF_BYE: 0.5, Kind.ALLOCATED_BYE: 0.5}
_PLACE = ["player", "round"]


def played_cards(results: pd.DataFrame, scoring: Scoring) -> pd.DataFrame:
    """Each row of the results as White saw it, then each as Black did."""

    def stacked(first: str, second: str) -> pd.Series:
        return pd.concat([results[first], results[second]], ignore_index=True)

    outcomes = results[OUTCOMES].to_numpy()
    records = np.r_[outcomes, outcomes[:, ::-1]]
    return pd.DataFrame(
        {
            "player": stacked("white", "black"),
            "opponent": stacked("black", "white"),
            "round": stacked("round", "round"),
            "points": scoring.points(records),
            "meetings": records.sum(axis=1),
            "kind": Kind.PLAYED.value,
        }
    )


def unplayed_kinds(rounds: pd.DataFrame, score: pd.Series) -> pd.Series:
    """Each round's stated kind, or else the one that its score of 1, ½ or 0 implies."""
    paired = rounds["opponent"].notna()
    implied = np.select(
        [paired & (score > 0.5), paired, score > 0.5, score > 0],
        [Kind.FORFEIT_WIN, Kind.FORFEIT_LOSS, Kind.FULL_BYE, Kind.HALF_BYE],
        Kind.ZERO_BYE,
    )
    return rounds["kind"].astype("str").where(rounds["kind"].notna(), implied)


def apply_rulings(
    cards: pd.DataFrame, rules: Regulations, scoring: Scoring, boards: Scoring | None = None
) -> pd.DataFrame:
    """Enter the stated byes and forfeits, and then the stated points.

    `boards` has a team's board points for winning, and for drawing, on every board.
    """
    if rules.rounds:
        cards = _with_stated_rounds(cards, rules, scoring, boards)
    cards = cards.copy()
    kind, round_, player = (cards[name].to_numpy() for name in ("kind", "round", "player"))
    for award in rules.awards:
        rows = np.logical_or.reduce([kind == wanted.value for wanted in award.kinds])
        rows &= (round_ == award.round) if award.round else True
        rows &= (player == award.entrant) if award.entrant else True
        if award.entrant and award.points is not None and not rows.any():
            log.warning(
                "The points stated for %r%s are not counted: no such round is a %s.",
                award.entrant,
                f" in round {award.round}" if award.round else "",
                "game" if Kind.PLAYED in award.kinds else award.kinds[0].value,
            )
        for name in ("points", "board_points"):
            if (points := getattr(award, name)) is not None:
                cards.loc[rows, name] = points
    return cards


def _with_stated_rounds(
    cards: pd.DataFrame, rules: Regulations, scoring: Scoring, boards: Scoring | None
) -> pd.DataFrame:
    stated = pd.DataFrame(rules.rounds).rename(columns={"entrant": "player"})
    stated = stated.astype({"round": float, "opponent": "str"}).drop_duplicates(_PLACE, keep="last")
    stated = stated[stated["round"].isin(cards["round"])]  # byes are asked for ahead of time
    score = stated["kind"].map(_SCORES).fillna(0)
    stated = stated.assign(points=scoring.award(score), meetings=1.0, kind=stated["kind"].map(str))
    if boards:
        stated["board_points"] = boards.award(score)

    def among(rows: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
        return pd.MultiIndex.from_frame(rows[_PLACE]).isin(pd.MultiIndex.from_frame(others[_PLACE]))

    clashes = stated["opponent"].isna() & among(stated, cards[cards["opponent"].notna()])
    for name, round_ in stated.loc[clashes, _PLACE].to_numpy():
        log.warning(
            "%r has both a bye and an opponent in round %d; the bye is not counted.", name, round_
        )
    stated = stated[~clashes]
    return pd.concat([cards[~among(cards, stated)], stated], ignore_index=True)
