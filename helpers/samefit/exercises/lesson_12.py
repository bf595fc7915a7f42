"""One idea."""

import numpy as np

from samefit.exercises.cases import FACTORS
from samefit.exercises.exercise import Array, exercise


@exercise(
    "A loss that ignores loudness",
    "Return the Itakura–Saito loss of `model` for the positive table `F`.",
    hints=["It depends only on the ratio of data to model.", "A perfect fit must cost 0."],
    cases=[(F + 1, C @ H.T) for F, C, H in FACTORS],
    mistakes=[
        ("F / model", "model / F", "The ratio is upside down, and this loss is not symmetric."),
        (" - 1", "", "A perfect fit costs you 1 in each cell. Subtract it."),
        ("- np.log", "+ np.log", "The logarithm has the wrong sign, so the loss has no minimum."),
    ],
)
def itakura_saito(F: Array, model: Array) -> float:
    """Return a number that is 0 only if model equals F."""
    ratio = F / model
    return np.sum(ratio - np.log(ratio) - 1)


@exercise(
    "The lasso from beliefs",
    "There is one centred feature `x`. The noise is Gaussian with standard deviation σ, and the "
    "weight has a Laplace prior of width τ. Return the MAP weight.",
    hints=[
        "First find η from σ and τ.",
        "Move $x^\\top y$ towards zero by $\\eta/2$, but never past it.",
    ],
    cases=[
        (np.array([-1.0, 0, 1]), np.array([-k, 0, k]), 1.5, 0.8) for k in (3.0, -4.0, 0.5, -1.0)
    ],
    mistakes=[
        (
            "2 * sigma**2 / tau",
            "sigma**2 / tau**2",
            "σ²/τ² is the rule for a Gaussian prior. For this one, η = 2σ²/τ.",
        ),
        ("eta / 2", "eta", "The threshold is η/2, since the square's slope carries a 2."),
        (
            "max(abs(x @ y) - eta / 2, 0)",
            "(abs(x @ y) - eta / 2)",
            "A weak weight is pushed past zero and changes sign. It should stop at zero.",
        ),
        (
            "np.sign(x @ y) * max(abs(x @ y)",
            "max((x @ y)",
            "Negative weights are lost. They too move towards zero.",
        ),
    ],
)
def lasso_weight(x: Array, y: Array, sigma: float, tau: float) -> float:
    """Return one number."""
    eta = 2 * sigma**2 / tau
    return np.sign(x @ y) * max(abs(x @ y) - eta / 2, 0) / (x @ x)


@exercise(
    "One rule for H",
    "This should update $H$ for any of the three losses, where the variance is "
    "the mean raised to the "
    "given `exponent`. It is right for exponent 0, but for exponent 1 it "
    "disagrees with lesson 08. Mend it.",
    hints=[
        "Put exponent = 1, and compare each half of the ratio with lesson 08.",
        "Noise has the variance of its *mean*. Which table holds the means?",
    ],
    cases=[(F + 1, C, H, exponent) for (F, C, H), exponent in zip(FACTORS, (1, 2, 0), strict=True)],
    faulty=True,
    mistakes=[
        (
            "model**exponent",
            "F**exponent",
            "The variance is taken from the data. It belongs to the mean, which is the model.",
        ),
        (
            "(model / variance).T",
            "model.T",
            "Both halves of the ratio are divided by the variance.",
        ),
    ],
)
def update_weights(F: Array, C: Array, H: Array, exponent: int) -> Array:
    """Return the new H."""
    model = C @ H.T
    variance = model**exponent
    return H * ((F / variance).T @ C) / ((model / variance).T @ C)
