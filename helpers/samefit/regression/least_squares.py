"""Least squares, without and with a ridge penalty."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .inputs import Array
from .problem import Problem, prepare
from .results import NEGLIGIBLE, LinearFit, fit_fields, rounded


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares(LinearFit):
    """The result of `ols`: `coef`, `intercept`, `predict` and the following.

    Attributes
    ----------
    rank : int
        The rank of X, after centring if there is an intercept.
    sigma : float
        √(RSS / (N − rank − intercept)); NaN if no degree of freedom is left.
    stderr : (M,) array
        σ √diag (XᵀX)⁺. Below full rank, these belong to the minimum-norm weights.
    """

    rank: int
    sigma: float
    stderr: Array

    def __repr__(self) -> str:
        sigma = rounded(self.sigma, NEGLIGIBLE * self._y_spread)
        title = f"Least squares: rank {self.rank} of {len(self.coef)}, σ = {sigma}"
        return self._summary(title, coef=self.coef, stderr=self.stderr)


@dataclass(frozen=True, eq=False, repr=False)
class Ridge(LinearFit):
    """The result of `ridge`: `coef`, `intercept`, `predict` and the following.

    Attributes
    ----------
    eta : float
    dual : (N,) array
        The weight of each sample, a = (X Xᵀ + η I)⁻¹ y, so that ω = Xᵀ a for centred X.
        At η = 0 it is the shortest such a.
    """

    eta: float
    dual: Array

    def __repr__(self) -> str:
        return self._summary(f"Ridge: η = {rounded(self.eta)}", coef=self.coef)


def ols(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> LeastSquares:
    """Minimise ‖y − X ω‖², giving ω = X⁺ y = V diag(1 / s) Uᵀ y.

    If the columns are dependent, ω is the minimiser of least norm in the caller's units.

    Parameters
    ----------
    X : (N, M) array or DataFrame, or (N,) for one feature
    y : (N,) array
    intercept : bool
        Whether to fit an intercept, by centring X and y.

    Returns
    -------
    LeastSquares
    """
    return ols_of(prepare(X, y, intercept))


def ols_of(p: Problem) -> LeastSquares:
    """Return `ols` for data that are already factored."""
    omega = p.weights(eta=0)
    sigma = float(np.linalg.norm(p.residual()) / np.sqrt(p.spare)) if p.spare else np.nan
    stderr = sigma * np.linalg.norm(p.V.rows() / p.s, axis=1) if p.spare else omega * np.nan
    return LeastSquares(**fit_fields(p, omega), rank=len(p.s), sigma=sigma, stderr=stderr)


def ridge(X: ArrayLike, y: ArrayLike, eta: float, intercept: bool = True) -> Ridge:
    """Minimise ‖y − X ω‖² + η ‖ω‖², giving ω = (XᵀX + η I)⁻¹ Xᵀ y.

    Parameters
    ----------
    X : (N, M) array or DataFrame, or (N,) for one feature
        Not standardised here: the penalty is in the caller's units.
    y : (N,) array
    eta : float
        The strength η ≥ 0. With 0 the fit is that of `ols`.
    intercept : bool
        Whether to fit an intercept, which is not penalised.

    Returns
    -------
    Ridge
    """
    eta = inputs.strengths(inputs.scalar(eta, "eta"), "eta").item()
    p = prepare(X, y, intercept)
    dual = p.U.combine(p.z / (p.s**2 + eta)) + (p.residual() / eta if eta else 0)
    return Ridge(**fit_fields(p, p.weights(eta)), eta=eta, dual=dual)
