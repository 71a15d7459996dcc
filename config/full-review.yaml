# The published review: all of review.yaml, and the slow targets. It needs the `peers` group:
#   scripts/uv run --group peers halfpoint run review --configfile config/full-review.yaml
experiments:
  thorough: [all]
  simulated: [all]
  elite: [objections, replication, sensitivity, stagnation, paper, peers]
  elite-recent:
    [objections, replication, sensitivity, period_length, stagnation, objection_3_own, peers, ablation]
  kaggle:
    [objections, replication, sensitivity, history, period_length, stagnation, objection_3_own, peers,
    ablation]
  tcec:
    [objections, replication, sensitivity, history, period_length, objection_3_own, peers, ablation,
    parameters]
  broadcasts: [objections, replication, peers, ablation]
  football:
    [objections, replication, sensitivity, history, period_length, stagnation, objection_3_own, peers,
    ablation, parameters]
  leagues: [objections, replication, history, peers, ablation]
  iccf: [paper]  # only if you have the paper's own games
tables_only: [simulated]  # `thorough` has the same games, which must not count twice
