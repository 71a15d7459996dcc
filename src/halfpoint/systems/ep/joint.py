"""Within a group of players, the covariances of the joint distribution replace the messages'."""

import numpy as np

from halfpoint.arrays import Floats, Record, Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.groups import Buckets
from halfpoint.systems.ep.records import MATRIX, add, cholesky, fuse, read, record, times, write

MEMBER = record(
    place=int,  # in the player's group
    inside=MATRIX,  # the summed messages from the games within the group
    root=MATRIX,  # L, the Cholesky factor of the covariance without those
)


@inner
def couple_groups(
    posterior: Records,
    games: Records,
    cavities: Records,
    links: Records,
    members: Records,
    groups: tuple[Buckets, Buckets],
) -> None:
    """Revise the covariances of each group's posteriors, and of the cavities of its own games.

    Without those games, a member's (θ, ψ) is their mean plus L·z, for standard normal z. A game's
    (u, v) is then G·z plus a constant, and with the games' site precisions P

        Z = Cov z = (I + Σ Gᵀ·P·G)⁻¹        posterior = L·Z·Lᵀ        cavity = ((G·Z·Gᵀ)⁻¹ − P)⁻¹.
    """
    (players, player_offsets), (within, game_offsets) = groups
    for group in range(len(player_offsets) - 1):
        first, count = player_offsets[group], player_offsets[group + 1] - player_offsets[group]
        own = range(game_offsets[group], game_offsets[group + 1])
        for k in own:
            game, link = games[within[k]], links[within[k]]
            add(members[game.white].inside, read(link.white.message), game.copies)
            add(members[game.black].inside, read(link.black.message), game.copies)
        traits = 1  # where θ determines ψ, a player needs only one z
        for place in range(count):
            player = players[first + place]
            member = members[player]
            member.place = place
            write(member.root, cholesky(fuse(posterior[player].covariance, member.inside, -1.0)))
            write(member.inside, (0.0, 0.0, 0.0))
            if member.root.yy > 1e-6 * abs(member.root.xy):
                traits = 2
        joint = _identity(traits * count)
        for k in own:
            game = games[within[k]]
            for left in range(2 * traits):
                i, u, v = _column(members, game, left, count)
                du, dv = times(game.site.curvature, u, v)
                for right in range(2 * traits):
                    j, u, v = _column(members, game, right, count)
                    joint[i, j] += game.copies * (du * u + dv * v)
        _invert(joint)
        for i in range(count):
            player, j = players[first + i], i + count
            (a, b, c), covariance = read(members[player].root), posterior[player].covariance
            xx, xy, yy = joint[i, i], 0.0, 0.0
            if traits == 2:
                xy, yy = joint[i, j], joint[j, j]
            shared = b * xx + c * xy
            write(covariance, (a * a * xx, a * shared, b * shared + c * (b * xy + c * yy)))
        for k in own:
            game, covariance = games[within[k]], cavities[within[k]].covariance
            write(covariance, (0.0, 0.0, 0.0))
            for left in range(2 * traits):
                i, du, dv = _column(members, game, left, count)
                for right in range(2 * traits):
                    j, u, v = _column(members, game, right, count)
                    add(covariance, (du * u, du * v, dv * v), joint[i, j])
            write(covariance, fuse(covariance, game.site.curvature, -1.0))


@inner
def _column(members: Records, game: Record, k: int, count: int) -> tuple[int, float, float]:
    """The k-th column of G that is not zero: its place in z, and its entries for u and v."""
    member, a = (members[game.black], game.b) if k % 2 else (members[game.white], game.a)
    if k < 2:
        return member.place, a * member.root.xx, member.root.xy
    return member.place + count, 0.0, member.root.yy


@inner
def _identity(size: int) -> Floats:
    matrix = np.empty((size, size))
    for i in range(size):
        for j in range(size):
            matrix[i, j] = i == j
    return matrix


@inner
def _invert(matrix: Floats) -> None:
    """In place, by Gauss-Jordan, which for a positive definite matrix needs no pivoting.

    `np.linalg` would take numba as long to compile as all the rest of a sweep.
    """
    size = len(matrix)
    for pivot in range(size):
        scale, matrix[pivot, pivot] = 1 / matrix[pivot, pivot], 1.0
        for j in range(size):
            matrix[pivot, j] *= scale
        for i in range(size):
            if i != pivot:
                factor, matrix[i, pivot] = matrix[i, pivot], 0.0
                for j in range(size):
                    matrix[i, j] -= factor * matrix[pivot, j]
