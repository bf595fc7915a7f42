"""Choosing η."""

import numpy as np

from samefit.exercises.cases import CENTRED, TABLES
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Split an error in two",
    "Each row of `fits` holds one experiment's predictions at the same few points, and `truth` "
    "holds the right values there. Return the squared bias and the variance, each averaged over "
    "the points. The two should add up to the mean squared error.",
    hints=["The average fit is a mean over the *rows*.", "Square the bias before you average it."],
    cases=[(X, np.ones(X.shape[1])) for X, _ in TABLES],
    mistakes=[
        (
            "np.mean((average - truth) ** 2)",
            "np.mean(average - truth) ** 2",
            "You averaged the "
            "bias before squaring it, so too high at one point cancels too low at another.",
        ),
        (
            "fits.var(axis=0)",
            "fits.var(axis=1)",
            "That is the variance along the wrong axis: "
            "within one fit. We want it between experiments, at each point.",
        ),
        (
            "fits.var(axis=0)",
            "fits.var(axis=0, ddof=1)",
            "Divide by the number of experiments, not one fewer, or the two parts will not add up.",
        ),
        (
            "(average - truth)",
            "(fits - truth)",
            "Your first number is the whole error. The bias is the error of the average fit.",
        ),
        (
            "fits.var(axis=0)",
            "fits.var()",
            "That mixes the points together. Take the variance at each point, and then average.",
        ),
    ],
)
def bias_and_variance(fits: Array, truth: Array) -> tuple:
    """Return two numbers."""
    average = fits.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean(fits.var(axis=0))


@exercise(
    "GCV from the singular values",
    "Return the GCV score of ridge with an intercept. The data are centred. Try to do it from one "
    "SVD, without forming the $N \\times N$ matrix.",
    hints=[
        "The fitted values are $U$ times (share kept × $U^\\top y$).",
        "The degrees of freedom are the sum of the shares, and one more.",
    ],
    cases=[(X, y, 3.0) for X, y in CENTRED],
    mistakes=[
        ("1 + share.sum()", "share.sum()", "The intercept is a degree of freedom too."),
        (
            "1 + share.sum()",
            "1 + len(s)",
            "You counted every weight in full. Under ridge a "
            "direction counts only for the share that is kept.",
        ),
        (
            "len(y)) ** 2",
            "len(y))",
            "Each residual is divided by 1 − h before it is squared, so "
            "the divisor is squared too.",
        ),
    ],
)
def gcv_score(X: Array, y: Array, eta: float) -> float:
    """Return the estimate of the mean squared error on new data."""
    U, s, _ = np.linalg.svd(X, full_matrices=False)
    share = s**2 / (s**2 + eta)
    r = y - U @ (share * (U.T @ y))
    return np.mean(r**2) / (1 - (1 + share.sum()) / len(y)) ** 2


@exercise(
    "The leak",
    "This scores ridge on one held-out fold, where `held` is true. But the fit has learnt "
    "something from those rows. Find everything that it has learnt, and stop it.",
    hints=[
        "Which lines read all the rows of `X` or `y`?",
        "Three statistics are learnt before the weights are.",
    ],
    cases=[(X, y, np.arange(len(y)) % 4 == 3, 2.0) for X, y in TABLES],
    faulty=True,
    mistakes=[
        (
            "X[~held].mean(axis=0), X[~held].std(axis=0), y[~held].mean()",
            "X.mean(axis=0), X.std(axis=0), y.mean()",
            "The means and the scales are learnt from every row, the held-out ones included.",
        ),
        ("X[~held].std", "X.std", "The scales of X are still learnt from the held-out rows."),
        (
            "y[~held].mean",
            "y.mean",
            "The mean of y still includes the very targets to be predicted.",
        ),
        (
            "X[~held].mean(axis=0), X[~held].std",
            "X.mean(axis=0), X.std",
            "y is mended, but the means and scales of X are still learnt from the held-out rows.",
        ),
    ],
)
def fold_error(X: Array, y: Array, held: Array, eta: float) -> float:
    """Standardise X, fit ridge to the other rows, and return the held-out mean squared error."""
    x_mean, x_scale, y_mean = X[~held].mean(axis=0), X[~held].std(axis=0), y[~held].mean()
    X, y = (X - x_mean) / x_scale, y - y_mean
    A = X[~held]
    omega = np.linalg.solve(A.T @ A + eta * np.eye(A.shape[1]), A.T @ y[~held])
    return np.mean((y[held] - X[held] @ omega) ** 2)
