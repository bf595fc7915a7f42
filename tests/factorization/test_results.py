"""Snapshots, topic summaries and folding in."""

from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, sparse

from samefit.factorization import nmf, nmf_steps, plsa, plsa_steps

F = np.random.default_rng(0).poisson(2, (12, 9))
BLOCKS = [[3, 0], [1, 0], [0, 4], [0, 0]]


@pytest.mark.parametrize(
    ("steps", "fit", "name"), [(nmf_steps, nmf, "C"), (plsa_steps, plsa, "p_w_z")]
)
def test_steps_are_the_shorter_fits_and_end_at_the_whole_fit(steps, fit, name):
    seen = list(steps(F, 3))
    for step, expected in [(seen[4], fit(F, 3, max_iter=5)), (seen[-1], fit(F, 3))]:
        assert np.array_equal(getattr(step, name), getattr(expected, name))
        assert np.array_equal(step.history, expected.history)
        assert step.converged == expected.converged


def test_results_are_frozen_and_print_briefly():
    fit = plsa(BLOCKS, 2)
    assert repr(fit) == "PLSA(4 × 2, K=2, log likelihood -7.795, converged)"
    assert repr(fit.to_nmf()) == "NMF(4 × 2, K=2, kl loss ≈ 0, converged)"
    with pytest.raises(FrozenInstanceError):
        fit.converged = False


def test_top_words_and_document_mixes():
    fit = plsa([[1, 0, 0], [3, 0, 0], [0, 6, 0], [0, 2, 0]], 2)
    assert sorted(fit.top_words(np.array(list("abcd")), n=2)) == [["b", "a"], ["c", "d"]]
    assert_allclose(fit.p_z_d[:, fit.p_z.argsort()], [[1, 0], [0, 1], [1 / 3, 2 / 3]], atol=1e-9)


def test_unseen_words_are_ignored_and_unknown_documents_named():
    fit = plsa(BLOCKS, 2)
    with pytest.warns(UserWarning, match="no known word in document second"):
        mixes = fit.fold_in(pd.DataFrame({"first": [3, 1, 0, 1], "second": [0, 0, 0, 2]}))
    assert_allclose(fit.p_w_z @ mixes[0], [0.75, 0.25, 0, 0], atol=1e-9)
    assert_allclose(mixes[1], fit.p_z)
    with pytest.warns(UserWarning, match="document 0"):
        assert_allclose(fit.fold_in(np.zeros((4, 1))), [fit.p_z])


def test_folding_in_maximises_each_documents_likelihood():
    fit = plsa(F, 2)
    new = np.random.default_rng(1).poisson(2, (12, 6))
    mixes = fit.fold_in(sparse.csc_array(new))
    for f, mix in zip(new.T, mixes, strict=True):
        best = optimize.minimize_scalar(
            lambda p, f=f: -f @ np.log(fit.p_w_z @ [p, 1 - p]),
            bounds=(0, 1),
            options={"xatol": 1e-10},
        )
        assert_allclose(mix, [best.x, 1 - best.x], atol=1e-6)
        assert_allclose(fit.fold_in(1e-9 * f[:, None])[0], mix, atol=1e-9)


def test_folding_in_the_training_documents_gives_their_mixes():
    fit = plsa(F, 4, tol=1e-12)
    assert_allclose(fit.fold_in(F), fit.p_z_d, atol=1e-5)
