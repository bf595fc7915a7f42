"""How sure a prediction is."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, styled
from samefit.labs.each._penguins import TEN, all_penguins, curve_axes, powers
from samefit.labs.each._shapes import band
from samefit.regression import best_posterior, posterior


@styled()
def predictive_band() -> Lab:
    """The curve of lesson 00 again, now with error bars."""
    x, y = all_penguins()
    best = best_posterior(powers(x[TEN]), y[TEN])

    figure, ax = panels()
    grid = curve_axes(ax)
    green = {"color": colours.POSTERIOR, "animated": True}
    (outer,) = ax.fill([20], [4], alpha=0.15, lw=0, label="a new penguin", **green)
    (inner,) = ax.fill([20], [4], alpha=0.35, lw=0, label="the true curve", **green)
    (curve,) = ax.plot(grid, grid, **green)
    legend(figure)

    def update(sigma: float, mu: float) -> Readout:
        belief = posterior(powers(x[TEN]), y[TEN], sigma, mu)
        mean = belief.predict(powers(grid))
        curve.set_ydata(mean)
        for shape, noise in (outer, True), (inner, False):
            reach = 2 * belief.predict_std(powers(grid), noise)
            shape.set_xy(band(grid, mean - reach, mean + reach))
        inside = abs(y - belief.predict(powers(x))) < 2 * belief.predict_std(powers(x))
        return {
            "unseen, inside the band": f"{np.delete(inside, TEN).mean():.0%}",
            "log evidence": belief.log_evidence,
        }

    return Lab(
        figure,
        update,
        {
            "sigma": log_slider("noise σ", 0.05, 1.5, 0.35),
            "mu": log_slider("prior width μ", 0.02, 20, 2),
        },
        question="Where does the fit know that it does not know?",
        alt="A curve through ten penguins inside two bands, which flare out beyond the data.",
        presets={
            "Best evidence": {"sigma": best.sigma, "mu": best.mu},
            "Too sure of the data": {"sigma": 0.05},
            "Too sure of the prior": {"mu": 0.02},
        },
    )
