"""Fits from different starts, and how to compare topics whose order means nothing."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from samefit.labels import aligned, of
from samefit.progress import each

from . import checks
from .arrays import Array, distributions
from .fitting import plsa
from .results import PLSA


def restarts(F: Any, K: int, n: int = 10, **options: Any) -> list[PLSA]:
    """Run `plsa` from the seeds 0 to n − 1, and list the fits from the best to the worst."""
    seeds = range(checks.whole(n, "n", 1))
    fits = each(seeds, "Fitting from each start", lambda seed: plsa(F, K, seed=seed, **options))
    return sorted(fits, key=lambda fit: -fit.history[-1])


def overlaps(first: ArrayLike, second: ArrayLike) -> Array:
    """Return Σ_w min(p(w|z), p′(w|z′)) for each topic z of `first` and z′ of `second`.

    Both are words × topics, such as `C` or `p_w_z`; columns are scaled to sum to 1. An overlap
    runs from 0, for no word in common, to 1, for the same topic.
    """
    second = aligned(second, of(first), "second", "first")
    A, B = (distributions(checks.matrix(*pair)) for pair in ((first, "first"), (second, "second")))
    if len(A) != len(B):
        raise ValueError(f"first has {len(A)} words and second {len(B)}: use one vocabulary.")
    return np.array([np.minimum(topic[:, None], B).sum(axis=0) for topic in A.T])


def match_topics(first: ArrayLike, second: ArrayLike) -> np.ndarray:
    """Return the order that lines ``second[:, order]`` up with `first`, by total overlap."""
    table = overlaps(first, second)
    if len(table) > table.shape[1]:
        raise ValueError("second has fewer topics than first: swap the two.")
    return _best_pairs(table)[1]


def accuracy(labels: ArrayLike, clusters: ArrayLike) -> float:
    """Return the share of documents that agree, when clusters and labels are best paired off."""
    clusters = aligned(clusters, of(labels), "clusters", "labels")
    labels, clusters = np.asarray(labels), np.asarray(clusters)
    if labels.ndim != 1 or labels.shape != clusters.shape or not len(labels):
        raise ValueError(
            f"labels and clusters have shapes {labels.shape} and {clusters.shape}: "
            "give one of each for every document."
        )
    rows, columns = (np.unique(names, return_inverse=True)[1] for names in (labels, clusters))
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1)
    return float(table[_best_pairs(table)].sum() / len(labels))


def _best_pairs(table: Array) -> tuple[np.ndarray, np.ndarray]:
    from scipy.optimize import linear_sum_assignment  # Slow to import, and no fit needs it.

    return linear_sum_assignment(table, maximize=True)
