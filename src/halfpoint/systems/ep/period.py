"""Sweep a period's games until the posterior settles."""

import math

import numpy as np

from halfpoint.arrays import Floats, Records
from halfpoint.compiled import inner, kernel
from halfpoint.errors import ConvergenceError
from halfpoint.periods.games import Games
from halfpoint.systems.ep.covariances import LINK, pass_messages
from halfpoint.systems.ep.groups import fill_games, find_groups
from halfpoint.systems.ep.joint import MEMBER, couple_groups
from halfpoint.systems.ep.means import SEARCH, centre_cavities, move_means, newton_step
from halfpoint.systems.ep.records import GAME, MATRIX, NORMAL, QUADRATIC, VECTOR, as_normals
from halfpoint.systems.ep.rules import LANES
from halfpoint.systems.ep.sites import revise_sites
from halfpoint.systems.ep.tilted import find_evidence

TOLERANCE = 1e-3  # of the last sweep's largest move in log-odds, which is 0.17 points
MAX_SWEEPS = 300
UNDAMPED_SWEEPS = 15


def absorb(prior: Floats, games: Games, loading: Floats) -> Floats:
    """Each player's posterior, in rows of (E θ, E ψ, Var θ, Cov(θ, ψ), Var ψ) like the `prior`'s.

    A row of `loading` is a game's (a, b, u0, v0). All sites are revised at once, so the order of
    the games doesn't matter.
    """
    if not len(games):
        return prior
    active, games = games.among_players
    before, records = prior.take(active, axis=0), np.zeros(len(games), GAME)
    after, players = before.copy(), len(active)
    distinct = fill_games(records, games.white, games.black, games.outcome, loading, players)
    settled = _sweep(
        as_normals(before),
        as_normals(after),
        records[:distinct],
        cavities=np.zeros(distinct, NORMAL),
        evidence=np.zeros(distinct, QUADRATIC),
        links=np.zeros(distinct, LINK),
        received=np.zeros(players, MATRIX),
        search=np.zeros(players, SEARCH),
        members=np.zeros(players, MEMBER),
        sds=np.zeros(players, VECTOR),
        lanes=np.zeros(1, LANES),
        most=MAX_SWEEPS,
    )
    if not settled:
        raise ConvergenceError(
            f"Expectation propagation did not settle on a period of {len(games):,} games. "
            "Check any fixed parameters and start ratings."
        )
    posterior = prior.copy()
    posterior[active] = after
    return posterior


@kernel
def _sweep(
    prior: Records,
    posterior: Records,
    games: Records,
    cavities: Records,
    evidence: Records,
    links: Records,
    received: Records,
    search: Records,
    members: Records,
    sds: Records,
    lanes: Records,
    most: int,
) -> bool:
    """Revise `posterior`, which starts as the prior, and say whether it settled."""
    groups = find_groups(games, len(prior))
    pass_messages(prior, posterior, received, games, cavities, links)
    for k in range(len(games)):
        games[k].prior_variance = cavities[k].covariance.xx
    _change_of_sds(posterior, sds)
    for sweep in range(most):
        rate = min(1.0, UNDAMPED_SWEEPS / (sweep + 1))
        centre_cavities(posterior, games, cavities)
        find_evidence(games, cavities, lanes[0], evidence)
        revise_sites(games, cavities, evidence, rate)
        pass_messages(prior, posterior, received, games, cavities, links)
        residual = newton_step(prior, received, games, search, TOLERANCE * rate / 2)
        move = move_means(posterior, games, search)
        couple_groups(posterior, games, cavities, links, members, groups)
        change = _change_of_sds(posterior, sds)
        if change == math.inf:
            break
        if max(max(residual, move), change) < TOLERANCE * rate:
            return True
    return False


@inner
def _change_of_sds(posterior: Records, sds: Records) -> float:
    """The largest change from `sds`, which are then renewed. Infinite if a posterior is lost."""
    largest = 0.0
    for k in range(len(sds)):
        mean, covariance, old = posterior[k].mean, posterior[k].covariance, sds[k]
        if not math.isfinite(mean.x + mean.y + covariance.xx + covariance.xy + covariance.yy):
            return math.inf
        x, y = math.sqrt(max(covariance.xx, 0.0)), math.sqrt(max(covariance.yy, 0.0))
        largest = max(largest, max(abs(x - old.x), abs(y - old.y)))
        old.x, old.y = x, y
    return largest
