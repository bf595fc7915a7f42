"""A sheet of a workbook as comma-separated text, so that one reader serves both."""

import csv
import io
import warnings
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from samefit import progress
from samefit.data.reading.numbers import GROUPED_BY_DOTS
from samefit.data.reading.source import Upload, check_cells, check_size

MAX_UNPACKED = 150_000_000
MAX_ROWS = 1_048_576


def as_csv(file: Upload, sheet: str | None) -> str:
    """The named sheet, or the only one that holds a table."""
    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(file.content)) as archive:
            # zipfile never yields more than the size that an entry declares.
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED:
            raise ValueError(
                f"{file.name} unpacks to {unpacked / 1e6:,.0f} MB, and the limit for a workbook "
                f"is {MAX_UNPACKED / 1e6:,.0f} MB: save the sheet as CSV, or use a part of it."
            )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # About styles that we never use.
            book = load_workbook(io.BytesIO(file.content), read_only=True, data_only=True)
            return _text(file.name, _choose(file.name, book.worksheets, sheet))
    except (BadZipFile, KeyError, SyntaxError, OSError) as error:
        raise ValueError(
            f"{file.name} is not a readable .xlsx workbook ({error}): save it "
            f"again as .xlsx or CSV."
        ) from None


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    return sheet.iter_rows(values_only=True)


def _choose(name: str, sheets: list[Any], wanted: str | None) -> Any:
    def wide_rows(sheet: Any) -> int:
        return sum(len(row) - row.count(None) > 1 for row in islice(_rows(sheet), 200))

    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        found = [sheet for sheet in visible if wide_rows(sheet) > 1] or visible[:1]
    else:
        found = [sheet for sheet in sheets if sheet.title == wanted]
    if len(found) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in sheets)
        raise ValueError(f"{name} has the sheets {titles}: pass sheet= to choose one of them.")
    return found[0]


def _text(name: str, sheet: Any) -> str:
    file, widest = io.StringIO(), 1
    writer = csv.writer(file)
    with progress.bar(f"Reading {name}") as tick:
        for count, row in enumerate(_rows(sheet), start=1):
            widest = max(widest, len(row))
            check_cells(name, count * widest)
            check_size(name, file.tell())  # One long shared string can fill any number of cells.
            if count > MAX_ROWS:
                raise ValueError(f"{name} has more than the {MAX_ROWS:,} rows that a sheet can.")
            for column, value in enumerate(row):
                if isinstance(value, str) and len(value) > 32_767:
                    raise ValueError(f"Row {count}, column {column + 1} is too long for a cell.")
            writer.writerow(map(_cell, row))
            tick(count)
    # A sheet has no short rows, only empty cells.
    padded = io.StringIO()
    file.seek(0)
    csv.writer(padded).writerows(row + [""] * (widest - len(row)) for row in csv.reader(file))
    return padded.getvalue()


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    # A real number must not pass for thousands, as 1.234 could.
    return text + "0" if isinstance(value, float) and GROUPED_BY_DOTS.fullmatch(text) else text
