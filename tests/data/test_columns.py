"""Each column is decided from its own values."""

import numpy as np
import pandas as pd
import pytest

from samefit.data.reading.doubts import Unclear
from tests.data.tables import column, notes, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('answers,weight\n"1,2",2.125\n"1,3",1.250\n2,3.375\n', [2.125, 1.25, 3.375]),
        ('size,weight\n"1,5",2.125\n"2,25",1.250\n', [2.125, 1.25]),
        ('size,weight\n"10,5",2.125\n"2,25",0.250\n', [2.125, 0.25]),
        ("size;price\n10,5;1.200\n2,25;3.500\n", [1200, 3500]),
        ('size,price\n10.5,"1,200"\n2.25,"3,500"\n', [1200, 3500]),
        ("section;weight\n1.5;2,125\n2.25;1,25\n", [2.125, 1.25]),
    ],
)
def test_a_column_keeps_its_own_decimal_mark(text, expected):
    assert read(text).iloc[:, 1].tolist() == expected


@pytest.mark.parametrize(
    "text",
    [
        "answers;weight\n1,2;2.125\n1,3;1.250\n2;3.375\n",
        "answers\tweight\n1,2\t2.125\n1,3\t1.250\n",
        "section;weight\n1.5;2,125\n2.25;1,250\n",
        'answers,price\n"1,2","1,200"\n"1,3","3,500"\n',
    ],
)
def test_a_doubtful_neighbour_settles_nothing(text):
    with pytest.raises(ValueError, match="Row 2, column '(weight|price)'.*decimal="):
        read(text)


def test_lists_of_answers_are_not_decimals():
    assert column("1,2", "3", "2,4") == ["1,2", "3", "2,4"]
    assert column("1,2", "3", "2,4", numbers="b") == [1.2, 3, 2.4]


@pytest.mark.parametrize(
    "cells",
    [
        ["1. Basic", "2. Extra"],
        ["1. <=Good", "2. >=Very Good"],
        ["1 Basic", "2 Extra", "3 Gold"],
        ["2D", "3D"],
        ["4G", "5G", "4G"],
        [*map(str, range(113_050, 113_059)), "QX 1180", "R/7 5521", "QX 1312"],
        [*map(str, range(1, 40)), "12a", "12b"],
        ["1Story", "2Story", "1.5Fin", "SLvl"] * 3,
        ["0", "1", "2", "3+"] * 3,
        ["2", "4", "more"] * 3,
        ["NA", "EU", "AS"],
        ["NA", "EMEA", "APAC"],
        ["Na", "K"],
        ["+", "-"],
        ["$", "$$", "$$$"],
        ["None", "mild"],
    ],
    ids="|".join,
)
def test_labels_are_kept_as_they_are_spelt(cells):
    assert column(*cells) == cells == column(*cells, text="b")


def test_what_is_missing_among_labels():
    assert pd.isna(column("red", "NA", "?", "-", "n/a", "NULL")[1:]).all()
    assert column("red", "NA", "?", text=["b"]) == ["red", "NA", "?"]
    assert pd.isna(column("red", "x", text=["b"], missing="x")[1])


def test_na_is_missing_among_numbers_and_a_label_beside_them():
    table = read("region,sales\nNA,1.5\nEU,NA\nAS,:\nNA,*\n")
    assert table["region"].tolist() == ["NA", "EU", "AS", "NA"] and table["sales"].count() == 1


@pytest.mark.parametrize("missing", ["-999", -999, -999.0, ["-999"], [-999], {"b": -999}])
def test_one_value_stands_for_a_list(missing):
    assert column(9, -999, "-999.0", 19, missing=missing) == pytest.approx(
        [9, np.nan, np.nan, 19], nan_ok=True
    )


def test_one_row_and_one_column_stand_for_lists():
    assert read("ab,b\n1,2\nx,y\n3,4\n", skip_rows=3, text="ab")["ab"].tolist() == ["1", "3"]
    with pytest.raises(ValueError, match="skip_rows holds 0"):
        read("a,b\n1,2\n", skip_rows=[0])


