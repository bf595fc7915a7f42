"""The examples in the docs run as written."""

import re
import runpy

import pytest

import samefit as sf
from samefit.exercises.checker import judge
from samefit.exercises.exercise import exercise


@pytest.fixture
def run(root, tmp_path, monkeypatch):
    def examples(page):
        text = (root / "docs" / page).read_text(encoding="utf-8")
        script = tmp_path / "example.py"
        script.write_text("\n".join(re.findall(r"```python\n(.*?)```", text, re.S)), "utf-8")
        return runpy.run_path(str(script), {"exercise": exercise})

    monkeypatch.chdir(tmp_path)
    return examples


def test_the_lab_and_the_exercise_for_contributors(run):
    made = run("contributing.md")
    assert made["shrinkage"]().set(eta=4).readout == {"half is kept at s": 2}
    assert made["distance"]().set(tip=(5, 12)).readout == {"length": 13}
    assert "σ/μ" in judge(made["strength"], lambda sigma, mu: sigma / mu).message


@pytest.mark.parametrize("page", ["library.md", "data.md"])
def test_the_library_and_its_data(run, page):
    assert run(page)["corpus"].F.shape == sf.data.foldoc().F.shape


@pytest.mark.filterwarnings("ignore:F_new has no known word")
def test_your_own_data(run, tmp_path):
    sf.read_table(sf.data.sample("flats.csv")).rename(columns={"rent (€)": "rent"}).to_excel(
        "flats.xlsx", index=False
    )
    (tmp_path / "reviews").mkdir()
    for n, line in enumerate(sf.data.sample("notes_en.txt").content.splitlines()):
        (tmp_path / "reviews" / f"{n}.txt").write_bytes(line)
    run("your-data.md")
    assert {path.stem for path in tmp_path.glob("*.csv")} == {
        "coefficients",
        "predictions",
        "topics",
        "documents",
    }
