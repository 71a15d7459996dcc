import logging

import numba
from numba.core import event

from halfpoint.compile_note import CompileNote


def test_generated_code_compiles_without_a_note(caplog):
    caplog.set_level(logging.INFO)
    generated = eval("lambda x: x + 1", {})  # like PyMC's functions, it has no module
    with event.install_listener("numba:compile", CompileNote()):
        assert numba.njit(generated)(1) == 2
    assert "Compiling" not in caplog.text
