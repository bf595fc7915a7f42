"""Collinearity."""

import numpy as np

from samefit.exercises.cases import TABLES
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Find the valley floor",
    "One column of `X` is a combination of the others. Return any $\\delta \\neq 0$ with "
    "$X\\delta = 0$.",
    hints=[
        "$X v_m = s_m u_m$. Which $s_m$ is zero?",
        "`np.linalg.svd` returns $V^\\top$, with the singular values from largest to smallest.",
    ],
    cases=[(np.column_stack([X, X @ np.arange(1, X.shape[1] + 1)]),) for X, _ in TABLES],
    accepts=lambda delta, X: np.any(delta) and np.allclose(X @ (delta / np.linalg.norm(delta)), 0),
    mistakes=[
        ("Vt[-1]", "Vt[0]", "That is the steepest direction. The floor has the smallest s."),
        (
            "Vt[-1]",
            "Vt[:, -1]",
            "A transpose is missing: NumPy returns Vᵀ, whose rows are the v's.",
        ),
        ("Vt[-1]", "0 * Vt[-1]", "Zero always works, which is why it does not count."),
    ],
)
def hidden_direction(X: Array) -> Array:
    """Return M numbers, not all zero, that X sends to zero."""
    Vt = np.linalg.svd(X)[2]
    return Vt[-1]


@exercise(
    "Error bars before the experiment",
    "The standard errors do not depend on $y$, so they can be known before any target is "
    "measured. Find them for a fit with an intercept. `X` is not centred.",
    hints=[
        "$\\operatorname{Var}\\hat\\omega = \\sigma^2 (X^\\top X)^{-1}$, for centred $X$.",
        "Invert first, then take the diagonal, and then the square root.",
    ],
    cases=[(X, sigma) for (X, _), sigma in zip(TABLES, (2.0, 0.5, 3.0), strict=True)],
    mistakes=[
        ("X - X.mean(axis=0)", "X", "X is not centred, so these are for a fit with no intercept."),
        (
            "np.diag(np.linalg.inv(X.T @ X))",
            "1 / np.diag(X.T @ X)",
            "You inverted only the "
            "diagonal. That ignores the correlations, which are just what inflates the errors.",
        ),
        ("np.sqrt(variances)", "variances", "Those are variances. Take their square roots."),
        ("sigma**2", "sigma", "The variance holds σ², not σ."),
        (
            "np.diag(np.linalg.inv(X.T @ X))",
            "np.linalg.svd(X)[1] ** -2",
            "Those are the errors along the directions v, not those of the weights themselves.",
        ),
    ],
)
def error_bars(X: Array, sigma: float) -> Array:
    """Return the standard error of each of the M weights."""
    X = X - X.mean(axis=0)
    variances = sigma**2 * np.diag(np.linalg.inv(X.T @ X))
    return np.sqrt(variances)


@exercise(
    "A false alarm",
    "This should warn of two features that nearly repeat each other. It raises the alarm on "
    "almost any table with few features, even a table of random numbers. Mend it.",
    hints=["What shape is `correlations`?", "Which matter for collinearity, rows or columns?"],
    cases=[(X,) for X, _ in TABLES],
    faulty=True,
    mistakes=[
        (
            "X.T",
            "X",
            "A transpose is missing: np.corrcoef compares rows, and collinearity is about "
            "columns. Samples that resemble each other are harmless.",
        ),
        ("abs(correlations", "(correlations", "A correlation near −1 is as bad as one near +1."),
    ],
)
def worst_correlation(X: Array) -> float:
    """Return the largest absolute correlation between two different features."""
    correlations = np.corrcoef(X.T)
    return abs(correlations - np.eye(len(correlations))).max()
