"""Games as period-sorted integer arrays, and the train, tune and test windows."""
