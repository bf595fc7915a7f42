import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import samefit as sf
from samefit.data.reading import source
from samefit.data.reading.doubts import Unclear
from samefit.data.reading.measures import could_be_lists
from tests.data.tables import read, workbook

CLEAN = "kind,size,price\nflat,1.5,1200\nhouse,2.25,350000\nflat,,-75\n"
EXPECTED = pd.DataFrame(
    {"kind": ["flat", "house", "flat"], "size": [1.5, 2.25, np.nan], "price": [1200, 350000, -75]}
)
GERMAN = "kind;size;price\nflat;1,5;1.200\nhouse;2,25;350.000\nflat;;-75\n"


SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": "kind   size   price\nflat   1.5    1200\nhouse  2.25 350000\n flat  NA      -75 \n",
    "semicolons and decimal commas": GERMAN,
    "semicolons and points": CLEAN.replace(",", ";"),
    "Excel's hint": "sep=;\n" + GERMAN,
    "byte-order mark and Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Prices, 2024\n\n" + CLEAN,
    "padded title": "Prices;;\nSaved on;1 May 2024;\n;;\n" + GERMAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0 "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "an empty margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "thousands": CLEAN.replace("1200", '"1,200"').replace("350000", '"350,000"'),
    "thin thousands": CLEAN.replace("350000", "350\u202f000").replace("1200", "1'200"),
    "full width": CLEAN.replace("1.5", "１．５").replace("-75", "－７５"),
    "money": CLEAN.replace("1200", "$1200").replace("350000", "$350000").replace("-75", "($75)"),
    **{
        f"missing as {w}": CLEAN.replace(",,", f",{w},")
        for w in ["n/a", "NULL", "-", "?", "不明", "None"]
    },
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form, tmp_path):
    (tmp_path / "t.csv").write_bytes(SAME[form].encode())
    pd.testing.assert_frame_equal(read(SAME[form]), EXPECTED)
    pd.testing.assert_frame_equal(sf.read_table(tmp_path / "t.csv"), EXPECTED)


def test_a_path_a_workbook_and_other_encodings(tmp_path):
    rows = [["Prices"], [], list(EXPECTED), ["flat", 1.5, 1200], [], ["house", "2.25", 350000]]
    (tmp_path / "t.XLSX").write_bytes(
        workbook(About=[["Notes"]], Data=[*rows, ["flat", None, -75]])
    )
    pd.testing.assert_frame_equal(sf.read_table(tmp_path / "t.XLSX"), EXPECTED)
    for encoding in "cp932", "utf-16", "utf-16-le":
        content = CLEAN.replace("kind", "種類").encode(encoding)
        with pytest.raises(ValueError, match="encoding="):
            read(content)
        assert list(read(content, encoding=encoding)) == ["種類", "size", "price"]


@pytest.mark.parametrize(
    ("text", "message", "options", "column"),
    [
        (
            'a,b\nx,"1,200"\ny,30\n',
            "Row 2, column 'b'.*1200 or 1.200",
            {"decimal": "."},
            [1200, 30],
        ),
        ("a;b\nx;30\ny;1,200\n", "Row 3, column 'b'.*decimal=", {"decimal": ","}, [30, 1.2]),
        ("a;b\nx;1.200\ny;30\n", "Row 2, column 'b'.*decimal=", {"decimal": ","}, [1200, 30]),
        (
            "T\n\na,b\nx,1\n\ny,1O\nz,3\n",
            "Row 6, column 'b'.*'1O'",
            {"text": ["b"]},
            ["1", "1O", "3"],
        ),
        ("a,b\nx,1\ny,<0.5\nz,3\n", "Row 3.*missing=", {"missing": ["<0.5"]}, [1, np.nan, 3]),
        ("a,b\nx,1 kg\ny,500 g\n", "Row 3.*numbers in kg", {"skip_rows": [3]}, [1]),
        ("a,b\nx,1\ny,2,3\nz,4\n", "Row 3 has 3 cell", {"skip_rows": [3]}, [1, 4]),
        ("a,b\nx,1,9\ny,2\nz,4\n", "Row 2 has 3 cell", {"skip_rows": [2]}, [2, 4]),
        ("a,c,b\nx,1,2\ny,3\nz,4,5\n", "Row 3 has 2 cell", {"skip_rows": [3]}, [2, 5]),
        ("1,2\n3,4\n5,6\n", "Row 1 looks like data", {"header": 0}, [2, 4, 6]),
        ("a,b\ncm,kg\n1,2\n3,4\n", "Row 1 and row 2", {"header": 1, "skip_rows": [2]}, [2, 4]),
        (
            "a,b\n1,01/02/2024\n",
            "Row 2.*dayfirst",
            {"dayfirst": True},
            [pd.Timestamp("2024-02-01")],
        ),
    ],
)
def test_an_ambiguous_file_names_the_cause_and_its_cure_works(text, message, options, column):
    with pytest.raises(ValueError, match=message):
        read(text)
    pd.testing.assert_series_equal(
        read(text, **options).iloc[:, -1], pd.Series(column), check_names=False, check_dtype=False
    )


