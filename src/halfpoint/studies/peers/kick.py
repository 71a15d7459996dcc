"""kickscore (Maystre, Kristof and Grossglauser, 2019), with its ternary probit model."""

from typing import Any

import kickscore
from kickscore.observation import ProbitTieObservation, ProbitWinObservation

from halfpoint.model.outcomes import BLACK_WINS, DRAW
from halfpoint.periods.timeline import Timeline
from halfpoint.studies.peers.base import Peer, PeerSettings

FIRST_SWEEPS, LATER_SWEEPS = 12, 3
DAMPING = 0.8  # undamped, the package's updates oscillate on long matches


# kickscore's priors have mean zero, so start ratings and the first move enter as a handicap.
class Win(ProbitWinObservation):
    """A win, with a handicap added to the winner's edge."""

    handicap: float

    def match_moments(self, mean: float, variance: float) -> tuple[float, float, float]:
        """The package's log-evidence and its two derivatives, at the shifted edge."""
        return super().match_moments(mean + self.handicap, variance)


class Tie(ProbitTieObservation):
    """A draw, with a handicap added to White's edge."""

    handicap: float

    def match_moments(self, mean: float, variance: float) -> tuple[float, float, float]:
        """As for `Win`."""
        # The package's formula cancels to zero for a large positive edge, so use its mirror image.
        edge = mean + self.handicap
        evidence, slope, curvature = super().match_moments(-abs(edge), variance)
        return evidence, -slope if edge > 0 else slope, curvature


class Kickscore(Peer):
    """Each strength is a Wiener process."""

    def __init__(self, timeline: Timeline, settings: PeerSettings) -> None:
        super().__init__(timeline, settings)
        self.model = kickscore.TernaryModel(margin=settings.margin / settings.noise)

    def observe(self, period: int) -> None:
        """Add each game as a `Win` or a `Tie`."""
        games = self.timeline.by_period[period]
        handicaps = self.handicaps(period) / self.settings.noise
        for white, black, outcome, handicap in zip(
            games.white, games.black, games.outcome, handicaps, strict=True
        ):
            sign = -1.0 if outcome == BLACK_WINS else 1.0
            sides = [(self._item(white), sign), (self._item(black), -sign)]
            game = (Tie if outcome == DRAW else Win)(sides, period, self.model.margin)
            game.handicap = sign * handicap
            self.model.observations.append(game)

    def refit(self, first: bool) -> None:
        """Run damped sweeps of the package's expectation propagation."""
        for item in self.model.item.values():  # or new games would start from the prior
            item.fitter.allocate()
            item.fitter.fit()
        self.model.fit(lr=DAMPING, max_iter=FIRST_SWEEPS if first else LATER_SWEEPS)

    def belief(self, player: int) -> tuple[float, float, int]:
        """The player's last score, in points."""
        period, mean, variance = (column[-1] for column in self.model.item[str(player)].scores)
        noise = self.settings.noise
        return self.start[player] + noise * mean, noise * variance**0.5, period

    def _item(self, player: int) -> Any:
        if str(player) not in self.model.item:
            walk = kickscore.kernel.Wiener(
                var=(self.settings.step / self.settings.noise) ** 2,
                t0=float(self.timeline.entry[player]),
                var_t0=(self.start_rd[player] / self.settings.noise) ** 2,
            )
            self.model.add_item(str(player), walk)
        return self.model.item[str(player)]
