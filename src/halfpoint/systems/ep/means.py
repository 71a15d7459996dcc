"""From sites to means, for all players at once.

Messages alone would need thousands of sweeps to shift a tightly knit group as a whole, so this is
a Newton step, solved by preconditioned conjugate gradients. It works in each player's whitened
coordinate z: θ is the prior mean plus z prior SDs, which holds even for an SD of zero.
"""

import math

from halfpoint.arrays import Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.records import times, write

MAX_MOVE = 3.0  # of any game's log-odds in one sweep; Newton's method overshoots past it
MAX_CONJUGATE_STEPS = 200


@inner
def newton_step(players: Records, games: Records, enough: float) -> float:
    """Leave each player's `step`, and return the largest residual of

        (I + Σ Gᵀ·P·G)·step = Σ Gᵀ·s − z,

    where a game's site has the slope s and the precision P, and G takes z to its (θw, θb).
    """
    for player in players:
        player.preconditioner = 1 / (1 + player.prior_variance * player.received)
        player.step = player.pull = 0.0
    for game in games:
        players[game.white].pull += game.copies * game.site.slope.x
        players[game.black].pull += game.copies * game.site.slope.y
    for player in players:
        player.residual = player.prior_sd * player.pull - player.z
    left, target, previous = math.inf, -1.0, math.inf
    for _ in range(MAX_CONJUGATE_STEPS):
        energy = left = curvature = 0.0
        for player in players:
            energy += player.preconditioner * player.residual * player.residual
            left = max(left, abs(player.residual))
        if target < 0:  # early sweeps have rough sites, and deserve only a rough solution
            target = max(0.1 * left, enough)
        if left <= target:
            break
        kept = energy / previous
        for player in players:
            player.direction = player.preconditioner * player.residual + kept * player.direction
            player.move, player.pull = player.prior_sd * player.direction, 0.0
        for game in games:
            white, black = players[game.white], players[game.black]
            x, y = times(game.site.curvature, white.move, black.move)
            white.pull += game.copies * x
            black.pull += game.copies * y
        for player in players:
            player.pull = player.prior_sd * player.pull + player.direction
            curvature += player.direction * player.pull
        length, previous = energy / curvature, energy
        for player in players:
            player.step += length * player.direction
            player.residual -= length * player.pull
    return left


@inner
def move_means(players: Records, games: Records, links: Records, c: float) -> float:
    """Take the step, shortened if it is bold. Returns the largest move that it called for."""
    largest, boldest = 0.0, MAX_MOVE
    for player in players:
        player.move = player.prior_sd * player.step
        largest = max(largest, abs(player.move))
    for k in range(len(games)):
        white, black = players[games[k].white].move, players[games[k].black].move
        u, v = abs(links[k].a * white + links[k].b * black), abs(c * (white + black))
        boldest = max(boldest, u + max(u, v))
    share = MAX_MOVE / boldest
    for game in games:
        x, y = times(game.site.curvature, players[game.white].move, players[game.black].move)
        game.site.slope.x -= share * x
        game.site.slope.y -= share * y
    for player in players:
        player.mean += share * player.move
        player.z += share * player.step
    return largest


@inner
def project_cavities(
    players: Records, games: Records, links: Records, c: float, logits: Records
) -> None:
    """Fill in the normal distribution of each game's (u, v) under its cavity.

    A cavity's mean is the posterior's, less the move C·s that the game's own site causes.
    """
    for k in range(len(games)):
        game, link, normal = games[k], links[k], logits[k]
        x, y = times(link.cavity, game.site.slope.x, game.site.slope.y)
        white, black = players[game.white].mean - x, players[game.black].mean - y
        normal.mean.x = link.a * white + link.b * black + link.u0
        normal.mean.y = c * (white + black) + link.v0
        x, y = times(link.cavity, link.a, link.b)
        total = link.cavity.xx + 2 * link.cavity.xy + link.cavity.yy
        write(normal.covariance, (link.a * x + link.b * y, c * (x + y), c * c * total))
