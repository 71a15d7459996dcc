"""The information matrix of the standings, kept by player and by pair."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from halfpoint.arrays import Floats, Integers


@dataclass(frozen=True)
class Information:
    """The negative Hessian of the penalised log-likelihood."""

    players: Integers  # each player's cells of x: r, σ and the centre
    own: Floats  # each player's 3×3 block on those cells
    # The entries between opponents, without their mirror images.
    cells: tuple[Integers, Integers]
    between: Floats
    border: Floats  # the last row and column, which are those of White's advantage

    @property
    def size(self) -> int:
        """The number of players."""
        return len(self.players)

    def dense(self) -> Floats:
        """The whole matrix."""
        width = len(self.border)
        rows, columns = self.cells
        half = np.bincount(rows * width + columns, self.between, width**2).reshape(width, width)
        matrix = np.add(half, half.T, dtype=float)
        matrix[self.players[:, :, None], self.players[:, None, :]] = self.own
        matrix[-2, -2] = self.own[:, 2, 2].sum()
        matrix[-1] = matrix[:, -1] = self.border
        return matrix

    def times(self, vector: Floats) -> Floats:
        """The product with a vector, without forming the matrix."""
        own = np.einsum("pab,pb->pa", self.own, vector.take(self.players))
        upper, lower = self._halves
        product = upper @ vector + lower @ vector + vector[-1] * self.border
        product[:-1] += np.bincount(self.players.ravel(), own.ravel())
        product[-1] = self.border @ vector
        return product

    @cached_property
    def _halves(self) -> tuple[sparse.coo_array, sparse.coo_array]:
        """As coordinates, since sorting the entries would cost more than all their products."""
        upper = sparse.coo_array((self.between, self.cells), (len(self.border),) * 2)
        return upper, upper.T
