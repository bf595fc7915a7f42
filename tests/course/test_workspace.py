import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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


def test_launches_at_once_all_succeed(course):
    source, folder = course
    with ThreadPoolExecutor(8) as pool:
        for n in range(10):
            list(pool.map(refresh, [folder / str(n)] * 8, [source] * 8))
            assert sorted(os.listdir(folder / str(n))) == [RECORD, "a.ipynb", "b.ipynb"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
@pytest.mark.parametrize("record", [True, False])
def test_a_read_only_folder_that_is_up_to_date_opens(course, record):
    source, folder = course
    if not record:
        (folder / RECORD).unlink()
    # Root may write anywhere, so the launch runs as another user.
    script = """
import os, pathlib
from samefit.course import workspace
os.geteuid() or os.seteuid(65534)
assert not os.access("my work", os.W_OK, effective_ids=True)
print(workspace.refresh(pathlib.Path("my work"), pathlib.Path("source")))
"""
    source.parent.chmod(0o755)
    folder.chmod(0o555)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=source.parent, text=True)
    folder.chmod(0o755)
    assert printed.strip() == "Refresh(written=[], kept=[])"
