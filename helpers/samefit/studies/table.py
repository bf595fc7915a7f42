"""All of Part I on one table."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from samefit.checks import Seed
from samefit.data import export
from samefit.data.design import Design
from samefit.regression import copies, inputs
from samefit.regression.bounds import bound_of, stated
from samefit.regression.error_bars import ErrorBars
from samefit.regression.folds import fold_errors
from samefit.regression.inputs import Array
from samefit.regression.least_squares import ols_of
from samefit.regression.problem import prepare, spreads
from samefit.regression.results import LinearFit, fit_fields
from samefit.studies import table_warnings

# A few rows can agree by chance. From this share of copies, the error bars count each row once.
MANY_COPIES = 0.1


@dataclass(frozen=True, eq=False, repr=False)
class RidgeWithErrors(LinearFit):
    """The result of `TableStudy.ridge`: ridge at `eta`, with errors that allow for another η."""

    eta: float
    _bars: ErrorBars
    _eta_of_bars: float

    @property
    def mean(self) -> Array:
        """The weights, shape (M,): the same as `coef`."""
        return self.coef

    @cached_property
    def std(self) -> Array:
        """Each weight's posterior s.d., widened by what the penalty may have taken off it."""
        return self._bars.of_weights(self._eta_of_bars)

    def predict_std(self, X: ArrayLike) -> Array:
        """The same for the prediction of a new observation, at each row of scaled features."""
        rows = inputs.new_rows(X, self.features, len(self.coef))
        return self._bars.of_predictions(rows, self._eta_of_bars)

    def __repr__(self) -> str:
        return self._summary(f"Ridge: η = {self.eta:.3g}", mean=self.mean, std=self.std)


