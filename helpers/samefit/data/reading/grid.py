"""The cells of a delimited file, parsed by pandas with no row lost or shifted."""

import csv
import io
import re
import warnings
from functools import cache
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from samefit.data.reading import layout, numbers
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Doubt
from samefit.data.reading.records import Records, tidy
from samefit.data.reading.source import check_cells


class Grid:
    """A table in which pandas has parsed whatever is plainly a number, and left the rest as text.

    Attributes
    ----------
    frame : DataFrame
    rows : array
        The number in the file of each of its rows.
    header : int
    decimal : str
        The mark with which pandas parsed.
    left_out : dict
        A reason -> the numbers of the rows that it holds for.
    jottings : list of str
        Columns that were left out as remarks or sums in the margin.
    doubts : list of Doubt
    """

    def __init__(
        self, name: str, records: Records, choices: Choices, lines: int, path: Path | None
    ) -> None:
        """``path`` holds just these records, and pandas can read it on several threads."""
        self.sep, skip = records.sep, set(choices.skip_rows)
        sample = records.sample(skip)
        if len(sample) < 2:
            records.check_quotes()
            raise ValueError(f"{name} is not a table: it needs a header and a row of data.")
        self.header = layout.header(sample) if choices.header is None else choices.header
        body = [row for number, row in sample.items() if number > self.header]
        if not body or (self.header and self.header not in sample):
            raise ValueError(
                f"header is row {self.header}, but that is empty or has no data under it."
            )
        top = _top(sample.get(self.header), body, self.sep)
        check_cells(name, len(top) * lines)
        self.names = layout.names(top)
        choices.check_names(self.names)
        body = [row for row in body if len(row) >= len(top)]
        self._seen = dict(zip(self.names, zip_longest(*body, fillvalue=""), strict=False))
        self._plan(choices)

        above = [number for number in sample if number < self.header]
        self.left_out = {"above the header": above, "as you asked": sorted(skip)}
        self.doubts: list[Doubt] = []
        self._records, self._top, self._choices = records, top, choices
        self._source: Any = path or records.content
        self._dialect = {"sep": self.sep, "quoting": records.quoting, "skiprows": self.header}
        frame = None if max(skip, default=0) > self.header else self._at_once(records, lines)
        if frame is None:
            records.check_quotes()
            self._row_by_row(skip)
        else:
            self.frame, self.rows = frame, self.header + 1 + np.arange(len(frame))
        self.jottings = self._jottings()
        if self.jottings:
            self.frame = self.frame.drop(columns=self.jottings)

    def _jottings(self) -> list[str]:
        """The columns past the header's last name, if they are mostly empty."""
        named = max((m for m, cell in enumerate(self._top, 1) if cell), default=len(self._top))
        asked = {*self._choices.numbers, *filter(self._choices.is_text, self.names[named:])}
        counts = self.frame.iloc[:, named:].count()
        few = counts[(counts > 0) & (2 * counts < len(self.frame))]
        return [name for name in few.index if name not in asked]

    def drop(self, which: np.ndarray, why: str) -> None:
        """Parse again without these rows, which may have made a column of numbers text."""
        self.left_out[why] = self.rows[which].tolist()
        self._row_by_row({*self._choices.skip_rows, *self.left_out[why]})
        self.frame = self.frame.drop(columns=self.jottings)

    def _row_by_row(self, skip: set[int]) -> None:
        clean = tidy(self._records, self._top, self.header, skip, set(self._choices.keep_rows))
        self.left_out = clean.left_out | self.left_out
        self.doubts, self.rows = clean.doubts, np.array(clean.rows, dtype=int)
        self._source, self._dialect = clean.content, {"sep": self.sep, "quoting": csv.QUOTE_MINIMAL}
        self.frame = self._parse(**self._typed) if clean.rows else pd.DataFrame(columns=self.names)

    def _plan(self, choices: Choices) -> None:
        """From the first rows: the decimal mark, and the columns in which NA may be a label."""
        marks = cache(numbers.marks)
        self._shown = {
            name: next(
                (m for cell in cells if not cell.isdigit() and len(m := marks(cell)) == 1), None
            )
            for name, cells in self._seen.items()
            if not choices.is_text(name)
        }
        votes = [mark for shown in self._shown.values() for mark in shown or ()]
        self.decimal = "," if votes.count(",") > votes.count(".") and self.sep != "," else "."
        wordy = {
            name
            for name in self.names
            if choices.is_text(name)
            or not (self._shown.get(name) or any(map(marks, self._seen.get(name, ())[:10])))
        }
        # pandas pays for each spelling in each column. Any other makes its column text for now.
        seen = {cell for cells in self._seen.values() for cell in cells}
        gaps = sorted({"", "NA"} | (numbers.MISSING & seen))
        self._typed: dict[str, Any] = {
            "decimal": self.decimal,
            "dtype": {name: object for name in self.names if choices.is_text(name)} or None,
            "na_values": {n: [""] if n in wordy else gaps for n in self.names} if wordy else gaps,
        }
        self._wordy = wordy

    def _parse(self, **options: Any) -> pd.DataFrame:
        with warnings.catch_warnings():
            # With this pandas would drop the cells that a row has too many.
            warnings.simplefilter("error", pd.errors.ParserWarning)
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            return pd.read_csv(
                str(self._source) if isinstance(self._source, Path) else io.BytesIO(self._source),
                compression=None,
                header=None,
                names=self.names,
                index_col=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                keep_default_na=False,
                **self._dialect,
                **options,
            )

    def _at_once(self, records: Records, lines: int) -> pd.DataFrame | None:
        """Parse the file as it stands, or return None unless each line is one full row of data."""
        content = records.content
        if b"\r" in content and content.count(b"\r") != content.count(b"\r\n"):
            return None  # pandas loses rows and cells at such line ends.
        try:
            frame = self._parse(**self._typed)
        except (pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError):
            return None
        first, last = frame.iloc[:, 0], frame.iloc[:, -1]
        if len(frame) + self.header != lines or (
            first.dtype.kind == "O" and (first == self.names[0]).any()
        ):
            return None
        if last.hasnans:
            start = sum(map(len, islice(io.BytesIO(content), self.header)))
            unquoted = (
                re.sub(rb'"[^"]*"', b"", content[start:]) if b'"' in content else content[start:]
            )
            even = unquoted.count(self.sep.encode()) == (len(self.names) - 1) * len(frame)
            bare = frame[last.isna()].count(axis=1) <= 1
            if not even or bare.any():
                return None
        return frame

    def not_numbers(self) -> list[str]:
        return [name for name, dtype in self.frame.dtypes.items() if dtype.kind not in "iufb"]

    def proven(self) -> dict[str, tuple[str, ...]]:
        """The parsed columns whose first cells insist on our decimal mark, with those cells."""
        return {
            name: self._seen[name]
            for name in self._floats
            if self._shown.get(name) == {self.decimal}
        }

    def unproven(self) -> list[str]:
        """The other parsed columns with that mark, in which it may stand between thousands."""
        return [name for name in self._floats if self._shown.get(name) != {self.decimal}]

    @property
    def _floats(self) -> list[str]:
        return [name for name, dtype in self.frame.dtypes.items() if dtype.kind == "f"]

    def texts(self, names: list[str]) -> dict[str, pd.Series]:
        """These columns as the file spells them."""
        # Elsewhere NA is gone already, or a part of a long column has been parsed.
        whole = [n for n in names if n in self._wordy and infer_dtype(self.frame[n]) == "string"]
        found = {name: self.frame[name] for name in whole}
        if again := [name for name in names if name not in found]:
            found |= dict(self._parse(usecols=again, dtype=object, na_values=[""]).items())
        return {name: found[name] for name in names}


def _top(row: layout.Row | None, body: list[layout.Row], sep: str) -> layout.Row:
    """The header's cells, one for each column."""
    width = layout.usual_width(body)
    if row is None:
        return [""] * width
    if len(row) == width - 1 and (len(row) > 1 or sep == " "):
        full = [cells for cells in body if len(cells) == width]
        # R names its rows in a first column, and gives that column no name.
        if len({cells[0] for cells in full}) == len(full) == len(body) and any(c[-1] for c in full):
            return ["row names", *row]
    if row[0] == "#" and len(row) == width + 1:  # NumPy writes the names as a comment.
        return row[1:]
    if not row[0] and all(row[1:]) and len(row) == width > 1:  # pandas and R write theirs so.
        firsts = {cells[0] for cells in body}
        if len(firsts) == len(body) and all(map(str.isdigit, firsts)):
            return ["row names", *row[1:]]
    while len(row) > width and not row[-1]:  # A separator that only the header ends on.
        row = row[:-1]
    return row
