"""`read_table`. pandas parses whatever is plainly a number, and only the rest is looked at here."""

import io
import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from samefit import progress
from samefit.data.reading import layout, numbers, workbook
from samefit.data.reading.columns import Column
from samefit.data.reading.source import Source, check_cells, decode, load

LONG = 50_000_000
"""From this many bytes, reading takes about a second."""

_TOTALS = {"total", "totals", "grand total", "sum", "合計", "総計", "計"}


def read_table(
    path: Source,
    *,
    encoding: str = "utf-8",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    dayfirst: bool | None = None,
    missing: Collection[str] = (),
    text: Collection[str] | bool = (),
    skip_rows: Collection[int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, delimited .txt or .xlsx file as people really save them.

    Every option is worked out from the file. Where the file is ambiguous, a ``ValueError`` names
    the row, the column and the option that settles it. Rows are numbered from 1.

    Parameters
    ----------
    path : path or Upload
    encoding : str
        Such as ``"cp932"`` for Shift-JIS, or ``"utf-16"``.
    sep, decimal : str, optional
        The separator, and the decimal mark: ``"."`` or ``","``.
    header : int, optional
        The row of column names, or 0 if there is none.
    sheet : str, optional
    dayfirst : bool, optional
        Whether 1/2/2024 is in February.
    missing : list of str
        Further spellings of a missing value.
    text : list of str, or True
        Columns to keep as text, or all of them.
    skip_rows : list of int
        Rows that are not data.

    Returns
    -------
    DataFrame
        With ``attrs["notes"]``, a list of sentences on anything that was left out or converted.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal is {decimal!r}: give '.' or ','.")
    if sep is not None and len(sep) != 1:
        raise ValueError(f"sep is {sep!r}: give a single character.")
    file = load(path)
    suffix = Path(file.name).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{file.name} is not in a format that we read: save it as .xlsx or CSV.")
    with progress.bar(f"Reading {file.name}", now=len(file.content) > LONG):
        if suffix in (".xlsx", ".xlsm"):
            content, sep = workbook.as_csv(file, sheet), ","
        else:
            content = decode(file, encoding)
        sep = sep or layout.separator(content)
        if sep == " ":
            content = re.sub(r"(?m)^ +| +(?=\r?$)", "", content)
        grid = _Grid.find(file.name, content.encode(), sep, header, set(skip_rows))
        del content
        if unknown := [] if text is True else [n for n in text or () if n not in grid.names]:
            raise ValueError(f"text names {unknown[0]!r}, but the columns are {grid.names[:30]}.")
        as_text = set(grid.names if text is True else text or ())
        return _typed(grid, decimal, dayfirst, list(missing), as_text)


@dataclass
class _Grid:
    """The cells of a file, and which of its rows are data."""

    content: bytes
    sep: str
    names: list[str]
    skip: set[int]
    sample: list[layout.Row]
    notes: list[str]

    @classmethod
    def find(
        cls, name: str, content: bytes, sep: str, header: int | None, skip: set[int]
    ) -> "_Grid":
        rows = layout.sample(content, sep, skip)
        header = layout.header(rows) if header is None else header
        body = [row for number, row in rows.items() if number > header]
        if not body or (header and header not in rows):
            raise ValueError(f"header is row {header}, but that is empty or has no data under it.")
        top = rows.get(header, [""] * len(body[0]))
        while len(top) > len(body[0]) and not top[-1]:  # A separator that only the header ends on.
            top = top[:-1]
        check_cells(name, len(top) * (content.count(b"\n") or content.count(b"\r")))
        left_out = sorted(skip | {number for number in rows if number < header})
        notes = [f"Left out row(s) {', '.join(map(str, left_out))}."] if left_out else []
        names = layout.names(top, len(top))
        return cls(content, sep, names, skip | set(range(1, header + 1)), body, notes)

    def parse(self, **options: Any) -> pd.DataFrame:
        with warnings.catch_warnings():
            # With this pandas would drop the cells that a row has too many.
            warnings.simplefilter("error", pd.errors.ParserWarning)
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            return pd.read_csv(
                io.BytesIO(self.content),
                sep=self.sep,
                header=None,
                names=self.names,
                index_col=False,
                skiprows={number - 1 for number in self.skip},
                skip_blank_lines=False,
                skipinitialspace=True,
                keep_default_na=False,
                **options,
            )

    def read(self, **options: Any) -> pd.DataFrame:
        """Parse, and look at each row in turn only if one may be empty, short or long."""
        try:
            table = self.parse(**options)
            first, last = table.iloc[:, 0], table.iloc[:, -1]
            seps = self.content.count(self.sep.encode()) if last.hasnans else 0
            even = not last.hasnans or seps == (len(self.names) - 1) * (len(table) + len(self.skip))
            if even and not (first.isna() & last.isna()).any():
                return table
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            pass
        self.skip |= layout.empty_rows(self.content, self.sep, self.skip, len(self.names))
        try:  # Any cells beyond the header are now known to be empty.
            return self.parse(**options, usecols=self.names)
        except pd.errors.ParserError as error:
            raise ValueError(f"The file cannot be read ({error}): is a quote open?") from None

    def row_numbers(self, count: int) -> np.ndarray:
        skipped = [number - 1 for number in self.skip if 0 < number <= count + len(self.skip)]
        return np.delete(np.arange(1, count + len(self.skip) + 1), skipped)[:count]


def _typed(
    grid: _Grid, decimal: str | None, dayfirst: bool | None, missing: list[str], as_text: set[str]
) -> pd.DataFrame:
    seen = dict(zip(grid.names, zip_longest(*grid.sample, fillvalue=""), strict=False))
    hints = {
        name: numbers.evidence(cells)
        for name, cells in list(seen.items())[:200]
        if name not in as_text and numbers.mostly_numbers(cells[:10])
    }
    decimals = {decimal} if decimal else set().union(*hints.values())
    options = {
        "na_values": [*numbers.MISSING, *missing],
        "decimal": "," if decimals == {","} else ".",
    }
    table = grid.read(**options, dtype=dict.fromkeys(as_text, object))
    rows = grid.row_numbers(len(table))

    def columns(frame: pd.DataFrame) -> dict[str, Column]:
        return {str(name): Column.of(str(name), values, rows) for name, values in frame.items()}

    # pandas reads a long file in pieces, so a column can be part numbers and part text.
    wordy = table.select_dtypes(exclude=["number", "bool"])
    mixed = [n for n, v in wordy.items() if pd.api.types.infer_dtype(v) not in ("string", "empty")]
    pending = columns(wordy.drop(columns=mixed))
    if mixed:
        pending |= columns(grid.parse(**options, usecols=mixed, dtype=object))
    numeric = [n for n, c in pending.items() if n not in as_text and c.is_numbers()]
    if not decimal:
        decimals |= numbers.evidence(cell for name in numeric for cell in pending[name].cells)

    # Where a comma may be the decimal mark, what pandas took for 1.200 may be thousands.
    usual = None if grid.sep == ";" or "," in decimals else "."
    if not usual and decimals != {"."} and options["decimal"] == ".":
        doubtful = [n for n in table.select_dtypes("float") if "." not in hints.get(n, ())]
        if doubtful:
            pending |= columns(grid.parse(**options, usecols=doubtful, dtype=object))
            numeric += doubtful
            decimals |= numbers.evidence(cell for name in doubtful for cell in pending[name].cells)

    for name, column in pending.items():
        if name in numeric:
            table[name], unit = column.as_numbers(decimals, usual)
            if unit:
                grid.notes.append(
                    f"Read {name} as {'fractions' if unit == '%' else 'numbers'}, without {unit}."
                )
        elif name not in as_text and column.is_dates():
            table[name] = column.as_dates(dayfirst)
        else:
            table[name] = column.as_text()
            _refuse_total(column)
    unnamed = [name for m, name in enumerate(grid.names, 1) if name == f"column {m}"]
    table = table.drop(columns=[name for name in unnamed if table[name].isna().all()])
    table.attrs["notes"] = grid.notes
    return table


def _refuse_total(column: Column) -> None:
    code, row = column.codes[-1], column.rows[-1]
    label = column.cells[code] if code >= 0 else ""
    if label.lower().rstrip(":") in _TOTALS and np.sum(column.codes == code) == 1:
        raise ValueError(
            f"Row {row}, column {column.name!r} holds {label!r}, so it seems to be a sum of the "
            f"others: pass skip_rows=[{row}] to leave it out."
        )
