"""The textbook methods and the objectives, against independent references."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import kl_div, xlogy
from sklearn.decomposition import non_negative_factorization

from samefit.factorization import divergence, nmf, plsa, random_start


@pytest.fixture(params=[((9, 7), 2.0), ((130, 90), 0.1)], ids=["dense", "sparse"])
def problem(request):
    (M, N), rate = request.param
    rng = np.random.default_rng(0)
    return rng.poisson(rate, (M, N)).astype(float), rng.random((M, 3)), rng.random((N, 3))


def test_em_is_em_with_explicit_responsibilities(problem):
    F, C, H = problem
    fit = plsa(F, 3, method="em", start=(C, H), max_iter=25, tol=0)
    joint = C[:, None, :] * H[None, :, :]
    history = []
    for _ in range(25):
        n = np.zeros_like(joint)
        for w, d in zip(*F.nonzero(), strict=True):
            n[w, d] = F[w, d] * joint[w, d] / joint[w, d].sum()
        n_z = n.sum(axis=(0, 1))
        p_w_z, p_d_z, p_z = n.sum(axis=1) / n_z, n.sum(axis=0) / n_z, n_z / F.sum()
        joint = p_w_z[:, None, :] * p_z * p_d_z[None, :, :]
        history.append(xlogy(F, joint.sum(axis=2)).sum())
    assert_allclose(fit.p_w_z, p_w_z, atol=1e-13, rtol=0)
    assert_allclose(fit.p_d_z, p_d_z, atol=1e-13, rtol=0)
    assert_allclose(fit.p_z, p_z, rtol=1e-12)
    assert_allclose(fit.history, history, rtol=1e-12)


@pytest.mark.parametrize(("loss", "beta"), [("kl", 1), ("euclidean", 2)])
def test_alternating_agrees_with_scikit_learn(problem, loss, beta):
    F, C, H = problem
    fit = nmf(F, 3, loss, "alternating", (C, H), max_iter=10, tol=0)
    C, Ht, _ = non_negative_factorization(
        F, C, H.T.copy(), 3, init="custom", solver="mu", beta_loss=beta, max_iter=10, tol=0
    )
    assert_allclose(fit.C, C, atol=1e-10)
    assert_allclose(fit.H, Ht.T, atol=1e-10)


@pytest.mark.parametrize("method", ["alternating", "joint"])
def test_kl_updates_are_the_plain_formulas_even_for_tiny_entries(method):
    rng = np.random.default_rng(1)
    F, C, H = 50 * rng.random((6, 5)), rng.random((6, 2)), rng.random((5, 2))
    C[0, 0], H[1, 1] = 0, 1e-40
    fit = nmf(F, 2, method=method, start=(C, H), max_iter=30, tol=0)
    for _ in range(30):
        R = F / (C @ H.T)
        A = C * (R @ H)
        if method == "joint":
            C, H = A / A.sum(axis=0), H * (R.T @ C)
        else:
            C = A / H.sum(axis=0)
            H = H * ((F / (C @ H.T)).T @ C) / C.sum(axis=0)
    assert_allclose(fit.C, C, rtol=1e-12)
    assert_allclose(fit.H, H, rtol=1e-12)


def test_itakura_saito_is_the_plain_formula(problem):
    F, C, H = problem
    F = F + 0.5
    fit = nmf(F, 3, "itakura-saito", "alternating", (C, H), max_iter=10, tol=0)
    for _ in range(10):
        C = C * ((F * (C @ H.T) ** -2) @ H) / ((C @ H.T) ** -1 @ H)
        H = H * ((F.T * (H @ C.T) ** -2) @ C) / ((H @ C.T) ** -1 @ C)
    assert_allclose(fit.C, C, rtol=1e-11)
    assert_allclose(fit.H, H, rtol=1e-11)


def test_divergences(problem):
    F, C, H = problem
    P = C @ H.T
    assert_allclose(divergence(F, C, H), kl_div(F, P).sum(), rtol=1e-12)
    assert_allclose(divergence(F, C, H, "euclidean"), ((F - P) ** 2).sum(), rtol=1e-12)
    expected = kl_div(1, (F + 1) / P).sum()
    assert_allclose(divergence(F + 1, C, H, "itakura-saito"), expected, rtol=1e-12)
    assert divergence(F, 0 * C, H) == np.inf
    assert_allclose(divergence(0 * F, C, H), P.sum())


@pytest.mark.parametrize(("ours", "theirs"), [("fast", "fast"), ("joint", "em")])
def test_a_seed_is_one_start_for_both_models(problem, ours, theirs):
    F = problem[0]
    seeded = plsa(F, 3, theirs, seed=4, max_iter=5)
    given = nmf(F, 3, method=ours, start=random_start(F, 3, 4), max_iter=5)
    assert np.array_equal(seeded.p_w_z, given.to_plsa().p_w_z)
    assert not np.allclose(seeded.p_w_z, plsa(F, 3, theirs, seed=5, max_iter=5).p_w_z)
