"""The information matrix under Σr = 0: Newton steps, covariances and random draws."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from halfpoint.arrays import Floats, Integers
from halfpoint.standings.likelihood import Blocks

# In players: the largest fields for which dense algebra is the faster, and is still affordable.
DENSE_STEPS, DENSE_LIMIT = 120, 1000


def project(vector: Floats) -> Floats:
    """Remove the part of a vector shaped like x that would change Σr."""
    size = len(vector) // 2
    projected = vector.copy()
    projected[:size] -= vector[:size].sum() / size
    return projected


class DenseCurvature:
    """Exact, by a Cholesky factor. The KKT system is solved by eliminating its multiplier."""

    exact = True

    def __init__(self, information: list[Blocks], size: int) -> None:
        width = 2 * size + 1
        rows, columns, values = _triplets(information)
        matrix = np.bincount(rows * width + columns, values, width**2).reshape(width, width)
        self._factor = linalg.cholesky(matrix.T, overwrite_a=True, check_finite=False)
        self._constraint = (np.arange(width) < size).astype(float)
        self._response = self._unconstrained(self._constraint)
        self._sum_variance = self._constraint @ self._response

    def solve(self, gradient: Floats) -> Floats:
        return self._constrain(self._unconstrained(gradient))

    def log_determinant(self) -> float:
        """Of the information within Σr = 0, up to a constant."""
        return 2 * np.log(self._factor.diagonal()).sum() + np.log(self._sum_variance)

    def covariance(self, cells: Integers) -> Floats:
        """The covariance matrix of each row of cells."""
        return self._covariance[cells[:, :, None], cells[:, None, :]]

    def draw(self, generator: np.random.Generator, draws: int) -> Floats:
        noise = generator.standard_normal((draws, len(self._factor)))
        return self._constrain(linalg.solve_triangular(self._factor, noise.T).T)

    @cached_property
    def _covariance(self) -> Floats:
        upper, _ = linalg.lapack.dpotri(self._factor)
        inverse = upper + np.triu(upper, 1).T
        return inverse - np.outer(self._response, self._response / self._sum_variance)

    def _unconstrained(self, vector: Floats) -> Floats:
        return linalg.cho_solve((self._factor, False), vector, check_finite=False)

    def _constrain(self, vectors: Floats) -> Floats:
        multiplier = vectors @ self._constraint / self._sum_variance
        return vectors - np.multiply.outer(multiplier, self._response)


class SparseCurvature:
    """Newton steps by projected conjugate gradients, which reach the same estimates.

    Everything else is approximate: it keeps each player's own 2×2 block, as if the opponents'
    parameters were known.
    """

    exact = False

    def __init__(self, information: list[Blocks], size: int) -> None:
        rows, columns, values = _triplets(information)
        self._matrix = sparse.csr_array((values, (rows, columns)), (2 * size + 1,) * 2)
        diagonal, cross = self._matrix.diagonal(), self._matrix.diagonal(size)[:size]
        r, sigma, centre = np.split(diagonal, [size, 2 * size])
        # Each block's inverse is R @ R.T, with R upper triangular: its diagonal, and its corner.
        rest = np.sqrt(sigma - cross**2 / r)
        self._diagonal = np.concatenate([r**-0.5, 1 / rest, centre**-0.5])
        self._corner = -cross / r / rest

    def solve(self, gradient: Floats) -> Floats:
        def within_constraint(times: Callable[[Floats], Floats]) -> LinearOperator:
            return LinearOperator(self._matrix.shape, lambda v: project(times(v)), dtype=float)

        # A step cut short still climbs, and Newton's loop decides when the fit has converged.
        step, _ = cg(
            within_constraint(self._matrix.__matmul__),
            project(gradient),
            M=within_constraint(self._times_covariance),
            rtol=1e-4,
            maxiter=2000,
        )
        return step

    def log_determinant(self) -> float:
        return -2 * np.log(self._diagonal).sum()

    def covariance(self, cells: Integers) -> Floats:
        rows, columns = np.broadcast_arrays(cells[:, :, None], cells[:, None, :])
        return self._covariance[rows.ravel(), columns.ravel()].reshape(rows.shape)

    def draw(self, generator: np.random.Generator, draws: int) -> Floats:
        return generator.standard_normal((draws, self._root.shape[0])) @ self._root.T

    def _times_covariance(self, vector: Floats) -> Floats:
        size, half = len(self._corner), self._diagonal * vector
        half[size:-1] += self._corner * vector[:size]
        product = self._diagonal * half
        product[:size] += self._corner * half[size:-1]
        return product

    @cached_property
    def _root(self) -> sparse.csr_array:
        diagonals = [self._diagonal, np.append(self._corner, 0.0)]
        return sparse.diags_array(diagonals, offsets=[0, len(self._corner)], format="csr")

    @cached_property
    def _covariance(self) -> sparse.csr_array:
        return self._root @ self._root.T


Curvature = DenseCurvature | SparseCurvature


def newton_step(information: list[Blocks], gradient: Floats) -> Floats:
    size = len(gradient) // 2
    solver = DenseCurvature if size <= DENSE_STEPS else SparseCurvature
    return solver(information, size).solve(gradient)


def curvature_of(information: list[Blocks], size: int) -> Curvature:
    return (DenseCurvature if size <= DENSE_LIMIT else SparseCurvature)(information, size)


def _triplets(information: list[Blocks]) -> list[np.ndarray]:
    parts = zip(*(blocks.triplets() for blocks in information), strict=True)
    return [np.concatenate(part) for part in parts]