class TableStudy:
    """Hold out a quarter of the rows, and fit least squares and ridge to the others.

    Means, scales and η are all learnt from the training rows alone. The copies of a row stay
    together, in the split and in the folds of cross-validation.

    Parameters
    ----------
    design : Design
        The result of `design`, with N rows and M features.
    seed : int, numpy.random.Generator or None
        An integer gives the same split each time, and None a fresh one.

    Attributes
    ----------
    test : (N,) bool array
    scale : (M,) array
        Each feature's standard deviation. The penalty acts on the features divided by these.
    fold : int array
        Each training row's fold in cross-validation.
    etas, cv_rmse : arrays
        The strengths tried, and their error in cross-validation.
    eta : float
        The best of them.
    bound : "lower", "upper", "flat" or None
        Set if an end of `etas` does as well, so that `eta` is only a bound on the best η.
    least_squares : LeastSquares
        The result of `ols` on the scaled features.
    stderr, vif : (M,) arrays
        Its standard errors, and the variance inflation factors. Both are NaN for a weight that
        the training rows do not determine.
    warnings : list of str

    See Also
    --------
    samefit.design : Choosing the target and the features.
    samefit.TableDesk : The same analysis, from a form.

    Examples
    --------
    >>> import samefit as sf
    >>> table = sf.read_table(sf.data.sample("flats.csv"))
    >>> study = sf.studies.TableStudy(sf.design(table))
    >>> list(study.coefficients().columns)
    ['least squares', 'standard error', 'ridge', 'posterior s.d.', 'VIF']
    >>> study.test_rmse(study.predictions()["ridge"]) < study.test_rmse(float(study.y.mean()))
    True
    """

    def __init__(self, design: Design, *, seed: Seed = 0) -> None:
        self.design = design
        X, self.y = inputs.data(design.X, design.y)
        original = copies.originals(X, self.y)
        order = copies.shuffled(original, seed)
        self.test = order < max(1, (order.max() + 1) // 4)
        train = ~self.test
        X_train, y_train = X[train], self.y[train]

        self.scale = spreads(X_train)
        # Such a feature gets no weight on any scale, but its error bar should follow its units.
        constant = (X_train == X_train[0]).all(axis=0)
        self.scale[constant] = spreads(X[:, constant])
        self.scaled = X / self.scale

        # The squares of the singular values average N, so these run from no effect to total.
        self.etas = len(y_train) * np.geomspace(1e-6, 1e3, 91)
        original_in_train = (np.cumsum(train) - 1)[original[train]]
        folds = 10 if X_train.size < 1e6 else 3
        self.fold = fold = copies.shuffled(original_in_train, seed) % folds
        errors = fold_errors(X_train, y_train, self.etas, fold, standardise=True, intercept=True)
        self.cv_rmse = np.sqrt(errors)
        self.eta, self.bound = float(self.etas[errors.argmin()]), bound_of(self.etas, errors)

        self._problem = counted = prepare(self.scaled[train], y_train, intercept=True)
        self.least_squares = ols_of(self._problem)
        is_copy = original != np.arange(len(original))
        if counted_once := bool(is_copy.mean() >= MANY_COPIES):
            once = train & ~is_copy
            counted = prepare(self.scaled[once], self.y[once], intercept=True)
        self._bars, self._share_counted = ErrorBars(counted), len(counted.y) / len(y_train)

        p = self._problem
        V = p.V_rows
        # A weight is determined if the whole of its axis lies in the span of V.
        determined = np.vecdot(V, V) > 1 - 1e-9
        self.vif = np.where(
            determined, len(y_train) * np.einsum("mk,mk,k->m", V, V, p.s**-2), np.nan
        )
        stderr = (ols_of(counted) if counted_once else self.least_squares).stderr
        self.stderr = np.where(determined, stderr, np.nan)
        self.warnings = [
            *table_warnings.on_copies(int(is_copy.sum()), counted_once),
            *table_warnings.on_features(design, self.test, constant, self.vif),
            *table_warnings.on_test_rows(len(np.unique(order[self.test]))),
        ]

    def ridge(self, eta: float | None = None) -> RidgeWithErrors:
        """Ridge on the scaled features at this η, or at the chosen one."""
        p, eta = self._problem, self.eta if eta is None else inputs.strength(eta)
        if not eta > 0:
            raise ValueError(f"eta is {eta}: give a positive number. For 0, see least_squares.")
        # Against a third of the rows, a third of the penalty has the same effect.
        return RidgeWithErrors(
            **fit_fields(p, p.weights(eta)),
            eta=eta,
            _bars=self._bars,
            _eta_of_bars=eta * self._share_counted,
        )

    def coefficients(self, eta: float | None = None) -> pd.DataFrame:
        """The weights and their uncertainty, in the table's own units, and the intercept."""
        plain, ridge = self.least_squares, self.ridge(eta)
        columns = {
            "least squares": plain.coef,
            "standard error": self.stderr,
            "ridge": ridge.mean,
            "posterior s.d.": ridge.std,
        }
        table = pd.DataFrame(columns, self.design.X.columns).div(self.scale, axis=0)
        table = table.assign(VIF=self.vif)
        intercepts = {"least squares": plain.intercept, "ridge": ridge.intercept}
        return pd.concat([table, pd.DataFrame(intercepts, ["(intercept)"])]).rename_axis("feature")

    def predictions(self, eta: float | None = None) -> pd.DataFrame:
        """For each row that was used, under its key in ``design.rows``: its set and predictions."""
        ridge = self.ridge(eta)
        columns = {
            "set": np.where(self.test, "test", "training"),
            "observed": self.y,
            "least squares": self.least_squares.predict(self.scaled),
            "ridge": ridge.predict(self.scaled),
            "predictive s.d.": ridge.predict_std(self.scaled),
        }
        return pd.DataFrame(columns, self.design.rows)

    def test_rmse(self, predicted: np.ndarray | float) -> float:
        """The error on the test rows of a prediction for every row."""
        return float(np.sqrt(np.mean((self.y - predicted)[self.test] ** 2)))

    def save(self, folder: str | PathLike[str] = ".", eta: float | None = None) -> list[Path]:
        """Write coefficients.csv and predictions.csv, under new names if those are taken.

        Both name the file, the target and η, and the predictions have the table's identifiers.
        """
        design, eta = self.design, self.eta if eta is None else eta
        origin = {"file": design.source, "target": str(design.y.name), "η": eta}
        tables = {
            "coefficients": self.coefficients(eta).assign(**origin),
            "predictions": _identified(self.predictions(eta).assign(**origin), design.identifiers),
        }
        return export.save(tables, folder)

    def __repr__(self) -> str:
        sizes = f"{np.sum(~self.test):,} rows to train on and {self.test.sum():,} to test on"
        verb = "found" if self.bound else "chose"
        choice = f"With {sizes}, cross-validation {verb} {stated(f'{self.eta:.3g}', self.bound)}."
        return "\n".join([*self.design.notes, choice, *(f"⚠ {text}" for text in self.warnings)])


def _identified(results: pd.DataFrame, identifiers: pd.DataFrame) -> pd.DataFrame:
    """Add the identifiers to the index. A name of the table's that is taken gains "(table)"."""
    keys = [results.index.get_level_values(n) for n in range(results.index.nlevels)]
    keys += [values for _, values in identifiers.items()]
    names: list[str] = []
    for name in (str(key.name) for key in keys):
        while name in names or name in results:
            name += " (table)"
        names.append(name)
    return results.set_axis(pd.MultiIndex.from_arrays(keys, names=names))
