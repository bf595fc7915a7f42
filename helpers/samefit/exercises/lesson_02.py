"""Maximum likelihood."""

import numpy as np

from samefit.exercises.cases import CENTRED, TABLES
from samefit.exercises.exercise import Array, exercise


@exercise(
    "Score the residuals",
    "Return the log likelihood of some residuals under independent Gaussian noise, with all its "
    "constants.",
    hints=[
        "Each residual gives $-r_n^2 / 2\\sigma^2 - \\frac{1}{2} \\log 2\\pi\\sigma^2$.",
        "The second term comes once for every residual.",
    ],
    cases=[(y, sigma) for (_, y), sigma in zip(CENTRED, (2.0, 0.7, 3.0), strict=True)]
    + [(np.linspace(-3, 3, 2000), 1.5)],
    mistakes=[
        ("sigma**2", "sigma", "You used σ where the variance σ² belongs."),
        (
            "len(r) / 2",
            "1 / 2",
            "You counted the normaliser once. Each of the N bells has its own.",
        ),
        (
            " - len(r) / 2 * np.log(2 * np.pi * sigma**2)",
            "",
            "The normaliser is missing. Without it a larger σ would always look better.",
        ),
        ("(2 * sigma**2)", "sigma**2", "The 2 is missing from the exponent's 2σ²."),
        (
            "-(r @ r) / (2 * sigma**2) - len(r) / 2 * np.log(2 * np.pi * sigma**2)",
            "np.log(np.prod(np.exp(-(r**2) / 2 / sigma**2) / (2 * np.pi) ** 0.5 / sigma))",
            "With many residuals the product of the densities rounds to 0. Take "
            "the logarithms first.",
        ),
    ],
)
def gaussian_score(r: Array, sigma: float) -> float:
    """Return the log likelihood of the residuals r."""
    return -(r @ r) / (2 * sigma**2) - len(r) / 2 * np.log(2 * np.pi * sigma**2)


@exercise(
    "How noisy?",
    "Fit `y` to `X` with an intercept, and estimate σ with the correction for the degrees of "
    "freedom. The data are not centred.",
    hints=["Centre, solve, and sum the squared residuals.", "The fit used up $M + 1$ dimensions."],
    cases=TABLES,
    mistakes=[
        ("(N - M - 1)", "N", "Dividing by N gives the maximum-likelihood value, which runs low."),
        (
            "(N - M - 1)",
            "(N - M)",
            "You allowed for the weights, but the intercept uses up a degree of freedom too.",
        ),
        ("(N - M - 1)", "(N - 1)", "You allowed for the intercept, but not for the M weights."),
        ("np.sqrt", "", "That is the variance σ². Take its square root."),
        (
            "X - X.mean(axis=0), y - y.mean()",
            "X, y",
            "The data are not centred, so your fit has no intercept.",
        ),
    ],
)
def noise_level(X: Array, y: Array) -> float:
    """Return the estimate of σ."""
    N, M = X.shape
    X, y = X - X.mean(axis=0), y - y.mean()
    r = y - X @ np.linalg.lstsq(X, y)[0]
    return np.sqrt(r @ r / (N - M - 1))


@exercise(
    "Good scales and bad",
    "Each penguin was weighed on different scales, so sample $n$ has its own known noise "
    "$\\sigma_n$. Work out the log likelihood, and return the weights that maximise it. Use no "
    "intercept.",
    hints=[
        "Now $\\sigma_n$ cannot come out of the sum. The loss is $\\sum_n (r_n / \\sigma_n)^2$.",
        "That is plain least squares, once each row of $X$ and each $y_n$ is "
        "divided by $\\sigma_n$.",
    ],
    cases=[(X, y, np.linspace(0.5, 2, len(y))) for X, y in TABLES],
    mistakes=[
        ("1 / sigmas", "sigmas**0", "That is ordinary least squares, which trusts all alike."),
        ("1 / sigmas", "sigmas", "You gave the noisiest samples the most say. Divide by σ."),
        ("1 / sigmas", "sigmas**-0.5", "Your loss weights each square by 1/σ. It should be 1/σ²."),
        ("1 / sigmas", "sigmas**-2", "Dividing the rows by σ² weights each square by 1/σ⁴."),
    ],
)
def weighted_fit(X: Array, y: Array, sigmas: Array) -> Array:
    """Return the maximum-likelihood weights."""
    trust = 1 / sigmas
    return np.linalg.lstsq(X * trust[:, None], y * trust)[0]


@exercise(
    "It worked on ten readings",
    "This picks the likeliest of several guesses at a true mass, from readings with Gaussian "
    "noise of $\\sigma = 1$. With ten readings it is right. With a thousand it always picks the "
    "first guess. Mend it.",
    hints=["Print `scores` for 1,000 readings.", "Lesson 00 tossed 2,000 coins."],
    cases=[(np.linspace(2, 6, N), np.array([1.0, 4, 6])) for N in (10, 1000)]
    + [(np.linspace(0, 4, 2000), np.array([5.0, 3, 2, 1]))]
    + [(np.repeat([0.0, 8], [750, 250]), np.array([5.0, 0, 2]))],
    faulty=True,
    mistakes=[
        (
            "np.log(densities).sum(axis=1)",
            "densities.prod(axis=1)",
            "The product is too small "
            "for a computer to hold, so every score is 0. Add the logarithms: take them first.",
        ),
        (
            "np.log(densities)",
            "densities",
            "You added the densities, but independent readings multiply. Add their logarithms.",
        ),
    ],
)
def likeliest(readings: Array, guesses: Array) -> float:
    """Return the guess with the highest likelihood."""
    densities = np.exp(-((readings - guesses[:, None]) ** 2) / 2) / np.sqrt(2 * np.pi)
    scores = np.log(densities).sum(axis=1)
    return guesses[scores.argmax()]
