"""One walk-forward driver, tuner and set of scores for every system."""
