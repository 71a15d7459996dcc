"""The report, from the studies' saved records. Nothing here computes a statistic."""
