"""A teaser of Part I: a penalty turns a wild curve into a useful one."""

import numpy as np

from samefit.display import Lab, Readout, colours, legend, log_slider, panels, styled
from samefit.labs._penguins import TEN, all_penguins
from samefit.regression import ridge


@styled()
def tame_the_curve() -> Lab:
    """A polynomial of degree 9 through ten penguins, judged on all the others."""
    x, y = all_penguins()
    others = np.setdiff1d(np.arange(len(x)), TEN)
    grid = np.linspace(17, 23.3, 300)

    def powers(lengths: np.ndarray) -> np.ndarray:
        return ((lengths - x[TEN].mean()) / (np.ptp(x[TEN]) / 2))[:, None] ** np.arange(1, 10)

    figure, ax = panels()
    ax.plot(x[others], y[others], ".", color=colours.HELD_OUT, label="332 penguins it never saw")
    ax.plot(x[TEN], y[TEN], "o", color=colours.DATA, ms=8, label="10 penguins it was fitted to")
    (curve,) = ax.plot(grid, grid, color=colours.POSTERIOR, lw=3, label="the fit", animated=True)
    ax.set(xlim=grid[[0, -1]], ylim=(2, 7), xlabel="flipper length (cm)", ylabel="mass (kg)")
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
