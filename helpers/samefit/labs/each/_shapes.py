"""Outlines, as the x and y of a single line, which is far quicker to move than many."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

_TURN = np.append(np.linspace(0, 2 * np.pi, 121), np.nan)  # NaN lifts the pen.


def rings(centre: ArrayLike, cov: ArrayLike, radii: Sequence[float] = (1, 2)) -> np.ndarray:
    """Contours of a two-dimensional Gaussian, at so many standard deviations."""
    variances, directions = np.linalg.eigh(np.asarray(cov))
    ring = directions * np.sqrt(variances) @ [np.cos(_TURN), np.sin(_TURN)]
    return np.reshape(centre, (2, 1)) + np.hstack([radius * ring for radius in radii])


def sticks(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> np.ndarray:
    """Separate segments from each (x0, y0) to its (x1, y1)."""
    ends = np.array(np.broadcast_arrays(x0, x1, np.nan, y0, y1, np.nan)).reshape(2, 3, -1)
    return ends.transpose(0, 2, 1).reshape(2, -1)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """The corners of the polygon between two curves, for ``Polygon.set_xy``."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]])


def bell(x: np.ndarray, mean: float, sd: float) -> np.ndarray:
    """A Gaussian curve of height 1."""
    return np.exp(-0.5 * ((x - mean) / sd) ** 2)
