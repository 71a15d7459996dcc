"""Strength and solidity through time, by expectation propagation. docs/models.md has the model."""

from halfpoint.systems.halfpoint.system import Halfpoint

__all__ = ["Halfpoint"]
