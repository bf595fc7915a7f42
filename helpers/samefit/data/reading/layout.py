"""Where the table is in a file: its separator, its header and its rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from samefit.data.reading import numbers

Row = list[str]

MAX_COLUMNS = 100_000
SAMPLE_CELLS = 1000


def separator(text: str) -> str:
    """Sniff the separator from the first lines. A space stands for any run of spaces."""
    from clevercsv import Sniffer

    lines = [line[:400] for line in text[:500_000].splitlines() if line.strip()][:30]
    dialect = Sniffer().sniff("\n".join(lines), delimiters=list(",;\t|")) if lines else None
    if dialect and dialect.delimiter:
        return dialect.delimiter
    # Spaces separate only if they set numbers apart, under a line of as many names. Otherwise
    # this is one column of sentences.
    rows = [line.split() for line in lines]
    alike = [cells for cells in rows if len(cells) == len(rows[-1]) > 1]
    numeric = [column for column in zip(*alike, strict=True) if numbers.mostly_numbers(column[1:])]
    named = numeric and not any(numbers.marks(column[0]) for column in numeric)
    return " " if named and 2 * len(alike) > len(rows) else ","


def records(content: bytes, sep: str, strict: bool = False) -> Iterator[tuple[int, Row]]:
    """Each row with its number, counting from 1 as a spreadsheet does, and its cells stripped."""
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    number = 0
    try:
        reader = csv.reader(lines, delimiter=sep, skipinitialspace=True, strict=strict)
        for number, row in enumerate(reader, start=1):
            yield number, [cell.strip() for cell in row]
    except csv.Error as error:
        raise ValueError(f"Row {number + 1} cannot be read ({error}): is a quote open?") from None


def sample(content: bytes, sep: str, skip: set[int]) -> dict[int, Row]:
    """The first rows that hold anything, by number."""
    filled = (pair for pair in records(content, sep) if any(pair[1]) and pair[0] not in skip)
    rows = dict(islice(filled, 30))
    if len(rows) < 2:
        raise ValueError("The file has no table in it: it needs a header and a row of data.")
    widest = max(map(len, rows.values()))
    if widest > MAX_COLUMNS:
        raise ValueError(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")
    return rows | dict(islice(filled, SAMPLE_CELLS // widest))


def header(rows: dict[int, Row]) -> int:
    """The number of the row that names the columns: the fullest one above the data."""
    body = list(rows.values())[len(rows) // 2 :][-10:]
    columns = list(islice(zip_longest(*body, fillvalue=""), 200))
    width = sum(map(any, columns))
    numeric = [m for m, column in enumerate(columns) if numbers.mostly_numbers(column)]

    fullness: dict[int, int] = {}
    for number, row in rows.items():
        filled = sum(map(bool, row[:200]))
        cells = [row[m] for m in numeric if m < len(row) and row[m]]
        wordy = any(not numbers.marks(cell) and not numbers.is_missing(cell) for cell in cells)
        if fullness and numeric and (not wordy or any(map(numbers.marks, cells))) and cells:
            break
        if 2 * filled <= width and not (wordy and len(row) == len(columns) and not row[0]):
            continue  # A title or a note.
        if numeric and not wordy and cells:
            if len(row) < len(columns) or number + 1 not in rows:
                continue  # A title such as "Sales, 2024".
            raise ValueError(
                f"Row {number} looks like data, so the columns have no names. Pass header=0 if "
                f"there is no header, or header={number} if this row is the header. "
                "If the file has only one column, pass sep=';'."
            )
        # A sentence with commas in it is not as full as its pieces make it look.
        fullness[number] = filled if len(row) >= len(columns) - 1 else 0
        if not numeric and filled >= width:
            break
    if not fullness:
        raise ValueError("No row looks like a header: pass header= with its row number.")

    *others, last = (number for number in fullness if fullness[number] == max(fullness.values()))
    if len(others) > 2:  # So many cannot all be headers. They are data with words among numbers.
        return others[0]
    if others and all(number in rows for number in range(others[-1], last)):
        raise ValueError(
            f"Row {others[-1]} and row {last} both look like headers. Pass header= with the right "
            "one, and skip_rows= with any row below it that is not data."
        )
    return last


def names(row: Row, width: int) -> list[str]:
    """A different name for each column."""
    found: dict[str, None] = {}
    for m, cell in enumerate(row + [""] * (width - len(row)), start=1):
        name = re.sub(r"\s+", " ", cell) or f"column {m}"
        while name in found:
            name += f" (column {m})"
        found[name] = None
    return list(found)


def empty_rows(content: bytes, sep: str, skip: set[int], width: int) -> set[int]:
    """The numbers of the rows with nothing in them. A row whose cells may have slid is refused."""
    empty = set()
    for number, row in records(content, sep):
        if number in skip:
            continue
        if not any(row):
            empty.add(number)
        elif len(row) < width or any(row[width:]):
            raise ValueError(
                f"Row {number} has {len(row)} cell(s), but the header has {width}. Mend the row, "
                f"pass skip_rows=[{number}] if it is not data, or pass sep= if {sep!r} is wrong."
            )
    return empty
