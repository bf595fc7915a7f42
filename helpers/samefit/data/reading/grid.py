"""The cells of a delimited file, parsed by pandas with no row lost or shifted."""

import io
import re
import warnings
from collections.abc import Collection
from functools import cache
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from samefit.data.reading import numbers
from samefit.data.reading.cells import Cells
from samefit.data.reading.choices import Choices
from samefit.data.reading.heading import Heading
from samefit.data.reading.records import Body, Records, tidy


class Grid:
    """A table in which pandas has parsed whatever is plainly a number, and left the rest as text.

    Attributes
    ----------
    frame : DataFrame
    body : Body
        Which of the file's rows it has, and what became of the others.
    decimal : str
        The mark with which pandas parsed.
    proven, unproven : list of str
        The columns that it parsed as decimals: those whose first cells insist on that mark, and
        those in which the mark may stand between thousands.
    jottings : list of str
        Columns that were left out as remarks or sums in the margin.
    """

    def __init__(
        self, records: Records, heading: Heading, choices: Choices, skip: Collection[int]
    ) -> None:
        self.heading, self.sep, self._choices = heading, records.sep, choices
        first = {name: cells for name, cells in heading.first.items() if not choices.is_text(name)}
        marks = cache(numbers.marks)
        shown = {
            name: next((m for c in cells if not c.isdigit() and len(m := marks(c)) == 1), None)
            for name, cells in first.items()
        }
        votes = list(shown.values())
        self.decimal = "," if votes.count({","}) > votes.count({"."}) and self.sep != "," else "."
        self._numeric = {n for n in first if shown[n] or any(map(marks, first[n][:10]))}

        frame = self._as_it_stands(records) if max(skip, default=0) <= heading.number else None
        if frame is None:
            self.body = tidy(records, heading.cells, heading.number, skip, choices.keep_rows)
            frame = self._parse(**self._as_numbers())
        self.frame, self.jottings = self._without_margins(frame)
        floats = [name for name, dtype in self.frame.dtypes.items() if dtype.kind == "f"]
        self.proven = [name for name in floats if shown.get(name) == {self.decimal}]
        self.unproven = [name for name in floats if shown.get(name) != {self.decimal}]

    def cells(self, names: list[str]) -> dict[str, Cells]:
        """These columns as the file spells them."""
        texts = {n: self.frame[n] for n in names if n not in self._numeric}
        texts = {name: text for name, text in texts.items() if infer_dtype(text) == "string"}
        # Elsewhere NA is gone already, or a part of a long column has been parsed.
        if again := [name for name in names if name not in texts]:
            texts |= dict(self._parse(usecols=again, dtype=object, na_values=[""]).items())
        return {
            name: Cells.of(name, texts[name], self.body.rows, self._choices.missing_in(name))
            for name in names
        }

    def _as_numbers(self) -> dict[str, Any]:
        """Options for `_parse`. NA is a gap only among numbers: elsewhere it may be a label."""
        names = self.heading.names
        # pandas pays for each spelling in each column. Any other makes its column text for now.
        gaps: Any = ["", "NA", *numbers.MISSING.intersection(chain(*self.heading.first.values()))]
        if len(self._numeric) < len(names):
            gaps = {name: gaps if name in self._numeric else [""] for name in names}
        text = dict.fromkeys(filter(self._choices.is_text, names), object)
        return {"decimal": self.decimal, "na_values": gaps, "dtype": text or None}

    def _parse(self, **options: Any) -> pd.DataFrame:
        records, wide = self.body.records, len(self.heading.names) > len(self.body.rows)
        with warnings.catch_warnings():
            # With this pandas would drop the cells that a row has too many.
            warnings.simplefilter("error", pd.errors.ParserWarning)
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            frame = pd.read_csv(
                str(records.path) if records.path else io.BytesIO(records.content),
                sep=records.sep,
                quoting=records.quoting,
                skiprows=self.body.start,
                compression=None,
                header=None,
                names=self.heading.names,
                index_col=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                keep_default_na=False,
                low_memory=not wide,
                **options,
            )
        return _in_few_blocks(frame) if wide else frame

    def _as_it_stands(self, records: Records) -> pd.DataFrame | None:
        """The quick way, which gives None unless each line under the header is one full row."""
        content, start, names = records.content, self.heading.number, self.heading.names
        if b"\r" in content and content.count(b"\r") != content.count(b"\r\n"):
            return None  # pandas loses rows and cells at such line ends.
        self.body = Body(records, start, np.arange(start, records.lines) + 1)
        try:
            frame = self._parse(**self._as_numbers())
        except (pd.errors.ParserError, pd.errors.ParserWarning, pd.errors.EmptyDataError):
            return None
        first, last = frame.iloc[:, 0], frame.iloc[:, -1]
        header_again = first.dtype.kind == "O" and (first == self.heading.cells[0]).any()
        if header_again or len(frame) != len(self.body.rows):
            return None
        if last.hasnans:  # pandas fills up short rows, notes and empty rows without a word.
            data = content[sum(map(len, islice(io.BytesIO(content), start))) :]
            separators = re.sub(rb'"[^"]*"', b"", data).count(self.sep.encode())
            bare = frame[last.isna()].count(axis=1) <= 1
            if separators != (len(names) - 1) * len(frame) or bare.any():
                return None
        return frame

    def _without_margins(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """Drop the nameless columns that are empty, or mostly so and past the last name."""
        names, choices = self.heading.names, self._choices
        nameless = [name for m, name in enumerate(names, 1) if name == f"column {m}"]
        last = max((m for m, cell in enumerate(self.heading.cells, 1) if cell), default=len(names))
        counts = frame[nameless].count()
        jottings = [
            name
            for name in names[last:]
            if 0 < counts.get(name, 0) < len(frame) / 2
            and not (choices.is_text(name) or name in choices.numbers)
        ]
        margins = [*counts.index[counts == 0], *jottings]
        return (frame.drop(columns=margins) if margins else frame), jottings


def _in_few_blocks(frame: pd.DataFrame) -> pd.DataFrame:
    """pandas parses each column into a block of its own, which slows all later steps."""
    if set(frame.dtypes) == {np.dtype(float)}:  # `copy` would copy each column twice.
        return pd.DataFrame(frame.to_numpy(), frame.index, frame.columns, copy=False)
    return frame.copy()
