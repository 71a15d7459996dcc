"""From tilted moments to sites, and from sites to covariances."""

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, inner
from halfpoint.systems.ep.fit import Fit

Matrix = tuple[float, float, float]
Vector = tuple[float, float]


@inlined
def _matrix(rows: Floats, row: int) -> Matrix:
    return rows[row, 2], rows[row, 3], rows[row, 4]


@inlined
def _store(rows: Floats, row: int, m: Matrix) -> None:
    rows[row, 2], rows[row, 3], rows[row, 4] = m


@inlined
def _plus(m: Matrix, n: Matrix, times: float) -> Matrix:
    return m[0] + times * n[0], m[1] + times * n[1], m[2] + times * n[2]


@inlined
def _stretch(m: Matrix, a: float) -> Matrix:
    """diag(a, 1) · m · diag(a, 1)."""
    return a * a * m[0], a * m[1], m[2]


@inlined
def _times(m: Matrix, x: float, y: float) -> Vector:
    return m[0] * x + m[1] * y, m[1] * x + m[2] * y


@inlined
def _trace(m: Matrix, n: Matrix) -> float:
    return m[0] * n[0] + 2 * m[1] * n[1] + m[2] * n[2]


@inlined
def _fuse(m: Matrix, n: Matrix, sign: float) -> Matrix:
    """(m⁻¹ + sign·n)⁻¹, in a form that holds for a singular m."""
    det = m[0] * m[2] - m[1] * m[1]
    scale = 1 / (1 + sign * _trace(m, n) + det * (n[0] * n[2] - n[1] * n[1]))
    fused = _plus(m, (n[2], -n[1], n[0]), sign * det)
    return fused[0] * scale, fused[1] * scale, fused[2] * scale


@inner
def revise_sites(fit: Fit, rate: float) -> None:
    """Move each site toward the one that gives its game the tilted moments."""
    slopes = fit.slopes
    for game in range(len(slopes)):
        cavity, curvature = _matrix(fit.cavity, game), _matrix(slopes, game)
        # The trace is under 1 but for quadrature error, which must not use up all the variance.
        curvature = _plus((0.0, 0.0, 0.0), curvature, 0.95 / max(_trace(cavity, curvature), 0.95))
        precision = _fuse(curvature, cavity, -1.0)
        du, dv = slopes[game, 0] - fit.site[game, 0], slopes[game, 1] - fit.site[game, 1]
        u, v = _times(cavity, du, dv)
        u, v = _times(precision, u, v)
        fit.site[game, 0] += rate * (du + u)
        fit.site[game, 1] += rate * (dv + v)
        old = _matrix(fit.site, game)
        _store(fit.site, game, _plus(old, _plus(precision, old, -1.0), rate))


@inner
def pass_messages(fit: Fit) -> None:
    """One round of belief propagation for the covariances."""
    messages, total = fit.messages, fit.received
    total[:] = 0.0
    for game in range(len(fit.sides)):
        for side in range(2):
            opponent = _matrix(fit.halves, 2 * game + 1 - side)
            message = _fuse(_matrix(fit.site, game), opponent, 1.0)
            message, player = _stretch(message, fit.loading[game, side]), fit.sides[game, side]
            _store(messages, 2 * game + side, message)
            _store(total, player, _plus(_matrix(total, player), message, fit.copies[game]))
    for player in range(len(total)):
        _store(
            fit.posterior, player, _fuse(_matrix(fit.prior, player), _matrix(total, player), 1.0)
        )
    for game in range(len(fit.sides)):
        for side in range(2):
            own = _matrix(fit.posterior, fit.sides[game, side])
            half = _fuse(own, _matrix(messages, 2 * game + side), -1.0)
            _store(fit.halves, 2 * game + side, _stretch(half, fit.loading[game, side]))
        both = _plus(_matrix(fit.halves, 2 * game), _matrix(fit.halves, 2 * game + 1), 1.0)
        _store(fit.cavity, game, both)


@inner
def couple_groups(fit: Fit, groups: tuple[Integers, Integers, Integers, Integers]) -> None:
    """Within each group, replace those covariances by the ones of the joint distribution."""
    members, member_offsets, games, game_offsets = groups
    slot, inside = np.empty(len(fit.prior), np.int64), np.zeros_like(fit.prior)
    for group in range(len(member_offsets) - 1):
        own = members[member_offsets[group] : member_offsets[group + 1]]
        links = games[game_offsets[group] : game_offsets[group + 1]]
        for position, player in enumerate(own):
            slot[player] = 2 * position
        size = 2 * len(own)
        sites, outside = np.zeros((size, size)), np.zeros((size, size))
        for game in links:
            uu, uv, vv = _plus((0.0, 0.0, 0.0), _matrix(fit.site, game), fit.copies[game])
            for side in range(2):
                player, a = fit.sides[game, side], fit.loading[game, side]
                message = _matrix(fit.messages, 2 * game + side)
                _store(inside, player, _plus(_matrix(inside, player), message, fit.copies[game]))
                for other in range(2):
                    i, j, b = slot[player], slot[fit.sides[game, other]], fit.loading[game, other]
                    sites[i, j] += a * b * uu
                    sites[i, j + 1] += a * uv
                    sites[i + 1, j] += b * uv
                    sites[i + 1, j + 1] += vv
        for player in own:
            i, m = (
                slot[player],
                _fuse(_matrix(fit.posterior, player), _matrix(inside, player), -1.0),
            )
            outside[i, i], outside[i + 1, i + 1] = m[0], m[2]
            outside[i, i + 1] = outside[i + 1, i] = m[1]
        joint = np.linalg.solve(np.eye(size) + outside @ sites, outside)
        for player in own:
            i = slot[player]
            _store(fit.posterior, player, (joint[i, i], joint[i, i + 1], joint[i + 1, i + 1]))
        for game in links:
            w, b = slot[fit.sides[game, 0]], slot[fit.sides[game, 1]]
            p, q = fit.loading[game, 0], fit.loading[game, 1]
            marginal = (
                p * p * joint[w, w] + 2 * p * q * joint[w, b] + q * q * joint[b, b],
                p * (joint[w, w + 1] + joint[w, b + 1]) + q * (joint[b, w + 1] + joint[b, b + 1]),
                joint[w + 1, w + 1] + 2 * joint[w + 1, b + 1] + joint[b + 1, b + 1],
            )
            _store(fit.cavity, game, _fuse(marginal, _matrix(fit.site, game), -1.0))
