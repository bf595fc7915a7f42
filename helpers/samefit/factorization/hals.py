"""Hierarchical alternating least squares (HALS), the fast method's Euclidean update."""

from functools import lru_cache

import numpy as np

from .arrays import Array, Factors
from .losses import Euclidean, Point

# A topic set wholly to zero would never return, so an entry keeps at least this share of itself.
SHRINK = 1e-16


def hals(loss: Euclidean, point: Point) -> Factors:
    """Solve exactly for each column of C in turn, and then for each column of H."""
    C, H, _, (FH, HH) = point
    C = _sweep(C, FH, HH)
    return C, _sweep(H, loss.data.transposed_times(C), C.T.dot(C))


def _sweep(C: Array, FH: Array, G: Array) -> Array:
    """Set cₖ ← max(0, (F H)ₖ − Σ_{l ≠ k} gₖₗ cₗ) / gₖₖ for each k, where G = HᵀH."""
    # The columns after cₖ have yet to change when its turn comes, so one product takes them all in.
    above, identity, below = _triangles(len(G))
    columns, least = FH.T - (G * above).dot(C.T), SHRINK * C.T
    weights = (identity - G * below) / G.diagonal()[:, None]
    for k in range(len(G)):
        np.maximum(weights[k, : k + 1].dot(columns[: k + 1]), least[k], out=columns[k])
    return columns.T


@lru_cache(maxsize=4)
def _triangles(K: int) -> tuple[Array, Array, Array]:
    """Return ones above the diagonal, on it, and below it."""
    below = np.tri(K, k=-1)
    return below.T.copy(), np.eye(K), below
