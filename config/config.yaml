# A league of the paper's size, simulated from its model. Nothing needs downloading.
# docs/config.md explains every key.
name: simulated
description: A league of the paper's size, simulated from its model with an advantage for White.
seed: 1
simulation:
  games: 392658
  players: 8976
  quarters: 25
periods:
  length: quarter
  tune_from: 2019-10-01
  test_from: 2021-01-01
limits:
  top_rating: 3100  # the ten best of this league's first list already average 3098
