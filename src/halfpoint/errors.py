"""The failures that a user is told about in one message, without a traceback."""


class InputError(ValueError):
    """A file, option or config can't be used. The message names the place and the fix."""


class ConvergenceError(RuntimeError):
    """An iterative fit stopped before it converged, so its result is not to be used."""
