import pytest

import samefit as sf
from samefit.data import Upload
from samefit.data.reading import counting

TEXTS = ["The cat's fish, and a FISH.", "Dogs don't eat fish"]
COUNTS = {"cat": [1, 0], "dogs": [0, 1], "eat": [0, 1], "fish": [2, 1]}


def counts(corpus):
    return dict(zip(corpus.words, corpus.F.toarray().tolist(), strict=True))


def read(text, name="t.txt", **options):
    return sf.read_corpus(Upload(name, text.encode()), **options)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "{}\n{}"),
        ("t.TXT", "\ufeff\r\n  {}\r\n\r\n{}  \r\n"),
        ("t.md", "---\ntitle: hidden\n---\n# {}\n\n```\ncode here\n```\n[{}](elsewhere.md)\n"),
        ("t.csv", 'id,review,price\n1,"{}","1,200"\n2,{},3\n'),
        ("t.csv", "Reviews\n\nid;review\n1;{}\n2;{}\n"),
        ("t.csv", 'review\n"{}"\n{}\n'),
    ],
)
def test_each_form_gives_the_same_counts(name, text):
    assert counts(read(text.format(*TEXTS), name)) == COUNTS
    assert (
        counts(
            read(
                text.format(TEXTS[0].replace("FISH", "ＦＩＳＨ").replace("'", "’"), TEXTS[1]), name
            )
        )
        == COUNTS
    )


def test_a_folder(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.txt").write_text(TEXTS[0].replace(" and", "\nand"))
    (tmp_path / "deep" / "b.md").write_text(f"**{TEXTS[1]}** <https://example.org/page>")
    (tmp_path / ".hidden.txt").write_text("secret")
    (tmp_path / "photo.jpg").write_bytes(b"\xff")
    corpus = sf.read_corpus(tmp_path)
    assert counts(corpus) == COUNTS and list(corpus.documents) == ["a.txt", "deep/b.md"]
    assert corpus.notes == ["Left out 1 file(s) that are not .txt or .md."]


def test_japanese_words_of_one_letter_and_their_dictionary_forms():
    text = "猫が魚を食べる\n犬が肉を食べた。Pythonのこと"
    expected = {
        "猫": [1, 0],
        "魚": [1, 0],
        "犬": [0, 1],
        "肉": [0, 1],
        "食べる": [1, 1],
        "python": [0, 1],
    }
    assert counts(read(text)) == expected
    saved = Upload("t.txt", text.encode("cp932"))
    with pytest.raises(ValueError, match="t.txt.*encoding="):
        sf.read_corpus(saved)
    assert counts(sf.read_corpus(saved, encoding="cp932")) == expected
    assert counts(read("猫と犬、" * 20_000))["猫"] == [20_000]


def test_other_scripts_digits_and_html_keep_their_words():
    assert set(read("Café in 東京, CO2 and mp3").words) == {"café", "東京", "co2", "mp3"}
    assert set(read("---\nbread\n\n---\n<div>\nbutter\n</div>", "t.md").words) == {
        "bread",
        "butter",
    }


def test_one_column_of_sentences_with_numbers_in_them():
    assert read("review\nWaited 20 minutes\nGave 5 stars\nAte 3 pies", "t.csv").F.shape == (6, 3)


def test_stop_words_and_cut_offs():
    text = "\n".join(TEXTS)
    assert list(read(text, extra_stop_words="Fish, eat").words) == ["cat", "dogs"]
    assert "the" in read(text, stop_words=[]).words
    assert list(read(text, min_documents=2).words) == ["fish"]
    assert "fish" not in read(text, max_share=0.5).words
    assert "dogs" not in read(f"{TEXTS[0]}\n" * 40 + TEXTS[1]).words


def test_a_document_with_no_word_keeps_its_place():
    corpus = read("cats\nthe and of\ndogs")
    assert corpus.F.sum(axis=0).tolist() == [1, 0, 1] and "1 document(s)" in corpus.notes[0]


def test_new_texts_are_counted_over_the_same_words():
    corpus = read("\n".join(TEXTS))
    assert (corpus.count(TEXTS) != corpus.F).nnz == 0 and corpus.count("zebra").nnz == 0


def test_refusals(monkeypatch):
    for call, cause in [
        (lambda: read("\n\n"), "0 documents"),
        (lambda: read("the of"), "No word is left"),
        (lambda: read("a,b\nred fox,blue whale\n", "t.csv"), "column="),
        (lambda: sf.read_corpus("no such file"), "no file"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    monkeypatch.setattr(counting, "MAX_WORDS", 3)
    with pytest.raises(ValueError, match="limit of 3 different words"):
        read("\n".join(TEXTS))
