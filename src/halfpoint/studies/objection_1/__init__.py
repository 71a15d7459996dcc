"""Objection 1: the deployed update scores a draw as ½, which the stated model does not."""
