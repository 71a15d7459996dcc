"""Sweep a period's games until the posterior settles."""

import math

import numpy as np

from halfpoint.arrays import Floats, Records
from halfpoint.compiled import inner, kernel
from halfpoint.errors import ConvergenceError
from halfpoint.periods.games import Games
from halfpoint.systems.ep.covariances import pass_messages
from halfpoint.systems.ep.groups import fill_games, find_groups
from halfpoint.systems.ep.joint import couple_groups
from halfpoint.systems.ep.means import move_means, newton_step, project_cavities
from halfpoint.systems.ep.records import GAME, LINK, NORMAL, PLAYER, QUADRATIC
from halfpoint.systems.ep.rules import LANES
from halfpoint.systems.ep.sites import revise_sites
from halfpoint.systems.ep.tilted import find_evidence

TOLERANCE = 1e-3  # of the last sweep's largest move in log-odds, which is 0.17 points
MAX_SWEEPS = 300
UNDAMPED_SWEEPS = 15


def absorb(mean: Floats, variance: Floats, games: Games, loading: Floats, c: float = 0.0) -> Floats:
    """Two rows: each player's posterior mean and variance, from those of their prior.

    A row of `loading` is a game's (a, b, u0, v0). All sites are revised at once, so the order of
    the games doesn't matter.
    """
    posterior = np.array([mean, variance])
    if not len(games):
        return posterior
    active, games = games.among_players
    players = np.zeros(len(active), PLAYER)
    players["mean"], players["prior_variance"] = posterior.take(active, axis=1)
    pairs, links = np.zeros(len(games), GAME), np.zeros(len(games), LINK)
    n = fill_games(pairs, links, games.white, games.black, games.outcome, loading, len(active))
    work = np.empty(n, NORMAL), np.empty(n, QUADRATIC), np.zeros(1, LANES)
    if not _sweep(players, pairs[:n], links[:n], float(c), *work, MAX_SWEEPS):
        raise ConvergenceError(
            f"Expectation propagation did not settle on a period of {len(games):,} games. "
            "Check any fixed parameters and start ratings."
        )
    posterior[0, active], posterior[1, active] = players["mean"], players["variance"]
    return posterior


@kernel
def _sweep(
    players: Records,
    games: Records,
    links: Records,
    c: float,
    logits: Records,
    evidence: Records,
    lanes: Records,
    most: int,
) -> bool:
    """Take the players from their priors to their posteriors, and say whether those settled."""
    groups = find_groups(games, links, len(players))
    for player in players:
        player.prior_sd = player.last_sd = math.sqrt(player.prior_variance)
    pass_messages(players, games, links)
    for link in links:
        link.prior_variance = link.a * link.a * link.apart.x + link.b * link.b * link.apart.y
    for sweep in range(most):
        rate = min(1.0, UNDAMPED_SWEEPS / (sweep + 1))
        project_cavities(players, games, links, c, logits)
        find_evidence(links, logits, c, lanes[0], evidence)
        revise_sites(games, links, evidence, c, rate)
        pass_messages(players, games, links)
        residual = newton_step(players, games, TOLERANCE * rate / 2)
        move = move_means(players, games, links, c)
        couple_groups(players, games, links, groups)
        change = _change_of_sds(players)
        if change == math.inf:
            break
        if max(max(residual, move), change) < TOLERANCE * rate:
            return True
    return False


@inner
def _change_of_sds(players: Records) -> float:
    """The largest since the last sweep. Infinite if a posterior is lost."""
    largest = 0.0
    for player in players:
        if not math.isfinite(player.mean + player.variance):
            return math.inf
        sd = math.sqrt(max(player.variance, 0.0))
        largest, player.last_sd = max(largest, abs(sd - player.last_sd)), sd
    return largest
