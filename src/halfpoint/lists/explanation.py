"""Why a rating moved in one period: each game's share, and that of opponents' other results."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.evaluation.walk import Filter, Step
from halfpoint.lists.ledger import Ledger
from halfpoint.lists.wording import named, signed
from halfpoint.model.outcomes import to_score
from halfpoint.model.scale import POINTS
from halfpoint.output.words import counted
from halfpoint.periods.games import Games
from halfpoint.systems.base import State, System

GAME = "game"
TIME = "time passing"  # for a system in which ratings drift
OPPONENTS = "the games together, and opponents' other results"


@dataclass(frozen=True)
class Explanation:
    """Why one player's rating moved in one period."""

    player: str
    """The player's name on the list."""
    period: str
    """The period's label."""
    before: float
    """The rating before the period."""
    after: float
    """The rating after it."""
    table: pd.DataFrame
    """A row for each game or other cause. Its `change` column adds up to `after` less `before`."""
    stands: bool = False  # whether the player has been idle since, at the same rating

    def summary(self) -> str:
        """The move in one sentence."""
        games = counted(int((self.table["reason"] == GAME).sum()), "game")
        return (
            f"{self.player}, {self.period}: from {self.before:.1f} to {self.after:.1f} "
            f"({signed(self.after - self.before, 1)}) with {games}."
        ) + " With no game since, that rating stands." * self.stands


def explain_period(ratings: Filter, ledger: Ledger, player: int, period: int) -> Explanation:
    """Split a player's move in one period, which the filter has yet to reach."""
    system, timeline = ratings.system, ledger.timeline

    def rating(state: State) -> float:
        return float(system.ratings(state[[player]])["rating"].iloc[0])

    before = rating(ratings.after(period - 1))
    step = Step(period, timeline.by_period[period], ratings.before(period), ratings.after(period))
    start, after = rating(step.prior), rating(step.posterior)

    own = np.flatnonzero((step.games.white == player) | (step.games.black == player))
    games = step.games[own]
    has_white = games.white == player
    opponents = np.where(has_white, games.black, games.white)
    parts = GameShares(system, step.prior, player, float(step.posterior["variance"][player]))
    shares = parts.shares(games, opponents) if len(own) else np.empty(0)
    moves = {OPPONENTS: after - start - shares.sum(), TIME: start - before}

    forecast = system.forecast_games(step.prior[games.white], step.prior[games.black], games)
    expected, score = forecast @ [1, 0.5, 0], to_score(games.outcome)
    records = ledger.games.take(timeline.rows[timeline.span(range(period, period + 1))][own])
    listed = system.ratings(step.prior)["rating"]
    table = pd.DataFrame(
        {
            "reason": GAME,
            "date": records["date"].to_numpy(),
            "event": records["event"].astype("str").array,
            "colour": np.where(games.advantage, np.where(has_white, "white", "black"), "neutral"),
            "opponent": timeline.players[opponents],
            "opponent_rating": listed[opponents].to_numpy(),
            "score": np.where(has_white, score, 1 - score),
            "expected": np.where(has_white, expected, 1 - expected),
            "change": shares,
        }
    ).sort_values("date", kind="stable")
    others = pd.Series(moves, name="change").rename_axis("reason")
    table = pd.concat([table, others[others.abs() > 1e-9].reset_index()], ignore_index=True)
    idle = ledger.last_played[player] <= period < timeline.periods[-1]
    stands = bool(idle) and rating(ratings.after(timeline.periods[-1])) == after
    name, label = timeline.players[player], named(timeline.calendar, period)
    return Explanation(name, label, before, after, table, stands)


@dataclass(frozen=True)
class GameShares:
    """Rates copies of a player, each on a part of their games, by the system's own update.

    A move is the new variance times the pull of the results, so a part's move is rescaled to the
    variance that the whole period leaves. For a one-step update the parts then add up exactly.
    """

    system: System
    prior: State
    player: int
    variance: float

    def shares(self, games: Games, opponents: Integers) -> Floats:
        """Each game's part of the move, in points."""
        facts = [opponents, games.white == self.player, games.advantage, games.kind, games.outcome]
        _, examples, alike = np.unique(facts, axis=1, return_index=True, return_inverse=True)
        alone = self._moves(games[examples], opponents[examples], np.arange(len(examples)))[alike]
        # Games against one opponent are no independent evidence, so a match is rated as a whole.
        match = np.unique(opponents, return_inverse=True)[1]
        excess = self._moves(games, opponents, match) - np.bincount(match, alone)
        weight = np.abs(alone) + 1e-9
        return alone + weight * (excess / np.bincount(match, weight))[match]

    def _moves(self, games: Games, opponents: Integers, part: Integers) -> Floats:
        parts = int(part.max()) + 1
        sitters = np.full((2, parts), self.player)
        sitters[1, part] = opponents
        before, has_white = self.prior[sitters.ravel()], games.white == self.player
        white, black = (part + parts * seat for seat in (~has_white, has_white))
        games = replace(games, white=white.astype(np.int32), black=black.astype(np.int32))
        mean, variance = self.system.strengths(before, games)[:, :parts]
        scale = self.variance / variance if self.variance else 1
        return POINTS * (mean - before["mean"][:parts]) * scale
