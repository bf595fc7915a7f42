"""The evidence p(y | σ, μ), and the σ and μ that maximise it."""

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .bayes import Posterior, log_evidence_of, posterior_of
from .inputs import Array
from .problem import prepare

# Beyond this factor on either side of the s², every direction is wholly kept or wholly dropped.
REACH = 1e12


def log_evidence(
    X: ArrayLike, y: ArrayLike, sigma: ArrayLike, mu: ArrayLike, intercept: bool = True
) -> Array:
    """Return `posterior`'s log evidence for arrays of σ and μ, which broadcast together."""
    sigma, mu = inputs.numbers(sigma, "sigma"), inputs.numbers(mu, "mu")
    inputs.deviation(sigma.min(), "sigma")
    inputs.deviation(mu.min(), "mu")
    return log_evidence_of(prepare(X, y, intercept), sigma, mu)


def best_posterior(X: ArrayLike, y: ArrayLike, intercept: bool = True) -> Posterior:
    """Return `posterior` at the σ and μ with the highest evidence.

    For a given η the best σ² is L_η(ω̂) / (N − intercept), so the search is over η alone.
    Where the evidence rises for ever, as it does for a target that the features do not predict,
    the result is the practical limit: weights of zero, or those of `ols`.
    """
    p = prepare(X, y, intercept)
    if not len(p.s) or not p.y.any():
        raise ValueError("X or y does not vary, so the evidence has no peak: check the columns.")
    rss = np.sum(p.residual() ** 2)
    low, high = p.s[-1] ** 2 / REACH, p.s[0] ** 2 * REACH
    for _ in range(4):  # The first grid finds the highest of any peaks, and the rest close in.
        etas = np.geomspace(low, high, 400)
        loss = rss + (etas[:, None] / (p.s**2 + etas[:, None])) @ p.z**2
        sigmas = np.sqrt(loss / (len(p.s) + p.spare))
        best = int(log_evidence_of(p, sigmas, sigmas / np.sqrt(etas)).argmax())
        low, high = etas[max(best - 1, 0)], etas[min(best + 1, len(etas) - 1)]
    return posterior_of(p, float(sigmas[best]), float(sigmas[best] / np.sqrt(etas[best])))
