"""Names for the array types that pass between the parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Mask = NDArray[np.bool_]
Records = NDArray[Any]  # a structured array
Record = Any  # one element of a structured array; in a kernel, its fields are attributes
