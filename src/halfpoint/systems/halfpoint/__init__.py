"""Strength and solidity through time, by expectation propagation: see docs/methods/systems.md."""

from halfpoint.systems.halfpoint.system import Halfpoint

__all__ = ["Halfpoint"]
