"""Team events, by match or by board, from board games or from a table of match scores."""

import logging

import numpy as np
import pandas as pd

from halfpoint.errors import InputError
from halfpoint.standings.counts import OUTCOMES, POINTS
from halfpoint.standings.event import Event, both_sides, results_of, unplayed_kinds

log = logging.getLogger(__name__)

_MATCH = ["round", "occasion", "white", "black"]


def holds_match_scores(games: pd.DataFrame) -> bool:
    """Whether each side's points decide the result, and some rows are worth more than a game."""
    scored = games.dropna(subset=["white_points", "black_points"])
    white, black = scored["white_points"], scored["black_points"]
    return (white + black > 1).any() and (np.sign(white - black) == 2 * scored["score"] - 1).all()


def event_of_match_scores(games: pd.DataFrame, unplayed: pd.DataFrame, by: str) -> Event:
    """One row a match. Drawn boards can't be told from a win and a loss, so they count as such."""
    if by == "board":
        if games["white_points"].isna().any():
            raise InputError("to rank by board, every match needs both teams' board points")
        log.warning(
            "Match scores do not say how many boards were drawn. Board points count as wins, "
            "so the solidities and draw forecasts of this ranking mean nothing."
        )
    matches = games[["round", "white", "black", "neutral"]].assign(
        wins=games["white_points"].fillna(games["score"]),
        draws=0.0,
        losses=games["black_points"].fillna(1 - games["score"]),
    )
    cards = _played_cards(matches)
    return _event(matches, cards, _unplayed_cards(unplayed.drop(columns="team")), by)


def event_of_boards(
    games: pd.DataFrame, unplayed: pd.DataFrame, team_of: pd.Series, by: str
) -> Event:
    """One row a board. A forfeited board counts in the match's points, but not in the fit."""
    teams = games[["white_team", "black_team"]]
    if (faulty := teams.isna().any(axis=1) | (teams["white_team"] == teams["black_team"])).any():
        game = games[faulty].iloc[0]
        raise InputError(
            f"to rank by {by}, every game must be between two named teams; "
            f"{game['white']!r} against {game['black']!r} is not"
        )
    day = games["date"].where(games["round"].isna()).astype("str").fillna("")
    boards = results_of(games).assign(occasion=games["event"].fillna("") + day)
    boards[["white", "black"]] = np.sort(teams.to_numpy(), axis=1)
    swapped = boards["white"] != games["white_team"]
    boards.loc[swapped, OUTCOMES] = boards.loc[swapped, OUTCOMES[::-1]].to_numpy()
    matches = boards.groupby(_MATCH, dropna=False, as_index=False)[OUTCOMES].sum()
    matches["neutral"] = True

    awards = (
        unplayed.assign(player=unplayed["team"], opponent=unplayed["opponent"].map(team_of))
        .groupby(["player", "round"])
        .agg(opponent=("opponent", "first"), points=("points", "sum"))
    )
    cards = _played_cards(matches)
    places = pd.MultiIndex.from_frame(cards[["player", "round"]])
    extra = awards["points"].reindex(places).fillna(0).to_numpy() * ~places.duplicated()
    cards["points"] += extra
    cards["against"] += np.roll(extra, len(matches))
    others = _unplayed_cards(awards[~awards.index.isin(places)].reset_index())
    if free := int((others["opponent"].isna() & (others["points"] == 0)).sum()):
        log.info("The file awards nothing for %d rounds in which a team was not paired.", free)
    if by == "board":
        matches = results_of(games.assign(white=games["white_team"], black=games["black_team"]))
    return _event(matches, cards, others, by)


def _played_cards(matches: pd.DataFrame) -> pd.DataFrame:
    outcomes = matches[OUTCOMES].to_numpy()
    cards = both_sides(matches, outcomes @ POINTS, outcomes @ POINTS[::-1])
    return cards.assign(against=np.roll(cards["points"], len(matches)))


def _unplayed_cards(rounds: pd.DataFrame) -> pd.DataFrame:
    """Matches in which no board was played, and byes, which have no points `against`."""
    points = rounds.groupby(["player", "round"], dropna=False)["points"].sum().to_dict()
    theirs = [
        points.get(key, np.nan) for key in zip(rounds["opponent"], rounds["round"], strict=True)
    ]
    return rounds.assign(against=np.array(theirs, float))


def _event(matches: pd.DataFrame, played: pd.DataFrame, others: pd.DataFrame, by: str) -> Event:
    cards = pd.concat([played, others], ignore_index=True)
    draw_points = float((played["points"] + played["against"]).median()) / 2
    if by == "match":
        cards["board_points"] = cards["points"]
        # A bye is a draw if it is worth half the boards, and otherwise a win if worth anything.
        level = np.where(cards["points"] == draw_points, draw_points, 0)
        margin = cards["points"] - cards["against"].where(cards["against"].notna(), level)
        unearned = (cards["points"] == 0) & (cards.index >= len(played))
        cards["points"], draw_points = (1 + np.sign(margin)).mask(unearned, 0), 1.0
        score = (1 + np.sign(matches["wins"] - matches["losses"])) / 2
        matches = results_of(matches.assign(score=score))
    kind = np.where(cards.index < len(played), "played", unplayed_kinds(cards, draw_points))
    return Event(
        matches, cards.drop(columns="against").assign(meetings=1.0, kind=kind), draw_points
    )
