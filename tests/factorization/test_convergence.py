"""Inputs that break other libraries, and what `converged` promises."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from samefit import data
from samefit.factorization import accuracy, divergence, nmf, nmf_steps, plsa, random_start, starts
from samefit.factorization.fast import fast
from samefit.factorization.losses import KL
from samefit.factorization.storage import Dense

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
both_losses = pytest.mark.parametrize("loss", ["kl", "euclidean"])
RANK_TWO = np.array([[2, 0, 2, 6], [1, 1, 2, 4], [0, 2, 2, 2]])
NOISY = np.random.default_rng(0).poisson(2, (30, 20))


@both_losses
@pytest.mark.parametrize(
    ("F", "K"),
    [([[2, 0, 1], [0, 0, 0], [4, 0, 2]], 1), (RANK_TWO, 2), (RANK_TWO, 6), ([[4, 0], [0, 4]], 2)],
    ids=["empty row and column", "rank two", "K above M and N", "zero over zero"],
)
def test_exact_fits_are_found(loss, F, K):
    for seed in range(10):
        fit = nmf(F, K, loss, seed=seed)
        assert fit.converged
        assert_allclose(fit.C @ fit.H.T, F, atol=1e-5)


@pytest.mark.parametrize("scale", [1e-9, 1e6, 1 / RANK_TWO.sum()])
def test_units_change_neither_topics_nor_iterations(scale):
    for seed in range(10):
        fit, scaled = plsa(RANK_TWO, 2, seed=seed), plsa(RANK_TWO * scale, 2, seed=seed)
        assert len(fit.history) == len(scaled.history)
        assert_allclose(fit.p_w_z, scaled.p_w_z, atol=1e-7)


@both_losses
@pytest.mark.parametrize(
    "start",
    [
        ([[1, 0], [1, 0], [0, 1]], np.ones((4, 2))),
        ([[1, 0], [1, 0], [1, 0]], [[1, 0]] * 4),
        (np.ones((3, 2)), np.ones((4, 2))),
        (np.c_[[10, 8, 6], [10, 8, 6]] / 48, np.c_[[3, 3, 6, 12], [3, 3, 6, 12]]),
    ],
    ids=["zeros", "dead topic", "all ones", "saddle"],
)
def test_the_fast_method_escapes_a_stuck_start(loss, start):
    fit = nmf(RANK_TWO, 2, loss, start=start)
    assert fit.converged
    assert fit.history[-1] < 1e-9


@pytest.mark.parametrize("method", ["alternating", "joint"])
def test_a_plateau_is_not_convergence(method):
    start = ([[1, 1e-200], [1, 1e-200], [1e-200, 1]], np.ones((4, 2)))
    fit = nmf(RANK_TWO, 2, method=method, start=start, max_iter=200)
    assert fit.history[-50] - fit.history[-1] < 1e-12
    assert fit.history[-1] > 0.1
    assert not fit.converged


@pytest.mark.parametrize("loss", ["kl", "euclidean", "itakura-saito"])
def test_a_converged_fit_has_nothing_left_to_gain(loss):
    F = NOISY + (loss == "itakura-saito")
    for seed in range(3):
        fit = nmf(F, 4, loss, seed=seed)
        more = nmf(F, 4, loss, start=(fit.C, fit.H), max_iter=500, tol=0)
        assert fit.converged
        assert more.history[0] <= fit.history[-1] * (1 + 1e-9)
        assert more.history[-1] >= fit.history[-1] * (1 - 1e-5)
    assert not nmf(F, 4, loss, seed=0, max_iter=30).converged


@pytest.mark.parametrize("method", ["alternating", "joint"])
def test_textbook_methods_converge_by_default(method):
    assert nmf(NOISY, 3, method=method).converged


@both_losses
def test_a_huge_sparse_matrix_stays_sparse(loss):
    rng = np.random.default_rng(0)
    where = tuple(rng.integers(200_000, size=(2, 1000)))
    F = sparse.coo_array((np.ones(1000), where), shape=(200_000, 200_000))  # 320 GB if dense
    fit = nmf(F, 2, loss, max_iter=2)
    assert fit.history[-1] < divergence(F, *random_start(F, 2), loss)


@both_losses
@pytest.mark.parametrize("rate", [0.1, 3], ids=["sparse", "dense"])
def test_the_default_fit_stops_once_its_gains_are_lost_in_the_noise(loss, rate):
    rng = np.random.default_rng(0)
    F = rng.poisson(rate * rng.gamma(0.5, 1, (150, 4)) @ rng.gamma(0.5, 1, (4, 120)))
    fit, settled = nmf(F, 4, loss), nmf(F, 4, loss, tol=1e-7)
    J, noise = fit.history, 3e-4 * F.sum() if loss == "kl" else 2e-5 * np.sum(F**2)
    assert fit.converged and J[-5] - J[-1] <= min(noise, 0.01 * J[-1])
    assert np.array_equal(settled.history[: len(J)], J) and len(J) < len(settled.history)
    assert J[-1] < 1.005 * min(nmf(F, 4, loss, seed=seed).history[-1] for seed in range(3))
    assert not nmf(F, 4, loss, max_iter=len(J) - 1).converged


@pytest.mark.parametrize(
    ("shape", "seed"), [((60, 50), 4), ((60, 50), 8), ((250, 220), 3), ((250, 220), 11)]
)
def test_the_default_fit_finds_quiet_parts_beside_loud_ones(shape, seed):
    rng = np.random.default_rng(seed)
    C, H = rng.gamma(0.1, 1, (shape[0], 6)), rng.gamma(0.3, 1, (shape[1], 6))
    H *= np.geomspace(1, 0.01, 6)
    F = C @ H.T * rng.gamma(30, 1 / 30, shape)
    fit, from_the_truth = nmf(F, 6), nmf(F, 6, start=(C, H))
    from_the_svd = nmf(F, 6, start=starts.from_svd(F, 6), max_iter=len(fit.history), tol=0)
    assert fit.converged and (np.diff(fit.history) <= 0).all()
    assert fit.history[-1] == pytest.approx(divergence(F, fit.C, fit.H), rel=1e-9)
    best = from_the_truth.history[-1]
    assert fit.history[-1] < 1.01 * best and from_the_svd.history[-1] > 1.05 * best
    # In the small cases the start hears them. The large ones need a swap.
    assert (without_swaps(F, 6, len(fit.history))[-1] > 1.05 * best) == (shape[0] > 100)


def without_swaps(F, K, iterations):
    stored = Dense(np.asarray(F, float))
    points = fast(KL(stored), *starts.levelled(stored, K))
    return [point.J for point in islice(points, iterations)]


def test_a_swap_that_fails_leaves_no_trace():
    F = np.random.default_rng(0).poisson(3, (60, 50))  # Any topic but the first is noise.
    fit = nmf(F, 3, max_iter=200, tol=0)
    assert_allclose(fit.history, without_swaps(F, 3, 200), rtol=1e-8)


@both_losses
def test_a_large_exact_product_is_fitted_closely_without_chasing_its_last_digits(loss):
    rng = np.random.default_rng(0)
    F = rng.gamma(0.5, 1, (300, 8)) @ rng.gamma(0.5, 1, (8, 250))
    fit = nmf(F, 8, loss)
    assert fit.converged and len(fit.history) < 500 and (np.diff(fit.history) <= 0).all()
    assert np.linalg.norm(F - fit.C @ fit.H.T) < 2e-3 * np.linalg.norm(F)
    assert fit.history[-1] == pytest.approx(divergence(F, fit.C, fit.H, loss), rel=1e-7)


@both_losses
@pytest.mark.parametrize("seed", range(5))
def test_a_small_exact_product_converges_with_topics_to_spare(loss, seed):
    rng = np.random.default_rng(seed)
    F = rng.gamma(0.05, 1, (35, 4)) @ rng.gamma(0.3, 1, (4, 20))
    fit = nmf(F, 7, loss)
    assert fit.converged
    assert np.linalg.norm(F - fit.C @ fit.H.T) < 2e-4 * np.linalg.norm(F)


@both_losses
@pytest.mark.parametrize("K", [1, 5])
@pytest.mark.parametrize("rate", [0.1, 30], ids=["many zeros", "few zeros"])
@pytest.mark.parametrize("faint", [1, 1e-9, 1e-50])
def test_single_precision_does_not_show_in_a_large_default_fit(loss, K, rate, faint):
    rng = np.random.default_rng(2)
    F = rng.poisson(rate * rng.gamma(1, 1, (300, 5)) @ rng.gamma(1, 1, (5, 250))) * 1.0
    F[0], F[:, 0] = 0, 0
    F[1] *= faint
    F[2, 1::2] *= faint
    fit = nmf(F, K, loss)
    double = nmf(F, K, loss, max_iter=len(fit.history), tol=0)
    assert fit.converged and (np.diff(fit.history) <= 0).all()
    assert fit.C.dtype == fit.H.dtype == float
    assert fit.history[-1] == pytest.approx(divergence(F, fit.C, fit.H, loss), rel=1e-11)
    assert fit.history[-1] == pytest.approx(double.history[-1], rel=1e-4)
    for step in nmf_steps(F, K, loss):
        assert step.history[-1] == pytest.approx(divergence(F, step.C, step.H, loss), rel=1e-4)


@both_losses
def test_the_default_fit_is_exact_where_that_is_possible(loss):
    for F, K in (RANK_TWO, 2), (RANK_TWO, 6), (np.eye(4), 4), (np.ones((3, 3)), 2), ([[7]], 1):
        fit = nmf(F, K, loss)
        assert fit.converged
        assert_allclose(fit.C @ fit.H.T, F, atol=1e-5)


@both_losses
@pytest.mark.parametrize(
    "F", [NOISY, np.eye(9), np.eye(120), np.kron(np.eye(4), RANK_TWO), [[2, 1], [1, 2]]]
)
def test_the_default_fit_does_not_depend_on_units_even_where_singular_values_tie(loss, F):
    fit, again, scaled = (nmf(np.multiply(F, scale), 2, loss) for scale in (1, 1, 3.7e5))
    assert np.array_equal(fit.C, again.C)
    assert_allclose(fit.C, scaled.C, atol=1e-4)


@pytest.mark.parametrize("options", [{"method": "alternating"}, {"loss": "itakura-saito"}])
def test_other_fits_start_from_seed_zero(options):
    fit, seeded = nmf(NOISY + 1, 2, **options), nmf(NOISY + 1, 2, seed=0, tol=1e-7, **options)
    assert np.array_equal(fit.history, seeded.history)


@pytest.mark.parametrize(
    ("seed", "K", "worse"),
    [(0, 3, "from_svd"), (3, 6, "from_svd"), (6, 3, "for_text"), (11, 4, "for_text")],
)
def test_a_default_fit_to_text_drops_the_worse_of_its_two_starts(seed, K, worse):
    rng = np.random.default_rng(seed)
    rates = rng.gamma(0.1, 1, (200, 10)) @ rng.gamma(0.2, 1, (10, 150))
    F = sparse.csr_array(rng.poisson(rates / 2), dtype=float)
    fit, alone = nmf(F, K), nmf(F, K, start=getattr(starts, worse)(F, K))
    assert fit.converged and (np.diff(fit.history) <= 0).all()
    assert fit.history[-1] == pytest.approx(divergence(F, fit.C, fit.H), rel=1e-11)
    assert alone.history[-1] > 1.01 * fit.history[-1]


def test_the_default_fit_finds_the_four_subjects_of_the_dictionary():
    foldoc = data.foldoc()
    assert accuracy(foldoc.labels, nmf(foldoc.F, 4).H.argmax(axis=1)) > 0.85


@both_losses
def test_a_close_fit_goes_on_for_smaller_gains(loss):
    rng = np.random.default_rng(0)
    F = rng.poisson(30 * rng.gamma(0.5, 1, (80, 5)) @ rng.gamma(0.5, 1, (5, 70)))
    J = nmf(F, 5, loss).history
    size, share = (F.sum(), 6e-4) if loss == "kl" else (np.sum(F**2), 9e-5)
    assert J[-1] < 0.02 * size
    assert J[-5] - J[-1] <= share * np.sqrt(J[-1] * size)
