"""The config, how a rule calls a step, and the steps that every study needs."""
