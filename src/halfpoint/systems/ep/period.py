"""Sweep a period's games until the posterior settles."""

import numpy as np

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError
from halfpoint.periods.active import among_players
from halfpoint.periods.games import Games
from halfpoint.systems.ep.covariances import couple_groups, pass_messages, revise_sites
from halfpoint.systems.ep.fit import Fit
from halfpoint.systems.ep.groups import find_groups, merge_repeats
from halfpoint.systems.ep.means import centre_cavities, move_means
from halfpoint.systems.ep.rules import Rules

TOLERANCE = 1e-3  # of the last sweep's largest move in log-odds, which is 0.17 points
MAX_SWEEPS = 300
UNDAMPED_SWEEPS = 15


def absorb(prior: Floats, games: Games, loading: Floats) -> Floats:
    """Posteriors of (θ, ψ), in rows of two means and a covariance like those of `prior`.

    A row of `loading` is a game's (a, b, u0, v0). All sites are revised at once, so the order of
    the games doesn't matter.
    """
    if not len(games):
        return prior
    active, games = among_players(games, len(prior))
    kept, copies = merge_repeats(games.white, games.black, games.outcome, loading, len(active))
    white, black, outcome = games.white[kept], games.black[kept], games.outcome[kept]
    groups = find_groups(white, black, copies, len(active))
    fit = Fit(
        sides=np.column_stack([white, black]),
        copies=copies,
        loading=loading.take(kept, axis=0),
        prior=prior[active],
        posterior=prior[active],
        moved=np.zeros((len(active), 2)),
        received=np.zeros((len(active), 5)),
        cavity=np.zeros((len(kept), 5)),
        site=np.zeros((len(kept), 5)),
        halves=np.zeros((2 * len(kept), 5)),
    )
    pass_messages(fit)
    rules = Rules.suiting(fit.cavity)  # chosen once, or a game could flit between two
    for sweep in range(MAX_SWEEPS):
        rate = min(1.0, UNDAMPED_SWEEPS / (sweep + 1))
        variances = fit.posterior[:, 2::2].copy()
        centre_cavities(fit)
        revise_sites(fit, rules.slopes(fit.cavity, outcome), rate)
        messages = pass_messages(fit)
        moved = move_means(fit, TOLERANCE * rate)
        if not np.isfinite(fit.posterior).all():
            break
        couple_groups(fit, messages, groups)
        resized = np.abs(np.sqrt(fit.posterior[:, 2::2]) - np.sqrt(variances)).max()
        if max(moved, resized) < TOLERANCE * rate:
            posterior = prior.copy()
            posterior[active] = fit.posterior
            return posterior
    raise ConvergenceError(
        f"Expectation propagation did not settle on a period of {len(games):,} games. "
        "Check any fixed parameters and start ratings."
    )
