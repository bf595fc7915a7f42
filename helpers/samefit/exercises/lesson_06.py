"""Wide data."""

import numpy as np

from samefit.exercises.cases import WIDE
from samefit.exercises.exercise import Array, exercise


def _exact_but_longer(omega: Array, X: Array, y: Array) -> bool:
    omega = np.ravel(omega)
    return np.allclose(X @ omega, y) and not np.allclose(omega, np.linalg.pinv(X) @ y)


@exercise(
    "The shortest exact fit",
    "`X` has independent rows, and more columns than rows. With no intercept, return the shortest "
    "$\\omega$ with $X\\omega = y$, by solving an $N \\times N$ system.",
    hints=[
        "The shortest fit is a sum of the rows: $\\omega = X^\\top a$.",
        "Put that in $X\\omega = y$.",
    ],
    cases=WIDE,
    mistakes=[
        ("X.T @ a", "a", "Those are the N weights of the samples. Turn them into ω = Xᵀa."),
        ("X @ X.T", "X.T @ X", "XᵀX is the M × M matrix, and is singular here. Use X Xᵀ."),
        ("X.T @ a", "X @ a", "A transpose is missing: a sum of the rows of X is Xᵀa."),
    ],
)
def shortest_fit(X: Array, y: Array) -> Array:
    """Return M weights."""
    a = np.linalg.solve(X @ X.T, y)
    return X.T @ a


@exercise(
    "Another exact fit",
    "For the same kind of data, return any exact fit *other* than the shortest.",
    hints=[
        "Add something that $X$ sends to zero.",
        "The full SVD has more rows in $V^\\top$ than $X$ has singular values.",
    ],
    cases=WIDE,
    accepts=_exact_but_longer,
    mistakes=[
        (" + Vt[-1]", "", "That is the shortest fit. Move away from it without changing Xω."),
        ("Vt[-1]", "Vt[0]", "You moved in a direction that X can see, so the fit is not exact."),
        ("np.linalg.pinv(X) @ y + ", "", "X sends that to zero. Add it to an exact fit."),
        (
            "np.linalg.svd(X)",
            "np.linalg.svd(X, full_matrices=False)",
            "The reduced SVD leaves out the null space, so X can see your step "
            "and the fit is not exact.",
        ),
    ],
)
def another_exact_fit(X: Array, y: Array) -> Array:
    """Return M weights with X @ omega equal to y."""
    Vt = np.linalg.svd(X)[2]
    return np.linalg.pinv(X) @ y + Vt[-1]


@exercise(
    "Predict without features",
    "You are given only inner products: `inner` is $XX^\\top$, and `inner_new` is "
    "$X_{\\text{new}} X^\\top$. Return ridge's predictions for the new rows, with no intercept.",
    hints=[
        "Find the dual weights $a$.",
        "$X_{\\text{new}}\\,\\omega = X_{\\text{new}} X^\\top a$.",
    ],
    cases=[(X @ X.T, (X[:2] + 1) @ X.T, y, 0.5) for X, y in WIDE],
    mistakes=[
        (" + eta * np.eye(len(y))", "", "η is unused, so this is the shortest exact fit."),
        ("eta * np.eye(len(y))", "eta", "You added η to every entry. It belongs on the diagonal."),
        ("inner_new @ a", "inner @ a", "Those are the predictions for the old rows."),
    ],
)
def dual_predict(inner: Array, inner_new: Array, y: Array, eta: float) -> Array:
    """Return a prediction for each row of inner_new."""
    a = np.linalg.solve(inner + eta * np.eye(len(y)), y)
    return inner_new @ a


@exercise(
    "Too good to be true",
    "This shortcut for leave-one-out reports almost no error on wide data with a small η, even "
    "when the targets are pure noise. It is meant to match refitting ridge, with its intercept, "
    "$N$ times. Mend it.",
    hints=[
        "After centring, the targets sum to zero. What do $N - 1$ of them say about the last?",
        "Lesson 05's $\\Pi_\\eta$ has two terms.",
    ],
    cases=[
        (X, y, 0.01)
        for X, y in [
            (np.array([[1.0, 0, 2], [0, 1, 1], [2, 2, 0]]), np.array([1.0, 2, 6])),
            *WIDE[1:],
        ]
    ],
    faulty=True,
    mistakes=[
        (
            "1 / N + ",
            "",
            "The leverage leaves out the intercept's 1/N. So the mean is never "
            "refitted, and it carries each left-out target into its own prediction.",
        ),
    ],
)
def loo_error(X: Array, y: Array, eta: float) -> float:
    """Return the mean squared leave-one-out error."""
    N = len(y)
    X, y = X - X.mean(axis=0), y - y.mean()
    smoother = X @ X.T @ np.linalg.inv(X @ X.T + eta * np.eye(N))
    h = 1 / N + np.diag(smoother)
    return np.mean(((y - smoother @ y) / (1 - h)) ** 2)
