"""Other people's rating packages, walked through the same periods. They are optional."""
