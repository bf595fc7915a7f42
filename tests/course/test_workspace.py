import nbformat
import pytest

from samefit.course.workspace import RECORD, refresh


def write(path, source, **metadata):
    cell = nbformat.v4.new_code_cell(source, id="a")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), path)


@pytest.fixture
def course(tmp_path):
    source, folder = tmp_path / "source", tmp_path / "my work"
    source.mkdir()
    for name in "ab":
        write(source / f"{name}.ipynb", "first edition")
    assert refresh(folder, source).written == ["a.ipynb", "b.ipynb"]
    return source, folder


def upgrade(source):
    for path in source.iterdir():
        write(path, "second edition")


def test_a_second_launch_writes_nothing_but_a_missing_file(course):
    source, folder = course
    write(folder / "a.ipynb", "my answer")
    (folder / "b.ipynb").unlink()
    done = refresh(folder, source)
    assert (done.written, done.kept) == (["b.ipynb"], [])
    assert "my answer" in (folder / "a.ipynb").read_text()


def test_an_upgrade_renews_the_untouched_and_keeps_the_changed(course):
    source, folder = course
    write(folder / "a.ipynb", "my answer")
    write(folder / "b.ipynb", "first edition", language_info={"name": "python", "version": "3.13"})
    upgrade(source)
    for written in (["b.ipynb"], []):
        done = refresh(folder, source)
        assert (done.written, done.kept) == (written, ["a.ipynb"])
    assert "my answer" in (folder / "a.ipynb").read_text()
    assert "second edition" in (folder / "b.ipynb").read_text()


@pytest.mark.parametrize("record", [None, "", "[]", '{"files": 3}'])
def test_without_a_sound_record_nothing_is_overwritten(course, record):
    source, folder = course
    (folder / RECORD).unlink()
    if record is not None:
        (folder / RECORD).write_text(record)
    (folder / "a.ipynb").write_text("not even a notebook")
    upgrade(source)
    assert refresh(folder, source).kept == ["a.ipynb", "b.ipynb"]
    assert (folder / "a.ipynb").read_text() == "not even a notebook"


def test_the_originals_are_not_a_working_folder(course):
    with pytest.raises(ValueError, match="originals"):
        refresh(course[0], course[0])
