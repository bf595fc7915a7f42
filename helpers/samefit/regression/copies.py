"""Dealing rows out at random, so that the copies of a row stay together."""

import numpy as np
from numpy.typing import NDArray

from ..checks import Seed, generator
from .inputs import Array

Integers = NDArray[np.intp]

# With fewer different rows than this, holding one out would leave too little to fit.
FEWEST = 4


def originals(X: Array, y: Array) -> Integers:
    """Return for each row the position of the first row that it is a copy of, or else its own.

    Copies agree in X and in y, so the replicates of an experiment, with their fresh noise, are
    not copies. Nor are rows that agree by chance, as ratings or counts do. Those are known by
    their X occurring with other targets too, in a table where most targets recur anyway, or by
    being a large part of the table.
    """
    own = np.arange(len(y))
    targets, y_kind = np.unique(y, return_inverse=True)
    if len(targets) == len(y):
        return own
    # Each row is known by the first that has its bytes. Adding zero turns -0.0 into 0.0.
    rows = np.add(X, 0.0, order="C").view(f"V{X.itemsize * X.shape[1]}").ravel().tolist()
    seen: dict[bytes, int] = {}
    x_kind = np.fromiter(map(seen.setdefault, rows, range(len(y))), np.intp)
    _, first, kind, sizes = np.unique(
        x_kind * len(targets) + y_kind, return_index=True, return_inverse=True, return_counts=True
    )
    size = sizes[kind]
    y_is_coarse = np.mean(np.bincount(y_kind)[y_kind] > size) > 0.5
    by_chance = y_is_coarse & (np.bincount(x_kind)[x_kind] > size)
    common = size > max(5, len(y) / 8)
    found = np.where(by_chance | common, own, first[kind])
    return found if np.sum(found == own) >= FEWEST else own


def shuffled(original: Integers, seed: Seed) -> Integers:
    """Number the different rows 0, 1, … in a random order. A copy gets its original's number."""
    is_first = original == np.arange(len(original))
    numbers = generator(seed).permutation(int(is_first.sum()))
    return numbers[np.cumsum(is_first)[original] - 1]
