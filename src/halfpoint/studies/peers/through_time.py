"""TrueSkillThroughTime (Landfried and Mocskos, 2025)."""

import math
from typing import Any

import trueskillthroughtime as ttt

from halfpoint.periods.timeline import Timeline
from halfpoint.studies.peers.base import Peer, PeerSettings

FIRST_SWEEPS, LATER_SWEEPS = 3, 1  # each goes backward and forward
FIRST_MOVE = -1  # a team-mate of White's, which is how the package takes an advantage


class ThroughTime(Peer):
    """The package's history, built a period at a time."""

    def __init__(self, timeline: Timeline, settings: PeerSettings) -> None:
        super().__init__(timeline, settings)
        draws = math.erf(settings.margin / settings.noise / math.sqrt(2))
        self.history = ttt.History([], p_draw=draws)
        self.latest: dict[int, Any] = {}  # each player's last batch of games
        self._enter(FIRST_MOVE, settings.white_advantage, 10.0, noise=0.0, step=0.0)
        noise = settings.noise / math.sqrt(2)
        for player, (rating, rd) in enumerate(zip(self.start, self.start_rd, strict=True)):
            self._enter(player, rating, rd, noise, settings.step)

    def observe(self, period: int) -> None:
        """Add the period as one batch."""
        games, history = self.timeline.by_period[period], self.history
        if not len(games):
            return
        columns = games.white.tolist(), games.black.tolist(), games.advantage
        teams = [[[w, FIRST_MOVE] if a else [w], [b]] for w, b, a in zip(*columns, strict=True)]
        results = [[2 - outcome, outcome] for outcome in games.outcome.tolist()]
        batch = ttt.Batch(teams, results, period, history.agents, history.p_draw)
        history.batches.append(batch)
        batch.iteration()
        self.latest |= dict.fromkeys(batch.skills, batch)
        self._carry(batch)

    def refit(self, first: bool) -> None:
        """Pass messages backward and forward through the batches."""
        if self.history.batches:
            sweeps = FIRST_SWEEPS if first else LATER_SWEEPS
            self.history.convergence(iterations=sweeps, verbose=False)
            for batch in self.history.batches:
                self._carry(batch)

    def belief(self, player: int) -> tuple[float, float, int]:
        """The posterior in the player's last batch."""
        rating, rd = self.latest[player].posterior(player)
        return rating, rd, self.latest[player].time

    def _enter(self, player: int, rating: float, rd: float, noise: float, step: float) -> None:
        prior = ttt.Player(ttt.Gaussian(float(rating), float(rd)), noise, step)
        self.history.agents[player] = ttt.Agent(prior, ttt.Ninf, -math.inf)

    def _carry(self, batch: Any) -> None:
        """Hand a batch's players on to the next one."""
        for player in batch.skills:
            agent = self.history.agents[player]
            agent.last_time, agent.message = batch.time, batch.forward_prior_out(player)
