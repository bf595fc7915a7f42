"""Long work shows one bar in a notebook, and an interrupt takes it away."""

from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import IPython
import numpy as np
import pytest

from samefit import progress
from samefit.factorization import choose_k, nmf, nmf_steps, plsa, plsa_steps, restarts
from samefit.factorization.storage import Dense, Sparse

F = np.random.default_rng(0).poisson(2, (12, 10))
TEXT = np.random.default_rng(0).poisson(0.05, (120, 100))
FIT = plsa(F, 2)


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr(progress, "DELAY", 0)
    monkeypatch.setattr(progress, "show_bare", Mock())
    return progress.show_bare


@pytest.mark.parametrize(
    "work",
    [
        lambda: nmf(F, 2),
        lambda: plsa(F, 2),
        lambda: FIT.fold_in(F),
        lambda: restarts(F, 2, n=2),
        lambda: choose_k(F, [1, 2]),
    ],
)
def test_there_is_one_bar_and_it_is_closed(display, work):
    work()
    display.assert_called_once()
    assert display.call_args.args[0].comm is None


@pytest.mark.parametrize("counts", [F, TEXT], ids=["dense", "sparse"])
@pytest.mark.parametrize("steps", [nmf_steps, plsa_steps])
def test_steps_show_no_bar(display, steps, counts):
    assert len(list(steps(counts, 2, max_iter=3))) == 3
    display.assert_not_called()


def test_the_bar_appears_while_the_starts_are_still_being_tried(display, monkeypatch):
    clock, shown = count(), []
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    monkeypatch.setattr(progress, "DELAY", 3)
    ratio = Sparse.ratio
    monkeypatch.setattr(Sparse, "ratio", lambda *args: shown.append(display.called) or ratio(*args))
    nmf(TEXT, 2, max_iter=1, tol=0)
    assert not shown[0] and shown[-1]


def test_an_interrupt_stops_the_fit_and_closes_the_bar(display, monkeypatch):
    monkeypatch.setattr(Dense, "ratio", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        restarts(F, 2)
    assert display.call_args.args[0].comm is None
