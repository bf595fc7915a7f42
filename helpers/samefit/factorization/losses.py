"""The three losses: each one's objective, its updates and its derivatives.

F is M × N, C is M × K and H is N × K. ∘ and / act entry by entry.
"""

from typing import Any, NamedTuple

import numpy as np

from .arrays import Array, Factors, divide, product, totals
from .storage import Dense, Stored


class Point(NamedTuple):
    """Factors, their objective J, and the product behind J that the next update needs too."""

    C: Array
    H: Array
    J: float
    product: Any


# The gradient and the second derivative of J in each entry: of C, then of H.
Derivatives = tuple[Factors, Factors]


class Alternating:
    """An update in two halves: each loss says how to improve C, and how to improve H."""

    def next_C(self, point: Point) -> Array:
        raise NotImplementedError

    def next_H(self, C: Array, H: Array) -> Array:
        raise NotImplementedError

    def alternating(self, point: Point) -> Factors:
        """Update C, and then update H for that new C."""
        C = self.next_C(point)
        return C, self.next_H(C, point.H)


class KL(Alternating):
    """J = Σ F log(F / C Hᵀ) − F + C Hᵀ, the generalised Kullback–Leibler divergence."""

    degree = 1  # scaling F and C Hᵀ by s scales J by s ** degree
    # An exact fit sends J to zero, so gains are measured against at least this share of `size`.
    near_exact = 1e-4
    # A gain below the first share of `size` is lost in the noise of F, if J is at least the second.
    # A closer fit shows that F has less noise, which goes as the square root of J.
    noise, loose = 3e-4, 0.25
    methods = ("fast", "alternating", "joint")

    def __init__(self, data: Stored) -> None:
        self.data = data
        self.size = float(data.values.sum())

    def at(self, C: Array, H: Array) -> Point:
        """Evaluate J, keeping R = F / (C Hᵀ)."""
        R = self.data.ratio(C, H)
        J = self.data.weighted_log(R) - self.size + float(totals(C).dot(totals(H)))
        return Point(C, H, max(J, 0.0), R)

    def next_C(self, point: Point) -> Array:
        """C ← C ∘ (R H) / Σⱼ H."""
        C, H, _, R = point
        return divide(C * product(R, H), totals(H))

    def next_H(self, C: Array, H: Array) -> Array:
        """H ← H ∘ (Rᵀ C) / Σᵢ C, with R recomputed."""
        return divide(H * product(self.data.ratio(C, H).T, C), totals(C))

    def joint(self, point: Point) -> Factors:
        """C ← A / Σᵢ A with A = C ∘ (R H), and H ← H ∘ (Rᵀ C), from one R. This is EM."""
        C, H, _, R = point
        A = C * (R @ H)
        return divide(A, A.sum(axis=0)), H * (R.T @ C)

    def derivatives(self, point: Point) -> Derivatives:
        """∂J/∂C = Σⱼ H − R H and ∂²J/∂C² = (R² / F) H², and likewise for H."""
        C, H, _, R = point
        W = self.data.squared_over_F(R)
        return (totals(H) - product(R, H), W @ H**2), (totals(C) - product(R.T, C), W.T @ C**2)


class Euclidean(Alternating):
    """J = Σ (F − C Hᵀ)², with no factor of a half."""

    degree = 2
    near_exact = 1e-8  # the square of the share above, as J squares the errors
    noise, loose = 2e-5, 0.05
    methods = ("fast", "alternating")

    def __init__(self, data: Stored) -> None:
        self.data = data
        self.size = float(data.values @ data.values)

    def at(self, C: Array, H: Array) -> Point:
        """Evaluate J = Σ F² − 2 Σ C ∘ (F H) + Σ (CᵀC) ∘ (HᵀH), keeping F H and HᵀH."""
        FH, HH = self.data.times(H), H.T.dot(H)
        J = self.size + float(np.vdot(C.T, HH.dot(C.T))) - 2 * float(np.vdot(C.T, FH.T))
        if 1e-4 * self.size > J and isinstance(self.data, Dense):
            J = np.sum((self.data.F - C @ H.T) ** 2)  # near an exact fit those terms cancel
        return Point(C, H, max(J, 0.0), (FH, HH))

    def next_C(self, point: Point) -> Array:
        """C ← C ∘ (F H) / (C HᵀH)."""
        C, _, _, (FH, HH) = point
        return divide(C * FH, C @ HH)

    def next_H(self, C: Array, H: Array) -> Array:
        """H ← H ∘ (Fᵀ C) / (H CᵀC)."""
        return divide(H * self.data.transposed_times(C), H @ (C.T @ C))

    def derivatives(self, point: Point) -> Derivatives:
        """∂J/∂C = 2 (C HᵀH − F H) and ∂²J/∂C² = 2 Σⱼ H², and likewise for H."""
        C, H, _, (FH, HH) = point
        CC = C.T @ C
        return (
            (2 * ((HH @ C.T).T - FH), 2 * HH.diagonal()),
            (2 * ((CC @ H.T).T - self.data.transposed_times(C)), 2 * CC.diagonal()),
        )


class ItakuraSaito(Alternating):
    """J = Σ F / P − log(F / P) − 1 with P = C Hᵀ, for F > 0."""

    degree = 0
    near_exact = 1e-4
    noise, loose = 0.0, 1.0  # Its plateaus are too long for any small gain to be dismissed.
    methods = ("fast", "alternating")

    def __init__(self, data: Stored) -> None:
        if data.values.size < data.F.shape[0] * data.F.shape[1]:
            raise ValueError(
                "F has zeros, where the Itakura–Saito loss is infinite: "
                "add a small positive number to F, or use loss='kl'."
            )
        self.data = data
        self.size = float(data.values.size)

    def at(self, C: Array, H: Array) -> Point:
        """Evaluate J, keeping P."""
        P = C @ H.T
        R = self.data.F / P
        return Point(C, H, max(np.sum(R - 1 - np.log(R)), 0.0), P)

    def next_C(self, point: Point) -> Array:
        """C ← C ∘ ((F / P²) H) / ((1 / P) H)."""
        C, H, _, P = point
        return C * divide((self.data.F / P**2) @ H, (1 / P) @ H)

    def next_H(self, C: Array, H: Array) -> Array:
        """H ← H ∘ ((F / P²)ᵀ C) / ((1 / P)ᵀ C), with P recomputed."""
        P = C @ H.T
        return H * divide((self.data.F / P**2).T @ C, (1 / P).T @ C)

    def derivatives(self, point: Point) -> Derivatives:
        """∂J/∂C = ((P − F) / P²) H, with the expected curvature (1 / P²) H², which is positive."""
        C, H, _, P = point
        W = 1 / P**2
        G = (P - self.data.F) * W
        return (G @ H, W @ H**2), (G.T @ C, W.T @ C**2)


Loss = KL | Euclidean | ItakuraSaito
LOSSES: dict[str, type[Loss]] = {"kl": KL, "euclidean": Euclidean, "itakura-saito": ItakuraSaito}
