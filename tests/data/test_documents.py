"""What counts as a document, and where each came from."""

import textwrap
import tracemalloc

import pytest

import samefit as sf
from samefit.data import Upload
from samefit.data.reading.doubts import Unclear

NOTES = sf.data.sample("notes_en.txt").content.decode().splitlines()
PARAGRAPHS = [" ".join(NOTES[n : n + 4]) for n in range(0, 24, 4)]


def read(text, name="t.txt", **options):
    return sf.read_corpus(Upload(name, text.encode()), **options)


@pytest.mark.parametrize("name", ["t.txt", "t.md"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [40, 70, 120])
@pytest.mark.parametrize("stops", [".", ""])
def test_wrapped_prose_has_a_document_a_paragraph(name, end, width, stops):
    paragraphs = [paragraph.replace(".", stops) for paragraph in PARAGRAPHS]
    text = "\n \n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    corpus = read(text.replace("\n", end), name)
    assert corpus.unit == "paragraph" and list(corpus.texts) == paragraphs
    lines = text.split("\n")
    for line, paragraph in zip(corpus.origins["line"], paragraphs, strict=True):
        assert paragraph.startswith(lines[line - 1])


def test_japanese_is_unwrapped_without_cutting_its_words():
    text = "古い冷蔵\n庫を眺\nめた。\n\n新幹\n線に乗\nった。"
    expected = {"古い", "冷蔵庫", "眺める", "新幹線", "乗る"}
    assert set(read(text).words) == set(read(text, unit="file").words) == expected


@pytest.mark.parametrize("lines", [NOTES, ["red fox", "blue whale", "green frog", "owl"] * 10])
def test_a_list_with_gaps_keeps_a_document_a_line(lines):
    text = "\n\n".join("\n".join(lines[n : n + 10]) for n in range(0, 40, 10))
    corpus = read(text)
    assert corpus.unit == "line" and list(corpus.texts) == lines
    assert corpus.origins["line"][10] == 12
    assert len(read(text, unit="paragraph").texts) == 4 and len(read(text, unit="file").texts) == 1


def test_wrapped_prose_with_no_blank_line_gets_a_note():
    assert "blank lines" in read(textwrap.fill(" ".join(NOTES), 70)).notes[0]


def test_a_long_cell():
    corpus = read(f'id,text\n1,"{"bread, salt " * 12_000}"\n2,bread\n', "t.csv")
    assert corpus.F.toarray().tolist() == [[12_000, 1], [12_000, 0]]


def test_several_tables_give_their_rows(tmp_path):
    (tmp_path / "a.csv").write_text("id,review\n1,warm bread\n\n2,cold soup\n")
    (tmp_path / "b.tsv").write_text("review\tid\nsweet plums\t7\n")
    (tmp_path / "README.md").write_text("About these")
    for path in tmp_path, [tmp_path / "a.csv", tmp_path / "b.tsv"]:
        corpus = sf.read_corpus(path)
        assert list(corpus.documents) == ["warm bread", "cold soup", "sweet plums"]
        assert corpus.origins.to_numpy().tolist() == [["a.csv", 2], ["a.csv", 4], ["b.tsv", 2]]
        assert (corpus.unit, corpus.column, corpus.columns) == ("row", "review", ["id", "review"])
    assert corpus.source == "a.csv, b.tsv"


def test_several_texts_can_be_read_by_line():
    files = [Upload("a.txt", b"bread\nsoup"), Upload("b.txt", b"\nplums")]
    assert list(sf.read_corpus(files).documents) == ["a.txt", "b.txt"]
    origins = sf.read_corpus(files, unit="line").origins
    assert origins.to_numpy().tolist() == [["a.txt", 1], ["a.txt", 2], ["b.txt", 2]]


def test_each_likely_column_is_offered():
    text = "id,good,bad\n1,warm bread,cold soup\n2,sweet plums,sour milk\n"
    with pytest.raises(Unclear) as refusal:
        read(text, "t.csv")
    cures = refusal.value.doubts[0].cures.values()
    assert [read(text, "t.csv", **cure).texts[0] for cure in cures] == ["warm bread", "cold soup"]


@pytest.mark.parametrize("name", ["t.txt", "t.md", "t.csv"])
def test_too_many_lines_are_refused_before_they_are_split(name):
    file = Upload(name, b"ox\n" * 30_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="limit of 1,000,000"):
            sf.read_corpus(file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4 * len(file.content)
