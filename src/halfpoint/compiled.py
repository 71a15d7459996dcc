"""How every numerical kernel is compiled.

Numba renews a cached kernel only when its own file changes, so a kernel never calls compiled code
or reads a constant from another file.
"""

from hashlib import sha256

import numba

from halfpoint.compile_note import note_compilation

note_compilation()

# Numba names a record type's machine code by a counter. Two jobs can so cache one name for
# different records, and a third that loads both would mix them up. Name it by its fields.
numba.types.Record.mangling_args = property(  # type: ignore[assignment,method-assign]
    lambda record: (f"Record{sha256(record.name.encode()).hexdigest()[:16]}", ())
)

# Cached on disk; free of the interpreter lock, so that the tuner's threads run side by side; and
# with NumPy's arithmetic, where a division by zero gives infinity and needs no test in the loop.
kernel = numba.njit(cache=True, nogil=True, error_model="numpy")
inlined = numba.njit(inline="always", error_model="numpy")
# Fused multiply-adds, and no promise about NaN in `max`: what the compiler needs to vectorise.
vectorised = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=True)
