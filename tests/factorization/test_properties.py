"""Identities and invariances, on generated counts."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.special import xlogy

from samefit.factorization import divergence, nmf, nmf_steps, plsa, random_start, storage

quick = settings(derandomize=True, deadline=None, max_examples=25, database=None)
counts = arrays(
    int, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(0, 30)
).filter(np.any)
topics = st.integers(1, 4)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_method = pytest.mark.parametrize(
    ("loss", "method"),
    [("kl", "joint")]
    + [(l, m) for l in ("kl", "euclidean", "itakura-saito") for m in ("fast", "alternating")],
)


def suited(F, loss):
    return F + 1 if loss == "itakura-saito" else F


@every_method
@quick
@given(counts, topics)
def test_history_is_the_objective_and_never_rises(loss, method, F, K):
    F = suited(F, loss)
    steps = list(nmf_steps(F, K, loss, method, max_iter=30, tol=0))
    history = steps[-1].history
    assert len(history) == 30
    assert (np.diff(history) <= 0).all()
    assert history[0] <= divergence(F, *random_start(F, K), loss) + 1e-9
    assert_allclose(history, [divergence(F, s.C, s.H, loss) for s in steps], atol=1e-9)


@pytest.mark.parametrize("method", ["fast", "alternating", "joint"])
@quick
@given(counts, topics)
def test_every_kl_step_conserves_mass(method, F, K):
    C, H = random_start(F, K)
    for fit in nmf_steps(F, K, method=method, start=(7 * C, H), max_iter=10):
        assert_allclose((fit.C @ fit.H.T).sum(), F.sum(), rtol=1e-12)


@quick
@given(counts, topics, st.floats(0.01, 100))
def test_the_mass_identity(F, K, m):
    F = F / F.sum()
    C, H = random_start(F, K)
    expected = xlogy(F, F).sum() - xlogy(F, C @ H.T).sum() + m - 1 - np.log(m)
    assert_allclose(divergence(F, m * C, H), expected, atol=1e-12)


@every_method
@quick
@given(counts, topics)
def test_conversions_lose_nothing(loss, method, F, K):
    F = suited(F, loss)
    fit = nmf(F, K, loss, method, max_iter=5)
    model = fit.to_plsa()
    back = model.to_nmf()
    assert_allclose(back.C @ back.H.T, fit.C @ fit.H.T, atol=1e-10)
    for name in ("p_w_z", "p_z", "p_d_z"):
        assert_allclose(getattr(model, name).sum(axis=0), 1)
        assert_allclose(getattr(back.to_plsa(), name), getattr(model, name), atol=1e-14)
    if loss == "kl":
        P = model.p_w_z * model.p_z @ model.p_d_z.T
        assert_allclose(model.history[-1], xlogy(F, P).sum(), atol=1e-9)
        assert_allclose(back.history, fit.history, atol=1e-9)


@every_method
@pytest.mark.parametrize("scale", [1e-100, 1e-9, 1e6, 1e100, 1 + 1e-15])
def test_topics_do_not_depend_on_scale_or_rounding(loss, method, scale):
    F = suited(np.random.default_rng(0).poisson(2, (15, 12)), loss)
    fit, scaled = (nmf(G, 3, loss, method, max_iter=400) for G in (F, F * scale))
    assert len(fit.history) == len(scaled.history)
    assert_allclose(scaled.C, fit.C, atol=1e-8)
    assert_allclose(scaled.H / scale, fit.H, atol=1e-6)


@pytest.mark.parametrize("loss", ["kl", "euclidean"])
@pytest.mark.parametrize(("shape", "rate"), [((8, 6), 2), ((130, 90), 0.05)])
def test_no_result_depends_on_the_container(loss, shape, rate):
    F = np.random.default_rng(0).poisson(rate, shape)
    forms = [F.tolist(), F.astype(np.uint8), F.astype(np.float32), np.asfortranarray(F)]
    forms += [pd.DataFrame(F), pd.DataFrame(F).astype("Int64"), sparse.csc_matrix(F)]
    forms += [sparse.coo_array(F).asformat(name) for name in ("csr", "coo", "lil", "dok", "bsr")]
    expected = nmf(F, 2, loss, max_iter=8)
    for form in forms:
        assert np.array_equal(nmf(form, 2, loss, max_iter=8).C, expected.C)


@pytest.mark.parametrize(
    ("fit", "options"),
    [
        (nmf, {"loss": "euclidean"}),
        (plsa, {}),
        (plsa, {"smoothing": 0.1}),
        (plsa, {"method": "em", "max_iter": 5, "tol": 0}),
    ],
)
def test_many_documents_are_held_by_columns_and_give_the_same_fit(fit, options, monkeypatch):
    F = np.random.default_rng(0).poisson(0.05, (60, storage.MANY))
    assert storage.store(F).F.format == "csc"
    by_columns = fit(F, 3, **options)
    monkeypatch.setattr(storage, "MANY", 2 * storage.MANY)
    assert storage.store(F).F.format == "csr"
    assert_allclose(by_columns.history, fit(F, 3, **options).history, rtol=1e-10)
