"""Drawing a `Sample`, with axes and slider values that suit its scale."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from samefit.display import colours, literal, points, spaced_ticks
from samefit.display.controls import round_step
from samefit.labs.each._sample import Sample, with_unit

MOST_HANDLES = 24


class Scatter:
    """A sample's points, of which `chosen` can be dragged: all, or a few spread evenly along x."""

    def __init__(self, ax: Axes, sample: Sample) -> None:
        self._sample, N = sample, len(sample.x)
        self.chosen = np.linspace(0, N - 1, min(N, MOST_HANDLES)).round().astype(int)
        self.which = f" ({len(self.chosen)} of {N:,})" if N > MOST_HANDLES else ""
        x, y = sample.x[self.chosen], sample.y[self.chosen]
        others = np.delete(sample.x, self.chosen), np.delete(sample.y, self.chosen)
        ax.plot(*others, "o", color=colours.GUIDE, ms=3, mew=0)
        self._dots = dots(ax, x, y, f"{sample.noun}s")
        (self._mean,) = ax.plot([], [], "+", c=colours.DATA, ms=13, mew=2, animated=True, zorder=5)
        self.control = points(f"the {sample.noun}s", ax, x, y)

    def at(self, places: ArrayLike) -> Sample:
        """The sample with the chosen points at these places."""
        x, y = self._sample.x.copy(), self._sample.y.copy()
        x[self.chosen], y[self.chosen] = np.transpose(places)
        return replace(self._sample, x=x, y=y)

    def moved(self, places: ArrayLike) -> Sample:
        """The same, once it is drawn with a cross at its mean."""
        now = self.at(places)
        self._dots.set_data(np.transpose(places))
        self._mean.set_data([now.x.mean()], [now.y.mean()])
        return now


def dots(ax: Axes, x: np.ndarray, y: np.ndarray, label: str) -> Line2D:
    """A few points go on top of whatever moves. A crowd stays behind, or it would hide the fit."""
    look: dict[str, Any] = {"animated": True, "zorder": 5} if len(x) < 100 else {"ms": 2}
    return ax.plot(x, y, "o", color=colours.DATA, label=label, **look)[0]


def data_axes(ax: Axes, sample: Sample, x: ArrayLike = (), y: ArrayLike = ()) -> np.ndarray:
    """Name the axes, make room for the sample and for these x and y too, and return x's ends."""
    span(ax.xaxis, np.append(sample.x, x), with_unit(sample.x_name, sample.x_unit), 0.08)
    span(ax.yaxis, np.append(sample.y, y), with_unit(sample.y_name, sample.y_unit), 0.08)
    return np.array(ax.get_xlim())


def span(axis: Axis, values: ArrayLike, label: str, margin: float = 0) -> None:
    """Fit an axis to values of any size, under a label that may hold a lecturer's own words."""
    room = margin * np.ptp(values)
    across = axis is axis.axes.xaxis
    set_limits = axis.axes.set_xlim if across else axis.axes.set_ylim
    set_limits(np.min(values) - room, np.max(values) + room)
    axis.set_label_text(label, **literal())
    spaced_ticks(axis, 300 if across else np.inf, size=11)


def pin(dot: Line2D, x: float, y: float, marker: str = "o") -> None:
    """Place a dot. If it is off the chart, put an arrowhead at the edge that points to it."""
    assert isinstance(dot.axes, Axes)
    (left, right), (bottom, top) = dot.axes.get_xlim(), dot.axes.get_ylim()
    beyond = {"^": y > top, "v": y < bottom, "<": x < left, ">": x > right}
    arrow = next((arrow for arrow, is_off in beyond.items() if is_off), None)
    if arrow:
        across, up = 0.03 * (right - left), 0.03 * (top - bottom)
        x, y = np.clip([x, y], [left + across, bottom + up], [right - across, top - up])
    dot.set_data([x], [y])
    if dot.get_marker() != (arrow or marker):
        dot.set_marker(arrow or marker)


def significant(value: float, digits: int = 12) -> float:
    return float(f"{value:.{digits}g}")


def round_values(centre: float, unit: float, *counts: float) -> list[float]:
    """Round numbers for a slider, each near centre + count × unit."""
    step = round_step(abs(unit), 3)
    return [significant(round((centre + count * unit) / step) * step) for count in counts]


def rounded_beside(value: float, size: float, digits: int = 3) -> float:
    """Round to the place of this digit of ``size``, so that rounding error reads as 0."""
    return round(float(value), digits - 1 - math.floor(math.log10(abs(size))))
