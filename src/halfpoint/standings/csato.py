"""The two linear rankings of Csató (2017), Annals of Operations Research 254, 17-36."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import cg

from halfpoint.arrays import Floats
from halfpoint.errors import ConvergenceError
from halfpoint.standings.counts import Counts


def least_squares(counts: Counts) -> Floats:
    """Solve Lq = s, with q summing to 0 in each connected group."""
    # Conjugate gradients never leave the range of L, which is where those sums are 0.
    return _solve(laplacian(counts.graph()), _row_sums(counts))


def generalised_row_sum(counts: Counts, epsilon: float | None = None) -> Floats:
    """Solve (I + εL)x = (1 + εkn)s. Small ε gives the row sums, and large ε least squares' order.

    By default ε = 1/(k(n − 2)), the largest at which no win can count against the winner.
    """
    size, most_meetings = counts.size, counts.graph().max()
    if epsilon is None:
        epsilon = 1 / (most_meetings * max(size - 2, 1))
    matrix = sparse.eye_array(size) + epsilon * laplacian(counts.graph())
    return _solve(matrix, (1 + epsilon * most_meetings * size) * _row_sums(counts))


def _row_sums(counts: Counts) -> Floats:
    return counts.by_player(counts.outcomes) @ np.array([1.0, 0.0, -1.0])


def _solve(matrix: sparse.sparray, target: Floats) -> Floats:
    solution, unfinished = cg(matrix.tocsr(), target, rtol=1e-11)
    if unfinished:
        raise ConvergenceError("a least-squares ranking did not converge")
    return solution
