"""The default KL fit of very many documents, which starts from a sample of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from samefit.factorization import defaults, divergence, nmf, plsa

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
N = 24_000


@pytest.fixture(scope="module")
def F():
    """Four subjects with 200 words each. The last has one document in 50, and they come last."""
    rng = np.random.default_rng(0)
    subjects = np.repeat(range(4), N * np.array([25, 15, 9, 1]) // 50)
    words = 200 * subjects[:, None] + rng.integers(200, size=(N, 30))
    return sparse.csr_array((np.ones(30 * N), (words.ravel(), np.repeat(range(N), 30))))


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_it_finds_the_topics_that_all_the_documents_give(F, smoothing, monkeypatch):
    fit = plsa(F, 4, smoothing=smoothing)
    monkeypatch.setattr(defaults, "PLENTY", N + 1)
    whole = plsa(F, 4, smoothing=smoothing)
    assert fit.converged and (np.diff(fit.history) >= 0).all()
    assert fit.history[0] != whole.history[0]
    assert fit.history[-1] > whole.history[-1] - 3e-4 * F.sum()
    assert sorted(fit.p_w_z.argmax(axis=0) // 200) == [0, 1, 2, 3]
    assert_allclose(sorted(fit.p_z), [0.02, 0.18, 0.3, 0.5], atol=0.005)


def test_words_that_the_sample_missed_join_the_topic_of_their_document(F):
    documents = np.arange(0, N, 400)
    once = sparse.csr_array((np.ones(60), (np.arange(60), documents)), (60, N))
    F = sparse.vstack([F, once])
    fit = nmf(F, 4)
    assert np.array_equal(fit.C[800:].argmax(axis=1), fit.H[documents].argmax(axis=1))
    assert fit.history[-1] == pytest.approx(divergence(F, fit.C, fit.H), rel=1e-11)


def test_units_and_empty_documents_change_nothing(F):
    fit, padded = nmf(F, 4), nmf(sparse.hstack([sparse.csr_array((800, N)), F]) * 2.0**-70, 4)
    assert not padded.H[:N].any()
    assert_allclose(padded.C, fit.C, atol=1e-6)
