"""How sure a prediction is."""

from typing import Any

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, styled
from samefit.labs.each._penguins import curve_axes, powers, unseen_penguins
from samefit.labs.each._shapes import band
from samefit.regression import best_posterior, posterior


@styled()
def predictive_band() -> Lab:
    """The curve of lesson 00 again, now with error bars."""
    new_x, new_y = unseen_penguins()
    features = powers(new_x)

    figure, ax = panels()
    grid, dots, ten = curve_axes(ax)
    x, y = np.transpose(ten.value)
    best = best_posterior(powers(x), y)
    green = {"color": colours.POSTERIOR, "animated": True}
    (outer,) = ax.fill([20], [4], alpha=0.15, lw=0, label="a new penguin", **green)
    (inner,) = ax.fill([20], [4], alpha=0.35, lw=0, label="the true curve", **green)
    (curve,) = ax.plot(grid, grid, **green)
    legend(figure)

    def update(sigma: float, mu: float, points: Any) -> Readout:
        x, y = np.transpose(points)
        belief = posterior(powers(x), y, sigma, mu)
        dots.set_data(x, y)
        mean = belief.predict(powers(grid))
        curve.set_ydata(mean)
        for shape, noise in (outer, True), (inner, False):
            reach = 2 * belief.predict_std(powers(grid), noise)
            shape.set_xy(band(grid, mean - reach, mean + reach))
        inside = abs(new_y - belief.predict(features)) < 2 * belief.predict_std(features)
        return {
            "unseen, inside the band": f"{inside.mean():.0%}",
            "log evidence": belief.log_evidence,
        }

    return Lab(
        figure,
        update,
        {
            "sigma": log_slider("noise σ", 0.05, 1.5, 0.35),
            "mu": log_slider("prior width μ", 0.02, 20, 2),
            "points": ten,
        },
        question="Where does the fit know that it does not know?",
        alt="A curve through ten penguins inside two bands, which flare out beyond the data.",
        presets={
            "Best evidence": {"sigma": best.sigma, "mu": best.mu},
            "Too sure of the data": {"sigma": 0.05},
            "Too sure of the prior": {"mu": 0.02},
        },
        hint="Drag one of the ten.",
    )
