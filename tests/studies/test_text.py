import pandas as pd
import pytest

import samefit as sf
from samefit.data import Upload
from samefit.display.lettering import font_for
from samefit.studies import TextStudy, topic_evidence

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("name", "marks", "sentence"),
    [
        ("notes_en.txt", ["bake", "planet", "team", "soil"], "We bake bread in the oven"),
        ("notes_ja.txt", ["醤油", "駅", "雨"], "醤油と塩で魚を焼いた"),
    ],
)
def test_the_samples_give_up_their_subjects(name, marks, sentence):
    desk = sf.TextDesk(sf.data.sample(name))
    assert len(marks) == desk.study.K
    topics = desk.study.fit().top_words(desk.study.corpus.words, 7)
    homes = [next(k for k, words in enumerate(topics) if mark in words) for mark in marks]
    assert len(set(homes)) == len(marks)
    largest, *_ = desk.lab.set(sentence=sentence).readout["the sentence"].split(", ")
    assert largest.endswith(f"topic {homes[0] + 1}")
    assert desk.lab.set(sentence="zebra").readout["the sentence"] == "has no known word"
    font = font_for(marks[0], 20)
    assert bytes(font.getmask(marks[0][0])) != bytes(font.getmask("\uffff"))  # That one is a box.


@pytest.mark.parametrize("text", ["cat", "red fox\nblue whale\nthe\ngreen frog\ngrey owl"])
def test_very_little_text_still_works(text):
    desk = sf.TextDesk(Upload("t.txt", text.encode()))
    assert "guess" in repr(desk) and len(desk.study.fit().p_z) == 2


@pytest.mark.parametrize(
    ("best", "ending"),
    [
        (0.02, "less may be better still."),
        (0.25, "predicts best."),
        (1, "more may be better still."),
    ],
)
def test_the_report_says_when_the_smoothing_is_at_an_end(monkeypatch, best, ending):
    monkeypatch.setattr(topic_evidence, "best_smoothing", lambda trials, K: best)
    report = repr(TextStudy(sf.read_corpus(sf.data.sample("notes_en.txt"))))
    assert report.endswith(ending) and "likelier than they are with K = 1" in report


def test_the_report_counts_the_words_that_remain():
    study = TextStudy(sf.read_corpus(Upload("t.txt", b"the red fox\nthe fox and the owl")))
    assert "3 different words and 4 tokens remain" in repr(study)


def test_saved_documents_are_not_formulas(tmp_path):
    desk = sf.TextDesk(Upload("t.txt", b"=cmd|cat fish\n@dog meat <b>\n-cat fish fish"))
    topics, documents = map(pd.read_csv, desk.save(tmp_path))
    assert documents["document"].str.startswith("'").all()
    assert topics.groupby("topic")["p(w|z)"].sum().to_numpy() == pytest.approx(1)
