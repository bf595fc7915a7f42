"""The forms with no browser. Setting a widget's value does what a hand would."""

from base64 import b64encode
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

import samefit as sf
from samefit.data import Upload
from samefit.desks.overview import overview, pixels
from samefit.desks.state import State
from tests.data.tables import workbook

ROWS = [["x", "z", "y"], *([n % 5, n % 3, n * n % 11 + 0.5] for n in range(20))]
TABLE = "".join(",".join(map(str, row)) + "\n" for row in ROWS).encode()

IN_VERSION_7 = {
    *("Button", "Checkbox", "Dropdown", "HBox", "HTML", "Output"),
    *("SelectMultiple", "Text", "VBox"),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(desk, label):
    return next(p for p in parts(desk.widget) if getattr(p, "description", "").startswith(label))


def page(desk):
    return "".join(p.value for p in parts(desk.widget) if isinstance(p, widgets.HTML))


def bring(desk, name, content):
    Path(name).write_bytes(content)
    control(desk, "or path").value = name


@pytest.mark.parametrize("make", [sf.TableDesk, sf.TextDesk])
def test_the_form_uses_only_widgets_that_colab_has(make):
    desk = make()
    own = set(parts(desk.widget)) - set(parts(desk.lab.widget))
    assert {type(part).__name__ for part in own} <= {*IN_VERSION_7, "UploadButton"}


def upload(desk, *pieces, size=None):
    """Send what upload.js would."""
    button = control(desk, "Upload")
    button.hear({"files": [["t.csv", size or len(TABLE)]]})
    for piece in pieces:
        button.hear({"file": 0, "piece": b64encode(piece).decode()})
    if pieces:
        button.hear({"end": True})


def test_an_upload_is_put_together_and_kept_once():
    desk = sf.TableDesk()
    for pieces in [TABLE], [TABLE[:7], TABLE[7:]]:
        upload(desk, *pieces)
        assert desk.study.design.source == "t.csv"
    assert [path.read_bytes() for path in Path("uploads").rglob("*.csv")] == [TABLE]


def test_an_upload_that_is_cut_short_or_too_large_says_so_and_is_not_read():
    desk = sf.TableDesk()
    upload(desk, TABLE[:-20])
    assert "was lost" in control(desk, "Upload").problem
    upload(desk, size=301_000_000)
    assert "t.csv holds 301 MB" in control(desk, "Upload").problem
    assert desk.study.design.source == "flats.csv" and not Path("uploads").exists()


def test_an_upload_works_where_no_copy_can_be_kept():
    Path("uploads").write_text("a file in the way")
    desk = sf.TableDesk()
    upload(desk, TABLE)
    assert len(desk.study.y) == 20 and "a copy is kept" not in page(desk)


def test_a_bad_file_leaves_no_results_and_its_button_cures_it():
    desk = sf.TableDesk()
    bring(desk, "t.csv", ("x;y\n" + "".join(f"{n % 5};{n},200\n" for n in range(1, 9))).encode())
    with pytest.raises(ValueError, match="no results.*1200 or 1.200"):
        _ = desk.study
    control(desk, "A decimal comma").click()
    assert desk.study.y[0] == 1.2
    control(desk, "target").value = "x"
    assert desk.study.design.y.name == "x"


def test_a_cure_can_be_undone():
    desk = sf.TableDesk()
    bring(desk, "t.csv", TABLE + b"1,2,oops\n")
    control(desk, "Such cells have no value").click()
    assert "20 of 21 rows remain" in repr(desk)
    control(desk, "Undo: such cells").click()
    assert "holds 'oops'" in repr(desk)


def test_the_sheet_is_a_menu_and_choices_come_back_with_their_sheet():
    desk = sf.TableDesk()
    assert control(desk, "sheet").layout.display == "none"
    bring(desk, "t.xlsx", workbook(One=ROWS, Two=[["a", "b", "c"], *ROWS[1:]]))
    control(desk, "The sheet One").click()
    control(desk, "target").value = "x"
    for sheet, target in ("Two", "c"), ("One", "x"):
        control(desk, "sheet").value = sheet
        assert desk.study.design.y.name == target
    assert set(pd.read_csv(desk.save()[0])["file"]) == {"t.xlsx, sheet One"}


def test_the_callers_own_arguments_are_checked_and_hold_for_their_file_alone():
    with pytest.raises(ValueError, match="no column 'w'"):
        sf.TableDesk(Upload("t.csv", TABLE), target="w")
    desk = sf.TableDesk(Upload("t.csv", TABLE), "x", "z", skip_rows=[5])
    assert desk.study.design.features == ["z"] and len(desk.study.y) == 19
    bring(desk, "other.csv", TABLE)
    assert desk.study.design.features == ["x", "z"] and len(desk.study.y) == 20


def test_whatever_the_file_says_stays_text():
    desk = sf.TableDesk()
    for content in TABLE.replace(b"z", b"<script>"), TABLE + b"1,2,<script>\n":
        bring(desk, f"<b>{len(content)}.csv", content)
        assert "&lt;script&gt;" in page(desk) and "<script>" not in page(desk)
        assert f"&lt;b&gt;{len(content)}.csv" in page(desk)


def test_the_stop_word_box():
    desk = sf.TextDesk()
    desk.lab.set(K=7, sentence="the moon")
    control(desk, "more stop words").value = "water, Soil"
    assert not {"water", "soil"} & set(desk.study.corpus.words)
    assert desk.lab.settings == {"K": 7, "sentence": "the moon"}


def test_K_and_the_sentence_belong_to_the_file():
    notes = sf.data.sample("notes_en.txt")
    Path("a.txt").write_bytes(notes.content)
    desk = sf.TextDesk("a.txt", K=3)
    assert desk.lab.settings["K"] == 3
    desk.lab.set(K=7, sentence="the moon")
    line = desk._likeness().wake.splitlines()[-1].removeprefix("desk = ")
    assert eval(line).lab.settings == {"K": 7, "sentence": "the moon"}
    desk._open(State(notes))
    assert desk.lab.settings["K"] == desk.study.K != 7


def test_rows_and_columns_named_for_one_sheet_do_not_hold_for_the_next():
    book = Upload("t.xlsx", workbook(One=ROWS, Two=[["a", "b", "c"], *ROWS[1:]]))
    desk = sf.TableDesk(book, sheet="One", skip_rows=[5], text=["x"])
    assert len(desk.study.design.y) == 19
    control(desk, "sheet").value = "Two"
    assert len(desk.study.design.y) == 20


def column_menu(desk, name):
    cells = next(p for p in parts(desk.widget) if "samefit-columns" in p._dom_classes).children
    lines = zip(cells[::2], cells[1::2], strict=True)
    return next(menu for menu, account in lines if f"<b>{name}</b>" in account.value)


def test_changes_of_mind_about_the_target():
    desk = sf.TableDesk(Upload("t.csv", TABLE))
    for kind, target in ("labels", "z"), ("automatic", "y"):
        column_menu(desk, "y").value = kind
        assert desk.study.design.y.name == target
    column_menu(desk, "x").value = "left out"
    control(desk, "target").value = "x"
    assert desk.study.design.y.name == "x" and column_menu(desk, "x").value == "automatic"


def test_no_feature_can_be_picked_from_a_list_that_is_about_to_change():
    desk, seen = sf.TableDesk(Upload("t.csv", TABLE)), []
    features = control(desk, "features")
    features.observe(lambda change: seen.append(features.disabled), "options")
    control(desk, "target").value = "x"
    assert seen == [True] and not features.disabled


def test_the_overview_shades_by_rank_and_marks_gaps_and_labels():
    table = pd.DataFrame({"a": [1.0, 1e9, 2, np.nan], "b": ["x", None, "y", "z"]})
    colours = pixels(table).astype(int)
    assert colours[0, 0, 0] > colours[2, 0, 0] > colours[1, 0, 0] == colours[1, 0, 2]
    assert colours[3, 0].tolist() == colours[1, 1].tolist() == [0xD4, 0x3D, 0x17]
    assert colours[0, 1].tolist() == [0x56, 0xB4, 0xE9]
    assert "The whole table" in overview(table[["b"]])
    assert "120 rows and 2 columns" in overview(pd.concat([table] * 300))


def test_a_wide_table_is_drawn_and_lists_its_other_columns_when_asked():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 400))).add_prefix("x")
    wide.to_csv("wide.csv", index=False)
    desk = sf.TableDesk("wide.csv", features=["x1", "x350"])
    features, target, lab = control(desk, "features"), control(desk, "target"), desk.lab
    assert "data:image/png" in page(desk) and "data:image/png" not in page(sf.TableDesk())
    assert features.value == ("x1", "x350") and target.value == "x399"
    assert "x351" not in features.options
    control(desk, "List all 400 columns").click()
    assert len(features.options) == 399 and features.value == ("x1", "x350") and desk.lab is lab
    target.value = "x351"
    assert desk.study.design.y.name == "x351" and desk.study.design.features == ["x1", "x350"]


def test_a_menu_on_another_page_overrules_its_own_column_and_old_pages_are_closed():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 20))).add_prefix("x")
    wide.to_csv("wide.csv", index=False)
    desk = sf.TableDesk("wide.csv")
    first, pages = column_menu(desk, "x1"), control(desk, "columns")
    pages.index = 1
    assert first.comm is None and first.layout.comm is None and "<b>x1</b>" not in page(desk)
    column_menu(desk, "x16").value = "left out"
    assert set(wide) - set(desk.study.design.features) == {"x16", "x19"}
    pages.index = 0
    pages.index = 1
    assert len(desk.study.design.features) == 18
    menu = column_menu(desk, "x16")
    assert menu.value == "left out" and menu.layout.comm
