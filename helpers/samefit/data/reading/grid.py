"""The cells of a delimited file, parsed by pandas with no row lost or shifted."""

import io
import warnings
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from samefit.data.reading import layout
from samefit.data.reading.source import check_cells


@dataclass
class Grid:
    """The cells of a file, and which of its rows are data."""

    content: bytes
    sep: str
    names: list[str]
    skip: set[int]
    sample: list[layout.Row]
    notes: list[str]
    lines: int
    path: Path | None = None
    """A file that holds just `content`. pandas reads that quicker, on several threads."""

    @classmethod
    def find(
        cls, name: str, content: bytes, sep: str, header: int | None, skip: set[int]
    ) -> "Grid":
        rows = layout.sample(content, sep, skip)
        header = layout.header(rows) if header is None else header
        body = [row for number, row in rows.items() if number > header]
        if not body or (header and header not in rows):
            raise ValueError(f"header is row {header}, but that is empty or has no data under it.")
        top = rows.get(header, [""] * len(body[0]))
        while len(top) > len(body[0]) and not top[-1]:  # A separator that only the header ends on.
            top = top[:-1]
        line_end = ord("\n" if b"\n" in content else "\r")
        lines = int(np.count_nonzero(np.frombuffer(content, np.uint8) == line_end))
        check_cells(name, len(top) * lines)
        left_out = {"above the header": [n for n in rows if n < header], "as asked": sorted(skip)}
        notes = [f"Left out row(s) {str(at)[1:-1]}, {why}." for why, at in left_out.items() if at]
        names = layout.names(top, len(top))
        return cls(
            content,
            sep,
            names,
            skip | set(range(1, header + 1)),
            body,
            notes,
            lines + (content[-1] != line_end),
        )

    def parse(self, **options: Any) -> pd.DataFrame:
        skipped = {number - 1 for number in self.skip}
        with warnings.catch_warnings():
            # With this pandas would drop the cells that a row has too many.
            warnings.simplefilter("error", pd.errors.ParserWarning)
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            return pd.read_csv(
                str(self.path) if self.path else io.BytesIO(self.content),
                compression=None,
                sep=self.sep,
                header=None,
                names=self.names,
                index_col=False,
                skiprows=len(skipped) if skipped == set(range(len(skipped))) else skipped,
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
            if len(table) + len(self.skip) != self.lines:
                # Some cell runs over several lines, as it would if a stray quote had opened it.
                deque(layout.records(self.content, self.sep, strict=True), maxlen=0)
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
