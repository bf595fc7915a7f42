"""The squared loss, as squares and as a bowl."""

import numpy as np

from samefit.display import Bars, Lab, Readout, colours, legend, panels, slider, styled
from samefit.labs.each._penguins import scatter, ten_penguins
from samefit.regression import ols


@styled()
def fit_by_hand() -> Lab:
    """Turn a line until the squares on its residuals have the least total area."""
    x, y = ten_penguins()
    slopes, ends = np.linspace(0, 1.1, 111), np.array([-4, 4])

    figure, (left, right) = panels(2)
    scatter(left, x, y)
    squares = Bars(left, facecolor=(colours.ERROR, 0.3), edgecolor=colours.ERROR, linewidth=1)
    squares.set_label("squared residuals")
    (line,) = left.plot(ends, ends, color=colours.LIKELIHOOD, label="your line", animated=True)
    left.set(ylim=(-2.9, 3.3), box_aspect=0.62)
    cm_per_kg = 0.62 * np.ptp(left.get_xlim()) / np.ptp(left.get_ylim())  # Square on the screen.

    right.plot(slopes, ((y - slopes[:, None] * x) ** 2).sum(axis=1), color=colours.LIKELIHOOD)
    (tangent,) = right.plot([], [], color=colours.GUIDE, label="tangent", animated=True)
    (dot,) = right.plot([], [], "o", color=colours.ERROR, ms=10, animated=True)
    right.set(xlim=(-0.05, 1.15), ylim=(0, None), xlabel="slope ω (kg/cm)", ylabel="loss L (kg²)")
    legend(figure)

    def update(slope: float) -> Readout:
        residual = y - slope * x
        loss, gradient = residual @ residual, -2 * x @ residual
        line.set_ydata(slope * ends)
        squares.set_data(x, x - np.sign(x) * abs(residual) * cm_per_kg, y, slope * x)
        dot.set_data([slope], [loss])
        tangent.set_data([slope - 0.2, slope + 0.2], [loss - 0.2 * gradient, loss + 0.2 * gradient])
        return {"loss L (kg²)": loss, "gradient dL/dω": round(gradient, 2)}

    return Lab(
        figure,
        update,
        {"slope": slider("slope ω", 0, 1.1, 0.1)},
        question="Which slope makes the red area smallest?",
        alt="Ten penguins with a square on each residual, beside the bowl of total area by slope.",
        presets={"Least squares": {"slope": ols(x, y).coef[0]}, "Too steep": {"slope": 0.9}},
    )
