"""The missing baseline: every registered system on the sealed test window."""
