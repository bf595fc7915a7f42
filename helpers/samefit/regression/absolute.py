"""Regression with absolute values where least squares and ridge have squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import active_set, inputs
from .problem import prepare
from .results import LinearFit, fit_fields, rounded


@dataclass(frozen=True, eq=False, repr=False)
class LeastAbsolute(LinearFit):
    """The result of `least_absolute`: `coef`, `intercept` and `predict`."""

    def __repr__(self) -> str:
        return self._summary("Least absolute residuals", coef=self.coef)


@dataclass(frozen=True, eq=False, repr=False)
class Lasso(LinearFit):
    """The result of `lasso`: `coef`, `intercept`, `predict` and the strength `eta`."""

    eta: float

    def __repr__(self) -> str:
        return self._summary(f"Lasso: η = {rounded(self.eta)}", coef=self.coef)


def lasso(X: ArrayLike, y: ArrayLike, eta: float, intercept: bool = True) -> Lasso:
    """Minimise ‖y − X ω‖² + η Σ |ω|, which is MAP under a Laplace prior.

    The arguments are those of `ridge`. scikit-learn's ``alpha`` is η / 2N. The result is
    checked against the optimality conditions, so it is the minimum however collinear X is.
    """
    eta = inputs.strengths(inputs.scalar(eta, "eta"), "eta").item()
    p = prepare(X, y, intercept)
    if eta == 0 or not len(p.s):
        return Lasso(**fit_fields(p, p.weights(eta=0)), eta=eta)
    # In the coordinates of U the loss differs only by a constant, and has no more than M rows.
    omega = active_set.minimise(p.U.coordinates(p.X.T).T, p.z, eta)
    return Lasso(**fit_fields(p, omega), eta=eta)


def least_absolute(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> LeastAbsolute:
    """Minimise Σ |y − X ω|, which is maximum likelihood under Laplace noise.

    There may be several minimisers, and one of them is returned.

    Parameters
    ----------
    X : (N, M) array or DataFrame, or (N,) for one feature
    y : (N,) array
    intercept : bool
        Whether to fit an intercept. The line need not pass through the means.

    Returns
    -------
    LeastAbsolute
    """
    from scipy.optimize import linprog  # Slow to import, and only this function needs it.

    p = prepare(X, y, intercept)
    # The solver's tolerances are absolute, so it gets orthonormal columns, and a target that is
    # what least squares left, scaled to a typical size of 1.
    A, left = np.column_stack([p.U.rows(), np.ones(len(p.y)) * p.has_intercept]), p.residual()
    size = np.median(np.abs(left[left != 0])) if left.any() else 1.0
    # The dual, max yᵀu with Aᵀu = 0 and |u| ≤ 1, has the weights as its multipliers.
    solved = linprog(-left / size, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(-1, 1))
    if not solved.success:
        raise ValueError(f"X and y defeated the solver ({solved.message}): standardise them.")
    *along, shift = -size * solved.eqlin.marginals
    fields = fit_fields(p, p.V.combine((p.z + along) / p.s))
    for name in ("intercept", "_y_mean"):
        fields[name] += float(shift) * p.has_intercept
    return LeastAbsolute(**fields)
