"""Recognise columns by their headings."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from halfpoint.archives.cells import Cells
from halfpoint.errors import InputError

Headings = Mapping[str, Sequence[str]]

_SIDES = {
    "white": ("white", "home", "player1", "team1", "playera", "teama", "p1", "left", "w"),
    "black": ("black", "away", "player2", "team2", "playerb", "teamb", "p2", "right", "b"),
}
_OTHER_NAMES = {
    "white": ("hometeam", "weiss", "wit", "blancs", "blancas", "bianco"),
    "black": ("awayteam", "visitor", "schwarz", "zwart", "noirs", "negras", "nero"),
}
_FOOTBALL_GOALS = {"white": ("fthg", "hg", "score1"), "black": ("ftag", "ag", "score2")}


def _side_headings(side: str) -> Headings:
    def joined(*words: str) -> tuple[str, ...]:
        pairs = [(name, word) for word in words for name in _SIDES[side]]
        return tuple(heading for a, b in pairs for heading in (a + b, b + a))

    names = joined("", "player", "name", "playername", "username")
    return {
        side: (*(name for name in names if len(name) > 1), *_OTHER_NAMES[side]),
        f"{side}_id": joined("id", "fideid", "iccfid", "playerid"),
        f"{side}_rating": joined("rating", "elo", "rtg"),
        f"{side}_points": (*joined("points", "score", "goals", "pts"), *_FOOTBALL_GOALS[side]),
        f"{side}_team": (f"{side}team",),
    }


# Where a file has several headings for one of our columns, the first here wins.
GAME_HEADINGS: Headings = {
    "date": (
        *("date", "gamedate", "matchdate", "dateplayed", "played", "playedat", "utcdate"),
        *("datetime", "timestamp", "startdate", "datum", "fecha", "data"),
    ),
    "end_date": ("enddate", "dateended", "finishdate", "datefinished", "gameendtime"),
    "date_precision": ("dateprecision",),
    "period": ("period", "ratingperiod", "periodnumber"),
    "year": ("year",),
    "month": ("month",),
    "day": ("day",),
    **_side_headings("white"),
    **_side_headings("black"),
    "score": (
        *("result", "score", "outcome", "gameresult", "res", "winner", "ftr"),
        *("ergebnis", "resultat", "resultado", "risultato", "uitslag"),
    ),
    "neutral": ("neutral", "neutralvenue", "neutralsite"),
    "event": ("event", "tournament", "competition", "eventname", "league"),
    "round": ("round", "rnd", "runde", "ronde"),
    "termination": ("termination",),
    "variant": ("variant",),
}
RATING_HEADINGS: Headings = {
    "player": ("player", "name", "playername", "fullname", "team", "spieler", "joueur", "jugador"),
    "rating": ("rating", "elo", "rtg", "srtng", "elorating", "startrating"),
    "rd": ("rd", "ratingdeviation", "deviation", "sd"),
    "id": ("id", "fideid", "iccfid", "playerid", "idnumber"),
}
ALIAS_HEADINGS: Headings = {"alias": ("alias",), "player": ("player", "name")}


def heading_key(heading: object) -> str:
    """A heading without its case, accents, spacing and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", str(heading)).casefold())


def all_headings(known: Headings, mapped: Mapping[str, str]) -> list[str]:
    return [heading for headings in known.values() for heading in headings] + [*mapped.values()]


def mapped_columns(mapped: Mapping[str, str], known: Headings) -> dict[str, str]:
    """The part of the user's mapping that concerns one kind of table."""
    ours = {"score" if name == "result" else name: theirs for name, theirs in mapped.items()}
    if unknown := ours.keys() - {*GAME_HEADINGS, *RATING_HEADINGS, *known}:
        raise InputError(
            f"there is no column {min(unknown)!r} to map; "
            f"choose from {', '.join([*GAME_HEADINGS, *RATING_HEADINGS])}"
        )
    return {name: theirs for name, theirs in ours.items() if name in known}


def recognise(cells: Cells, known: Headings, mapped: Mapping[str, str]) -> Cells:
    """Keep the columns that we know, under our names."""
    headings = [str(heading) for heading in cells.frame.columns]
    keys = [heading_key(heading) for heading in headings]
    places: dict[str, int] = {}
    for name, theirs in mapped_columns(mapped, known).items():
        if theirs in headings:
            places[name] = _only(cells, headings, theirs)
        elif heading_key(theirs) in keys:
            places[name] = _only(cells, keys, heading_key(theirs))
        else:
            raise InputError(f"{cells.source} has no column {theirs!r}; it has {_listed(cells)}")
    # A remark, as in `Result (White)` or `Date [UTC]`, is no part of a heading that is unknown.
    bare = [heading_key(re.sub(r"[(\[].*[)\]]", "", heading)) for heading in headings]
    for spellings in (keys, bare):
        for name, candidates in known.items():
            free = {key for place, key in enumerate(spellings) if place not in places.values()}
            if name not in places and (key := next((c for c in candidates if c in free), None)):
                places[name] = _only(cells, spellings, key)
    frame = cells.frame.iloc[:, list(places.values())].set_axis(list(places), axis=1)
    return replace(cells, frame=frame)


def missing_column(cells: Cells, name: str) -> InputError:
    return InputError(
        f"{cells.source} has no column for {name!r}; it has {_listed(cells)}. "
        f"Add a row of headings, or name the column with --column {name}=HEADING"
    )


def _only(cells: Cells, headings: list[str], heading: str) -> int:
    if headings.count(heading) > 1:
        shown = cells.frame.columns[headings.index(heading)]
        raise InputError(f"{cells.source} has more than one column like {shown!r}; rename one")
    return headings.index(heading)


def _listed(cells: Cells) -> str:
    return ", ".join(repr(str(heading)[:40]) for heading in cells.frame.columns[:30]) or "none"
