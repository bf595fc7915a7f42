"""Run an update until the fit has converged."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Array, Factors
from .losses import ItakuraSaito, Loss, Point
from .storage import Dense

TOL, WINDOW = 1e-7, 10
# Without a `tol`, a fit stops once what it gains is lost in the noise of F. That is soon, so the
# window is short. Gains of this share of J count, however closely the fit follows F.
SHORT_WINDOW, NOTICEABLE = 2, 0.01
# Towards an exact fit they can go on for thousands of iterations, so a MINUTE share of the size of
# F never counts. If F has so few entries that people will check the fit by eye, it is the share
# that the usual `tol` overlooks.
MINUTE, BY_EYE = 1e-8, 1000


class State(NamedTuple):
    """Where a run has got to. The history is the run's own, and goes on growing."""

    point: Point
    history: Sequence[float]
    converged: bool


def repeat(update: Callable[[Point], Factors], loss: Loss, C: Array, H: Array) -> Iterator[Point]:
    """Yield the point after each application of a textbook update, for ever."""
    point = loss.at(C, H)
    while True:
        point = loss.at(*update(point))
        yield point


def promised_gain(loss: Loss, point: Point) -> float:
    """Sum, over the entries of C and H, what a Newton step in that entry alone would gain.

    The step stops at zero, so the sum vanishes just where the Karush–Kuhn–Tucker conditions
    hold. It sees a tiny entry that ought to grow, which J does not show for many iterations.
    """
    gain = 0.0
    for X, (slope, curvature) in zip((point.C, point.H), loss.derivatives(point), strict=True):
        step = np.maximum(-slope / np.maximum(curvature, 1e-200), -X)
        gain -= np.sum(step * (slope + curvature * step / 2))
    return gain


def lost_in_noise(loss: Loss, J: float) -> float:
    """Return the largest gain that a fit without a `tol` does not go on for."""
    minute = (MINUTE if loss.data.values.size > BY_EYE else TOL * loss.near_exact) * loss.size
    noise = loss.noise * min(loss.size, (J * loss.size / loss.loose) ** 0.5)
    return max(min(noise, NOTICEABLE * J), minute) + loss.data.rounding * loss.size


def has_converged(loss: Loss, point: Point, history: Sequence[float], tol: float | None) -> bool:
    """Say whether J has all but stopped falling, is not picking up, and has no way down."""
    rounding = loss.data.rounding * loss.size
    if tol is None:
        window, enough = SHORT_WINDOW, lost_in_noise(loss, point.J)
    elif tol == 0 or len(history) % WINDOW:
        return False
    else:
        window, enough = WINDOW, tol * max(point.J, loss.near_exact * loss.size) + rounding
    if len(history) <= 2 * window:
        return False
    first, middle, last = history[-1 - 2 * window], history[-1 - window], history[-1]
    slow = first - last <= enough
    slowing = middle - last <= first - middle + rounding
    if not (slow and slowing and promised_gain(loss, point) <= enough):
        return False
    if tol is None or not isinstance(loss, ItakuraSaito):
        return True
    # This loss is logarithmic, and has long plateaus that only a steadily growing entry betrays.
    pairs = zip(loss.alternating(point), (point.C, point.H), strict=True)
    return all((new <= (1 + tol**0.5) * old).all() for new, old in pairs)


def descend(
    loss: Loss, points: Iterator[Point], max_iter: int, tol: float | None
) -> Iterator[State]:
    """Yield the state after each iteration, until the fit converges or runs out of them."""
    history = array("d")
    for _, point in zip(range(max_iter), points, strict=False):
        # Every update descends, but at the bottom the computed J wobbles in its last digits.
        rounding = loss.data.rounding * (loss.size + point.J)
        wobble = history and 0 < point.J - history[-1] <= 1e3 * rounding
        history.append(history[-1] if wobble else point.J)
        converged = has_converged(loss, point, history, tol)
        if converged and isinstance(loss.data, Dense) and loss.data.is_single:
            loss.data.work_in(np.float64)  # The loss that people will quote has all its digits.
            J = loss.at(point.C, point.H).J
            history = array("d", [*np.maximum(history[:-1], J), J])
        yield State(point, history, converged)
        if converged:
            return
