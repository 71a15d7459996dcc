"""Objection 2: one Newton step was checked only on single games."""
