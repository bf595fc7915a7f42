"""Where a fit begins: at random, or from the SVD of F, which leaves little to luck."""

from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from samefit import checks
from samefit.checks import Seed

from .arrays import Array, Factors, divide, totals
from .fast import fast
from .losses import Euclidean
from .storage import MOSTLY, Dense, Sparse, Stored

PASSES, SWEEPS = 3, 10
# With so few rows, all the singular vectors cost less than a search for the leading ones.
FEW = 32
# Singular values whose squares differ by less than this share of the largest count as equal.
TIE = 1e-11


def at_random(data: Stored, K: int, seed: Seed) -> Factors:
    """Draw uniformly, and scale so that each column of C sums to 1 and Σ C Hᵀ = Σ F."""
    rng = checks.generator(seed)
    C, H = (1 - rng.random((length, K)) for length in data.F.shape)
    return C / C.sum(axis=0), H * (data.values.sum() / H.sum())


def from_svd(F: Any, K: int) -> Factors:
    """Take the positive side of each leading singular pair, after Boutsidis and Gallopoulos."""
    U, s, V = _leading(F, K)
    return _positive_sides(U * s**0.5, V * s**0.5, K)


def levelled(data: Dense, K: int) -> Factors:
    """Start from the SVD of F with its loud rows and columns turned down, as the KL loss hears it.

    Dividing by the square root of each sum would give χ², the quadratic that is nearest to that
    loss. But then the noise in a quiet row can take a vector to itself. The cube root does better,
    unless F has many zeros: then its quiet rows are rare words, and best left quiet.
    """
    if data.values.size < MOSTLY * data.F.size:
        return from_svd(data.F, K)
    rows, columns = (np.cbrt(sums)[:, None] for sums in data.margins)
    C, H = from_svd(data.F * divide(1, rows) * divide(1, columns.T), K)
    return C * rows, H * columns


def for_text(F: Any, K: int) -> Factors:
    """A rough Euclidean fit to the tf-idf of word counts, with its zeros filled in.

    Its iterations cost a third of those of the KL loss, and save about as many of them.
    """
    weights = _tf_idf(F)
    points = fast(Euclidean(Sparse(weights)), *from_svd(weights, K))
    rough = next(islice(points, SWEEPS - 1, None))
    C, H = (np.divide(X, np.linalg.norm(X, axis=0), order="C") for X in (rough.C, rough.H))
    return C + C.mean(), H + H.mean()


def nested(F: Any, K: int) -> Factors:
    """A start for word counts whose first k columns serve as a start for k topics."""
    U, _, V = _leading(_tf_idf(F), K)
    return _positive_sides(U, V, K)


def _tf_idf(F: Any) -> sparse.csr_array:
    """Weight the counts so that no common word or long document takes a vector to itself."""
    F = sparse.csr_array(F)
    N, spread = F.shape[1], np.diff(F.indptr)
    weights = 1 + np.log(F.data / F.data.min(initial=F.max()))
    weights *= np.repeat(1 + np.log((1 + N) / (1 + spread)), spread)
    weights /= np.sqrt(np.bincount(F.indices, weights**2))[F.indices]
    return sparse.csr_array((weights, F.indices, F.indptr), F.shape)


def _leading(A: Any, K: int) -> tuple[Array, Array, Array]:
    """Return U, s and V for the K largest singular values, roughly, or for all that are not 0."""
    if A.shape[0] > A.shape[1]:
        V, s, U = _leading(A.T, K)
        return U, s, V
    Q = np.eye(A.shape[0]) if A.shape[0] <= FEW else _nearly_leading(A, K)
    B = _times(A.T, Q)
    gram = B.T @ B
    # Among equal singular values, this slope picks the vectors, and rounding error does not.
    tie = TIE * gram.trace()
    squares, W = np.linalg.eigh(gram + np.diag(np.linspace(tie, 0, len(gram))))
    kept = np.flatnonzero(squares > 2 * tie)[::-1][:K]
    s = np.sqrt(squares[kept])
    return Q @ W[:, kept], s, B @ (W[:, kept] / s)


def _nearly_leading(A: Any, K: int) -> Array:
    """Return orthonormal columns whose span all but holds the first K columns of U."""
    # Multiplying by A Aᵀ turns any columns towards the leading ones. Spare ones hasten that, and a
    # sparse matrix needs more, since its singular values lie close together.
    transposed, width = A.T, min(K + (10 if sparse.issparse(A) else 4), A.shape[0])
    Q = np.random.default_rng(0).standard_normal((A.shape[0], width))
    for _ in range(PASSES):
        Q = np.linalg.qr(_times(A, _times(transposed, Q)))[0]
    return Q


def _times(A: Any, Q: Array) -> Array:
    """Return A Q. A dense product is a third quicker with its narrow side first."""
    return A @ Q if sparse.issparse(A) else (Q.T @ A.T).T


def _positive_sides(U: Array, V: Array, K: int) -> Factors:
    """A pair's sign is arbitrary, so keep the side that holds more. Then fill in the zeros."""
    # If shares a and b of the squared lengths are on the positive side, it holds more when
    # a b > (1 − a) (1 − b), or a + b > 1. The lengths are equal, so this has the sign of a + b − 1.
    sign = np.copysign(1, totals(U * abs(U)) + totals(V * abs(V)))
    C, H = np.maximum(sign * U, 0), np.maximum(sign * V, 0)
    if missing := K - C.shape[1]:  # F has too low a rank to suggest so many topics.
        rng = np.random.default_rng(0)
        C, H = (np.hstack([X, X.mean() * rng.random((len(X), missing))]) for X in (C, H))
    return C + C.mean(), H + H.mean()
