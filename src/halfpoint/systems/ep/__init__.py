"""Expectation propagation over one period's games, for players with a strength and a solidity.

A player is a pair (θ, ψ). A game sees its players through two linear forms, White's edge
u = a·θw + b·θb + u0 and the drawishness v = ψw + ψb + v0, and its likelihood is replaced by a
normal *site* in (u, v). A symmetric 2×2 matrix is stored as its three entries (11, 12, 22).
"""
