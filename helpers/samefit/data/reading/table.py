"""`read_table`. pandas parses whatever is plainly a number, and only the rest is looked at here."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np
import pandas as pd

from samefit import progress
from samefit.data.reading import layout, numbers, workbook
from samefit.data.reading.columns import Column
from samefit.data.reading.grid import Grid
from samefit.data.reading.source import Source, Upload, decode, load

LONG = 50_000_000
"""From this many bytes, reading takes about a second."""

_WORKBOOKS = ".xlsx", ".xlsm"
_SUBTOTALS = {"subtotal", "zwischensumme", "小計"}
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|(zwischen)?summe|gesamt\w*|average|mean"
    r"|[合総小]?計|平均値?)( ?[:(].*)?",
    re.IGNORECASE,
)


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
        if suffix in _WORKBOOKS:
            content, sep = workbook.as_csv(file, sheet), ","
        else:
            content = decode(file, encoding)
        sep = sep or layout.separator(content)
        if sep == " ":
            content = re.sub(r"(?m)^ +| +(?=\r?$)", "", content)
        as_saved = suffix not in _WORKBOOKS and encoding == "utf-8" and sep != " "
        data = file.content.removeprefix(BOM_UTF8) if as_saved else content.encode()
        del content
        grid = Grid.find(file.name, data, sep, header, set(skip_rows))
        if as_saved and not isinstance(path, Upload):
            grid.path = Path(path).expanduser().absolute()
        if unknown := [] if text is True else [n for n in text or () if n not in grid.names]:
            raise ValueError(f"text names {unknown[0]!r}, but the columns are {grid.names[:30]}.")
        as_text = set(grid.names if text is True else text or ())
        return _typed(grid, decimal, dayfirst, list(missing), as_text)


def _typed(
    grid: Grid, decimal: str | None, dayfirst: bool | None, missing: list[str], as_text: set[str]
) -> pd.DataFrame:
    seen = dict(zip(grid.names, zip_longest(*grid.sample, fillvalue=""), strict=False))
    hints = {
        name: numbers.evidence(cells)
        for name, cells in list(seen.items())[:50]
        if name not in as_text and numbers.mostly_numbers(cells[:10])
    }
    decimals = {decimal} if decimal else set().union(*hints.values())
    # pandas pays for each spelling in each column. Any that the sample lacks is caught below.
    spellings = {"", "NA"} | numbers.MISSING.intersection(chain.from_iterable(grid.sample))
    options = {
        "na_values": [*sorted(spellings), *missing],
        "decimal": "," if decimals == {","} else ".",
    }
    table = grid.read(**options, dtype=dict.fromkeys(as_text, object) or None)
    rows = grid.row_numbers(len(table))

    def columns(frame: pd.DataFrame) -> dict[str, Column]:
        return {str(name): Column.of(str(name), values, rows) for name, values in frame.items()}

    # pandas reads a long file in pieces, so a column can be part numbers and part text.
    wordy = table[[name for name, dtype in table.dtypes.items() if dtype.kind not in "iufb"]]
    mixed = [n for n, v in wordy.items() if pd.api.types.infer_dtype(v) not in ("string", "empty")]
    pending = columns(wordy.drop(columns=mixed))
    if mixed:
        pending |= columns(grid.parse(**options, usecols=mixed, dtype=object))
    numeric = [n for n, c in pending.items() if n not in as_text and c.is_numbers()]
    if not decimal:
        decimals |= numbers.evidence(cell for name in numeric for cell in pending[name].cells)

    # Where a comma may be the decimal mark, what pandas took for 1.200 may be thousands.
    usual = "." if grid.sep == "," and "," not in decimals else None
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
        elif name not in as_text and column.is_times():
            table[name] = column.as_times()
            grid.notes.append(f"Read {name} in its first unit, so that 1:30 is 1.5.")
        elif name not in as_text and column.is_dates():
            table[name] = column.as_dates(dayfirst)
        else:
            if column.changed or not numbers.MISSING.isdisjoint(column.cells):
                table[name] = column.as_text()
            if name not in as_text:
                _refuse_summary(column)
    unnamed = [name for m, name in enumerate(grid.names, 1) if name == f"column {m}"]
    if margins := [name for name in unnamed if table[name].isna().all()]:
        table = table.drop(columns=margins)
    _refuse_sums(table, rows[-1])
    table.attrs["notes"] = grid.notes
    return table


def _refuse_summary(column: Column) -> None:
    """Stop at a row of totals or averages, which would otherwise be fitted as a giant sample."""
    last = [
        code for code in column.codes[-3:] if code >= 0 and _SUMMARY.fullmatch(column.cells[code])
    ]
    codes = [code for code in last if np.sum(column.codes == code) == 1]
    if len(column.cells) < 1000:
        codes += [code for code, cell in enumerate(column.cells) if cell.lower() in _SUBTOTALS]
    if codes:
        rows = column.rows[np.isin(column.codes, codes)].tolist()
        raise ValueError(
            f"Row {rows[0]}, column {column.name!r} holds "
            f"{column.cells[min(codes)]!r}, which seems "
            f"to sum up other rows. Pass skip_rows={rows}, or text=[{column.name!r}] if it is data."
        )


def _refuse_sums(table: pd.DataFrame, last_row: int) -> None:
    """The same for a last row with no such label, known by two columns that add up to it."""
    first = (values for _, values in islice(table.items(), 6) if values.dtype.kind in "if")
    sums = [v.name for v in first if v.iloc[-1] > 2 and np.isclose(v.sum(), 2 * v.iloc[-1], 1e-9)]
    if len(table) > 5 and len(sums) > 1:
        raise ValueError(
            f"Row {last_row}, column {sums[0]!r} holds the sum of the rows above it: "
            f"pass skip_rows=[{last_row}] to leave that row out."
        )
