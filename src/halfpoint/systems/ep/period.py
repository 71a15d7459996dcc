"""Sweep a period's games until the posterior settles."""

import math

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inner, kernel
from halfpoint.errors import ConvergenceError
from halfpoint.periods.games import Games
from halfpoint.systems.ep.covariances import couple_groups, pass_messages, revise_sites
from halfpoint.systems.ep.fit import begin
from halfpoint.systems.ep.groups import find_groups, merge_repeats
from halfpoint.systems.ep.means import centre_cavities, move_means
from halfpoint.systems.ep.rules import choose_rules, find_slopes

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
    active, games = games.among_players
    fitted, settled = _sweep(
        prior.take(active, axis=0), games.white, games.black, games.outcome, loading, MAX_SWEEPS
    )
    if not settled:
        raise ConvergenceError(
            f"Expectation propagation did not settle on a period of {len(games):,} games. "
            "Check any fixed parameters and start ratings."
        )
    posterior = prior.copy()
    posterior[active] = fitted
    return posterior


@kernel
def _sweep(
    prior: Floats, white: Integers, black: Integers, outcome: Integers, loading: Floats, most: int
) -> tuple[Floats, bool]:
    copies = merge_repeats(white, black, outcome, loading, len(prior))
    fit = begin(prior, white, black, outcome, loading, copies)
    groups = find_groups(fit.sides[:, 0], fit.sides[:, 1], fit.copies, len(prior))
    pass_messages(fit)
    tiers = choose_rules(fit.cavity)  # chosen once, or a game could flit between two
    for sweep in range(most):
        rate, before = min(1.0, UNDAMPED_SWEEPS / (sweep + 1)), fit.posterior.copy()
        centre_cavities(fit)
        find_slopes(fit, tiers)
        revise_sites(fit, rate)
        pass_messages(fit)
        moved = move_means(fit, TOLERANCE * rate)
        if not _finite(fit.posterior):
            break
        couple_groups(fit, groups)
        if moved < TOLERANCE * rate and _same_sds(before, fit.posterior, TOLERANCE * rate):
            return fit.posterior, True
    return fit.posterior, False


@inner
def _finite(beliefs: Floats) -> bool:
    finite = True
    for player in range(len(beliefs)):
        for k in range(5):
            finite &= math.isfinite(beliefs[player, k])
    return finite


@inner
def _same_sds(before: Floats, after: Floats, tolerance: float) -> bool:
    same = True
    for player in range(len(before)):
        for k in (2, 4):
            old, new = max(before[player, k], 0.0), max(after[player, k], 0.0)
            same &= abs(math.sqrt(new) - math.sqrt(old)) < tolerance
    return same
