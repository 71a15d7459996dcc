"""How every numerical kernel is compiled.

Compiling is most of a new user's first run, and what costs is each distinct function and set of
argument types. So small helpers are `inner`, which compiles them once, and kernels are plain loops:
NumPy's functions, and `np.linalg` above all, each bring code of their own.
"""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted

from halfpoint.compile_note import note_compilation

note_compilation()

# Numba names a record type's machine code by a counter. Two jobs can so cache one name for
# different records, and a third that loads both would mix them up. Name it by its fields.
# This is no public interface, and is why pyproject.toml bounds numba's version.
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
vectorised = numba.njit(fastmath=True, forceinline=True, **_INNER)


def kernel(function: Callable[..., Any], fastmath: bool = False) -> Any:
    """For Python to call: cached on disk, and free of the interpreter lock for the tuner's threads.

    Numba renews the cache when the function's own file changes. The name covers what else it
    compiles in: the code and constants that are defined or imported above the function.
    """
    parts = {Path(__file__).read_bytes(), *_compiled_in(function.__globals__, set())}
    function.__qualname__ += f"_{sha256(b''.join(sorted(parts))).hexdigest()[:8]}"
    return numba.njit(function, cache=True, nogil=True, fastmath=fastmath, **_OPTIONS)


vectorised_kernel = partial(kernel, fastmath=True)


def _compiled_in(module: dict[str, Any], seen: set[str]) -> Iterator[bytes]:
    """A module's constants, and the text and constants of those whose compiled code it imports."""
    seen.add(module["__file__"])
    for name, value in module.items():
        if is_jitted(value):
            if (home := value.py_func.__globals__)["__file__"] not in seen:
                yield Path(home["__file__"]).read_bytes()
                yield from _compiled_in(home, seen)
        elif constant := _as_bytes(value):
            yield f"{module['__name__']}.{name}".encode() + constant


def _as_bytes(value: object) -> bytes:
    """Of a number, or an array or tuple of numbers. Of anything else, nothing."""
    if isinstance(value, tuple):
        return b",".join(map(_as_bytes, value))
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return value.tobytes()
    return repr(value).encode() if isinstance(value, int | float | np.number) else b""
