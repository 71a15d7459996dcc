"""From sites to means, for all players at once.

Messages alone would need thousands of sweeps to shift a tightly knit group as a whole, so this is
a Newton step, solved by preconditioned conjugate gradients. It works in each player's whitened
coordinates z: (θ, ψ) is the prior mean plus L·z, where L·Lᵀ is the prior covariance. There the
prior is standard normal even if that covariance is singular.
"""

import math

from halfpoint.arrays import Record, Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.records import (
    MATRIX,
    VECTOR,
    Vector,
    cholesky,
    read,
    record,
    times,
    write,
)

MAX_MOVE = 3.0  # of any game's log-odds in one sweep; Newton's method overshoots past it
MAX_CONJUGATE_STEPS = 200

# A player's share of the search.
SEARCH = record(
    move=VECTOR,  # of (θ, ψ)
    pull=VECTOR,  # the games' summed slopes
    root=MATRIX,  # L
    preconditioner=MATRIX,  # z's covariance by the messages
    z=VECTOR,
    step=VECTOR,
    residual=VECTOR,
    direction=VECTOR,
)


@inner
def _linear(game: Record, white: Record, black: Record) -> Vector:
    """(u − u0, v − v0), given each player's (θ, ψ)."""
    return game.a * white.x + game.b * black.x, white.y + black.y


@inner
def _pull(game: Record, white: Record, black: Record, slope: Vector) -> None:
    """Add a slope in (u, v) to both players' slopes in (θ, ψ)."""
    du, dv = game.copies * slope[0], game.copies * slope[1]
    white.pull.x += game.a * du
    black.pull.x += game.b * du
    white.pull.y += dv
    black.pull.y += dv


@inner
def _whitened_pull(player: Record) -> Vector:
    """Lᵀ·pull: the slope in z."""
    root, pull = player.root, player.pull
    return root.xx * pull.x + root.xy * pull.y, root.yy * pull.y


@inner
def _set_move(player: Record, z: Record) -> None:
    """move = L·z, which has no pull yet."""
    player.move.x = player.root.xx * z.x
    player.move.y = player.root.xy * z.x + player.root.yy * z.y
    player.pull.x = player.pull.y = 0.0


@inner
def _add(target: Record, source: Record, weight: float) -> None:
    target.x += weight * source.x
    target.y += weight * source.y


@inner
def newton_step(
    prior: Records, received: Records, games: Records, search: Records, enough: float
) -> float:
    """Leave a step in `search`, and return the largest residual of

        (I + Σ Gᵀ·P·G)·step = Σ Gᵀ·s − z,

    where a game's site has the slope s and the precision P, and G takes z to its (u, v).
    """
    for k in range(len(search)):
        player = search[k]
        first, shared, second = cholesky(read(prior[k].covariance))
        write(player.root, (first, shared, second))
        x, y = times(received[k], first, shared)
        xx, xy, yy = 1 + first * x + shared * y, second * y, 1 + second * second * received[k].yy
        scale = 1 / (xx * yy - xy * xy)
        write(player.preconditioner, (yy * scale, -xy * scale, xx * scale))
        player.step.x = player.step.y = player.pull.x = player.pull.y = 0.0
    for game in games:
        _pull(game, search[game.white], search[game.black], (game.site.slope.x, game.site.slope.y))
    for player in search:
        player.residual.x, player.residual.y = _whitened_pull(player)
        _add(player.residual, player.z, -1.0)
    left, target, previous = math.inf, -1.0, math.inf
    for _ in range(MAX_CONJUGATE_STEPS):
        energy = left = curvature = 0.0
        for player in search:
            x, y = player.residual.x, player.residual.y
            u, v = times(player.preconditioner, x, y)
            energy += x * u + y * v
            left = max(left, max(abs(x), abs(y)))
        if target < 0:  # early sweeps have rough sites, and deserve only a rough solution
            target = max(0.1 * left, enough)
        if left <= target:
            break
        kept = energy / previous
        for player in search:
            u, v = times(player.preconditioner, player.residual.x, player.residual.y)
            player.direction.x = u + kept * player.direction.x
            player.direction.y = v + kept * player.direction.y
            _set_move(player, player.direction)
        for game in games:
            white, black = search[game.white], search[game.black]
            u, v = _linear(game, white.move, black.move)
            _pull(game, white, black, times(game.site.curvature, u, v))
        for player in search:
            player.pull.x, player.pull.y = _whitened_pull(player)
            _add(player.pull, player.direction, 1.0)
            curvature += player.direction.x * player.pull.x + player.direction.y * player.pull.y
        length, previous = energy / curvature, energy
        for player in search:
            _add(player.step, player.direction, length)
            _add(player.residual, player.pull, -length)
    return left


@inner
def move_means(posterior: Records, games: Records, search: Records) -> float:
    """Take the step, shortened if it is bold. Returns the largest move that it called for."""
    largest, boldest = 0.0, MAX_MOVE
    for player in search:
        _set_move(player, player.step)
        largest = max(largest, max(abs(player.move.x), abs(player.move.y)))
    for game in games:
        u, v = _linear(game, search[game.white].move, search[game.black].move)
        boldest = max(boldest, abs(u) + max(abs(u), abs(v)))
    share = MAX_MOVE / boldest
    for game in games:
        u, v = _linear(game, search[game.white].move, search[game.black].move)
        du, dv = times(game.site.curvature, u, v)
        game.site.slope.x -= share * du
        game.site.slope.y -= share * dv
    for k in range(len(search)):
        _add(posterior[k].mean, search[k].move, share)
        _add(search[k].z, search[k].step, share)
    return largest


@inner
def centre_cavities(posterior: Records, games: Records, cavities: Records) -> None:
    """A cavity's mean is the posterior's, less the move C·s that the game's own site causes."""
    for k in range(len(games)):
        game, cavity = games[k], cavities[k]
        u, v = _linear(game, posterior[game.white].mean, posterior[game.black].mean)
        du, dv = times(cavity.covariance, game.site.slope.x, game.site.slope.y)
        cavity.mean.x, cavity.mean.y = game.u0 + u - du, game.v0 + v - dv
