"""The Gaussian likelihood of a line."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, slider, styled
from samefit.labs.each._penguins import scatter, ten_penguins
from samefit.labs.each._shapes import bell, sticks
from samefit.regression import ols


@styled()
def bells() -> Lab:
    """A bell of noise stands on the line at each penguin; their heights make the likelihood."""
    x, y = ten_penguins()
    best = ols(x, y).coef[0]
    slopes, ends = np.linspace(0.15, 1, 426), np.array([-5, 5])
    z = np.append(np.linspace(-3, 3, 31), np.nan)

    figure, (left, right) = panels(2, width_ratios=(3, 2))
    scatter(left, x, y)
    left.set(xlim=(-2.6, 4.2))
    blue = {"color": colours.LIKELIHOOD, "animated": True}
    (line,) = left.plot(ends, ends, **blue)
    (outlines,) = left.plot([], [], lw=1, alpha=0.6, label="noise bell", **blue)
    (heights,) = left.plot([], [], lw=4, solid_capstyle="butt", label="density there", **blue)
    (curve,) = right.plot(slopes, slopes, **blue)
    (dot,) = right.plot([], [], "o", ms=10, **blue)
    right.axvline(best, color=colours.GUIDE, ls="--", label="least-squares slope")
    right.set(xlim=(0.15, 1), ylim=(-30, 2), xlabel="slope ω (kg/cm)", ylabel="log likelihood ℓ")
    legend(figure)

    def update(sigma: float, slope: float) -> Readout:
        loss = ((y - np.append(slopes, slope)[:, None] * x) ** 2).sum(axis=1)
        log_likelihood = -loss / (2 * sigma**2) - len(x) / 2 * np.log(2 * np.pi * sigma**2)
        width = 0.14 / sigma  # A wider bell is lower, since its area stays 1.
        line.set_ydata(slope * ends)
        outlines.set_data(
            (x[:, None] + width * bell(z, 0, 1)).ravel(), (slope * x[:, None] + sigma * z).ravel()
        )
        heights.set_data(sticks(x, y, x + width * bell(y - slope * x, 0, sigma), y))
        curve.set_ydata(log_likelihood[:-1])
        dot.set_data([slope], [max(log_likelihood[-1], -29)])
        dot.set_marker("o" if log_likelihood[-1] > -29 else "v")  # It is below the axes.
        return {
            "log likelihood ℓ": log_likelihood[-1],
            "loss L (kg²)": loss[-1],
            "ℓ peaks at slope": round(slopes[log_likelihood[:-1].argmax()], 3),
        }

    return Lab(
        figure,
        update,
        {
            "sigma": log_slider("noise σ (kg)", 0.15, 1.2, 0.2),
            "slope": slider("slope ω", 0.2, 0.95, 0.45),
        },
        question="Does the noise level change which slope is most likely?",
        alt="A bell curve on the line at each of ten penguins, beside log likelihood by slope.",
        presets={
            "Best slope": {"slope": best},
            "Overconfident": {"slope": best, "sigma": 0.15},
            "Vague": {"slope": best, "sigma": 1},
            "Best slope and σ": {"slope": best, "sigma": np.std(y - best * x)},
        },
    )
