"""`read_table`: find the cells, read each column, and set aside the rows that are not data."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from samefit import progress
from samefit.data.reading import codes, columns, layout, origin, summaries
from samefit.data.reading.cells import Column
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Unclear, listed, rows_named
from samefit.data.reading.grid import Grid
from samefit.data.reading.records import MAX_ROWS, Records
from samefit.data.reading.source import Source, Upload, decode, load

LONG = 50_000_000
"""From this many bytes, reading takes about a second."""

_SUMMARY = "a total or statistic of other rows"
_NOT_A_TABLE = re.compile(r'\s*(<!doctype|<html|<\?xml|<table|\[\s*[{\[]|\{\s*")', re.IGNORECASE)


def read_table(
    path: Source,
    *,
    encoding: str = "utf-8",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    quotes: bool | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool = False,
    latest_year: int | None = None,
    missing: Any = (),
    text: Collection[str] | bool = (),
    numbers: Collection[str] = (),
    skip_rows: Collection[int] | int = (),
    keep_rows: Collection[int] | int = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, delimited .txt or .xlsx file as people really save them.

    Every option is worked out from the file's values. Whatever they cannot settle is named in one
    ``ValueError``, with the row, the column and the options that would. Rows are numbered from 1,
    as in a spreadsheet. An option that takes a list takes a single value too.

    Parameters
    ----------
    path : path or Upload
    encoding : str
        Such as ``"cp932"`` for Shift-JIS, or ``"utf-16"``.
    sep, decimal : str, optional
        The separator; and the decimal mark, ``"."`` or ``","``, of columns that do not show theirs.
    header : int, optional
        The row of column names, or 0 if there is none.
    sheet : str, optional
    quotes : bool, optional
        Whether ``"`` encloses a cell. If not, it is a character like any other.
    dayfirst, yearfirst : bool, optional
        Whether 01/02/03 is in February 2003, or in February 2001.
    latest_year : int, optional
        Two-digit years fall in the hundred years that end with this one.
    missing : list
        Further spellings of a missing value. ``{"age": 99}`` holds in that column alone.
    text : list of str, or True
        Columns to keep as text just as they are spelt, or all of them.
    numbers : list of str
        Columns to read as numbers whatever they look like. A cell that is no number is missing.
    skip_rows, keep_rows : list of int
        Rows that are not data, and rows that are, though they look like totals or notes.

    Returns
    -------
    DataFrame
        With ``attrs["notes"]``, a list of sentences on anything that was left out or converted.
    """
    return read(**locals()).frame


@dataclass(frozen=True)
class Reading:
    """A table, and how it was read.

    ``how`` has a phrase for each column, such as "numbers in kg", and ``left_out`` the numbers of
    the file's other rows, by reason. ``sheet`` is one of a workbook's ``sheets``.
    """

    frame: pd.DataFrame
    how: dict[str, str]
    header: int
    left_out: dict[str, list[int]]
    sheet: str
    sheets: list[str]


def read(path: Source, max_rows: int = MAX_ROWS, **options: Any) -> Reading:
    """Do what `read_table` does, and say how."""
    file, choices = load(path), Choices(**options)
    try:
        with progress.bar(f"Reading {file.name}", now=len(file.content) > LONG):
            saved = None if isinstance(path, Upload) else Path(path).expanduser().absolute()
            return _read(file, saved, choices, max_rows)
    except Unclear as error:
        raise Unclear(*error.doubts, given=vars(choices)) from None


def _read(file: Upload, path: Path | None, choices: Choices, max_rows: int) -> Reading:
    name, notes, title, titles = file.name, [], "", []
    if file.content.startswith(b"PK\x03\x04"):
        from samefit.data.reading import workbook  # openpyxl is slow to import.

        sheet = workbook.read(file, choices)
        records, notes = Records(sheet.text.encode(), ",", True), sheet.notes
        title, titles = sheet.title, sheet.titles
        if len(titles) > 1:
            name = f"{name}, sheet {title}"
    else:
        records = _records(file, choices)
    as_saved = records.content is file.content
    grid = Grid(name, records, choices, records.lines(name, max_rows), path if as_saved else None)
    if not len(grid.frame):
        raise Unclear(*grid.doubts) if grid.doubts else ValueError(f"{name} has no row of data.")

    frame, how, converted = _typed(grid, choices)
    if not grid.header:
        notes.append("No row names the columns, so they are numbered.")
    if grid.jottings:
        notes.append(
            f"Left out {listed(grid.jottings)}: a few cells with no name, beside the table."
        )
    left_out = {why: rows for why, rows in grid.left_out.items() if rows}
    notes += [f"Left out {rows_named(rows)}: {why}." for why, rows in left_out.items()]
    frame.attrs["notes"] = notes + converted
    origin.record(frame, name, grid.rows)
    return Reading(frame, how, grid.header, left_out, title, titles)


def _records(file: Upload, choices: Choices) -> Records:
    text = decode(file, choices.encoding)
    if _NOT_A_TABLE.match(text):
        raise ValueError(
            f"{file.name} is a web page, XML or JSON, and not a table: save it as CSV."
        )
    sep = choices.sep or layout.separator(text)
    if sep == layout.GAPS:
        return Records(layout.gaps_as_tabs(text).encode(), "\t", choices.quotes)
    if sep == " ":
        return Records(layout.single_spaced(text).encode(), sep, choices.quotes)
    content = file.content.removeprefix(BOM_UTF8) if choices.encoding == "utf-8" else text.encode()
    return Records(content, sep, choices.quotes)


def _typed(grid: Grid, choices: Choices) -> tuple[pd.DataFrame, dict[str, str], list[str]]:
    """The table, how each column was read, and notes."""
    kept = np.isin(grid.rows, choices.keep_rows)
    cells, read = columns.read(grid, choices)
    frame = _assembled(grid, read, choices)
    if (summary := summaries.find(frame, cells, read) & ~kept).any():
        grid.drop(summary, _SUMMARY)
        kept = kept[~summary]
        cells, read = columns.read(grid, choices)  # "Total" may have stood among the years.
        frame = _assembled(grid, read, choices)

    free = {name: column for name, column in read.items() if name not in choices.numbers}
    doubts = [
        *grid.doubts,
        *summaries.doubts(frame, {n: c for n, c in cells.items() if not choices.is_text(n)}, kept),
        *summaries.beneath(grid.rows, grid.left_out.get(_SUMMARY, []), kept),
        *(doubt for column in read.values() for doubt in column.doubts),
        *columns.stray_doubts(cells, free),
        *codes.doubts(frame, grid.rows, choices),
    ]
    if doubts:
        raise Unclear(*doubts)

    alike = defaultdict(list)
    for name, column in read.items():
        alike[column.note].append(name)
        if column.strays:
            alike["with no value where a cell holds no number"].append(name)
    notes = [f"Read {listed(names)} {note}." for note, names in alike.items() if note]
    how = dict.fromkeys(frame, "numbers")
    if grid.decimal == ",":
        how |= dict.fromkeys(grid.proven(), "numbers, with a decimal comma")
    return frame, how | {name: read[name].how for name in read if name in how}, notes


def _assembled(grid: Grid, read: Mapping[str, Column], choices: Choices) -> pd.DataFrame:
    frame = grid.frame.copy(deep=False)
    for name, column in read.items():
        frame[name] = column.values
    codes.blank_out(frame, choices)
    unnamed = [name for m, name in enumerate(grid.names, 1) if name == f"column {m}"]
    margins = [name for name in unnamed if name in frame and frame[name].isna().all()]
    return frame.drop(columns=margins) if margins else frame
