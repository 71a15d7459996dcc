"""A user's own rating list: rated, kept from period to period, explained and published."""
