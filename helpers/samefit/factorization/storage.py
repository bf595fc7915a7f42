"""Hold F densely or sparsely, and form the ratio R = F / (C Hᵀ) either way."""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from .arrays import Array, Factors, product, totals

# From this share of non-zeros, or up to this size, dense products beat gathering rows.
DENSE_SHARE = 0.15
SMALL = 10_000
# From this share, it is quicker to take the logarithm of every entry than to pick out non-zeros.
MOSTLY = 0.75
# The rows gathered from C and H at one time stay in the processor's cache.
BLOCK = 32_768
# From so many documents H outgrows that cache, so we go through it in order, and jump about in C.
MANY = 20_000
TINY = np.finfo(float).tiny
# A loss is uncertain by this share of the size of F. Most of the entries' errors cancel in its sum.
ROUNDING: dict[type, float] = {np.float64: 1e-14, np.float32: 1e-9}

Compressed: TypeAlias = sparse.csr_array | sparse.csc_array


class Dense:
    """F as an array. Each call of `ratio` overwrites the R of the call before."""

    def __init__(self, F: Array) -> None:
        self.F = F
        self.values = F.ravel() if F.all() else np.extract(F > 0, F)
        self.work_in(np.float64)

    def work_in(self, precision: type) -> None:
        """Hold everything of size M × N in this precision from now on."""
        self._working: Array = self.F.astype(precision, copy=False)
        self.is_single = precision is np.float32
        self.rounding = ROUNDING[precision]
        self._tiny = np.array(np.finfo(precision).tiny)  # NumPy adds an array sooner than a number.
        for made in "_R", "_terms":
            vars(self).pop(made, None)

    @cached_property
    def margins(self) -> Factors:
        """The sum of each row, and of each column."""
        return totals(self.F.T), totals(self.F)

    @cached_property
    def _R(self) -> Array:
        return np.empty_like(self._working)

    @cached_property
    def _terms(self) -> tuple[np.ndarray | None, Array, Array]:
        """The places that Σ F log R must visit (None for all), F there, and room for the logs."""
        F = self._working.ravel()
        places = np.flatnonzero(F > 0) if self.values.size < MOSTLY * F.size else None
        weights = F if places is None else F[places]
        return places, weights, np.empty_like(weights)

    def times(self, H: Array) -> Array:
        """Return F H with each column in one piece of memory, which suits a sweep over them."""
        if self.is_single:  # Each precision is up to twice as quick in its own order.
            return np.asfortranarray(product(self._working, H))
        return H.T.dot(self.F.T).T

    def transposed_times(self, C: Array) -> Array:
        """Return Fᵀ C likewise."""
        return product(C.T, self._working).T

    def model(self, C: Array, H: Array) -> Array:
        """Return the entries of C Hᵀ at which F is positive."""
        return np.extract(self.F > 0, C @ H.T)

    def ratio(self, C: Array, H: Array) -> Array:
        """Return R = F / (C Hᵀ), which is zero wherever F is."""
        R = np.matmul(C, H.T, out=self._R, dtype=self._R.dtype)
        R += self._tiny  # 0 / 0 is 0, at less cost than a maximum or a masked division
        return np.divide(self._working, R, out=R)

    def weighted_log(self, R: Array) -> float:
        """Return Σ F log R, where 0 log 0 = 0."""
        places, weights, logs = self._terms
        if places is None:
            np.add(R.ravel(), self._tiny, out=logs)
        else:
            R.take(places, out=logs, mode="clip")  # "raise" would make a copy.
        return float(weights.dot(np.log(logs, out=logs)))

    def squared_over_F(self, R: Array) -> Array:
        """Return R² / F, which is zero wherever F is."""
        W = np.maximum(self.F, TINY)
        return np.multiply(np.divide(R, W, out=W), R, out=W)


class Sparse:
    """F by rows or by columns, with the methods of `Dense`. Nothing of size M × N is formed."""

    def __init__(self, F: Compressed) -> None:
        self.F = F
        self.values = F.data
        self.rounding = ROUNDING[np.float64]

    @cached_property
    def margins(self) -> Factors:
        return self.F.sum(axis=1), self.F.sum(axis=0)

    @cached_property
    def _transposed(self) -> Compressed:
        return self.F.T

    @cached_property
    def _places(self) -> tuple[np.ndarray, np.ndarray]:
        """The row and the column of each non-zero."""
        rows, columns = self.F.tocoo(copy=False).coords
        return rows.astype(np.intp, copy=False), columns.astype(np.intp, copy=False)

    @cached_property
    def _R(self) -> Compressed:
        return self._like(np.empty_like(self.values))

    def times(self, H: Array) -> Array:
        return np.asfortranarray(self.F @ H)

    def transposed_times(self, C: Array) -> Array:
        return np.asfortranarray(self._transposed @ C)

    def model(self, C: Array, H: Array, out: Array | None = None) -> Array:
        P = np.empty_like(self.values) if out is None else out
        size, ones = max(1, BLOCK // C.shape[1]), np.ones(C.shape[1])
        C, H = np.ascontiguousarray(C), np.ascontiguousarray(H)
        rows, columns = self._places
        for first in range(0, len(P), size):
            block = slice(first, first + size)
            terms = C.take(rows[block], axis=0, mode="clip")
            terms *= H.take(columns[block], axis=0, mode="clip")
            np.dot(terms, ones, out=P[block])
        return P

    def ratio(self, C: Array, H: Array) -> Compressed:
        np.divide(self.values, self.model(C, H, self._R.data), out=self._R.data)
        return self._R

    def weighted_log(self, R: Compressed) -> float:
        return self.values @ np.log(R.data)

    def squared_over_F(self, R: Compressed) -> Compressed:
        return self._like(R.data**2 / self.values)

    def _like(self, values: Array) -> Compressed:
        return type(self.F)((values, self.F.indices, self.F.indptr), shape=self.F.shape)


Stored = Dense | Sparse


def store(F: Any) -> Stored:
    """Choose the storage from F's entries alone, so that its format never changes a result."""
    size = F.shape[0] * F.shape[1]
    nonzeros = F.nnz if sparse.issparse(F) else np.count_nonzero(F > 0)
    if size <= SMALL or nonzeros >= DENSE_SHARE * size:
        return Dense(F.toarray() if sparse.issparse(F) else F)
    by_columns = F.shape[1] >= max(F.shape[0], MANY)
    return Sparse(sparse.csc_array(F) if by_columns else sparse.csr_array(F))
