"""The baselines: Elo, Glicko, Glicko-2, and the frequencies of the three results."""
