"""From a raw archive to the two files that every other rule reads."""
