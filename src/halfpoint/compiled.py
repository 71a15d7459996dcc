"""How every numerical kernel is compiled.

A kernel may call compiled code from another file, but it never reads a constant from one: its
cache would not see that change.
"""

from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from numba.extending import is_jitted

from halfpoint.compile_note import note_compilation

note_compilation()

# Numba names a record type's machine code by a counter. Two jobs can so cache one name for
# different records, and a third that loads both would mix them up. Name it by its fields.
numba.types.Record.mangling_args = property(  # type: ignore[assignment,method-assign]
    lambda record: (f"Record{sha256(record.name.encode()).hexdigest()[:16]}", ())
)

# With NumPy's arithmetic, a division by zero gives infinity and needs no test in the loop.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}

# For compiled callers only, which saves compiling a way in from Python.
_INNER: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
inner = numba.njit(**_INNER)
inlined = numba.njit(inline="always", **_OPTIONS)
# Fused multiply-adds, and no promise about NaN in `max`: what the compiler needs to vectorise.
vectorised = numba.njit(fastmath=True, **_INNER)


def kernel(function: Callable[..., Any]) -> Any:
    """For Python to call: cached on disk, and free of the interpreter lock for the tuner's threads.

    Numba renews the cache when the function's own file changes. The name covers the other files.
    """
    sources = sorted(set(_imported_files(function.__globals__)))
    digest = sha256(b"".join(Path(file).read_bytes() for file in sources))
    function.__qualname__ += f"_{digest.hexdigest()[:8]}"
    return numba.njit(function, cache=True, nogil=True, **_OPTIONS)


def _imported_files(module: dict[str, Any]) -> Iterator[str]:
    """The files whose compiled code a module imports, directly or not."""
    for value in module.values():
        if is_jitted(value) and (home := value.py_func.__globals__) is not module:
            yield home["__file__"]
            yield from _imported_files(home)
