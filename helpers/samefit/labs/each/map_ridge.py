"""Likelihood × prior = posterior, for a single slope."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, styled
from samefit.labs.each._penguins import scatter, ten_penguins
from samefit.labs.each._shapes import band, bell
from samefit.regression import ols, posterior, ridge

MU_RANGE = 0.01, 1.0


def _link(moved: str, sigma: float, mu: float, eta: float) -> dict[str, float]:
    """Keep η = σ²/μ². Moving η moves μ, and σ only once μ has reached an end."""
    if moved != "eta":
        return {"eta": sigma**2 / mu**2}
    wanted = sigma / np.sqrt(eta)
    mu = float(np.clip(wanted, *MU_RANGE))
    return {"mu": mu} if mu == wanted else {"mu": mu, "sigma": mu * np.sqrt(eta)}


@styled()
def map_ridge() -> Lab:
    """The prior pulls the slope of ten penguins towards zero, by an amount that only η sets."""
    x, y = ten_penguins()
    best = ols(x, y).coef[0]
    slopes, ends = np.linspace(-0.4, 0.9, 521), np.array([-4, 0, 4])

    figure, (left, right) = panels(2)
    (likelihood,) = left.plot([], [], color=colours.LIKELIHOOD, label="likelihood", animated=True)
    (prior,) = left.plot([], [], color=colours.PRIOR, label="× prior", animated=True)
    green = {"color": colours.POSTERIOR, "animated": True}
    (product,) = left.plot([], [], lw=3.5, label="∝ posterior", **green)
    (ridge_dot,) = left.plot([], [], "v", ms=10, label="ridge slope", **green)
    left.set(xlim=(-0.4, 0.9), ylim=(0, 1.15), yticks=[0, 1], xlabel="slope ω (kg/cm)")
    left.set(ylabel="density ÷ its peak")

    scatter(right, x, y)
    (fan,) = right.fill([0], [0], alpha=0.2, lw=0, label="± 2 s.d.", **green)
    right.plot(ends, best * ends, color=colours.LIKELIHOOD)
    right.plot(ends, 0 * ends, color=colours.PRIOR)
    (line,) = right.plot(ends, ends, lw=3.5, **green)
    legend(figure)

    def update(sigma: float, mu: float, eta: float) -> Readout:
        belief = posterior(x, y, sigma, mu)
        peak, sd = belief.mean[0], np.sqrt(belief.cov[0, 0])
        penalised = ridge(x, y, eta).coef[0]
        likelihood.set_data(slopes, bell(slopes, best, sigma / np.sqrt(x @ x)))
        prior.set_data(slopes, bell(slopes, 0, mu))
        product.set_data(slopes, bell(slopes, peak, sd))
        ridge_dot.set_data([penalised], [1.07])
        line.set_ydata(peak * ends)
        fan.set_xy(band(ends, (peak - 2 * sd) * ends, (peak + 2 * sd) * ends))
        return {
            "η = σ²/μ²": belief.eta,
            "least-squares slope": best,
            "MAP slope": peak,
            "ridge slope": penalised,
            "posterior s.d.": sd,
        }

    return Lab(
        figure,
        update,
        {
            "sigma": log_slider("noise σ", 0.04, 4, 0.4),
            "mu": log_slider("prior width μ", *MU_RANGE, 0.1),
            "eta": log_slider("η = σ²/μ²", 0.0016, 160_000, 16),
        },
        link=_link,
        question="Who wins, the data or the prior?",
        alt="Likelihood, prior and posterior of a slope, beside the line that each prefers.",
        presets={
            "Open mind": {"mu": 1},
            "Stubborn prior": {"mu": 0.02},
            "Clean data": {"sigma": 0.1},
            "Noisy data": {"sigma": 2},
            "A draw": {"eta": x @ x},
        },
    )
