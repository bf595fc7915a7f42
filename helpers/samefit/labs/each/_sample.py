"""The x and y of the labs that fit a line: the ten penguins, or a lecturer's own."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from samefit import labels
from samefit.display import abridged
from samefit.labs.each._penguins import TEN, all_penguins
from samefit.regression.inputs import feature_names, numbers

FEWEST = 3
SPREADS = 1e-30, 1e30
"""Within these, η = σ²/μ² and every other quantity on a slider is still a sound float."""


class Names(TypedDict, total=False):
    """What to call x and y, and their units. A pandas Series gives its own name."""

    x_name: str
    x_unit: str
    y_name: str
    y_unit: str


@dataclass(frozen=True, eq=False)
class Sample:
    """Points, with the sums that a line through their mean needs, and the words for them."""

    x: np.ndarray
    y: np.ndarray
    x_name: str
    x_unit: str
    y_name: str
    y_unit: str
    noun: str

    @cached_property
    def centred(self) -> tuple[np.ndarray, np.ndarray]:
        x = self.x - self.x.mean()
        return x if np.ptp(x) else 0 * x, self.y - self.y.mean()

    @cached_property
    def xx(self) -> float:
        """xᵀx, which is 0 if the points have been dragged into one column."""
        x, _ = self.centred
        return float(x @ x)

    @cached_property
    def best(self) -> float:
        """The least-squares slope, or 0 if all slopes are as good."""
        x, y = self.centred
        return float(x @ y / self.xx) if self.xx else 0.0

    @property
    def steepness(self) -> float:
        """The slope of the cloud's diagonal, which has the sign of `best` and is never 0."""
        return math.copysign(self.y.std() / self.x.std(), self.best)

    @property
    def noise(self) -> float:
        """The most likely σ, or a size to draw with if the points lie on a line."""
        sigma = math.sqrt(self.loss(self.best) / len(self.x))
        return sigma if sigma > 1e-6 * self.y.std() else 0.2 * self.y.std()

    def line(self, slope: float, x: np.ndarray) -> np.ndarray:
        """The line of this slope through the mean, which is the one with the best intercept."""
        return self.y.mean() + slope * (x - self.x.mean())

    def loss(self, slope: ArrayLike) -> np.ndarray:
        """The sum of squared residuals about that line, for one slope or many."""
        x, y = self.centred
        return np.sum((y - self.best * x) ** 2) + self.xx * np.subtract(slope, self.best) ** 2

    @property
    def in_words(self) -> str:
        return f"{len(self.x):,} {self.noun}s, {self.y_name} against {self.x_name}"

    @property
    def slope_label(self) -> str:
        if not (self.x_unit and self.y_unit):
            return "slope ω"
        return f"slope ω ({_grouped(self.y_unit)}/{_grouped(self.x_unit)})"

    @property
    def loss_label(self) -> str:
        return f"loss L ({_grouped(self.y_unit)}²)" if self.y_unit else "loss L"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def _grouped(unit: str) -> str:
    return unit if unit.isalpha() or len(unit) == 1 else f"({unit})"


def sample_of(
    x: ArrayLike | None,
    y: ArrayLike | None,
    *,
    x_name: str = "",
    x_unit: str = "",
    y_name: str = "",
    y_unit: str = "",
) -> Sample:
    """Check a caller's points and sort them by x. With none, take the ten penguins."""
    if x is None and y is None:
        if x_name or x_unit or y_name or y_unit:
            raise ValueError("Names and units describe your own data: give x and y too.")
        lengths, masses = all_penguins()
        return Sample(lengths[TEN], masses[TEN], "flipper length", "cm", "mass", "kg", "penguin")
    if x is None or y is None:
        raise ValueError("Give both x and y, or neither for the penguins.")
    x_name, y_name = _name(x_name, x, "x"), _name(y_name, y, "y")
    xs, ys = _column(x, "x"), _column(labels.aligned(y, labels.of(x), "y", "x"), "y")
    if len(xs) != len(ys):
        raise ValueError(f"x has {len(xs)} values and y has {len(ys)}: give one y for each x.")
    order = np.argsort(xs, kind="stable")
    x_unit, y_unit = (abridged(str(unit or ""), 10) for unit in (x_unit, y_unit))
    return Sample(xs[order], ys[order], x_name, x_unit, y_name, y_unit, "point")


def _name(given: str, values: ArrayLike, default: str) -> str:
    return abridged(str(given or (feature_names(values) or [default])[0]), 20)


def _column(values: ArrayLike, name: str) -> np.ndarray:
    array = numbers(values, name)
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} has shape {array.shape}: give a single column of numbers.")
    if array.size < FEWEST:
        raise ValueError(f"{name} has {array.size} value(s): give at least {FEWEST} points.")
    if not (spread := np.ptp(array)):
        raise ValueError(f"{name} never varies: give points with different values of {name}.")
    if not SPREADS[0] <= spread <= SPREADS[1]:
        raise ValueError(f"{name} spans {spread:.3g}, too far from 1 to draw: change its units.")
    if spread < 1e-8 * abs(array).max():
        raise ValueError(f"{name} varies only in its last digits: subtract {name}.min() from it.")
    return array.ravel()
