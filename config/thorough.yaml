# The simulated league, with more starting points, replicates and draws. It suits a cluster.
name: thorough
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
tuning:
  starts: 6
accuracy:
  replicates: 24
  history_periods: 16
  solidity_games: [1, 2, 5, 10, 20, 50, 100]
history:
  unknowns: 30000
parameters:
  leagues: 40
  posterior_unknowns: 10000
  calibration_leagues: 200
standings:
  forecast_repeats: 50
  ranking_repeats: 120
