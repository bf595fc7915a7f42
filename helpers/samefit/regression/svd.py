"""The thin SVD X = U diag(s) Vᵀ, with a rank and an accuracy that ignore the columns' units.

A library SVD errs by a fraction of the *largest* singular value, so a column in small units
drowns in the rounding of a column in large ones. Here each column is judged against its own
rounding error, called its dust.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from .inputs import Array

# A Gram matrix squares the condition number. Up to this condition number of its own it keeps
# about 12 digits, and above this many entries of X it saves time worth having.
GRAM_CONDITION = 1e4
GRAM_SIZE = 10_000
# A library SVD loses at most two digits to columns whose lengths are within this ratio.
EVEN_LENGTHS = 100


@dataclass(frozen=True, eq=False)
class Basis:
    """Orthonormal columns Q = long @ short, left unmultiplied because `long` may be huge."""

    long: Array
    short: Array

    def combine(self, a: Array) -> Array:
        """Return Q a, for a vector a or for each row of a matrix."""
        return a @ self.short.T @ self.long.T

    def coordinates(self, x: Array) -> Array:
        """Return Qᵀ x, for a vector x or for each row of a matrix."""
        return x @ self.long @ self.short

    def rows(self, which: slice = slice(None)) -> Array:
        """Return rows of Q: all of them by default."""
        return self.long[which] @ self.short


SVD = tuple[Basis, Array, Basis]


def thin_svd(X: Array, length: Array, dust: Array, max_rank: int) -> SVD:
    """Factor X = U diag(s) Vᵀ, leaving out the directions that are only rounding error.

    Parameters
    ----------
    X : (N, M) array
    length, dust : (M,) arrays
        The norm of each column, and a positive bound on the norm of its rounding error.
    max_rank : int
        N, or N − 1 if X is centred.

    Returns
    -------
    U : (N, rank) Basis
    s : (rank,) array, positive and decreasing
    V : (M, rank) Basis
    """
    N, M = X.shape
    if max_rank < M and X.size > GRAM_SIZE and (svd := _from_row_gram(X, dust, max_rank)):
        return svd

    Q, R = _orthogonalise(X, length) if max_rank >= M else (None, X)
    span = _column_space(R / dust, 1 + np.sqrt(M / N))[:, :max_rank]
    rank = span.shape[1]
    if rank == 0:
        return Basis(np.empty((N, 0)), np.eye(0)), np.empty(0), Basis(np.empty((M, 0)), np.eye(0))

    even = length.max() <= EVEN_LENGTHS * length[length > 0].min()
    if rank == M:
        span = np.eye(M)
    elif even:
        R = span.T @ R
    else:
        turn, R = _staircase(span.T @ R, dust)
        span = span @ turn
    V, s, Wt = np.linalg.svd(R.T, full_matrices=False) if even else _jacobi_svd(R)
    V[length == 0] = 0
    U = Basis(span, Wt.T) if Q is None else Basis(Q.long, Q.short @ span @ Wt.T)
    return U, s, Basis(V, np.eye(rank))


def _from_row_gram(X: Array, dust: Array, rank: int) -> SVD | None:
    """Factor a wide X through X Xᵀ = U diag(s²) Uᵀ, or return None if that would lose digits."""
    if rank == 0:
        return None
    s2, U = np.linalg.eigh(X @ X.T)
    s2, U = s2[::-1][:rank], np.ascontiguousarray(U[:, ::-1][:, :rank])
    if s2[-1] <= max(s2[0] / GRAM_CONDITION, dust @ dust):
        return None
    s = np.sqrt(s2)
    return Basis(U, np.eye(rank)), s, Basis(X.T, U / s)


def _orthogonalise(X: Array, length: Array) -> tuple[Basis, Array]:
    """Factor a tall X = Q R: by Cholesky of XᵀX where that is accurate, else by reflections."""
    if X.size > GRAM_SIZE and length.all():
        correlation = X.T @ X / np.outer(length, length)
        eigenvalues = np.linalg.eigvalsh(correlation)
        if eigenvalues[0] > eigenvalues[-1] / GRAM_CONDITION:
            R = np.linalg.cholesky(correlation).T
            return Basis(X, np.linalg.inv(R) / length[:, None]), R * length
    Q, R = linalg.qr(np.array(X, order="F"), mode="economic", overwrite_a=True, check_finite=False)
    return Basis(Q, np.eye(len(R))), R


def _column_space(A: Array, threshold: float) -> Array:
    """Return the left singular vectors of A whose singular values exceed the threshold."""
    if A.shape[1] > A.shape[0]:
        A = np.linalg.qr(A.T, mode="r").T
    U, s, _ = np.linalg.svd(A)
    return U[:, s > threshold]


def _staircase(A: Array, dust: Array) -> tuple[Array, Array]:
    """Factor A = Q R, longest column first, ending each column where only dust is left.

    Otherwise the rounding error of a long dependent column could stand in for a short column,
    and the minimum norm would prefer it.
    """
    Q, R, order = linalg.qr(A, mode="economic", pivoting=True, check_finite=False)
    R = R[:, np.argsort(order)]
    left_over = np.cumsum(R[::-1] ** 2, axis=0)[::-1]
    R[left_over <= dust**2] = 0
    return Q, R


def _jacobi_svd(R: Array) -> tuple[Array, Array, Array]:
    """Factor Rᵀ = V diag(s) Wᵀ, accurately even in the smallest s (Drmač and Veselić, 2008)."""
    order = np.argsort(-np.abs(R).max(axis=0))
    s, V, W, scale, _, failed = linalg.lapack.dgejsv(R.T[order], joba=0, jobr=0, jobp=0)
    if failed:
        raise np.linalg.LinAlgError("The SVD of X did not converge: standardise its columns.")
    return V[np.argsort(order)], s * (scale[0] / scale[1]), W.T