@pytest.mark.parametrize(
    "pair",
    [
        "2024-02-01|2024-03-15",
        "2024/2/1|2024/3/15",
        "01/02/2024|15/03/2024",
        "2/1/24|3/15/24",
        "01.02.2024|15.03.2024",
        "1 Feb 2024|March 15 2024",
        "2024年2月1日|２０２４年３月１５日",
    ],
)
def test_dates(pair):
    table = read("n,day\n1,{}\n2,{}\n3,\n".format(*pair.split("|")))
    assert table["day"].tolist() == [pd.Timestamp("2024-02-01"), pd.Timestamp("2024-03-15"), pd.NaT]


@pytest.mark.parametrize(
    "cells",
    [
        "12kWh|30.5kWh",
        "12 m2|30.5 m2",
        "12㎡|30.5㎡",
        "12℃|30.5℃",
        "USD 12|USD 30.5",
        "12:00|30:30",
        "'12|'30.5",
    ],
)
def test_numbers_in_any_one_unit_are_numbers(cells):
    assert read("a,b\nx,{}\ny,{}\n".format(*cells.split("|")))["b"].tolist() == [12, 30.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\nx\t1.200\ny\t950\n", "Row 2.*decimal="),
        ('a\tb\n1\t"best\n2\tcold\n3\t12" pizza\n', "Row 2.*quote"),
        ("a,b\n" + "x,BDL\n" * 9 + "y,1\ny,2\ny,3\ny,4\n", "'BDL'.*missing="),
        ("a,b\nx,59:30\ny,1:10:05\n", "Row 3.*times"),
    ],
)
def test_what_would_be_misread_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_months_time_zones_and_accounts():
    table = read("a,b,c,d\n2024-01,2024/01/05 10:15:00 AM GMT+9,$-,1a\n2024年2月,,$(300.00),2b\n")
    assert table["a"].dt.month.tolist() == [1, 2] and table["b"][0].hour == 1
    assert table["c"].tolist() == [0, -300] and table["d"].tolist() == ["1a", "2b"]


def test_labels_stay_labels():
    table = read("class,pain,n,n\n1st,None,1,50%\n2nd,mild,2,5%\n3rd,NA,3,100%\n")
    assert table["class"].tolist() == ["1st", "2nd", "3rd"] and table["pain"][0] == "None"
    assert table["n (column 4)"].tolist() == [0.5, 0.05, 1]


def test_a_file_long_enough_for_pandas_to_read_in_parts(tmp_path):
    path, rows = tmp_path / "t.csv", '1.25,"two, and\nmore",3\n' * 400_000
    path.write_text(f"a,b,c\n{rows}\n,,\n4,x,n/a\n{rows}", newline="")
    table = sf.read_table(path)
    assert table.count().tolist() == [800_001, 800_001, 800_000] and table["c"].sum() == 2_400_000
    path.write_text(f"a,b,c\n{rows}4,x,5,6\n{rows}", newline="")
    with pytest.raises(ValueError, match="Row 400002 has 4"):
        sf.read_table(path)


def test_evidence_and_faults_far_down_a_long_file_are_found():
    start = "a;b\n" + "1;2\n" * 300_000
    assert read(start + "1.200;2,5\n").iloc[-1].tolist() == [1200, 2.5]
    with pytest.raises(ValueError, match="Row 300002, column 'b'"):
        read(start + "1;two\n")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(-(10**7), 10**7), st.integers(0, 10**6)), min_size=1, max_size=8
    ),
    st.sampled_from([";", "\t", "|", ","]),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_any_numbers_in_any_convention(pairs, sep, marks):
    style = str.maketrans(",.", marks)
    values = [(cents / 100, whole) for cents, whole in pairs]
    cells = [(f"{a:,.2f}".translate(style), f"{b:,}".translate(style)) for a, b in values]
    text = pd.DataFrame(cells, columns=["a", "b"]).to_csv(sep=sep, index=False)
    assert read(text, decimal=marks[1]).to_numpy(float) == pytest.approx(np.array(values))
    try:
        assert read(text).to_numpy(float) == pytest.approx(np.array(values))
    except Unclear as error:  # Fair only if all of b is like 1.200, and the separator is no help.
        assert "column 'b'" in str(error) and max(whole for _, whole in pairs) < 10**6
        assert (sep, marks) in [(",", ".,"), (";", ",.")] or could_be_lists([a for a, _ in cells])


def test_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(source, "MAX_CELLS", 8)
    with pytest.raises(ValueError, match="limit of 8 cells"):
        read(CLEAN)
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 300 MB"):
        sf.read_table(tmp_path / "big.csv")
    with pytest.raises(ValueError, match="'One', 'Two'.*sheet="):
        read(workbook(One=[[1, 2]] * 2, Two=[[1, 2]] * 2), "t.xlsx")


def test_aligned_labels_may_hold_a_space():
    found = read(
        "City         Pop   Area\nNew York     8.3    783\n"
        "Los Angeles  3.9   1302\nBoston       0.7    232\n"
    )
    assert found.to_dict("list") == {
        "City": ["New York", "Los Angeles", "Boston"],
        "Pop": [8.3, 3.9, 0.7],
        "Area": [783, 1302, 232],
    }


def test_names_that_numpy_writes_as_a_comment():
    found = read("# x y\n1.0e+00 2.5e+00\n2.0e+00 3.1e+00\n4.0e+00 7.7e+00\n")
    assert found.to_dict("list") == {"x": [1, 2, 4], "y": [2.5, 3.1, 7.7]}
