"""A teaser of Part I: a penalty turns a wild curve into a useful one."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, styled
from samefit.labs.each._penguins import TEN, all_penguins, curve_axes, powers
from samefit.regression import ridge


@styled()
def tame_the_curve() -> Lab:
    """A polynomial of degree 9 through ten penguins, judged on all the others."""
    x, y = all_penguins()
    others = np.setdiff1d(np.arange(len(x)), TEN)

    figure, ax = panels()
    grid = curve_axes(ax)
    (curve,) = ax.plot(grid, grid, color=colours.POSTERIOR, lw=3, label="the fit", animated=True)
    legend(figure)

    def update(eta: float) -> Readout:
        fit = ridge(powers(x[TEN]), y[TEN], eta)
        curve.set_ydata(fit.predict(powers(grid)))
        squares = (y - fit.predict(powers(x))) ** 2
        return {
            "error on the 10 (kg)": round(np.sqrt(squares[TEN].mean()), 2),
            "error on the 332 (kg)": round(np.sqrt(squares[others].mean()), 2),
        }

    return Lab(
        figure,
        update,
        {"eta": log_slider("penalty η", 1e-9, 1e3, 1e-9)},
        question="Can a curve that fits worse predict better?",
        alt="Penguin mass against flipper length, with a curve that straightens as η grows.",
        presets={"Tamed": {"eta": 0.3}, "Flattened": {"eta": 1e3}},
    )
