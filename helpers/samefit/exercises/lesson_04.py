"""MAP and ridge."""

import numpy as np

from samefit.exercises.cases import CENTRED, TABLES
from samefit.exercises.exercise import Array, exercise
from samefit.regression import ridge

_BELIEFS = (2.0, 0.5), (3.0, 1.5), (1.5, 0.2)


def _is_ridge(result: tuple, X: Array, y: Array, eta: float) -> bool:
    """One array will do, and so will the pair (weights, intercept)."""
    fit = ridge(X, y, eta)
    return np.allclose(np.hstack(result), [*fit.coef, fit.intercept])


@exercise(
    "From beliefs to weights",
    "Return the MAP weights for noise σ and prior width μ, with an intercept that has no prior. "
    "The data are not centred, and should not be rescaled.",
    hints=[
        "MAP is ridge. Which η?",
        "Centre, and solve $(X^\\top X + \\eta I)\\,\\omega = X^\\top y$.",
    ],
    cases=[table + belief for table, belief in zip(TABLES, _BELIEFS, strict=True)],
    mistakes=[
        ("sigma**2 / mu**2", "sigma / mu", "You used σ/μ. η is a ratio of variances: σ²/μ²."),
        (
            "sigma**2 / mu**2",
            "mu**2 / sigma**2",
            "η is upside down. More noise, or a narrower prior, should shrink the weights more.",
        ),
        (
            "X - X.mean(axis=0), y - y.mean()",
            "X, y",
            "The data are not centred, so the weights are having to do the intercept's work.",
        ),
        (
            "eta * np.eye(X.shape[1])",
            "eta",
            "You added η to every entry of XᵀX. It belongs on the diagonal only: η I.",
        ),
        ("X.T @ y", "X @ y", "A transpose is missing: the right-hand side is Xᵀy."),
    ],
)
def map_weights(X: Array, y: Array, sigma: float, mu: float) -> Array:
    """Return the M weights at the peak of the posterior."""
    X, y = X - X.mean(axis=0), y - y.mean()
    eta = sigma**2 / mu**2
    return np.linalg.solve(X.T @ X + eta * np.eye(X.shape[1]), X.T @ y)


@exercise(
    "The prior, constants and all",
    "Return $\\log p(\\omega)$ for the Gaussian prior of width μ.",
    hints=["It is a sum of $M$ log bells.", "How many times does $2\\pi\\mu^2$ appear?"],
    cases=[(np.array([1.0, -2]), 2.0), (np.linspace(-1, 2, 5), 0.7), (np.linspace(0, 9, 12), 3.0)],
    mistakes=[
        (
            "len(omega) / 2",
            "1 / 2",
            "Your normaliser has the power −1/2. With M weights it is −M/2.",
        ),
        ("mu**2", "mu", "μ is a standard deviation, so the variance is μ²."),
        (
            "-(omega @ omega) / (2 * mu**2) - len(omega) / 2 * np.log(2 * np.pi * mu**2)",
            "-((omega - mu) ** 2).sum() / 2 - len(omega) / 2 * np.log(2 * np.pi)",
            "You took μ for the prior's mean. In this course it is the standard deviation.",
        ),
    ],
)
def log_prior(omega: Array, mu: float) -> float:
    """Return the log density of the weights omega."""
    return -(omega @ omega) / (2 * mu**2) - len(omega) / 2 * np.log(2 * np.pi * mu**2)


@exercise(
    "How sure are we?",
    "Return the posterior standard deviation of each weight. `X` is centred.",
    hints=["Start from the covariance Σ.", "Its diagonal holds the variances."],
    cases=[(X, *belief) for (X, _), belief in zip(CENTRED, _BELIEFS, strict=True)],
    mistakes=[
        (
            "sigma**2 * np.linalg",
            "np.linalg",
            "The factor σ² is missing. η alone fixes the peak, but not the width.",
        ),
        ("sigma**2 / mu**2", "sigma / mu", "You used σ/μ. η is a ratio of variances: σ²/μ²."),
        ("np.sqrt", "", "Those are variances. Take their square roots."),
    ],
)
def posterior_widths(X: Array, sigma: float, mu: float) -> Array:
    """Return M standard deviations."""
    eta = sigma**2 / mu**2
    covariance = sigma**2 * np.linalg.inv(X.T @ X + eta * np.eye(X.shape[1]))
    return np.sqrt(np.diag(covariance))


@exercise(
    "Celsius or kelvin?",
    "This ridge regression learns its intercept as the weight of a column of ones. Add 273 to "
    "every target, and only the intercept should change; but here the slopes change too. Mend it.",
    hints=["Which weights does it believe to be near zero?", "Change one entry of `penalty`."],
    cases=[(X, y, 2.0) for X, y in TABLES],
    accepts=_is_ridge,
    faulty=True,
    mistakes=[
        (
            "\n    penalty[-1, -1] = 0",
            "",
            "The intercept is penalised, as if we believed that "
            "the targets were near zero. Give it no penalty.",
        ),
        (
            "penalty[-1, -1]",
            "penalty[0, 0]",
            "You freed the first weight. The column of ones is the last.",
        ),
    ],
)
def ridge_with_ones(X: Array, y: Array, eta: float) -> Array:
    """Return one array: the M weights, followed by the intercept."""
    A = np.column_stack([X, np.ones(len(X))])
    penalty = eta * np.eye(A.shape[1])
    penalty[-1, -1] = 0
    return np.linalg.solve(A.T @ A + penalty, A.T @ y)
