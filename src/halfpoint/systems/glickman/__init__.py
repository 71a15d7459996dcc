"""Glickman's system (arXiv:2506.11354): his model, his update and the joint update."""

from halfpoint.systems.glickman.update import Glickman

__all__ = ["Glickman"]
