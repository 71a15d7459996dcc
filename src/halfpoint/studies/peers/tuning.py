"""Tune a peer on the tuning window, and forecast another window with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.errors import ConvergenceError
from halfpoint.evaluation.scores import log_loss
from halfpoint.evaluation.walk import walk
from halfpoint.model.scale import POINTS
from halfpoint.periods.timeline import Timeline
from halfpoint.studies.peers.base import Peer, PeerSettings
from halfpoint.studies.peers.link import Link
from halfpoint.systems.classic.glicko import Glicko

TUNING_REFITS = 4
FACTOR = 1.6
MAX_MOVES = 4
# How a package fails on settings that take it too far into the tails.
FAILURES = (ArithmeticError, ValueError, ConvergenceError)


@dataclass(frozen=True)
class TriedSettings:
    """Some settings, the link fitted under them, and their loss on the tuning window."""

    settings: PeerSettings
    link: Link
    log_loss: float


def rating_gaps(peer: Peer, origins: Sequence[int], stop: int) -> Floats:
    """Rows for `Link`, from the first origin until `stop`, refitting the peer at each origin."""
    timeline, rows, seen = peer.timeline, [], 0
    for origin, end in pairwise([*origins, stop]):
        for period in range(seen, origin):
            peer.observe(period)
        peer.refit(first=origin == origins[0])
        seen = origin
        beliefs = np.column_stack([peer.start, peer.start_rd, timeline.entry])
        coming = timeline.games[timeline.span(range(origin, end))].counts(len(beliefs))
        for player in peer.observed(origin):
            if coming[player]:
                beliefs[player] = peer.belief(int(player))
        rows += [_gaps(peer, beliefs, period) for period in range(origin, end)]
    if not np.isfinite(gaps := np.concatenate(rows)).all():
        raise ConvergenceError(f"The ratings of {type(peer).__name__} ran away: {peer.settings}.")
    return gaps


def search_settings(
    kind: type[Peer], timeline: Timeline, window: range, glicko: Glicko
) -> list[TriedSettings]:
    """Every setting tried, best first: a search by factors, starting from a tuned Glicko's."""
    outcome = timeline.games.outcome[timeline.scored(window)]
    origins = window[:: math.ceil(len(window) / TUNING_REFITS)]

    def attempt(settings: PeerSettings) -> TriedSettings:
        gaps = rating_gaps(kind(timeline, settings), origins, window.stop)
        link = Link.fit(gaps, outcome)
        trials.append(
            TriedSettings(settings, link, float(log_loss(link.forecast(gaps), outcome).mean()))
        )
        return trials[-1]

    trials: list[TriedSettings] = []
    first = settings_like(glicko, timeline, window)
    try:
        best = attempt(first)
    except FAILURES:  # whr's Newton steps overshoot when the unrated start far from everybody
        best = attempt(replace(first, unrated_rating=float(np.nanmean(timeline.start_rating))))
    groups = [["step"], ["rated_rd", "unrated_rd"]]
    if not np.isnan(timeline.start_rating).all():  # else the scale has no meaning of its own
        groups.append(["step", "rated_rd", "unrated_rd", "white_advantage", "margin", "noise"])
    for names in groups:
        before = best
        for factor in (FACTOR, 1 / FACTOR):
            for _ in range(MAX_MOVES):
                scaled = {name: getattr(best.settings, name) * factor for name in names}
                try:
                    trial = attempt(replace(best.settings, **scaled))
                except FAILURES:
                    break
                if not trial.log_loss < best.log_loss:
                    break
                best = trial
            if best is not before:
                break
    return sorted(trials, key=lambda trial: trial.log_loss)


def forecast_peer(
    kind: type[Peer], timeline: Timeline, window: range, tuned: TriedSettings
) -> Floats:
    """Forecasts of each period of the window, after a refit to all earlier ones."""
    return tuned.link.forecast(rating_gaps(kind(timeline, tuned.settings), window, window.stop))


def settings_like(glicko: Glicko, timeline: Timeline, window: range) -> PeerSettings:
    """Glicko's priors and step, with the probit that suits its ratings."""
    rows = []
    for step in walk(glicko, timeline, range(window.stop)):
        if step.period in window:
            games = timeline.scored_by_period[step.period]
            white, black = step.prior[games.white], step.prior[games.black]
            gap, variance = white["mean"] - black["mean"], white["variance"] + black["variance"]
            rows.append(np.column_stack([gap * POINTS, variance * POINTS**2, games.advantage]))
    link = Link.fit(np.concatenate(rows), timeline.games.outcome[timeline.scored(window)], (0, 1))
    priors = glicko.rated_rd, glicko.unrated_rd, glicko.unrated_rating
    return PeerSettings(glicko.c, *priors, link.white_advantage, link.margin, link.noise)


def _gaps(peer: Peer, beliefs: Floats, period: int) -> Floats:
    timeline, games = peer.timeline, peer.timeline.scored_by_period[period]

    def side(players: Integers, tags: Floats) -> tuple[Floats, Floats]:
        rating, rd, when = beliefs[players].T
        # As for our own systems, a debutant brings this game's tag alone.
        new = timeline.tagged[players] & (timeline.entry[players] == period)
        rating[new], rd[new] = peer.settings.start(tags[new])
        return rating, rd**2 + (period - when) * peer.settings.step**2

    white, black = side(games.white, games.white_rating), side(games.black, games.black_rating)
    return np.column_stack([white[0] - black[0], white[1] + black[1], games.advantage])
