"""All of Part I on one table."""

from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from samefit.data import export
from samefit.data.design import Design
from samefit.regression import Posterior, kfold, ols
from samefit.regression.bayes import posterior_of
from samefit.regression.problem import prepare, spreads

HIGH_VIF = 10


class TableStudy:
    """Hold out a quarter of the rows, and fit least squares and ridge to the others.

    Means, scales and η are all learnt from the training rows alone.

    Attributes
    ----------
    test : (N,) bool array
    scale : (M,) array
        Each feature's standard deviation. The penalty acts on the features divided by these.
    etas, cv_rmse : arrays
        The strengths tried, and their error in cross-validation.
    eta : float
        The best of them.
    least_squares : the result of `ols` on the scaled features
    vif : (M,) array
        NaN if the features are exactly dependent.
    warnings : list of str
    """

    def __init__(self, design: Design, seed: int = 0) -> None:
        self.design, self.y = design, design.y.to_numpy()
        N = len(self.y)
        self.test = np.random.default_rng(seed).permutation(N) < max(1, N // 4)
        X, y = design.X.to_numpy()[~self.test], self.y[~self.test]
        self.scale = spreads(X)
        self.scaled = design.X.to_numpy() / self.scale

        # The squares of the singular values average N, so these run from no effect to total.
        self.etas = len(y) * np.geomspace(1e-6, 1e3, 91)
        folds = min(len(y), 10 if X.size < 1e6 else 3)
        self.cv_rmse = np.sqrt(kfold(X, y, self.etas, folds, seed, standardise=True))
        self.eta = float(self.etas[self.cv_rmse.argmin()])

        self.least_squares = ols(self.scaled[~self.test], y)
        self._problem = p = prepare(self.scaled[~self.test], y, intercept=True)
        self._rss = float(np.sum(p.residual() ** 2))
        full_rank = len(p.s) == X.shape[1]
        self.vif = (
            len(y) * np.sum((p.V.rows() / p.s) ** 2, axis=1) if full_rank else self.scale * np.nan
        )
        self.warnings = self._warnings()

    def ridge(self, eta: float | None = None) -> Posterior:
        """The posterior at this η, or at the chosen one, with σ² = RSS / (N − dof)."""
        p, eta = self._problem, self.eta if eta is None else eta
        if not eta > 0:
            raise ValueError(f"eta is {eta}: give a positive number. For 0, see least_squares.")
        left = eta / (p.s**2 + eta)
        sigma = max(np.sqrt((self._rss + left**2 @ p.z**2) / (p.spare + left.sum())), 1e-100)
        return posterior_of(p, sigma, sigma / np.sqrt(eta))

    def coefficients(self, eta: float | None = None) -> pd.DataFrame:
        """The weights and their uncertainty, in the table's own units, and the intercept."""
        plain, belief = self.least_squares, self.ridge(eta)
        columns = {
            "least squares": plain.coef,
            "standard error": plain.stderr if np.isfinite(self.vif).all() else self.vif,
            "ridge": belief.mean,
            "posterior s.d.": belief.std,
        }
        table = pd.DataFrame(columns, self.design.X.columns).div(self.scale, axis=0)
        table = table.assign(VIF=self.vif)
        intercepts = {"least squares": plain.intercept, "ridge": belief.intercept}
        return pd.concat([table, pd.DataFrame(intercepts, ["(intercept)"])]).rename_axis("feature")

    def predictions(self, eta: float | None = None) -> pd.DataFrame:
        """For each row that was used, numbered from 1 under the header: its set and predictions."""
        belief = self.ridge(eta)
        columns = {
            "set": np.where(self.test, "test", "training"),
            "observed": self.y,
            "least squares": self.least_squares.predict(self.scaled),
            "ridge": belief.predict(self.scaled),
            "predictive s.d.": belief.predict_std(self.scaled),
        }
        index = self.design.y.index
        return pd.DataFrame(columns, index + 1 if index.dtype.kind == "i" else index).rename_axis(
            "data row"
        )

    def test_rmse(self, predicted: np.ndarray | float) -> float:
        """The error on the test rows of a prediction for every row."""
        return float(np.sqrt(np.mean((self.y - predicted)[self.test] ** 2)))

    def save(self, folder: str | PathLike[str] = ".", eta: float | None = None) -> list[Path]:
        """Write coefficients.csv and predictions.csv, under new names if those are taken."""
        tables = {"coefficients": self.coefficients(eta), "predictions": self.predictions(eta)}
        return export.save(tables, folder)

    def _warnings(self) -> list[str]:
        names, (N, M), rank = self.design.X.columns, self._problem.X.shape, len(self._problem.s)
        found = []
        if N <= M:
            found.append(
                f"The table is wide, with {N} training rows for {M} features: see lesson 06."
            )
        elif rank < M:
            # A feature is in a dependence if part of its axis lies outside the span of V.
            tied = names[np.sum(self._problem.V.rows() ** 2, axis=1) < 1 - 1e-9]
            found.append(
                f"Exact collinearity in the training rows, among {', '.join(tied[:10])}. Least "
                "squares has many answers, and we show the shortest."
            )
        elif len(
            high := np.argsort(-self.vif.round(6), kind="stable")[: np.sum(self.vif > HIGH_VIF)]
        ):
            listed = ", ".join(f"{names[m]} (VIF {self.vif[m]:,.0f})" for m in high[:10])
            found.append(f"Collinearity: do not trust the separate weights of {listed}.")
        if self.test.sum() < 10:
            found.append(f"With {self.test.sum()} test row(s), the test error is mostly luck.")
        return found

    def __repr__(self) -> str:
        sizes = f"{np.sum(~self.test):,} rows to train on and {self.test.sum():,} to test on"
        lines = [*self.design.notes, f"With {sizes}, cross-validation chose η = {self.eta:.3g}."]
        return "\n".join([*lines, *(f"⚠ {warning}" for warning in self.warnings)])
