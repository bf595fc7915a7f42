"""The fast method: take an update, then carry on in the same direction if that helps.

Extrapolated multiplicative updates follow Hien, Leplat and Gillis. The Euclidean loss uses
hierarchical alternating least squares (HALS) as its update.
"""

from collections.abc import Iterator

import numpy as np

from .arrays import Array, Factors, divide
from .losses import KL, Euclidean, Loss, Point

MOMENTUM = 0.95
# A multiplicative update cannot leave zero, and is slow to leave its neighbourhood. So an entry
# never falls below FLOOR of its row, momentum shrinks it by no more than the factor BRAKE, and
# one that grows by the factor GROWING jumps to as much as LIFT of its row's mean.
FLOOR = 1e-16
BRAKE = 0.9
GROWING = 1.001
LIFT = 1e-2
NUDGE = 1e-3


def fast(loss: Loss, C: Array, H: Array) -> Iterator[Point]:
    """Yield the point after each iteration, for ever. J never rises.

    An extrapolation that would raise J gives way to the plain update, which cannot. The
    momentum β then builds up afresh, and later jumps are smaller.
    """
    words, lengths = loss.data.F.sum(axis=1)[:, None], loss.data.F.sum(axis=0)[:, None]
    total = lengths.sum()
    C_floor, H_floor = FLOOR * words / total, FLOOR * lengths

    def tidy(C: Array, H: Array) -> Factors:
        """Move the scale of each topic into H, and keep both factors off zero."""
        sums = C.sum(axis=0)
        return np.maximum(divide(C, sums), C_floor), np.maximum(H * sums, H_floor)

    def update(point: Point) -> Factors:
        return tidy(
            *(_hals(loss, point) if isinstance(loss, Euclidean) else loss.alternating(point))
        )

    def extrapolate(new: Factors, old: Factors, beta: float, lift: float) -> Factors:
        pairs = zip(new, old, strict=True)
        if isinstance(loss, Euclidean):
            return tidy(*(np.maximum(X + beta * (X - X_old), 0) for X, X_old in pairs))
        C, H = tidy(*(_onwards(X, X_old, beta, lift) for X, X_old in pairs))
        if isinstance(loss, KL):
            # The best scale for a document is its length, and that conserves the mass too.
            H *= divide(lengths, H.sum(axis=1, keepdims=True))
        return C, H

    J_start = loss.at(C, H).J
    scaled = tidy(C, H * (total / (C.sum(axis=0) @ H.sum(axis=0))))
    new = update(loss.at(*_nudged(*scaled)))
    point = loss.at(*new)
    if J_start < point.J and not _has_twins(scaled[0]):  # the nudge spoilt a good fit
        new = update(loss.at(*tidy(C, H)))
        point = loss.at(*new)

    run = rejections = 0
    while True:
        yield point
        run += 1
        beta, lift = min(run / (run + 3), MOMENTUM), LIFT / (1 + rejections) ** 2
        old, new = new, update(point)
        trial = loss.at(*extrapolate(new, old, beta, lift))
        if trial.J <= point.J:
            point = trial
        else:
            point, run, rejections = loss.at(*new), 0, rejections + 1


def _onwards(X: Array, X_old: Array, beta: float, lift: float) -> Array:
    """Return X + β (X − X_old), braked where X falls and lifted where it is tiny but growing."""
    ahead = np.maximum(X + beta * (X - X_old), BRAKE * X)
    growing = GROWING * X_old < X
    return np.maximum(ahead, growing * (lift * X.mean(axis=1, keepdims=True)))


def _hals(loss: Euclidean, point: Point) -> Factors:
    """Solve exactly for each column of C in turn, and then for each column of H."""
    C, H, _, FH = point
    C = _sweep(C, FH, H.T @ H)
    return C, _sweep(H, loss.data.F.T @ C, C.T @ C)


def _sweep(C: Array, FH: Array, G: Array) -> Array:
    """Set cₖ ← max(0, cₖ + ((F H)ₖ − C gₖ) / gₖₖ) for each k, where G = HᵀH."""
    C = np.array(C, order="F")
    for k in range(len(G)):
        column = np.maximum(C[:, k] + (FH[:, k] - C @ G[k]) / G[k, k], 0)
        # A topic set wholly to zero would never return, so it only shrinks.
        C[:, k] = column if column.any() else NUDGE * C[:, k]
    return np.ascontiguousarray(C)


def _nudged(C: Array, H: Array) -> Factors:
    """Add a little fixed noise, which fills zeros and tells identical topics apart."""
    rng = np.random.default_rng(0)
    C, H = (X + NUDGE * X.mean(axis=1, keepdims=True) * rng.random(X.shape) for X in (C, H))
    return C, H


def _has_twins(C: Array) -> bool:
    """Say whether two topics are the same: a saddle that no update leaves by itself."""
    return len({topic.tobytes() for topic in C.T.round(12)}) < C.shape[1]
