"""Say why the first run is slow."""

import logging

from numba.core import event

log = logging.getLogger(__name__)


def note_compilation() -> None:
    """From now on, log one note when any of our code is compiled."""
    event.register("numba:compile", CompileNote())


class CompileNote(event.Listener):
    """Numba raises `numba:compile` only for code that its cache lacks."""

    said = False

    def on_start(self, event: event.Event) -> None:
        """Speak once, and only of our own functions."""
        module = event.data["dispatcher"].__module__ or ""  # the code that PyMC generates has none
        if not self.said and module.startswith("halfpoint."):
            self.said = True
            log.info("Compiling numerical code on its first use; later runs skip this.")

    def on_end(self, event: event.Event) -> None:
        """Nothing is left to say."""
