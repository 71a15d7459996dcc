"""Within a group of players, the covariances of the joint distribution replace the messages'."""

import math

import numpy as np

from halfpoint.arrays import Floats, Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.groups import Buckets
from halfpoint.systems.ep.records import fuse, write


@inner
def couple_groups(
    players: Records, games: Records, links: Records, groups: tuple[Buckets, Buckets]
) -> None:
    """Revise the variances of each group's players, and the cavities of its own games.

    Without those games, a member's θ is their mean plus z SDs, for a standard normal z. A game's
    (θw, θb) is then G·z plus a constant, and with the games' site precisions P

        Z = Cov z = (I + Σ Gᵀ·P·G)⁻¹        cavity = ((G·Z·Gᵀ)⁻¹ − P)⁻¹.
    """
    (members, member_offsets), (within, game_offsets) = groups
    for group in range(len(member_offsets) - 1):
        first, count = member_offsets[group], member_offsets[group + 1] - member_offsets[group]
        own = range(game_offsets[group], game_offsets[group + 1])
        for k in own:
            game, message = games[within[k]], links[within[k]].message
            players[game.white].inside += game.copies * message.x
            players[game.black].inside += game.copies * message.y
        for place in range(count):
            player = players[members[first + place]]
            outside = player.variance / (1 - player.variance * player.inside)
            player.place, player.inside, player.outside_sd = place, 0.0, math.sqrt(outside)
        joint = _identity(count)
        for k in own:
            game, site = games[within[k]], games[within[k]].site.curvature
            white, black = players[game.white], players[game.black]
            i, j, p, q = white.place, black.place, white.outside_sd, black.outside_sd
            joint[i, i] += game.copies * p * p * site.xx
            joint[j, j] += game.copies * q * q * site.yy
            joint[i, j] += game.copies * p * q * site.xy
            joint[j, i] = joint[i, j]
        _invert(joint)
        for place in range(count):
            player = players[members[first + place]]
            player.variance = player.outside_sd * player.outside_sd * joint[place, place]
        for k in own:
            game, cavity = games[within[k]], links[within[k]].cavity
            white, black = players[game.white], players[game.black]
            shared = white.outside_sd * black.outside_sd * joint[white.place, black.place]
            write(cavity, (white.variance, shared, black.variance))
            write(cavity, fuse(cavity, game.site.curvature, -1.0))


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
