# What `halfpoint run review` runs: each experiment, by its name or file, with its targets.
# The review also shows anything else that these experiments have finished: see full-review.yaml.
# Where several have an exhibit, it takes the first one's.
experiments:
  simulated: [all]
  elite: [objections, replication, sensitivity, stagnation, paper]
  elite-recent: [objections, replication, sensitivity, period_length, stagnation, objection_3_own]
  kaggle: [objections, replication, sensitivity, history, period_length, stagnation, objection_3_own]
  tcec: [objections, replication, sensitivity, history, period_length, objection_3_own]
  broadcasts: [objections, replication]
  football: [objections, replication, sensitivity, history, period_length, stagnation, objection_3_own]
  leagues: [objections, replication, history]
  iccf: [paper]  # only if you have the paper's own games
