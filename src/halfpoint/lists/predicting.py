"""Forecast pairings of the period after a list's last."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers
from halfpoint.errors import InputError
from halfpoint.evaluation.forecaster import TERMS, Forecaster, train
from halfpoint.evaluation.outlook import Outlook, start_from_tags
from halfpoint.evaluation.walk import outlook
from halfpoint.lists.ledger import Ledger
from halfpoint.model.outcomes import FORECAST_COLUMNS
from halfpoint.output.words import some
from halfpoint.periods.games import Games
from halfpoint.systems.base import State, System

log = logging.getLogger(__name__)

NEW = -1  # the position of a player who is not on the list


def pair_up(
    ledger: Ledger, white: str | Sequence[str], black: str | Sequence[str], kind: str, neutral: bool
) -> tuple[pd.DataFrame, Games]:
    """A table to show, and its games, from listed players. The default kind is the commonest."""

    def positions(names: str | Sequence[str]) -> Integers:
        codes, distinct = pd.factorize(pd.Series(names), use_na_sentinel=False)
        return np.array([ledger.directory.position(str(name)) for name in distinct], int)[codes]

    sides = positions(white), positions(black)
    if len({len(side) for side in sides} - {1}) > 1:
        raise InputError(f"There are {len(sides[0])} Whites and {len(sides[1])} Blacks.")
    first, second = np.broadcast_arrays(*sides)
    if (same := first == second).any():
        raise InputError(f"{ledger.players[first[same][0]]!r} is on both sides of a game.")
    kinds = [kind or ledger.commonest_kind]
    table = pd.DataFrame({"white": ledger.players[first], "black": ledger.players[second]})
    return table, Games.of(first, second, 0, not neutral, kinds=kinds)


@dataclass(frozen=True)
class Predictor:
    """`state` is the one in which the ledger's last period ended."""

    system: System
    ledger: Ledger
    state: State
    pools: Integers
    _trained: dict[bool, Forecaster] = field(default_factory=dict, init=False)

    def predict(self, table: pd.DataFrame, games: Games, forecaster: bool | None) -> pd.DataFrame:
        """The table with its games' three probabilities."""
        self._warn_of_guesses(games)
        prior = self.system.widen(self.state)
        white, black = prior.take(games.white), prior.take(games.black)
        start_from_tags(self.system, white, games.white_rating, games.white == NEW)
        start_from_tags(self.system, black, games.black_rating, games.black == NEW)
        seen = Outlook.of(self.system, white, black, games)
        forecaster = self.system.with_forecaster if forecaster is None else forecaster
        forecast = self._revised(games, seen) if forecaster else seen.forecast
        return table.assign(**dict(zip(FORECAST_COLUMNS, forecast.T, strict=True)))

    def _revised(self, games: Games, seen: Outlook) -> Floats:
        timeline, found = self.ledger.timeline, np.empty((len(games), 3))
        kind = pd.Index(timeline.games.kinds).get_indexer(games.kinds)[games.kind]
        games = replace(games, kind=kind)
        # Weights that were learnt beside tags would lean too little on the ratings without them.
        tagged = ~np.isnan(games.white_rating) | ~np.isnan(games.black_rating)
        for tags in set(tagged.tolist()):
            rows, period = tagged == tags, len(timeline.periods)
            found[rows] = self._forecaster(tags).forecast(period, games[rows], seen[rows])
        return found

    def _forecaster(self, tags: bool) -> Forecaster:
        """The saved games give it again. Its last player and kind stand for the unseen ones."""
        if tags not in self._trained:
            timeline = self.ledger.timeline
            size = len(timeline.players) + 1, len(timeline.games.kinds) + 1
            forecaster = Forecaster(*size, timeline.calendar.quarters, TERMS)
            seen = outlook(self.system, timeline, timeline.periods)
            train(forecaster, timeline, timeline.periods, seen, tags)
            self._trained[tags] = forecaster
        return self._trained[tags]

    def _warn_of_guesses(self, games: Games) -> None:
        listed = (games.white != NEW) & (games.black != NEW)
        if (apart := listed & (self.pools[games.white] != self.pools[games.black])).any():
            pair = self.ledger.players[[games.white[apart][0], games.black[apart][0]]]
            log.warning("No chain of games links %r and %r, so the forecast is a guess.", *pair)
        known = self.ledger.timeline.games.kinds
        if unseen := [kind for kind in games.kinds if kind not in known]:
            kinds = some(known), some(unseen)
            log.warning("The list has %s games, whose pooled values serve for %s.", *kinds)
