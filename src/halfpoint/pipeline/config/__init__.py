"""The schema of an experiment. A study adds its own sections, in its `settings.py`."""
