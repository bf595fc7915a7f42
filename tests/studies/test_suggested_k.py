"""The suggested K, on corpora whose number of topics is known."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import samefit as sf
from samefit.data import Upload
from samefit.factorization import hold_out
from samefit.studies import TextStudy, topic_evidence

pytestmark = pytest.mark.filterwarnings("error")


def simulated(K, N, length, burstiness=None, seed=0):
    """Zipfian topics. With burstiness b, a document draws its own words from Dirichlet(b p)."""
    rng = np.random.default_rng(seed)
    zipf = 1 / np.arange(1, 1001)
    zipf /= zipf.sum()
    topics = np.array([0.3 * zipf + 0.7 * rng.permutation(zipf) for _ in range(K)])
    P = rng.dirichlet([0.1] * K, N) @ topics
    if burstiness:
        P = [rng.dirichlet(burstiness * p) for p in P]
    return np.array([rng.multinomial(length, p) for p in P]).T


def lines_of(F, words=None):
    words = np.array([f"w{i}" for i in range(F.shape[0])]) if words is None else words
    return [" ".join(np.repeat(words, counts)) for counts in csr_array(F).T.toarray()]


def study_of(lines, **options):
    return TextStudy(sf.read_corpus(Upload("t.txt", "\n".join(lines).encode()), **options))


@pytest.mark.parametrize("copies", [1, 3])
def test_repeated_words_and_repeated_documents_are_not_topics(copies):
    study = study_of(lines_of(simulated(1, 60, 200, 100)) * copies)
    assert study.K <= 2 and not study.supported and "No K is supported" in repr(study)


@pytest.mark.parametrize(
    ("K", "N", "length", "burstiness"), [(2, 80, 200, 100), (7, 350, 150, 100), (3, 3000, 8, None)]
)
def test_the_true_k_is_found_and_its_evidence_given(K, N, length, burstiness):
    study = study_of(lines_of(simulated(K, N, length, burstiness)))
    assert study.K == K and study.supported
    assert f"agreement {study.agreement[K - 1]:.2f}" in repr(study)
    assert study.fit().smoothing == study.smoothing


def test_foldoc_gets_about_as_many_topics_as_it_has_subjects():
    foldoc = sf.data.foldoc()
    assert 3 <= study_of(lines_of(foldoc.F, foldoc.words)).K <= 6


def test_speeches_cut_into_ten_words_have_topics_and_need_more_smoothing():
    passages, rng = sf.data.sotu(passages=True), np.random.default_rng(0)
    texts = []
    for line in lines_of(passages.F[:, ::2], passages.words):
        tokens = rng.permutation(line.split())
        texts += [" ".join(tokens[n : n + 10]) for n in range(0, len(tokens) - 9, 10)]
    study = study_of(texts)
    assert 2 <= study.K <= 8 and study.supported and study.smoothing > 0.1


def test_short_texts_with_no_topics_say_why_and_open_on_a_few():
    study = study_of(lines_of(simulated(1, 1500, 8)))
    assert study.K == 3 and not study.supported and "longer documents" in repr(study)


def test_hiding_whole_words_stops_choose_k_from_following_repeats():
    F, Ks = simulated(1, 60, 200, 100), [1, 4, 20]
    assert sf.choose_k(F, Ks, min_documents=2).best_K == 20
    assert sf.choose_k(F, Ks, min_documents=2, whole_words=True).best_K == 1
    split = hold_out(F, whole_words=True)
    assert (split.train * split.test).nnz == 0
    assert np.array_equal((split.train + split.test).toarray(), F[split.words])


def test_max_share_is_judged_on_the_training_tokens_alone():
    F = np.random.default_rng(0).poisson(0.8, (200, 40))
    in_view = (hold_out(F).train > 0).sum(axis=1)
    kept = hold_out(F, max_share=0.5).words
    assert np.array_equal(kept, np.flatnonzero(in_view <= 20))
    assert (F[kept] > 0).mean(axis=1).max() > 0.5


def test_the_study_applies_max_share_afresh(monkeypatch):
    seen = []

    def spy(F, *arguments, **options):
        seen.append((F.shape[0], options["max_share"]))
        return hold_out(F, *arguments, **options)

    lines = lines_of(simulated(2, 40, 60))
    every_word = len(study_of(lines).corpus.words)
    monkeypatch.setattr(topic_evidence, "hold_out", spy)
    assert len(study_of(lines, max_share=0.3).corpus.words) < every_word
    assert set(seen) == {(every_word, 0.3)}


def test_three_short_files_allow_three_topics():
    texts = "bread oven flour", "moon star orbit", "goal team match"
    study = TextStudy(sf.read_corpus([Upload(f"{text}.txt", text.encode()) for text in texts]))
    assert sf.labs.your_text(study).controls["K"].max == 3
    topics = study.fit(3).top_words(study.corpus.words, 3)
    assert sorted(map(sorted, topics)) == sorted(sorted(text.split()) for text in texts)


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("r.csv", "id,review\n1,warm bread\n\n2,cold soup\n3,sweet plums\n", "row"),
        ("r.txt", "\nwarm bread\n\ncold soup\nsweet plums\n", "line"),
    ],
)
def test_saved_files_say_where_they_came_from(tmp_path, name, text, place):
    study = TextStudy(sf.read_corpus(Upload(name, text.encode())))
    topics, documents = map(pd.read_csv, study.save(study.fit(3), tmp_path))
    for table in topics, documents:
        settings = table[["file", "K", "smoothing"]].drop_duplicates()
        assert settings.to_numpy().tolist() == [[name, 3, study.smoothing]]
    assert documents[place].tolist() == [2, 4, 5]
    assert documents["document"].tolist() == ["warm bread", "cold soup", "sweet plums"]


def test_the_lab_shows_words_that_its_fonts_lack_under_the_figure():
    study = study_of(["किसान खेत में है", "बच्चे विद्यालय में हैं"])
    shown = str(sf.labs.your_text(study).set(K=1).readout)
    assert all(word in shown for word in ("किसान", "खेत", "बच्चे", "विद्यालय"))
