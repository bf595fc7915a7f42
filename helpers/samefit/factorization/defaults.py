"""The fit that is given neither a seed nor a start, and is free to choose its own way down."""

from collections.abc import Callable, Iterator

import numpy as np

from samefit.progress import still_working

from . import starts
from .arrays import Array, Factors, distributions
from .descent import descend
from .fast import fast
from .losses import KL, Euclidean, Loss, Point
from .smoothing import SmoothedKL
from .storage import Dense, Sparse, store
from .swapping import with_swaps

HEAT = 6  # So many iterations mostly show which start leads to the better optimum.
# Single precision pays from so many entries. It has the range for a model of entries down to LEAST,
# where the largest is about 1, and it has the digits for a J down to CLOSE of the size of F.
LARGE, LEAST, CLOSE = 20_000, 1e-16, 1e-3
# From so many documents, one in EVERY shows the topics nearly as well as all of them do,
# and they have their shape within SAMPLE_ITER iterations.
PLENTY, EVERY, SAMPLE_ITER = 20_000, 8, 20
UNSEEN = 0.1  # The weight of p(w) in each of the sample's topics, for the words that it missed.


def by_default(loss: Loss, K: int, rough: bool) -> Iterator[Point]:
    """Yield the points of the fit that suits this loss and this F. A rough one needs few digits."""
    data = loss.data
    many = isinstance(data, Sparse) and np.count_nonzero(data.margins[1]) >= PLENTY
    if many and isinstance(loss, KL):
        yield from fast(loss, *_from_a_sample(loss, K))
    elif isinstance(loss, SmoothedKL):
        yield from fast(loss, *starts.for_text(data.F, K))
    elif isinstance(loss, Euclidean):
        yield from _roughly(fast, loss, starts.from_svd(data.F, K), rough)
    elif isinstance(data, Dense):
        yield from _roughly(with_swaps, loss, starts.levelled(data, K), rough)
    else:
        heats = (_heat(loss, start(data.F, K)) for start in (starts.for_text, starts.from_svd))
        point, run = min(heats, key=lambda heat: heat[0].J)
        yield loss.at(point.C, point.H)  # The other run may have overwritten the point's R.
        yield from run


def _from_a_sample(loss: KL, K: int) -> Factors:
    """Fit the topics to a sample of the documents, and guess from them every document's mix.

    That fit has no smoothing, with which it would more often miss a small topic.
    """
    F, (words, lengths) = loss.data.F, loss.data.margins
    documents = np.random.default_rng(0).permutation(np.flatnonzero(lengths))[::EVERY]
    part = KL(store(F[:, np.sort(documents)]))
    for state in descend(part, by_default(part, K, rough=False), SAMPLE_ITER, None):
        still_working()
        C = state.point.C
    C = distributions(C) + UNSEEN * distributions(words)[:, None]
    # Sharing each word out among the topics leaves the mixes too even, so they are squared.
    shares = F.T @ distributions(C.T).T
    return C, lengths[:, None] * distributions(distributions(shares.T) ** 2).T


def _heat(loss: Loss, start: Factors) -> tuple[Point, Iterator[Point]]:
    """Run a few iterations. Return the point that they reach, and the run, which can go on."""
    run = fast(loss, *start)
    for _ in range(HEAT):
        still_working()
        point = next(run)
    return point, run


def _roughly(
    method: Callable[[Loss, Array, Array], Iterator[Point]], loss: Loss, start: Factors, rough: bool
) -> Iterator[Point]:
    """Run a fast method in single precision, as a fit that stops at the noise seldom needs more.

    On a large dense F that saves up to half the time, until the fit is so close that it would show.
    """
    data, (C, H) = loss.data, start
    if rough and isinstance(data, Dense) and data.F.size >= LARGE and _faintest(data) >= LEAST:
        data.work_in(np.float32)
        for point in method(loss, C, H):
            C, H = point.C, point.H
            if point.J / loss.size < CLOSE:
                break
            yield point
        data.work_in(np.float64)
    yield from method(loss, C, H)


def _faintest(data: Dense) -> float:
    """Return the least positive entry of the model that has one topic."""
    words, lengths = data.margins
    return words[words > 0].min() * lengths[lengths > 0].min() / lengths.sum()
