"""PGN, tables and TRF into one typed table of games, with an account of what was left out."""
