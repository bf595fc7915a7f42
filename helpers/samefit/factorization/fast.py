"""The fast method: take an update, then carry on in the same direction if that helps.

Extrapolating multiplicative updates, one factor at a time, follows Hien, Leplat and Gillis.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from .arrays import Array, Factors, distributions, divide, normalised, totals
from .hals import hals
from .losses import Euclidean, ItakuraSaito, Loss, Point
from .smoothing import SmoothedKL

MOMENTUM = 0.95
# A multiplicative update minimises a loose bound, so its step is too short, most of all early on.
# It is stretched by a factor that falls, at each failure, towards one that is stable (below 4/3).
STRETCH, STABLE, RETREAT = 3.0, 1.25, 0.6
# Such an update cannot leave zero, and is slow to leave its neighbourhood. So an entry never
# falls below FLOOR of its row, momentum shrinks it by no more than the factor BRAKE, and now and
# then one that grows by the factor GROWING jumps to as much as LIFT of its row's mean.
FLOOR = 1e-16
BRAKE = 0.9
GROWING = 1.001
LIFT, LIFT_EVERY = 1e-2, 4
NUDGE = 1e-3
CLEARLY = 1 - 1e-12  # Where J is flat, rounding must not be what chooses the step.


def fast(loss: Loss, C: Array, H: Array, nudge: bool = False) -> Iterator[Point]:
    """Yield the point after each iteration, for ever. J never rises.

    A bold step that would raise J gives way to the plain update, which cannot. A start that may
    have zeros or equal topics needs a `nudge`.
    """
    words, lengths = loss.data.margins
    total, row = lengths.sum(), np.full(C.shape[1], FLOOR)
    if isinstance(loss, ItakuraSaito):  # It minds the smallest entry as much as the largest.
        row *= loss.data.values.min() / loss.data.values.max()
    floors = (words / total)[:, None] * row, lengths[:, None] * row
    if isinstance(loss, Euclidean):  # Its sweeps keep each column in one piece of memory.
        floors = np.asfortranarray(floors[0]), np.asfortranarray(floors[1])

    def update(C: Array, H: Array) -> Point:
        point = loss.at(C, H)
        C, H = hals(loss, point) if isinstance(loss, Euclidean) else loss.alternating(point)
        return loss.at(*_normalised_and_floored(C, H, floors))

    scaled = _normalised_and_floored(C, H * (total / totals(C).dot(totals(H))), floors)
    if nudge:
        J_start, point = loss.at(C, H).J, update(*_nudged(*scaled))
        if J_start < point.J and not _has_equal_topics(scaled[0]):  # the nudge spoilt a good fit
            point = update(*_normalised_and_floored(C, H, floors))
    else:
        point = update(*scaled)
    if isinstance(loss, Euclidean):
        return _with_momentum(loss, point, floors)
    return _stretched(loss, point, floors)


def _with_momentum(loss: Euclidean, point: Point, floors: Factors) -> Iterator[Point]:
    """Move on from each update X to X + β (X − X_old), in both factors at once."""
    C, H, run = point.C, point.H, 0
    while True:
        yield point
        run += 1
        old_C, old_H, beta = C, H, _beta(run)
        C, H = hals(loss, point)
        trial = loss.at(
            np.maximum(C + beta * (C - old_C), floors[0]),
            np.maximum(H + beta * (H - old_H), floors[1]),
        )
        if trial.J <= CLEARLY * point.J:
            point = trial
        else:
            C, H = _normalised_and_floored(C, H, floors)
            point, run = loss.at(C, H), 0


def _stretched(loss: Loss, point: Point, floors: Factors) -> Iterator[Point]:
    """Stretch each half of a multiplicative update, and add momentum before the other half."""

    def extrapolate(X: Array, U: Array, old: Array, other: Array, floor: Array) -> Factors:
        """From a factor X and its update U, return the next `old`, and the factor to try."""
        new = np.maximum(X + stretch * (U - X), 0.5 * U)
        ahead = np.maximum(new + _beta(run) * (new - old), BRAKE * new)
        if lifting:
            lift = LIFT / (1 + failed_lifts) ** 3 / new.shape[1] * totals(new.T)[:, None]
            np.maximum(ahead, (new > GROWING * old) * lift, out=ahead)
        np.maximum(ahead, floor, out=ahead)
        # The update gets the mass of each row right, so going further could only spoil that.
        weights = totals(other)
        ahead *= divide(U.dot(weights), ahead.dot(weights))[:, None]
        # A lift is a jump, and only a part of it may go on as momentum.
        return np.maximum(new, 0.5 * ahead), ahead

    old_C, old_H, stretch, run, failed_lifts = point.C, point.H, STRETCH, 0, 0
    for iteration in count(1):
        yield point
        run, lifting = run + 1, iteration % LIFT_EVERY == 0
        plain_C = loss.next_C(point)
        old_C, C = extrapolate(point.C, plain_C, old_C, point.H, floors[0])
        if isinstance(loss, SmoothedKL):  # Its prior fixes the scale of each topic.
            C = distributions(C)
        old_H, H = extrapolate(point.H, loss.next_H(C, point.H), old_H, C, floors[1])
        trial = loss.at(C, H)
        if trial.J <= CLEARLY * point.J:
            point = trial
            continue
        point = loss.at(*_normalised_and_floored(plain_C, loss.next_H(plain_C, point.H), floors))
        old_C, old_H, stretch = point.C, point.H, STABLE + RETREAT * (stretch - STABLE)
        if lifting:
            failed_lifts += 1
        else:
            run //= 2


def _beta(run: int) -> float:
    """Return the momentum, which builds up over a run of steps that succeed."""
    return min(run / (run + 3), MOMENTUM)


def _normalised_and_floored(C: Array, H: Array, floors: Factors) -> Factors:
    """Move the scale of each topic into H, and keep both factors off zero."""
    C, H = normalised(C, H)
    return np.maximum(C, floors[0]), np.maximum(H, floors[1])


def _nudged(C: Array, H: Array) -> Factors:
    """Add a little fixed noise, which fills zeros and tells identical topics apart."""
    rng = np.random.default_rng(0)
    C, H = (X + NUDGE * X.mean(axis=1, keepdims=True) * rng.random(X.shape) for X in (C, H))
    return C, H


def _has_equal_topics(C: Array) -> bool:
    """Say whether two topics are the same: a saddle that no update leaves by itself."""
    return len({topic.tobytes() for topic in C.T.round(12)}) < C.shape[1]
