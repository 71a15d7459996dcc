"""Gauss-Hermite quadrature against the standard normal density."""

from functools import cache

from numpy.polynomial.hermite_e import hermegauss

from halfpoint.arrays import Floats


@cache
def normal_nodes(count: int) -> tuple[Floats, Floats]:
    """Nodes z and weights w, summing to one, with E f(Z) ≈ Σ w·f(z)."""
    nodes, weights = hermegauss(count)
    return nodes, weights / weights.sum()
