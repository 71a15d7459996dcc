"""The two parameter sets that Glickman publishes (arXiv:2506.11354v2). Both have α0 = α1 = 0."""

TABLE_1 = {"beta0": 0.35338, "beta1": 0.57041, "tau": 0.46040}  # optimised
TABLE_2 = {"beta0": 1.09861, "beta1": 0.17037, "tau": 0.14391}  # used by the ICCF
PARAMETER_SETS = {"table1": TABLE_1, "table2": TABLE_2}
