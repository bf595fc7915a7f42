import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, special

import samefit as sf
from samefit.factorization import accuracy, hold_out, match_topics, overlaps, restarts, score


def planted(K=3, M=40, N=60, length=80):
    rng = np.random.default_rng(0)
    topics, mixes = rng.dirichlet(np.full(M, 0.2), K), rng.dirichlet(np.full(K, 0.3), N)
    return rng.poisson(length * mixes @ topics).T, topics.T


def log_posterior(F, p_w_z, p_z_d, alpha):
    P = p_w_z @ p_z_d.T * F.sum(axis=0) / F.sum()
    prior = np.log(len(p_w_z) * p_w_z).sum() + np.log(p_z_d.shape[1] * p_z_d).sum()
    return special.xlogy(F, P).sum() + alpha * prior


@pytest.mark.parametrize("method", ["fast", "em", "alternating"])
def test_smoothing_reaches_the_peak_that_a_general_optimiser_finds(method):
    F = sf.data.tiny_corpus().F

    def minus(t):
        tables = special.softmax(t[:12].reshape(6, 2), 0), special.softmax(t[12:].reshape(6, 2), 1)
        return -log_posterior(F, *tables, 0.3)

    peak = -optimize.minimize(minus, np.random.default_rng(0).normal(size=24)).fun
    fit = sf.plsa(F, 2, method, smoothing=0.3)
    assert fit.converged and np.all(np.diff(fit.history) >= 0)
    assert [fit.history[-1], log_posterior(F, fit.p_w_z, fit.p_z_d, 0.3)] == pytest.approx(
        [peak] * 2
    )
    assert fit.fold_in(F) == pytest.approx(fit.p_z_d, abs=1e-3)
    assert "log posterior" in repr(fit) and not fit.to_nmf().converged


def test_smoothing_with_an_unused_word_and_an_empty_document():
    fit = sf.plsa([[3, 0, 1], [0, 0, 0], [4, 0, 2]], 1, smoothing=1)
    assert fit.converged and fit.p_w_z[:, 0] == pytest.approx(np.array([5, 1, 7]) / 13)


def test_a_split_loses_no_token_and_takes_its_vocabulary_from_the_training_part():
    F = np.vstack([planted()[0], np.eye(60, dtype=int)])  # Sixty words that occur once.
    split = hold_out(sparse.coo_array(F), 0.25, seed=1)
    assert np.array_equal((split.train + split.test).toarray(), F[split.words])
    assert split.train.sum(axis=1).all() and split.unknown == F.sum() - F[split.words].sum() > 0
    assert split.test.sum() / F.sum() == pytest.approx(0.25, abs=0.03)
    assert (split.test != hold_out(F, 0.25, seed=1).test).nnz == 0


def test_the_frequency_cut_off_sees_only_the_training_tokens():
    F = planted(length=10)[0]
    seen = (hold_out(F).train > 0).sum(axis=1)
    kept = hold_out(F, min_documents=12).words
    assert kept.tolist() == hold_out(F).words[seen >= 12].tolist()
    assert len(kept) < np.sum((F > 0).sum(axis=1) >= 12)


def test_the_score_of_one_topic_by_hand():
    fit = sf.plsa([[2, 1], [0, 1], [0, 0]], 1)
    assert score(fit, [[1, 1], [1, 0], [0, 0]]) == pytest.approx(np.log(0.75**2 * 0.25) / 3)
    assert score(fit, [[0, 0], [0, 0], [1, 0]]) == -np.inf


def test_choose_k_finds_the_planted_number():
    choice = sf.choose_k(planted()[0], [1, 2, 3, 6, 12])
    assert choice.best_K == 3 and np.all(np.diff(choice.training) > 0)


def test_restarts_and_matching_recover_the_planted_topics():
    F, truth = planted()
    fits = restarts(F, 3, n=4)
    assert np.all(np.diff([fit.history[-1] for fit in fits]) <= 0)
    found = fits[0].p_w_z[:, match_topics(truth, fits[0].p_w_z)]
    assert overlaps(truth, found).diagonal().min() > 0.9
    assert match_topics(truth, 5 * truth[:, [2, 0, 1]]).tolist() == [1, 2, 0]


def test_accuracy_gives_each_label_to_one_cluster_at_most():
    assert accuracy(list("aaaabb"), [7, 7, 3, 3, 0, 0]) == pytest.approx(4 / 6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hold_out([[0.5, 2]]), "fractions"),
        (lambda: hold_out([[5, 2]], 1), "fraction"),
        (lambda: hold_out([[1]]), "too few"),
        (lambda: sf.plsa([[1]], 1, smoothing=-1), "smoothing"),
        (lambda: score(sf.plsa([[1]], 1), [[1, 2]]), "shape"),
        (lambda: sf.choose_k([[50, 50]], []), "Ks"),
        (lambda: match_topics(np.eye(3), np.ones((3, 2))), "fewer"),
        (lambda: accuracy([1, 2], [1]), "shapes"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_score_matches_words_and_documents_by_label():
    tiny = sf.data.tiny_corpus()
    F = pd.DataFrame(tiny.F, tiny.words, list("abcdef"))
    fit = sf.plsa(F, 2, smoothing=0.1)
    assert sf.factorization.score(fit, F.iloc[::-1, ::-1]) == sf.factorization.score(fit, tiny.F)
