"""The schema of an experiment, a section a file."""
