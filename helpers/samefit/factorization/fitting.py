"""The public functions: check the arguments once, then run a method."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from types import EllipsisType
from typing import Any

import numpy as np
from scipy import sparse

from samefit import checks, labels
from samefit.checks import Seed
from samefit.progress import bar
from samefit.warning import ConvergenceWarning, warn

from . import inputs, starts
from .arrays import Factors, normalised
from .defaults import by_default
from .descent import TOL, State, descend, repeat
from .fast import fast
from .losses import KL, LOSSES, Euclidean, Loss
from .results import NMF, PLSA
from .smoothing import SmoothedKL
from .storage import Stored, store

MAX_ITER = 10_000
NEGLIGIBLE = 1e-60
MOST_SMOOTHING = 1e15


def nmf(
    F: Any,
    K: int,
    loss: str = "kl",
    method: str = "fast",
    start: Any = None,
    *,
    seed: Seed | EllipsisType = ...,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
) -> NMF:
    """Find non-negative C and H at a local minimum of the divergence of C Hᵀ from F.

    Parameters
    ----------
    F : list, array, DataFrame or SciPy sparse matrix, M × N
        Non-negative; a row for each word and a column for each document. Except for
        the Itakura–Saito loss, entries below 1e-60 of the largest count as zero.
    K : int
        The number of topics. It may exceed M and N.
    loss : "kl", "euclidean" or "itakura-saito"
        With P = C Hᵀ, these are Σ F log(F / P) − F + P, Σ (F − P)² and
        Σ F / P − log(F / P) − 1.
    method : "fast", "alternating" or "joint"
        "alternating" is the multiplicative update of Lee and Seung, C first. "joint", for the
        KL loss only, is EM. Both are the plain formulas, so an entry that starts at zero, or
        underflows to it, stays there, and can keep the fit from ever converging.
        "fast" extrapolates its updates and can leave zeros; its columns of C sum to 1.
    start : (C, H), M × K and N × K, optional
        With neither `start` nor `seed`, the fast method starts the KL and Euclidean losses from
        the SVD of F, and any other fit takes ``seed=0``. Either way, it is the same each time.
    seed : int, numpy.random.Generator or None, optional
        Start from ``random_start(F, K, seed)``. An integer gives the same start each time, and
        None a fresh one.
    max_iter : int
        A fit that has not converged by then gives a `ConvergenceWarning`, unless `tol` is 0.
    tol : float, optional
        The fit has converged when neither the last 20 iterations nor a Newton step in each
        entry gains this share of the objective. With 0, exactly `max_iter` iterations run
        and convergence is never claimed. By default it is 1e-7, but a fit from the SVD stops
        sooner, once its gains are lost in the noise: when neither the last 4 iterations nor the
        Newton steps gain 3e-4 Σ F (KL) or 2e-5 Σ F² (Euclidean). For a close fit the limit is
        lower, and at most 1 % of the objective. Unless F is tiny, a gain below 1e-8 of that sum
        never counts.

    Returns
    -------
    NMF

    See Also
    --------
    samefit.plsa : The KL fit, as probabilities.
    samefit.factorization.nmf_steps : The same fit, an iteration at a time.
    samefit.factorization.divergence : The objective at any C and H.

    References
    ----------
    Lee and Seung (2001). Algorithms for non-negative matrix factorization. Advances in Neural
    Information Processing Systems 13.

    Examples
    --------
    >>> import samefit as sf
    >>> F = [[2, 4, 0], [1, 2, 0], [0, 0, 3]]
    >>> fit = sf.nmf(F, K=2)
    >>> fit
    NMF(3 × 3, K=2, kl loss ≈ 0, converged)
    >>> (fit.C @ fit.H.T).round(2)
    array([[2., 4., 0.],
           [1., 2., 0.],
           [0., 0., 3.]])
    """
    run = _prepare(F, K, loss, method, start, seed, max_iter, tol, smoothing=0)
    return _run_to_end("NMF", *run, tol)


def plsa(
    F: Any,
    K: int,
    method: str = "fast",
    start: Any = None,
    *,
    seed: Seed | EllipsisType = ...,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
    smoothing: float = 0,
) -> PLSA:
    """Maximise Σ F log P, where P(w, d) = Σ_z p(w|z) p(z) p(d|z).

    Its maxima are the minima of `nmf` with the KL loss.

    Parameters
    ----------
    F : list, array, DataFrame or SciPy sparse matrix, M × N
        Counts, with a row for each word and a column for each document.
    K : int
        The number of topics.
    method : "fast", "em" or "alternating"
        The textbook's is "em", which `nmf` calls "joint".
    start : (C, H), M × K and N × K, optional
        It stands for P ∝ C Hᵀ.
    seed, max_iter, tol
        As in `nmf`.
    smoothing : float
        α puts a Dirichlet prior on each p(w|z) and p(z|d), worth α tokens in each entry. The fit
        then maximises Σ F log P + α Σ log(M p(w|z)) + α Σ log(K p(z|d)).

    Returns
    -------
    PLSA

    See Also
    --------
    samefit.nmf : The same fit, as two factors.
    samefit.choose_k : Choosing the number of topics.
    samefit.factorization.restarts : The fits from several starts.

    References
    ----------
    Hofmann (1999). Probabilistic latent semantic indexing. Proceedings of SIGIR 22, 50–57.

    Examples
    --------
    >>> import samefit as sf
    >>> F = [[2, 4, 0], [1, 2, 0], [0, 0, 3]]
    >>> fit = sf.plsa(F, K=2)
    >>> sorted(fit.p_z.round(2).tolist())
    [0.25, 0.75]
    >>> sorted(fit.top_words(["goal", "match", "flour"], n=1))
    [['flour'], ['goal']]
    """
    run = _prepare(F, K, "kl", _as_nmf_method(method), start, seed, max_iter, tol, smoothing)
    return replace(_run_to_end("pLSA", *run, tol).to_plsa(), smoothing=smoothing)


def nmf_steps(
    F: Any,
    K: int,
    loss: str = "kl",
    method: str = "fast",
    start: Any = None,
    *,
    seed: Seed | EllipsisType = ...,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
) -> Iterator[NMF]:
    """Yield the fit F ≈ C Hᵀ after each iteration. The last is what `nmf` returns.

    Bad arguments are refused by the call itself, before the first step. It never warns, since
    each step has its own `converged`.

    Parameters
    ----------
    F, K, loss, method, start, seed, max_iter, tol
        As in `nmf`.

    Yields
    ------
    NMF
        It shares no array with the others.

    See Also
    --------
    samefit.nmf : The finished fit.
    samefit.factorization.plsa_steps : The same, as probabilities.

    Examples
    --------
    >>> import samefit as sf
    >>> F = [[2, 4, 0], [1, 2, 0], [0, 0, 3]]
    >>> steps = sf.factorization.nmf_steps(F, 2, method="alternating", max_iter=3, tol=0)
    >>> first, second, third = [fit.history[-1] for fit in steps]
    >>> print(first > second > third)
    True
    """
    result, states = _prepare(F, K, loss, method, start, seed, max_iter, tol, smoothing=0)
    return (result(state) for state in states)


def _run_to_end(
    label: str, result: Callable[[State], NMF], states: Iterator[State], tol: float | None
) -> NMF:
    with bar(f"Fitting {label}") as tick:
        for state in states:
            tick(len(state.history))
    if tol != 0 and not state.converged:  # tol=0 asks for a fixed number of iterations.
        warn(
            f"{label} has not converged by max_iter={len(state.history)}: raise max_iter, "
            "or pass tol=0 if you want just that many iterations.",
            ConvergenceWarning,
        )
    return result(state)


def _prepare(
    F: Any,
    K: int,
    loss: str,
    method: str,
    start: Any,
    seed: Seed | EllipsisType,
    max_iter: int,
    tol: float | None,
    smoothing: float,
) -> tuple[Callable[[State], NMF], Iterator[State]]:
    """Return what turns a state into a result, which copies the history, and the states."""
    counts, K = inputs.counts(F), checks.whole(K, "K", 1)
    words, documents = labels.of(F), labels.of(F, 1)
    checks.choice(loss, "loss", LOSSES)
    checks.choice(method, "method", LOSSES[loss].methods, f"with loss={loss!r}, ")
    max_iter = checks.whole(max_iter, "max_iter", 1)
    from_svd = start is None and seed is ... and method == "fast" and loss != "itakura-saito"
    if tol is not None or not from_svd:
        tol = checks.non_negative(TOL if tol is None else tol, "tol")
    data, unit = _in_units(counts, 0 if loss == "itakura-saito" else NEGLIGIBLE)
    alpha = checks.non_negative(smoothing, "smoothing") / unit
    if alpha > MOST_SMOOTHING:
        raise ValueError(
            f"smoothing is {smoothing!r}, which leaves no trace of F: "
            f"give at most {MOST_SMOOTHING * unit:.0e}."
        )
    if np.log10(unit) * max(LOSSES[loss].degree, 1) > 290:
        raise ValueError(
            f"F is too large for its {loss} loss to be a float: divide it by {unit:.0e}."
        )
    objective = SmoothedKL(data, alpha) if alpha else LOSSES[loss](data)
    total = float(data.values.sum())
    shares = data.values / total
    saturated = float(data.values @ np.log(shares, out=shares))

    if from_svd:
        points = by_default(objective, K, rough=tol is None)
    else:
        if start is None:
            C, H = starts.at_random(data, K, 0 if seed is ... else seed)
        else:
            C, H = _given_start(start, F, K, objective, unit)
        if method == "fast":
            points = fast(objective, C, H, nudge=True)
        else:
            points = repeat(getattr(objective, method), objective, C, H)

    def result(state: State) -> NMF:
        C, H, *_ = state.point
        C, H = normalised(C, H) if method == "fast" else (C, H)
        return NMF(
            C=C.copy(),
            H=np.multiply(H, unit, order="C"),
            history=np.array(state.history) * unit**objective.degree,
            converged=state.converged,
            loss=loss,
            total=total * unit,
            saturated=saturated * unit,
            words=words,
            documents=documents,
        )

    return result, descend(objective, points, max_iter, tol)


def plsa_steps(
    F: Any,
    K: int,
    method: str = "fast",
    start: Any = None,
    *,
    seed: Seed | EllipsisType = ...,
    max_iter: int = MAX_ITER,
    tol: float | None = None,
    smoothing: float = 0,
) -> Iterator[PLSA]:
    """Yield the model P(w, d) after each iteration. The last is what `plsa` returns.

    It never warns, since each step has its own `converged`.

    Parameters
    ----------
    F, K, method, start, seed, max_iter, tol, smoothing
        As in `plsa`.

    Yields
    ------
    PLSA
        It shares no array with the others.

    See Also
    --------
    samefit.plsa : The finished fit.
    samefit.factorization.nmf_steps : The same, as two factors.

    Examples
    --------
    >>> import samefit as sf
    >>> F = [[2, 4, 0], [1, 2, 0], [0, 0, 3]]
    >>> steps = sf.factorization.plsa_steps(F, 2, method="em", max_iter=3, tol=0)
    >>> first, second, third = [fit.history[-1] for fit in steps]
    >>> print(first < second < third)
    True
    """
    run = _prepare(F, K, "kl", _as_nmf_method(method), start, seed, max_iter, tol, smoothing)
    return (replace(fit.to_plsa(), smoothing=smoothing) for fit in map(*run))


def random_start(F: Any, K: int, seed: Seed = 0) -> Factors:
    """Return the start that `nmf` and `plsa` take from this seed.

    Parameters
    ----------
    F : list, array, DataFrame or SciPy sparse matrix, M × N
    K : int
    seed : int, numpy.random.Generator or None
        An integer gives the same start each time, and None a fresh one.

    Returns
    -------
    C, H : positive arrays, M × K and N × K
        Drawn uniformly, then scaled so that each column of C sums to 1, and Σ C Hᵀ = Σ F.

    See Also
    --------
    samefit.nmf : Takes the pair as `start`.
    samefit.factorization.restarts : The fits from several starts.

    Examples
    --------
    >>> import samefit as sf
    >>> F = [[2, 4, 0], [1, 2, 0], [0, 0, 3]]
    >>> C, H = sf.factorization.random_start(F, K=2, seed=1)
    >>> C.shape, H.shape
    ((3, 2), (3, 2))
    >>> print((C @ H.T).sum().round(6))
    12.0
    """
    data, unit = _in_units(inputs.counts(F))
    C, H = starts.at_random(data, checks.whole(K, "K", 1), seed)
    return C, H * unit


def divergence(F: Any, C: Any, H: Any, loss: str = "kl") -> float:
    """Return the objective that `nmf` minimises.

    With P = C Hᵀ, it is

    - "kl": Σ F log(F / P) − F + P, where 0 log 0 = 0;
    - "euclidean": Σ (F − P)², with no factor of a half;
    - "itakura-saito": Σ F / P − log(F / P) − 1, which needs F > 0.

    The first and last are infinite if P is zero where F is positive.

    Parameters
    ----------
    F : dense or sparse, M × N
    C, H : arrays, M × K and N × K
    loss : "kl", "euclidean" or "itakura-saito"

    Returns
    -------
    float

    See Also
    --------
    samefit.nmf : Finds a local minimum of it.

    Examples
    --------
    >>> import samefit as sf
    >>> F, C, H = [[1, 2], [3, 4]], [[1], [2]], [[1], [2]]
    >>> sf.factorization.divergence(F, C, H, loss="euclidean")
    1.0
    >>> round(sf.factorization.divergence(F, C, H), 3)  # 3 log(3 / 2) − 3 + 2
    0.216
    """
    checks.choice(loss, "loss", LOSSES)
    data = store(inputs.matrix(F, "F"))
    C, H = inputs.factors(C, H, F)
    objective = LOSSES[loss](data)
    if not isinstance(objective, Euclidean) and not data.model(C, H).all():
        return np.inf
    return float(objective.at(C, H).J)


def _given_start(start: Any, F: Any, K: int, objective: Loss, unit: float) -> Factors:
    C, H = inputs.start(start, F, K)
    H /= unit
    # The Euclidean loss is finite at a zero, and its own fits have them.
    covered = objective.data.model(C, H) > 0
    if not (covered.any() if isinstance(objective, Euclidean) else covered.all()):
        raise ValueError(
            "start gives C Hᵀ = 0 where F is positive: add a small positive number to C and H."
        )
    return C, H


def _as_nmf_method(method: str) -> str:
    checks.choice(method, "method", ("em", *KL.methods))
    return "joint" if method == "em" else method


def _in_units(F: Any, negligible: float = NEGLIGIBLE) -> tuple[Stored, float]:
    """Divide F by a power of two near its largest entry: exact, and no square can overflow."""
    unit = float(np.ldexp(0.5, np.frexp(F.max())[1]))
    entries = F.data if sparse.issparse(F) else F
    entries /= unit
    entries[entries < negligible] = 0  # Products of such entries would underflow.
    if sparse.issparse(F):
        F.eliminate_zeros()
    return store(F), unit
