"""k-fold cross-validation of ridge."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from .. import progress
from . import inputs
from .inputs import Array
from .problem import prepare, spreads


def kfold(
    X: ArrayLike,
    y: ArrayLike,
    etas: ArrayLike,
    folds: int = 5,
    seed: int = 0,
    standardise: bool = False,
    intercept: bool = True,
) -> Array:
    """Return the mean squared error of predicting each fold from the others, for each η.

    Means, and scales if asked for, are learnt from the other folds alone.

    Parameters
    ----------
    X : (N, M) array or DataFrame, or (N,) for one feature
    y : (N,) array
    etas : (L,) array
    folds : int
        From 2 to N. Row n is in fold ``default_rng(seed).permutation(N)[n] % folds``.
    seed : int
    standardise : bool
        Whether to divide each feature by its standard deviation before the penalty.
    intercept : bool

    Returns
    -------
    (L,) array
    """
    X, etas = inputs.table(X), inputs.strengths(etas, "etas")
    N = len(X)
    y = inputs.targets(y, N)
    if not isinstance(folds, Integral) or not 2 <= folds <= N:
        raise ValueError(f"folds is {folds!r}: give a whole number from 2 to the {N} rows of X.")
    fold = np.random.default_rng(seed).permutation(N) % folds

    def squared_errors(k: int) -> Array:
        out = fold == k
        scale = spreads(X[~out]) if inputs.switch(standardise, "standardise") else 1
        p = prepare(X[~out] / scale, y[~out], intercept)
        predicted = (X[out] / scale - p.x_mean) @ p.path(etas).T
        return np.sum(((y[out] - p.y_mean)[:, None] - predicted) ** 2, axis=0)

    return np.sum(progress.each(range(folds), "Cross-validating", squared_errors), axis=0) / N
