"""A sheet of a workbook as comma-separated text, so that one reader serves both."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from samefit import progress
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Doubt, Unclear, counted, rows_named
from samefit.data.reading.source import Upload, check_cells, check_size

MAX_UNPACKED = 150_000_000
MAX_ROWS = 1_048_576
LONGEST_CELL = 32_767

Values = dict[int, dict[int, Any]]
"""Row -> column -> value, both counted from 1, for the cells that hold anything."""


@dataclass(frozen=True)
class Sheet:
    """One sheet as text, its title, the titles of them all, and notes."""

    text: str
    title: str
    titles: list[str]
    notes: list[str]


class _Parser(WorkSheetParser):
    """openpyxl's own streaming parser. Its public face hides merges, hidden rows and formulas."""

    def __init__(self, sheet: Any) -> None:
        book = sheet.parent
        formats = book.epoch, book._date_formats, book._timedelta_formats
        super().__init__(sheet._get_source(), sheet._shared_strings, True, *formats)
        self.formulas: list[dict[str, Any]] = []

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        # A formula whose result is "" is saved as text with no value.
        if element.find(FORMULA_TAG) is not None and element.get("t") != "str":
            self.formulas.append(cell)
        return cell

    def filled(self) -> Iterator[tuple[int, dict[int, Any]]]:
        for number, cells in self.parse():
            yield number, {c["column"]: c["value"] for c in cells if c["value"] not in (None, "")}


def read(file: Upload, choices: Choices) -> Sheet:
    """The named sheet, or the only one that holds a table."""
    try:
        with ZipFile(io.BytesIO(file.content)) as archive:
            # zipfile never yields more than the size that an entry declares.
            unpacked = sum(entry.file_size for entry in archive.infolist())
            if unpacked > MAX_UNPACKED:
                raise ValueError(
                    f"{file.name} unpacks to {unpacked / 1e6:,.0f} MB, and a workbook's limit "
                    f"is {MAX_UNPACKED / 1e6:,.0f} MB: save the sheet as CSV, or use a part of it."
                )
            never_worked_out = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles that we never use.
            sheets = load_workbook(io.BytesIO(file.content), read_only=True).worksheets
            sheet = _choose(file.name, sheets, choices.sheet)
            values = _values(file.name, parser := _Parser(sheet))
    except (BadZipFile, KeyError, SyntaxError, OSError):
        raise ValueError(
            f"{file.name} is not a table that we read: save it as .xlsx or CSV, with no password."
        ) from None
    _check_formulas(parser.formulas, never_worked_out, set(choices.skip_rows))
    notes = _fill_merged(values, parser) + _hidden(values, parser)
    return Sheet(_text(file.name, values), sheet.title, [s.title for s in sheets], notes)


def _choose(name: str, sheets: list[Any], wanted: str | None) -> Any:
    def wide_rows(sheet: Any) -> int:
        return sum(len(row) > 1 for _, row in islice(_Parser(sheet).filled(), 200))

    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        found = [sheet for sheet in visible if wide_rows(sheet) > 1] or visible[:1]
    else:
        found = [sheet for sheet in sheets if sheet.title == wanted]
    if len(found) != 1:
        titles = [sheet.title for sheet in found or sheets]
        what = f"{name} has the sheets {', '.join(map(repr, titles))}. Which holds your table?"
        raise Unclear(Doubt(what, {f"the sheet {title}": {"sheet": title} for title in titles}))
    return found[0]


def _values(name: str, parser: _Parser) -> Values:
    values, widest = {}, 1
    with progress.bar(f"Reading {name}") as tick:
        for count, (number, row) in enumerate(parser.filled(), start=1):
            if max(number, count) > MAX_ROWS:
                raise ValueError(f"{name} has more than the {MAX_ROWS:,} rows that a sheet can.")
            if row:
                values[number], widest = row, max(widest, *row)
                check_cells(name, max(number, count) * widest)
            tick(count)
    return values


def _check_formulas(formulas: list[dict[str, Any]], never_worked_out: bool, skip: set[int]) -> None:
    """Programs that write workbooks leave each formula's value empty, or put 0 for all of them."""
    zeros = never_worked_out and not any(cell["value"] for cell in formulas)
    unsaved = [c for c in formulas if (zeros or c["value"] is None) and c["row"] not in skip]
    if unsaved:
        row, column = unsaved[0]["row"], get_column_letter(unsaved[0]["column"])
        rows = sorted({cell["row"] for cell in unsaved})
        what = (
            f"Row {row}, column {column} holds a formula with no saved value "
            f"({counted(len(unsaved), 'cell')} in all). Open the workbook in a spreadsheet and "
            "save it, which works them out."
        )
        cures = {f"leave out {rows_named(rows)}": {"skip_rows": rows}}
        raise Unclear(Doubt(what, cures if len(rows) <= 5 else {}))


def _fill_merged(values: Values, parser: _Parser) -> list[str]:
    """Give a merged cell's value to every cell that it covers, unless it is a title or a note."""
    numeric = {n for n, row in values.items() if any(not isinstance(v, str) for v in row.values())}
    last_row, last_column = max(values, default=0), max(map(max, values.values()), default=0)
    filled, covered = [], 0
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        left, top, right, bottom = merged.bounds
        if left not in values.get(top, {}) or (len(values[top]) == 1 and right > left):
            continue
        rows = range(top, min(bottom, last_row) + 1)
        columns = range(left, min(right, last_column) + 1) if top in numeric else [left]
        check_cells(
            "With its merged cells, the sheet", covered := covered + len(rows) * len(columns)
        )
        for number in filter(values.__contains__, rows):
            values[number] |= dict.fromkeys(columns, values[top][left])
        if len(rows) * len(columns) > 1:
            filled.append(merged.coord)
    if not filled:
        return []
    return [
        f"Filled {counted(len(filled), 'merged cell')} with their values, the first at {filled[0]}."
    ]


def _hidden(values: Values, parser: _Parser) -> list[str]:
    def hidden(dimensions: dict[str, dict[str, str]]) -> list[str]:
        return [key for key, look in dimensions.items() if look.get("hidden") in ("1", "true")]

    notes = []
    if rows := [int(key) for key in hidden(parser.row_dimensions) if int(key) in values]:
        notes.append(f"Read {rows_named(rows)} too, though hidden or filtered out in the sheet.")
    if columns := hidden(parser.column_dimensions):
        notes.append(f"Read the sheet's hidden columns too, from {', '.join(columns[:8])}.")
    return notes


def _text(name: str, values: Values) -> str:
    file, widest = io.StringIO(), max(map(max, values.values()), default=1)
    writer = csv.writer(file)
    for number in range(1, max(values, default=0) + 1):
        row = values.pop(number, {})
        if any(isinstance(value, str) and len(value) > LONGEST_CELL for value in row.values()):
            raise ValueError(f"Row {number} has a cell that is longer than a sheet's can be.")
        writer.writerow([_cell(row[m]) if m in row else "" for m in range(1, widest + 1)])
        check_size(name, file.tell())  # One long shared string can fill any number of cells.
    return file.getvalue()


def _cell(value: Any) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        sign = "-" if value < timedelta(0) else ""
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(
            ".000"
        )
    # A real number must not pass for thousands, as 1.234 could.
    if isinstance(value, float) and re.fullmatch(r"-?\d+\.\d{3}", str(value)):
        return f"{value}0"
    return str(value)
