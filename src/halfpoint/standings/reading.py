"""From what an arbiter has to an event, and to its standings in one call."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

import pandas as pd

from halfpoint.archives.names import name_key
from halfpoint.archives.options import DEFAULTS, ReadOptions
from halfpoint.archives.read import Archive, read_archive
from halfpoint.archives.sources import Source
from halfpoint.archives.unplayed import Kind
from halfpoint.errors import InputError
from halfpoint.standings.aggregated import find_counts, read_counts
from halfpoint.standings.event import Event, event_of_results, results_of
from halfpoint.standings.penalty import Penalty
from halfpoint.standings.regulations import Regulations
from halfpoint.standings.result import Standings, rank_event
from halfpoint.standings.scoring import Scoring
from halfpoint.standings.teams import event_of_boards, event_of_match_scores, holds_match_scores
from halfpoint.standings.trf_records import read_regulations

log = logging.getLogger(__name__)

Sources: TypeAlias = Source | Sequence[Source] | pd.DataFrame


def standings(
    source: Sources,
    penalty: float | Penalty | None = None,
    by: str | None = None,
    options: ReadOptions = DEFAULTS,
    *,
    scoring: str | None = None,
    tiebreaks: Sequence[str] | None = None,
) -> Standings:
    """Rank one event's entrants by their expected score against the field. Returns `Standings`.

    Parameters
    ----------
    source
        A frame, or one or more paths of files, folders or globs.
    penalty
        How strongly the estimates are pulled together. By default it is chosen from the games. The
        method's article uses 0.001, and a `Penalty` has one value for strength and one for
        solidity.
    by
        `match` or `board`, to rank teams. Without it, whoever the rows name is ranked.
    options
        A `ReadOptions`: how to read the games, and which to keep.
    scoring
        The points for a win, a draw and a loss, as in `"3-1-0"`.
    tiebreaks
        The columns that split equal points, in order. Like `scoring`, they override what a TRF
        report states.

    Examples
    --------
    >>> games = pd.DataFrame({"white": ["Ann", "Bob"], "black": ["Bob", "Cid"], "result": 1})
    >>> standings(games).table["player"].tolist()
    ['Ann', 'Bob', 'Cid']
    """
    event = read_event(source, by, options, None if scoring is None else Scoring.parse(scoring))
    if tiebreaks is not None:
        names = [tiebreaks] if isinstance(tiebreaks, str) else tiebreaks
        event = replace(event, rules=replace(event.rules, tiebreaks=names))
    return rank_event(event, penalty)


def read_event(
    source: Sources,
    by: str | None = None,
    options: ReadOptions = DEFAULTS,
    scoring: Scoring | None = None,
) -> Event:
    """The results and score cards of the players, or of the teams by `match` or by `board`."""
    if by not in (None, "match", "board"):
        raise InputError(f"teams are ranked by match or by board, not by {by!r}")
    try:
        archive = read_archive(source, options)
    except InputError:
        if (counts := find_counts(source, options)) is None:
            raise
        if by or replace(options, columns={}, encoding=None, aliases=None) != DEFAULTS:
            raise InputError(
                f"{counts.source} holds counts, with no teams, dates or events to pick by"
            ) from None
        if (results := read_counts(counts, options)).empty:
            raise InputError(f"{counts.source} counts no game") from None
        return event_of_results(results, rules=Regulations(game_scoring=scoring))
    left_out = _left_out(archive)
    if (events := archive.games["event"].nunique()) > 1:
        log.warning("The games of %d events are ranked together; --event picks one.", events)
    return replace(_event_of_archive(archive, by, scoring), left_out=left_out)


def _left_out(archive: Archive) -> dict[str, int]:
    counts = dict(archive.left_out)
    kinds = archive.unplayed.dropna(subset="opponent")["kind"]
    paired, unrated = (int(n.sum()) // 2 for n in (kinds != Kind.UNFINISHED, kinds == Kind.PLAYED))
    counts |= {"unrated or penalised": unrated, "forfeit": paired - unrated}
    counts["bye"] = counts.pop("unplayed", 0) - paired
    return {reason: count for reason, count in counts.items() if count > 0}


def _event_of_archive(archive: Archive, by: str | None, scoring: Scoring | None) -> Event:
    games, unplayed = _without_false_colours(_plain(archive.games)), _plain(archive.unplayed)
    if unknown := unplayed["points"].isna().sum():
        log.warning("Byes and forfeits with no stated result are given no points (%d).", unknown)
    unplayed = unplayed.fillna({"points": 0.0})
    has_teams = games["white_team"].notna().any()
    if of_scores := not (by and has_teams) and holds_match_scores(games):
        by = by or "match"
    elif by and not has_teams:
        raise InputError(f"to rank by {by}, the games need teams, or the matches board points")
    rules = read_regulations(archive.reports, archive.entrants, by)
    if scoring and by == "match":
        rules = replace(rules, match_scoring=scoring, totals=None)
    elif scoring:
        rules = replace(rules, game_scoring=scoring, totals=None)

    if by is None:
        if has_teams:
            log.info("Ranking the players. To rank their teams, use --by match or --by board.")
        return event_of_results(results_of(games), unplayed, rules)
    if of_scores:
        return event_of_match_scores(games, unplayed, by, rules)
    games, unplayed = _one_spelling_a_team(games, unplayed)
    return event_of_boards(games, unplayed, _teams(games, unplayed), by, rules)


def _plain(rows: pd.DataFrame) -> pd.DataFrame:
    """Names as text, and the round as a number: PGN's `3.12` is round 3, board 12."""
    codes, rounds = pd.factorize(rows["round"], use_na_sentinel=False)
    numbers = rounds.astype("str").str.extract(r"([0-9]+)")[0].to_numpy(float)
    rows = rows.assign(round=numbers[codes])
    return rows.astype(dict.fromkeys(rows.select_dtypes("category"), "str"))


def _without_false_colours(games: pd.DataFrame) -> pd.DataFrame:
    """Where the winner is always listed first, White's advantage would explain every result."""
    scores = games.loc[~games["neutral"], "score"]
    if (scores == 0).any():
        return games
    if (scores == 1).sum() >= 5:
        log.info(
            "The first side never lost, as when winners are listed first: colours are ignored."
        )
    return games.assign(neutral=True)


def _one_spelling_a_team(games: pd.DataFrame, unplayed: pd.DataFrame) -> tuple[pd.DataFrame, ...]:
    """Teams are matched as players are, and shown in their commonest spelling."""
    uses = pd.concat([games["white_team"], games["black_team"], unplayed["team"]]).value_counts()
    names = uses.sort_index().sort_values(ascending=False, kind="stable").index.to_series()
    shown = names.groupby(names.map(name_key)).transform("first")
    return tuple(
        rows.assign(
            **{name: rows[name].map(shown).astype("str") for name in rows.filter(like="team")}
        )
        for rows in (games, unplayed)
    )


def _teams(games: pd.DataFrame, unplayed: pd.DataFrame) -> pd.Series:
    sides = [games.set_index(side)[f"{side}_team"] for side in ("white", "black")]
    return pd.concat([*sides, unplayed.set_index("player")["team"]]).groupby(level=0).first()
