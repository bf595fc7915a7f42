from functools import partial

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.special import kl_div
from sklearn.datasets import load_digits
from sklearn.decomposition import NMF
from sklearn.metrics.cluster import contingency_matrix

from samefit import data

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def topics(F, K):
    """KL-NMF by scikit-learn, scaled so that each column of C sums to 1."""
    model = NMF(K, beta_loss="kullback-leibler", solver="mu", init="nndsvda", random_state=0)
    C = model.fit_transform(F.astype(float))
    return C / C.sum(axis=0), model.components_.T * C.sum(axis=0)


@pytest.mark.parametrize(
    ("load", "shown"),
    [
        (data.foldoc, "Corpus(559 words × 692 documents, 20,815 tokens)"),
        (data.sotu, "Corpus(3,896 words × 237 documents, 641,100 tokens)"),
        (
            partial(data.sotu, passages=True),
            "Corpus(2,640 words × 5,002 documents, 148,814 tokens)",
        ),
    ],
)
def test_real_corpora_are_clean_and_fresh(load, shown):
    corpus = load()
    F = corpus.F
    assert repr(corpus) == shown
    assert isinstance(F, csr_array) and F.dtype == np.int64 and F.has_canonical_format
    assert F.shape == (len(set(corpus.words)), len(set(corpus.documents)))
    assert len(corpus.labels) == F.shape[1]
    assert F.data.min() > 0 and F.sum(axis=0).min() > 0 and F.sum(axis=1).min() > 0
    assert all(type(word) is str and word.isalpha() and word.islower() for word in corpus.words)
    assert not {"the", "http", "www", "html", "applause", "laughter", "don"} & set(corpus.words)
    F.data[:] = 0
    assert repr(load()) == shown


def test_tiny_corpus_has_the_counts_a_reader_finds():
    corpus = data.tiny_corpus()
    assert corpus.words.tolist() == ["bake", "bread", "crust", "moon", "orbit", "planet"]
    assert corpus.labels is None
    assert corpus.F.tolist() == [
        [2, 1, 1, 0, 0, 1],
        [2, 2, 1, 0, 0, 1],
        [0, 1, 1, 1, 1, 1],
        [0, 0, 0, 1, 1, 1],
        [0, 0, 0, 1, 1, 1],
        [0, 0, 0, 2, 1, 0],
    ]


def test_tiny_corpus_nearly_factors_with_a_shared_word_and_a_mixed_document():
    F = data.tiny_corpus().F
    C, H = topics(F, 2)
    one_topic = np.outer(F.sum(axis=1), F.sum(axis=0)) / F.sum()
    assert np.linalg.matrix_rank(F) > 2
    assert kl_div(F, C @ H.T).sum() < kl_div(F, one_topic).sum() / 5
    assert np.flatnonzero(C.min(axis=1) > 0.1).tolist() == [2]
    assert np.flatnonzero(H.min(axis=1) > 0.5).tolist() == [5]


def test_four_topics_recover_the_foldoc_subjects():
    corpus = data.foldoc()
    assert set(corpus.labels) == {"language", "mathematics", "networking", "storage"}
    _, H = topics(corpus.F, 4)
    table = contingency_matrix(corpus.labels, H.argmax(axis=1))
    assert table[linear_sum_assignment(table, maximize=True)].sum() / table.sum() >= 0.85


def test_foldoc_tags_are_not_counted_as_words():
    corpus = data.foldoc()
    for tag in set(corpus.labels):
        present = corpus.F.toarray()[corpus.words == tag].sum(axis=0) > 0
        # A counted tag would be in every one of its entries; prose has the word only in some.
        assert present[corpus.labels == tag].mean() < (0.9 if tag == "language" else 0.5)


def test_whole_speeches_split_by_era():
    corpus = data.sotu()
    assert corpus.labels[0] == 1790 and (np.diff(corpus.labels) >= 0).all()
    topic = topics(corpus.F, 2)[1].argmax(axis=1)
    assert set(topic[corpus.labels < 1900]) == {topic[0]}
    assert set(topic[corpus.labels > 1950]) == {1 - topic[0]}


def test_passages_of_one_era_split_by_subject():
    corpus = data.sotu(passages=True)
    C, _ = topics(corpus.F[:, corpus.labels > 1945], 4)
    topic = dict(zip(corpus.words, C.argmax(axis=1), strict=True))
    assert topic["peace"] == topic["soviet"] != topic["tax"]


def test_digits_are_pixels_by_images():
    assert np.array_equal(data.digits(), load_digits().data.T)


def test_parts_of_digits_are_strokes_not_whole_digits():
    F = data.digits()
    C = NMF(16, init="nndsvda", random_state=0).fit_transform(F)
    inked_in_a_part = (C.max(axis=0) / 4 < C).sum(axis=0)
    inked_in_an_image = (F.max(axis=0) / 4 < F).sum(axis=0)
    assert np.median(inked_in_a_part) < np.median(inked_in_an_image) / 3
