# The Top Chess Engine Championship: few players and very dense schedules. Adjudicated games stay.
name: tcec
description: Games between programs, from the Top Chess Engine Championship (CC BY-SA 3.0).
caveat: Each engine version is a player, so most games have a newcomer; some ratings are placeholders.
archive:
  files: [data/raw/tcec]
  repository:
    url: https://github.com/TCEC-Chess/tcecgames
    commit: 3dd69a40b3cf6ccc74144df7411ef4e8e2140286
    paths: [/master-archive/*.pgn]
  origin: >-
    Get the PGN files of master-archive/ in https://github.com/TCEC-Chess/tcecgames at commit
    3dd69a40b3cf (CC BY-SA 3.0). Put them in data/raw/tcec/.
read:
  since: 2018
periods:
  length: quarter
  tune_from: 2022-01-01
  test_from: 2024-01-01
limits:
  top_rating: 4100  # the best engines are listed at about 4000
  least_draws: 0.2  # the ICCF's 0.6 belongs to correspondence chess
parameters:
  posterior_unknowns: 8000
