"""Numbers at the ends of their range, and containers that must not be made dense."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from samefit.factorization import divergence, nmf, plsa

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
THIN = np.random.default_rng(0).poisson(0.1, (130, 90))
both_formats = pytest.mark.parametrize("form", [np.array, sparse.csr_array])


@pytest.mark.parametrize("loss", ["kl", "euclidean", "itakura-saito"])
def test_history_never_rises_when_entries_span_many_magnitudes(loss):
    for seed in range(4):
        F = 10 ** np.random.default_rng(seed).uniform(-12, 12, (10, 9))
        fit = nmf(F, 4, loss, max_iter=200)
        assert (np.diff(fit.history) <= 0).all()
        assert_allclose(fit.history[-1], divergence(F, fit.C, fit.H, loss), rtol=1e-6)


@both_formats
def test_subnormal_entries_give_the_same_topics(form):
    tiny = nmf(form(THIN * 2.0**-1040), 2, max_iter=20)
    assert np.array_equal(tiny.C, nmf(THIN, 2, max_iter=20).C)


@both_formats
@pytest.mark.parametrize("speck", [1e-50, 1e-200])
def test_a_speck_in_a_row_and_column_of_its_own_does_no_harm(form, speck):
    F = np.pad(THIN, (0, 1)).astype(float)
    F[-1, -1] = speck
    fit = nmf(form(F), 1)
    assert fit.converged
    assert_allclose(fit.C[:, 0], F.sum(axis=1) / F.sum(), atol=1e-14)


def test_a_loss_that_would_overflow_is_refused():
    with pytest.raises(ValueError, match="F is too large"):
        nmf(THIN * 1e200, 2, "euclidean")


@pytest.mark.parametrize("method", ["fast", "alternating", "em"])
@pytest.mark.parametrize("smoothing", [1e8, 1e15])
def test_a_strong_prior_gives_the_likelihood_of_uniform_topics(method, smoothing):
    fit = plsa(THIN, 3, method, smoothing=smoothing)
    lengths = THIN.sum(axis=0)
    uniform = lengths @ np.log(lengths / lengths.sum() / len(THIN))
    assert fit.converged
    assert (np.diff(fit.history) >= 0).all()
    assert_allclose(fit.history[-1], uniform, rtol=1e-8)


def test_a_prior_that_drowns_the_data_is_refused():
    with pytest.raises(ValueError, match="smoothing"):
        plsa(THIN, 3, smoothing=1e30)


@pytest.mark.parametrize("scale", [1e-9, 3.7e5])
def test_smoothing_is_in_the_units_of_the_counts(scale):
    fit, scaled = plsa(THIN, 3, smoothing=0.1), plsa(THIN * scale, 3, smoothing=0.1 * scale)
    assert len(fit.history) == len(scaled.history)
    assert_allclose(fit.p_w_z, scaled.p_w_z, atol=1e-8)


def test_sparse_columns_are_not_made_dense(monkeypatch):
    frame = pd.DataFrame(THIN).astype(pd.SparseDtype(int, 0))
    frame[0] = THIN[:, 0]
    expected = nmf(THIN, 2, max_iter=8).C
    for kind in pd.DataFrame, pd.arrays.SparseArray:
        monkeypatch.setattr(kind, "__array__", lambda *_, **__: pytest.fail("made dense"))
    assert np.array_equal(nmf(frame, 2, max_iter=8).C, expected)


def test_a_sparse_columns_fill_value_is_its_value():
    ones = pd.DataFrame(THIN).astype(pd.SparseDtype(int, 1))
    assert np.array_equal(nmf(ones, 2, max_iter=8).C, nmf(THIN, 2, max_iter=8).C)
    with pytest.raises(ValueError, match="NaN"):
        nmf(pd.DataFrame([[1, np.nan], [2, 3]]).astype(pd.SparseDtype(float)), 1)


def test_a_flat_minimum_does_not_let_rounding_choose_the_topics():
    for seed in range(5):
        fit, scaled = (nmf(np.eye(9) * scale, 3, "euclidean", seed=seed) for scale in (1, 3.7e5))
        assert_allclose(fit.C, scaled.C, atol=1e-9)


def test_an_itakura_saito_plateau_is_not_convergence():
    # On this matrix J stands still to seven digits near iteration 60, and then falls by 10.
    rng = np.random.default_rng(4)
    K, shape = rng.integers(1, 5), rng.integers(2, 16, 2)
    F = rng.poisson(2, shape).astype(float)
    F[0, 0] += 1
    rng.random(shape), rng.integers(-6, 6, shape[0])
    F *= 10 ** rng.uniform(-8, 8, shape)
    F += F[F > 0].min()
    longer = nmf(F, K, "itakura-saito", seed=4, max_iter=400, tol=0).history
    fit = nmf(F, K, "itakura-saito", seed=4, max_iter=400)
    assert longer[59] - longer[-1] > 1
    assert fit.history[-1] - longer[-1] < 1e-2
