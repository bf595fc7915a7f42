"""The two forms, used as people use them: a second file, a slip, a change of mind, a reload."""

import io
import re
import time
from itertools import count

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import samefit as sf
from tests.browser.driver import Notebook

_numbers = count()


def table(target, rows=90, scale=1, names=("near", "far", "old")):
    rng = np.random.default_rng(len(target))
    data = pd.DataFrame(rng.normal(5, 2, (rows, len(names))).round(2), columns=list(names))
    data[target] = (scale * (data.sum(axis=1) + rng.normal(size=rows))).round(1)
    return data.to_csv(index=False).encode()


A, B = table("apples"), table("bananas", 80)


class Form:
    """A notebook with one desk in it, in a folder of its own."""

    def __init__(self, browser, server, code, **window):
        name = f"form{next(_numbers)}"
        self.folder = server.folder / name
        self.folder.mkdir()
        server.write(f"{name}/form.ipynb", f"import samefit as sf\n{code}")
        self.notebook = Notebook(
            browser, server, f"{name}/form.ipynb", **{"height": 1500, **window}
        )
        self.page = self.notebook.page
        self.notebook.run_all()
        self.desk = self.page.locator(".samefit-desk")
        self.desk.locator(".samefit-figure").wait_for()

    def upload(self, **files):
        with self.page.expect_file_chooser() as chooser:
            self.desk.locator(".widget-upload").click()
        chooser.value.set_files(
            [
                {"name": n.replace("_", "."), "mimeType": "text/plain", "buffer": c}
                for n, c in files.items()
            ]
        )

    def field(self, label):
        return self.desk.get_by_label(label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def press(self, words):
        self.desk.get_by_role("button", name=words).click()

    def says(self, words):
        expect(self.desk).to_contain_text(words, timeout=60_000, use_inner_text=True)

    def save(self, name="coefficients"):
        self.press("Save as CSV")
        self.says("Saved ")
        return pd.read_csv(
            self.folder / re.search(rf"{name}[-\d]*\.csv", self.desk.inner_text())[0]
        )


@pytest.fixture
def form(browser, server):
    made = []

    def make(code="sf.TableDesk()", **window):
        made.append(Form(browser, server, code, **window))
        return made[-1]

    yield make
    for each in made:
        each.notebook.__exit__()


def test_two_features_give_two_weights_and_a_key_stays_in_the_list(form):
    f = form()
    features = f.field("features")
    for index in 3, 5:
        features.locator("option").nth(index).click(modifiers=["Control"])
    f.says("with 2 features for")
    assert len(f.save()) == 3  # With the intercept.

    features.focus()
    for key in "mbf":  # To Jupyter the first two mean Markdown, and a new cell below.
        f.page.keyboard.press(key)
        f.page.wait_for_timeout(1100)
    f.says("Only what you picked: floor.")
    assert f.page.locator(".jp-CodeCell").count() == f.page.locator(".jp-Cell").count() == 1
    f.press("Use all that suit")
    f.says("with 7 features for")


def test_the_last_file_brought_is_the_one_that_is_fitted(form):
    f = form()
    (f.folder / "b.csv").write_bytes(B)
    for _ in range(2):
        f.upload(a_csv=A)
        f.says("features for apples")
        expect(f.field("or path")).to_have_value("")
        saved = f.save()
        assert set(saved["file"]) == {"a.csv"} and set(saved["target"]) == {"apples"}
        f.enter("or path", "b.csv")
        f.says("features for bananas")


def test_a_mended_file_is_read_again(form):
    f = form()
    (f.folder / "b.csv").write_bytes(B + b"1,2,oops,4\n")
    f.enter("or path", "b.csv")
    f.says("holds 'oops'")
    assert not f.desk.locator(".samefit-figure").count()
    (f.folder / "b.csv").write_bytes(B)
    f.field("or path").press("Enter")
    f.says("80 of 80 rows remain")


def test_options_stay_with_their_file(form):
    f = form()
    f.upload(a_csv=(table("家賃").decode() + "1,2\n").encode("cp932"))
    f.says("is not utf-8 text")
    f.field("encoding").select_option(label="Japanese Windows, Shift-JIS")
    f.press("Leave out row 92")
    f.says("90 of 90 rows remain, with 3 features for 家賃")
    f.enter("rows to skip", "66, 92")
    f.says("89 of 89 rows remain")
    f.upload(b_csv=table("Größe", 80))
    f.says("80 of 80 rows remain, with 3 features for Größe")
    expect(f.field("encoding")).to_be_hidden()


def test_a_mistyped_option_hides_the_results_and_goes_with_its_file(form):
    f = form()
    f.upload(a_csv=A)
    f.says("features for apples")
    f.field("target").select_option("far")
    f.says("features for far")
    f.field("features").select_option(["near", "old"])
    f.says("2 features for far")
    f.desk.get_by_text("all reading options").click()
    f.enter("rows to skip", "sixty")
    f.says("holds “sixty”")
    assert not f.desk.locator(".samefit-figure").count()
    f.enter("rows to skip", "60-61")
    f.says("88 of 88 rows remain, with 2 features for far")
    f.enter("rows to skip", "sixty")
    f.says("holds “sixty”")
    f.upload(b_csv=B)
    f.says("features for bananas")
    f.field("target").select_option("old")
    f.says("80 of 80 rows remain, with 3 features for old")


def test_a_column_can_be_overruled(form):
    f = form()
    data = pd.read_csv(io.BytesIO(A)).assign(shop_id=[3, 8, 21] * 30)
    f.upload(a_csv=data.to_csv(index=False).encode())
    f.says("shop_id: numbers → left out: its name and its whole numbers mark it as an identifier")
    menu = f.desk.locator(".samefit-columns > :has(+ :has-text('shop_id')) select")
    for kind, result in (
        ("labels", "5 features"),
        ("numbers", "4 features"),
        ("automatic", "3 features"),
    ):
        menu.select_option(kind)
        f.says(f"with {result} for apples")
    f.field("target").select_option("shop_id")
    f.says("with 4 features for shop_id")


def test_a_saved_notebook_shows_the_learners_result_and_reopens_their_file(form):
    f = form()
    f.upload(a_csv=A)
    f.says("features for apples")
    f.field("target").select_option("far")
    f.says("features for far")
    note = f.page.locator(".samefit-asleep")
    expect(note).to_contain_text("target='far'")
    expect(note).to_be_hidden()
    f.notebook.command("docmanager:save")
    f.notebook.reopen()
    expect(note).to_contain_text("with a.csv in it")
    expect(f.page.locator(".jp-OutputArea img")).to_be_visible()
    shown = f.page.locator(".jp-OutputArea").inner_text()
    assert "features for far" in shown and not re.search("rent|model not found", shown)

    line = re.search(r"sf\.TableDesk\('uploads.*", shown)[0]
    f.notebook.run_all()
    f.field("or reopen").select_option(index=1)
    f.says("90 of 90 rows remain, with 3 features for apples")
    again = eval(line.replace("uploads", f"{f.folder.as_posix()}/uploads"))
    assert again.study.design.y.name == "far"


def test_an_interruption_says_so_and_the_work_can_be_tried_again(form):
    f = form(
        "import time, samefit.desks.table as module\n"
        "study, waits = module.TableStudy, [0, 60, 0]\n"
        "module.TableStudy = lambda made: [time.sleep(0.1) for _ in range(10 * waits.pop(0))] "
        "and 0 or study(made)\n"
        "sf.TableDesk()"
    )
    f.upload(a_csv=A)
    f.says("working…")
    f.notebook.command("notebook:interrupt-kernel")
    f.says("You interrupted the work")
    f.press("Try again")
    f.says("features for apples")


def test_long_names_and_large_targets_in_a_narrow_window(form):
    f = form(width=900)
    names = [
        f"{word} of the dwelling as measured by the surveyor (square metres)" for word in "ABC"
    ]
    f.upload(a_csv=table("the price for which it was sold", scale=2000, names=names))
    f.says("features for the price")
    f.desk.locator(".samefit-figure").wait_for()
    assert not re.search(r"\de\+\d", f.desk.locator(".samefit-readout").inner_text())
    cut = f.desk.evaluate(
        """desk => [desk, ...desk.querySelectorAll('.samefit-readout *, .samefit-columns *')]
            .filter(part => part.clientWidth && part.scrollWidth > part.clientWidth + 1)
            .map(part => part.textContent)"""
    )
    assert cut == []


def test_a_large_table_with_a_title_and_markup_in_a_name(form):
    x = np.random.default_rng(0).integers(100, 900, 12_000)
    rows = "".join(f"{'x' * 1000};{n},5;{3 * n + n % 2}\r\n" for n in x)
    f = form()
    f.upload(meine_csv=f"Mein Titel\r\n\r\nNotiz;<i>Größe</i>;Preis\r\n{rows}".encode())
    f.says("12,000 of 12,000 rows remain")
    f.says("<i>Größe</i>: numbers, with a decimal comma")
    assert f.save()["ridge"][0] == pytest.approx(3, abs=0.01)


def test_a_stop_word_leaves_k_and_the_sentence_alone(form):
    f = form("sf.TextDesk()")
    f.field("your sentence").fill("zebra")
    f.says("has no known word")
    f.press("One topic")
    f.field("your sentence").fill("zebra crossing")
    f.says("has no known word")
    before = re.search(r"(\d+) different words", f.desk.inner_text())[1]
    f.enter("more stop words", "water")
    f.says(f"{int(before) - 1} different words")
    expect(f.field("your sentence")).to_have_value("zebra crossing")
    assert set(f.save("topics")["topic"]) == {"topic 1"}


HELD_BACK = """
import pathlib, time, samefit.desks.text, samefit.studies.text as module
samefit.desks.desk.SLOW_READ = samefit.desks.text.FIRST_LOOK = 0
gate = pathlib.Path("shut")
def held_back(*args, **options):
    for fit in sf.factorization.plsa_steps(*args, **options):
        yield fit
        while gate.exists():
            time.sleep(0.1)
            yield fit
module.plsa_steps = held_back
sf.TextDesk()
"""


def test_a_slow_file_and_its_fit_are_seen_during_the_work_and_then_only_once(form):
    f = form(HELD_BACK)
    gate, figures = f.folder / "shut", f.page.locator(".samefit-figure")
    rerun = "() => void jupyterapp.commands.execute('notebook:run-all-cells')"
    for start in (
        lambda: f.enter("more stop words", "water"),
        lambda: f.enter("more stop words", "moon"),
        lambda: f.page.evaluate(rerun),
    ):
        gate.touch()
        start()
        expect(f.page.locator("progress")).to_be_visible(timeout=60_000)
        expect(figures).to_have_count(1, timeout=60_000)
        expect(f.page.locator(".samefit-readout")).to_contain_text("topic 1")
        expect(f.page.locator(".samefit-report", has_text="We suggest K")).to_have_count(0)
        expect(f.page.get_by_text("Analysing…")).to_contain_text("the words that count")
        expect(f.page.locator(".widget-image")).to_have_count(0)
        gate.unlink()
        f.says("We suggest K")
        expect(f.page.locator("progress")).to_have_count(0)
        expect(f.page.locator(".samefit-grid")).to_have_count(1)
        expect(figures).to_have_count(1)


def test_the_evidence_is_drawn_while_k_is_chosen(form):
    f = form(
        "import pathlib, time, samefit.desks.text, samefit.studies.topic_evidence as module\n"
        "samefit.desks.text.FIRST_LOOK, best = 0, module.best_smoothing\n"
        "def held_back(*args):\n"
        "    while pathlib.Path('shut').exists(): time.sleep(0.1)\n"
        "    return best(*args)\n"
        "module.best_smoothing = held_back\n"
        "sf.TextDesk()"
    )
    picture = f.page.locator(".widget-image")
    (f.folder / "shut").touch()
    f.enter("more stop words", "water")
    expect(picture).to_be_visible(timeout=60_000)
    (f.folder / "shut").unlink()
    f.says("We suggest K")
    expect(picture).to_have_count(0)


def test_several_files_as_text(form):
    f = form("sf.TextDesk()")
    lines = sf.data.sample("notes_en.txt").content.decode().splitlines()
    halves = [pd.DataFrame({"note": half}).to_csv().encode() for half in (lines[:15], lines[15:35])]
    f.upload(a_csv=halves[0], b_csv=halves[1])
    f.says("35 documents")
    f.upload(**{f"{n}_txt": lines[n].encode() for n in range(3)})
    f.says("3 documents")
    f.press("The most")
    assert f.save("topics")["topic"].nunique() == 3


def test_japanese_text_in_shift_jis(form):
    f = form("sf.TextDesk()")
    f.upload(メモ_txt=sf.data.sample("notes_ja.txt").content.decode().encode("cp932"))
    f.press("Shift-JIS")
    f.says("24 documents")
    f.says("駅")


def test_a_cell_that_is_run_again_leaves_no_widget_behind(form):
    f = form("sf.TableDesk()")
    alive = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
    before = f.notebook.ask(alive)
    for _ in range(2):
        f.notebook.run_all()
    deadline = time.monotonic() + 30
    while f.notebook.ask(alive) != before and time.monotonic() < deadline:
        time.sleep(0.2)
    assert f.notebook.ask(alive) == before
    f.upload(a_csv=A)
    f.says("features for apples")
