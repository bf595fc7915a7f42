import datetime
import io
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from openpyxl.styles import Font

from tests.data.tables import notes, read, workbook

ROWS = [["shop", "a", "b"], ["east", 1, 7], [None, 2, 3], ["west", 5, 9]]


def test_merged_cells_are_filled_and_a_merged_title_is_not():
    def merge(sheet):
        sheet.merge_cells("A1:C1")
        sheet.merge_cells("A3:A4")

    table = read(workbook(merge, S=[["Sales"], *ROWS]), "t.xlsx")
    assert table["shop"].tolist() == ["east", "east", "west"] and "A3:A4" in notes(table)


def test_a_header_merged_over_two_rows():
    def merge(sheet):
        for cells in "A1:A2", "B1:C1":
            sheet.merge_cells(cells)

    table = read(workbook(merge, S=[["shop", "Sales"], [None, "a", "b"], *ROWS[1:]]), "t.xlsx")
    assert list(table) == ["shop", "a", "b"] and len(table) == 3


def test_formulas_with_no_saved_value_are_refused():
    with pytest.raises(ValueError, match="Row 2, column C holds a formula with no saved value"):
        read(workbook(S=[ROWS[0], *[["x", n, f"=B{n}*2"] for n in range(2, 12)]]), "t.xlsx")
    summed = workbook(S=[*ROWS, ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)"]])
    with pytest.raises(ValueError, match=r"skip_rows=\[5\]"):
        read(summed, "t.xlsx")
    assert len(read(summed, "t.xlsx", skip_rows=[5])) == 3


def test_a_formula_has_its_saved_value():
    book, file = zipfile.ZipFile(io.BytesIO(workbook(S=[*ROWS, ["x", 4, "=B5*2"]]))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as saved:
        for name in book.namelist():
            content = (
                book.read(name).replace(b"<v />", b"<v>8</v>").replace(b"<v></v>", b"<v>8</v>")
            )
            saved.writestr(name, content)
    assert read(file.getvalue(), "t.xlsx")["b"].tolist() == [7, 3, 9, 8]


def test_durations_are_hours():
    hours = [7.5, 26.25, 1200]
    rows = [["a", "worked"], *([n, datetime.timedelta(hours=h)] for n, h in enumerate(hours))]
    table = read(workbook(S=rows), "t.xlsx")
    assert table["worked"].tolist() == hours and "as hours" in notes(table)


def test_hidden_rows_get_a_note():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    table = read(workbook(hide, S=ROWS), "t.xlsx")
    assert len(table) == 3 and "row 3 too, though hidden" in notes(table)


def test_an_empty_corner_beside_a_header_with_a_line_break():
    table = read(workbook(S=[[None, "weight\n(kg)", "b"], *ROWS[1:]]), "t.xlsx")
    assert table["weight (kg)"].tolist() == [1, 2, 5]


def test_a_far_cell_with_only_a_style():
    def embolden(sheet):
        sheet["AZ1048576"].font = Font(bold=True)

    assert read(workbook(embolden, S=ROWS), "t.xlsx").shape == (3, 3)


def test_a_workbooks_own_numbers_and_dates_are_never_in_doubt():
    rows = [["a", "b", "day"], [1.234, "1,5", datetime.date(2024, 2, 1)], [2.345, "2,5", None]]
    table = read(workbook(S=rows), "t.xlsx")
    assert table.iloc[0].tolist() == [1.234, 1.5, pd.Timestamp("2024-02-01")]


CAPPED = """
import resource, sys, samefit as sf
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
try:
    sf.read_table(sys.argv[1])
except ValueError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The caps on memory and time are Linux's.")
@pytest.mark.parametrize(
    ("rows", "copies", "message"),
    [
        (b"<row><c><v>1</v></c></row>" * 10_000, 700, "unpacks to 182 MB"),
        (b'<row r="2000000000"><c><v>1</v></c></row>', 1, "1,048,576 rows"),
        (b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', 1, "cells"),
        (b'<row><c r="XFD9"><v>1</v></c></row>' * 1000, 50, "cells"),
    ],
    ids=["long", "far row", "far corner", "far column"],
)
def test_a_small_workbook_that_stands_for_a_huge_one(tmp_path, monkeypatch, rows, copies, message):
    small = zipfile.ZipFile(io.BytesIO(workbook(S=[["a", "b"], [1, 2]])))
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w", zipfile.ZIP_DEFLATED) as big:
        for name in small.namelist():
            head, end, tail = small.read(name).partition(b"</sheetData>")
            with big.open(name, "w") as entry:
                entry.writelines([head, *[rows] * copies * bool(end), end, tail])
    assert (tmp_path / "t.xlsx").stat().st_size < 1_000_000
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # Each thread's buffers count against the cap.
    assert message in subprocess.check_output(
        [sys.executable, "-c", CAPPED, tmp_path / "t.xlsx"], text=True
    )
