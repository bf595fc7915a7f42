"""pLSA with a Dirichlet prior: α imaginary tokens of every word in each topic, and of every
topic in each document."""

import numpy as np

from .arrays import Array, Factors, distributions, divide, totals
from .losses import KL, Derivatives, Point
from .storage import TINY, Stored


class SmoothedKL(KL):
    """J = KL − α Σ log(M p(w|z)) − α Σ log(K p(z|d)), for C = p(w|z) and H = length × p(z|d).

    The factors M and K make the penalty zero for uniform probabilities, and positive otherwise.
    An empty document has no p(z|d), and takes no part.
    """

    def __init__(self, data: Stored, alpha: float) -> None:
        super().__init__(data)
        self.alpha = alpha
        self.lengths = data.margins[1][:, None]

    def at(self, C: Array, H: Array) -> Point:
        """Evaluate J, after moving the scale of each topic into H."""
        C, H = distributions(C), H * totals(C)
        tables = C, distributions(H.compress(self.lengths[:, 0] > 0, axis=0).T)
        ratios = (np.maximum(len(p) * p, TINY) for p in tables)
        # Σ (q − 1) is zero but for rounding, which a large α would magnify if it were left in.
        log_prior = sum(np.sum(np.log(q) - (q - 1)) for q in ratios)
        point = super().at(C, H)
        return point._replace(J=point.J - self.alpha * log_prior)

    def next_C(self, point: Point) -> Array:
        return self._topics(point.C, point.H, point.product)

    def next_H(self, C: Array, H: Array) -> Array:
        return self._mixes(C, H, self.data.ratio(C, H))

    def joint(self, point: Point) -> Factors:
        """EM, with α added to each expected count before it is normalised."""
        C, H, _, R = point
        return self._topics(C, H, R), self._mixes(C, H, R)

    def _topics(self, C: Array, H: Array, R: Array) -> Array:
        return distributions(C * (R @ H) + self.alpha)

    def _mixes(self, C: Array, H: Array, R: Array) -> Array:
        return self.lengths * distributions((H * (R.T @ C) + self.alpha).T).T

    def derivatives(self, point: Point) -> Derivatives:
        """Those of the Lagrangian, whose multipliers are the totals that `joint` divides by."""
        alpha, (C, H, _, _) = self.alpha, point
        (dC, ddC), (dH, ddH) = super().derivatives(point)
        dC = dC - divide(alpha, C)
        dC -= np.sum(C * dC, axis=0)
        dH = dH + divide(alpha * H.shape[1], self.lengths) - divide(alpha, H)
        return (dC, ddC + divide(alpha, C**2)), (dH, ddH + divide(alpha, H**2))