@pytest.mark.parametrize(
    ("real", "code"),
    [
        (np.linspace(0, 13, 30).round(1), -200),
        (np.tile([1, 2, 3, 4, 5], 6), 99),
        (np.tile([1, 2, 3, 4, 5], 6), -9),
        (np.arange(30) * 7001, -999),
        (np.linspace(-20, 35, 30).round(1), 999.9),
    ],
)
def test_a_code_for_missing_is_refused_by_name_and_both_cures_work(real, code):
    cells = [*real, *[code] * 10]
    with pytest.raises(ValueError, match=rf"Row 32, column 'b' holds {code}.*missing=\['{code}'\]"):
        column(*cells)
    assert pd.Series(column(*cells, missing=code)).dropna().tolist() == list(real)
    assert column(*cells, numbers="b") == cells


@pytest.mark.parametrize(
    "cells",
    [[0, 0, 0, 118, 120, 125], [0, 1, 2, 5, 1000, 1000], [-200, -200, -150, 30], [97, 99, 99]],
)
def test_real_extremes_are_no_codes(cells):
    assert column(*cells) == cells


def test_a_code_in_one_column_may_be_a_real_value_in_another():
    text = "score,likes\n" + "".join(f"{90 + n},{99 if n % 4 == 0 else n % 3}\n" for n in range(20))
    with pytest.raises(Unclear) as raised:
        read(text)
    assert read(text, **raised.value.first_cures).count().tolist() == [20, 15]


@pytest.mark.parametrize(
    ("cells", "cure", "first"),
    [
        (["13/02/55", "25/12/85"], {"latest_year": 2000}, "1955-02-13"),
        (["13-Feb-55", "25-Dec-85"], {"latest_year": 2068}, "2055-02-13"),
        (["24/01/05", "24/01/06"], {"yearfirst": True}, "2024-01-05"),
        (["24/01/05", "24/01/06"], {"dayfirst": True}, "2005-01-24"),
    ],
)
def test_two_digit_years_are_refused_where_they_are_ambiguous(cells, cure, first):
    with pytest.raises(ValueError, match=f"Row 2, column 'b'.*{next(iter(cure))}="):
        column(*cells)
    assert column(*cells, **cure)[0] == pd.Timestamp(first)


@pytest.mark.parametrize(
    "days",
    [pd.date_range("2019-12-20", periods=9, freq="5D"), pd.date_range("1985", "1987", freq="MS")],
)
def test_dates_whose_order_shows_the_day(days):
    assert column(*days.strftime("%d/%m/%y")) == list(days)


def test_a_date_that_cannot_be_is_not_turned_round():
    with pytest.raises(ValueError, match="Row 3.*'2024-13-01'"):
        column("2024-01-05", "2024-13-01", "2024-02-05")


def test_every_doubt_comes_in_one_message_whose_cure_works():
    text = 'a,b,c\n1,"1,200",01/02/2024\nx,30,01/03/2024\n3,4\n5,60,01/04/2024\n'
    with pytest.raises(Unclear) as raised:
        read(text)
    assert len(raised.value.doubts) == 4
    cure = str(raised.value).rpartition("pass ")[2].rstrip(".")
    table = eval(f"read(text, {cure})")
    assert table["b"].tolist() == [1200, 30, 60] and "row 4: as you asked" in notes(table)


def test_a_cure_keeps_the_list_that_was_given():
    with pytest.raises(ValueError, match=r"missing=\['x', 'y'\]"):
        column(1, 2, 3, "x", "y", missing="x")


def test_lists_of_any_length_are_labels():
    answers = ["1,2", "1,3", "2", "1,2,3", "2,4"]
    assert column(*answers) == answers


def test_lakhs_show_the_decimal_mark():
    assert column("1,20,000", "45,000", "12,34,567") == [120_000, 45_000, 1_234_567]


def test_dates_written_as_eight_digits():
    days = "20231231", "20240101", "20240229"
    assert column(*days) == list(pd.to_datetime(days))
    assert column(*days, numbers="b") == list(map(int, days))
    assert column(*days, text="b") == list(days)
    assert read("student id,y\n20240101,1\n20240207,5\n20240103,2\n")["student id"][0] == 20_240_101
    assert column(*days, "20240230")[-1] == 20_240_230


def test_the_year_9999_is_no_date():
    with pytest.raises(Unclear, match="9999-12-31"):
        column("2024-01-05", "9999-12-31", "2024-02-01")
