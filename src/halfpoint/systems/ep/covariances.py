"""From sites to covariances, by messages between players."""

from halfpoint.arrays import Records
from halfpoint.compiled import inner
from halfpoint.systems.ep.records import MATRIX, Matrix, add, fuse, read, record, write

# What passes between a game and one of its players.
SIDE = record(
    message=MATRIX,  # the precision that the game sends the player
    part=MATRIX,  # the player's part of the cavity's covariance
)
LINK = record(white=SIDE, black=SIDE)


@inner
def _stretch(m: Matrix, a: float) -> Matrix:
    """A·m·A, where A = diag(a, 1) takes a player's (θ, ψ) to their part of (u, v)."""
    return a * a * m[0], a * m[1], m[2]


@inner
def pass_messages(
    prior: Records,
    posterior: Records,
    received: Records,
    games: Records,
    cavities: Records,
    links: Records,
) -> None:
    """One round of Gaussian belief propagation. With P a site's precision:

    message    M = A·(P⁻¹ + the opponent's part)⁻¹·A
    posterior  V = (prior⁻¹ + ΣM)⁻¹,  and ΣM is left in `received`
    part         = A·(V⁻¹ − M)⁻¹·A
    cavity     C = White's part + Black's part
    """
    for player in range(len(prior)):
        write(received[player], (0.0, 0.0, 0.0))
    for k in range(len(games)):
        game, white, black = games[k], links[k].white, links[k].black
        write(white.message, _stretch(fuse(game.site.curvature, black.part, 1.0), game.a))
        write(black.message, _stretch(fuse(game.site.curvature, white.part, 1.0), game.b))
        add(received[game.white], read(white.message), game.copies)
        add(received[game.black], read(black.message), game.copies)
    for player in range(len(prior)):
        write(posterior[player].covariance, fuse(prior[player].covariance, received[player], 1.0))
    for k in range(len(games)):
        game, white, black = games[k], links[k].white, links[k].black
        first = _stretch(fuse(posterior[game.white].covariance, white.message, -1.0), game.a)
        second = _stretch(fuse(posterior[game.black].covariance, black.message, -1.0), game.b)
        write(white.part, first)
        write(black.part, second)
        write(cavities[k].covariance, first)
        add(cavities[k].covariance, second, 1.0)
