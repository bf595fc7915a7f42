"""The array type, and division that leaves empty words, documents and topics at zero."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Factors = tuple[Array, Array]


def divide(A: Array | float, B: Array) -> Array:
    """Return A / B, with zero wherever B is zero."""
    return A / np.where(B == 0, np.inf, B)


def distributions(A: Array) -> Array:
    """Divide each column by its sum. A column of zeros becomes uniform."""
    sums = A.sum(axis=0)
    return np.where(sums > 0, divide(A, sums), 1 / len(A))
