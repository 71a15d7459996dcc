"""The failures that a user is told about in one message, without a traceback."""

NOT_COMPUTED = "Not computed. "  # how the note that stands in for a result begins


class InputError(ValueError):
    """A file, option or config can't be used.

    It is a `ValueError`, and its message names the place and the fix.
    """


class TooFewGames(InputError):
    """The games can't support an analysis. The pipeline leaves a note in its place, and goes on."""


class ConvergenceError(RuntimeError):
    """An iterative fit stopped before it converged, so its result is not to be used."""
