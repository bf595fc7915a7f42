"""What one bad reading does under Gaussian and under Laplace noise."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, panels, slider, styled
from samefit.labs.each._penguins import scatter, ten_penguins
from samefit.regression import least_absolute, ols


@styled()
def outlier() -> Lab:
    """Misread one penguin's mass, and refit with the squared and with the absolute loss."""
    x, y = ten_penguins()
    ends, residuals = np.array([-4.0, 4.0]), np.linspace(-7, 7, 281)
    models = {
        "Gaussian": (ols, np.square, colours.LIKELIHOOD, "Gaussian noise: cost r²"),
        "Laplace": (least_absolute, np.abs, colours.RIVAL, "Laplace noise: cost |r|"),
    }

    figure, (left, right) = panels(2, width_ratios=(3, 2))
    scatter(left, x[:-1], y[:-1])
    left.set(ylim=(-4.5, 7.6))
    lines, dots = {}, {}
    for name, (_, cost, colour, label) in models.items():
        (lines[name],) = left.plot(ends, ends, color=colour, lw=3, label=label, animated=True)
        right.plot(residuals, cost(residuals), color=colour, lw=3)
        (dots[name],) = right.plot([], [], "D", color=colours.ERROR, ms=8, animated=True)
    (odd,) = left.plot([], [], "D", color=colours.ERROR, ms=9, label="misread", animated=True)
    right.set(xlim=(-6, 6), ylim=(0, 14), xlabel="its residual r (kg)", ylabel="what it costs")
    legend(figure)

    def update(height: float) -> Readout:
        misread = np.append(y[:-1], y[-1] + height)
        odd.set_data(x[-1:], misread[-1:])
        readout = {}
        for name, (solve, cost, *_) in models.items():
            fit = solve(x, misread)
            residual = (misread - fit.predict(x))[-1:]
            lines[name].set_ydata(fit.predict(ends))
            dots[name].set_data(residual, cost(residual))
            readout[f"{name} slope"] = round(fit.coef[0], 3)
        return readout

    return Lab(
        figure,
        update,
        {"height": slider("misread by (kg)", -5, 5, 3)},
        question="How far can one bad reading drag the line?",
        alt="Two lines fitted to ten penguins, one of them misread, beside the cost of a residual.",
        presets={
            "No error": {"height": 0},
            "Far above": {"height": 5},
            "Far below": {"height": -5},
        },
    )
