"""A delimited file, a row at a time. This is slow, but it sees what pandas would pass over."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from samefit.data.reading import layout, numbers
from samefit.data.reading.doubts import Doubt, Unclear, counted, rows_named
from samefit.data.reading.layout import Row

MAX_ROWS, MAX_COLUMNS = 15_000_000, 100_000
SAMPLE_CELLS = 2000
MOST_SKIPPED = 200
"""If more rows than this have the wrong length, leaving them out is no cure."""


@dataclass
class Records:
    """The rows of UTF-8 text. ``quotes`` is as in `read_table`."""

    content: bytes
    sep: str
    quotes: bool | None

    def __iter__(self) -> Iterator[tuple[int, Row]]:
        """Each row with its number, counting from 1 as a spreadsheet does."""
        return enumerate(self._reader(), start=1)

    @property
    def quoting(self) -> int:
        return csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL

    def _reader(self) -> Any:
        lines = io.TextIOWrapper(io.BytesIO(self.content), "utf-8", newline="")
        options: Any = {"quoting": self.quoting, "skipinitialspace": True}
        return csv.reader(lines, delimiter=self.sep, **options)

    def lines(self, name: str, max_rows: int) -> int:
        """Count the lines, and refuse too many rows before any work is spent on them."""
        end = b"\n" if b"\n" in self.content else b"\r"
        lines = int(np.count_nonzero(np.frombuffer(self.content, np.uint8) == ord(end)))
        lines += not self.content.endswith(end)
        room = max_rows + 100  # For a header and titles.
        # A cell may run over several lines, so in the end only the rows themselves can tell.
        if lines > MAX_ROWS + 100 or (
            lines > room and any(islice(filter(None, self._reader()), room, None))
        ):
            raise ValueError(
                f"{name} has more than the limit of {max_rows:,} rows: use a part of it."
            )
        return lines

    def sample(self, skip: set[int]) -> dict[int, Row]:
        """The first rows that hold anything, by number, with their cells stripped."""
        stripped = ((n, [cell.strip() for cell in row]) for n, row in self if n not in skip)
        filled = (pair for pair in stripped if any(pair[1]))
        rows = dict(islice(filled, 12))
        widest = max(map(len, rows.values()), default=1)
        if widest < 200:  # Titles are short, and there may be many.
            rows |= dict(islice(filled, 20))
            widest = max(map(len, rows.values()), default=1)
        if widest > MAX_COLUMNS:
            raise ValueError(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")
        return rows | dict(islice(filled, SAMPLE_CELLS // widest))

    def check_quotes(self) -> None:
        """Stop where a stray quote, as in 12", has drawn several rows into one cell."""
        if self.quotes is False or b'"' not in self.content:
            return
        plain = {"quotes are ordinary characters": {"quotes": False}}
        reader = self._reader()
        long_rows, whole_lines, read = [], True, 0
        lines = self.content.splitlines()
        for number, row in enumerate(reader, start=1):
            taken, read = lines[read : reader.line_num], reader.line_num
            if len(taken) > 1:
                try:
                    text = [line.decode() + "\n" for line in taken]
                    list(csv.reader(text, delimiter=self.sep, skipinitialspace=True, strict=True))
                except csv.Error:
                    what = f"Row {number} opens a quote that is not closed at the end of its cell."
                    raise Unclear(Doubt(what, plain)) from None
                long_rows.append(number)
                counts = {line.count(self.sep.encode()) for line in taken if line.strip()}
                whole_lines &= counts == {len(row) - 1} and len(row) > 1
        if long_rows and whole_lines and self.quotes is None:
            what = (
                f"Row {long_rows[0]} opens a quote that runs over several lines, and yet each of "
                "them looks like a whole row."
            )
            raise Unclear(Doubt(what, plain | {"it is one cell": {"quotes": True}}))


@dataclass
class Tidy:
    """The rows of data as clean CSV, their numbers, and what became of the others."""

    content: bytes = b""
    rows: list[int] = field(default_factory=list)
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    doubts: list[Doubt] = field(default_factory=list)


def tidy(records: Records, top: Row, header: int, skip: set[int], keep: set[int]) -> Tidy:
    """Go through the rows under the header, whose cells are ``top``."""
    result, width, file = Tidy(), len(top), io.StringIO()
    # Between spaces, an empty cell would vanish if it had no quotes.
    writer = csv.writer(file, delimiter=records.sep, quoting=csv.QUOTE_ALL)
    ragged: dict[int, int] = {}
    notes: list[tuple[int, Row]] = []  # Rows that are footnotes, unless more data follow.
    longest, latest = 0, header

    def take(number: int, row: Row) -> None:
        if len(row) < width or any(map(str.strip, row[width:])):
            ragged[number] = len(row)
        else:
            writer.writerow(row[:width])
            result.rows.append(number)

    for number, row in records:
        if number <= header or number in skip:
            continue
        first = row[0].strip() if row else ""
        if not first and not "".join(row).strip():
            result.left_out["empty"].append(number)
        elif number not in keep and header and first == top[0] and _repeats(row, top):
            result.left_out["the header again"].append(number)
        elif number not in keep and _could_be_note(
            row, width, bool(notes) or number > latest + 1, longest
        ):
            notes.append((number, row))
        else:
            while notes:
                take(*notes.pop(0))
            take(number, row)
            longest, latest = max(longest, len(first)), number
    result.left_out["empty"] = [number for number in result.left_out["empty"] if number < latest]
    result.left_out["a note under the table"] = [number for number, _ in notes]
    result.content = file.getvalue().encode()
    if ragged:
        result.doubts.append(_ragged(ragged, width, records))
    return result


def _repeats(row: Row, top: Row) -> bool:
    return len(top) > 1 and [cell.strip() for cell in row[: len(top)]] == top


def _could_be_note(row: Row, width: int, set_apart: bool, longest: int) -> bool:
    """Words with no values beside them, that are unlike the first cells of the rows of data."""
    if width == 1 or (len(row) == width and row[1].strip() and row[-1].strip()):
        return False
    filled = [cell for cell in map(str.strip, row) if cell]
    if numbers.marks(filled[0]):
        return False
    if len(filled) > 1:
        return set_apart and not any(map(numbers.marks, filled[1:])) and len(row) != width
    return set_apart or len(row) < width or len(filled[0]) > max(2 * longest, 8) and longest > 0


def _ragged(lengths: dict[int, int], width: int, records: Records) -> Doubt:
    rows, first = list(lengths), next(iter(lengths))
    has, needs = counted(lengths[first], "cell"), counted(width, "column")
    what = f"Row {first} has {has}, but the table has {needs}."
    if len(rows) > 1:
        what += f" The length is wrong in {rows_named(rows)}."
    cures: dict[str, dict[str, Any]] = {}
    if len(rows) <= MOST_SKIPPED:
        cures[f"leave out {rows_named(rows)}"] = {"skip_rows": rows}
    unused = [sep for sep in layout.SEPARATORS.values() if sep.encode() not in records.content]
    if width == 1 and unused:
        cures = {"each line is one cell": {"sep": unused[0]}} | cures
    return Doubt(f"{what} Cells may have slid, so mend the file if you can.", cures)
