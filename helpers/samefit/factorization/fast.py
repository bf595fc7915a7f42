"""The fast method: take an update, then carry on in the same direction if that helps."""

from collections.abc import Iterator

import numpy as np

from .arrays import Array, Factors, divide
from .losses import KL, Euclidean, Loss, Point

# A multiplicative update cannot leave zero, so no entry falls below this share of its row.
FLOOR = 1e-16
NUDGE = 1e-3
MOMENTUM = 0.95


class Multiplicative:
    """Multiplicative updates, extrapolated in the logarithms so that entries stay positive."""

    def __init__(self, loss: Loss) -> None:
        self.loss = loss
        F = loss.data.F
        self.p_w = F.sum(axis=1)[:, None] / F.sum()
        self.lengths = F.sum(axis=0)[:, None]

    def tidy(self, C: Array, H: Array) -> Factors:
        """Move the scale of each topic into H, and lift both factors to their floors."""
        sums = C.sum(axis=0)
        C = np.maximum(divide(C, sums), FLOOR * self.p_w)
        return C, np.maximum(H * sums, FLOOR * self.lengths)

    def update(self, point: Point) -> Factors:
        if isinstance(self.loss, KL) and JOINT:
            return self.tidy(*self.loss.joint(point))
        return self.tidy(*self.loss.alternating(point))

    def extrapolate(self, new: Factors, old: Factors, beta: float) -> Factors:
        """X ← X ∘ (X / X_old)^β for each factor."""
        C, H = self.tidy(*(X * divide(X, X0) ** beta for X, X0 in zip(new, old, strict=True)))
        if isinstance(self.loss, KL):
            # The best scale for a document is its length, and this also conserves the mass.
            H *= divide(self.lengths, H.sum(axis=1, keepdims=True))
        return C, H


JOINT = False


class Columnwise(Multiplicative):
    """Hierarchical alternating least squares (HALS): solve for one column at a time."""

    def update(self, point: Point) -> Factors:
        C, H, _, FH = point
        C = _sweep(C, FH, H.T @ H)
        H = _sweep(H, self.loss.data.F.T @ C, C.T @ C)
        return self.tidy(C, H)

    def extrapolate(self, new: Factors, old: Factors, beta: float) -> Factors:
        """X ← max(0, X + β (X − X_old)) for each factor."""
        C, H = (np.maximum(X + beta * (X - X0), 0) for X, X0 in zip(new, old, strict=True))
        return self.tidy(C, H)


def _sweep(C: Array, FH: Array, G: Array) -> Array:
    """Set cₖ ← max(0, cₖ + ((F H)ₖ − C gₖ) / gₖₖ) for each k in turn, where G = HᵀH."""
    C = np.array(C, order="F")
    for k in np.flatnonzero(G.diagonal()):
        column = np.maximum(C[:, k] + (FH[:, k] - C @ G[k]) / G[k, k], 0)
        # A topic set wholly to zero would never return, so it only shrinks.
        C[:, k] = column if column.any() else NUDGE * C[:, k]
    return np.ascontiguousarray(C)


def _nudged(C: Array, H: Array) -> Factors:
    """Add a little fixed noise, which fills zeros and tells identical topics apart."""
    rng = np.random.default_rng(0)
    C, H = (X + NUDGE * X.mean(axis=1, keepdims=True) * rng.random(X.shape) for X in (C, H))
    return C, H


def fast(loss: Loss, C: Array, H: Array) -> Iterator[Point]:
    """Yield the point after each iteration, for ever. J never rises.

    An extrapolation that would raise J gives way to the plain update, which cannot,
    and the momentum β then builds up afresh.
    """
    rule = Columnwise(loss) if isinstance(loss, Euclidean) else Multiplicative(loss)
    J = loss.at(C, H).J
    C, H = rule.tidy(C, H * (rule.lengths.sum() / (C.sum(axis=0) @ H.sum(axis=0))))
    new = rule.update(loss.at(*_nudged(C, H)))
    point = loss.at(*new)
    if point.J > J:  # the start was a good fit already, and the nudge spoilt it
        new = rule.update(loss.at(C, H))
        point = loss.at(*new)
    run = 0
    while True:
        yield point
        run += 1
        old, new = new, rule.update(point)
        trial = loss.at(*rule.extrapolate(new, old, min(run / (run + 3), MOMENTUM)))
        if trial.J <= point.J:
            point = trial
        else:
            point, run = loss.at(*new), 0
