"""What separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, islice, zip_longest

from samefit.data.reading import numbers

Row = list[str]

SEPARATORS = {"tabs": "\t", "semicolons": ";", "bars": "|", "commas": ",", "spaces": " "}
"""In the order that settles a tie: a comma may be a decimal mark, but a tab is always meant."""
GAPS = "  "

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole document. The file's size is the limit.


def single_spaced(text: str) -> str:
    """Text that is aligned by spaces and tabs, with none left at the ends of its lines."""
    return re.sub(r"(?m)^ +| +$", "", text.replace("\t", " ").replace("\r\n", "\n"))


def gaps_as_tabs(text: str) -> str:
    """Aligned text, with a tab for each run of two spaces or more."""
    return re.sub(r"  +", "\t", single_spaced(text))


def separator(text: str) -> str:
    """The separator that cuts most of the first rows into the same number of cells."""
    start = text[:1_000_000]
    cuts = {sep: _first_rows(start, sep) for sep in SEPARATORS.values() if sep in start[:100_000]}
    aligned = cuts.pop(" ", None)
    scores = {sep: _evenness(rows) for sep, rows in cuts.items()}
    best, evenness = max(scores.items(), key=lambda score: score[1], default=(",", 0))
    if evenness and best != "\t":
        return best
    # Spaces separate only if they set numbers apart. Otherwise these are sentences.
    if aligned and _evenness(aligned) >= max(evenness, len(aligned)):
        width = Counter(map(len, aligned)).most_common(1)[0][0]
        alike = [row for row in aligned if len(row) == width]
        numeric = numeric_columns(alike[1:])
        named = not any(numbers.marks(alike[0][m]) for m in numeric) or start.startswith('"')
        by_tabs = len(numeric_columns(cuts[best][1:])) + 1 if evenness else 0
        if len(numeric) > by_tabs and (named or 2 * len(numeric) > width):
            return " "
    if evenness:
        return best
    # Labels may hold a space of their own, if wider gaps set the columns apart.
    wide = _first_rows(gaps_as_tabs(start), "\t")
    return GAPS if wide and _evenness(wide) > len(wide) and numeric_columns(wide[1:]) else ","


def _first_rows(text: str, sep: str) -> list[Row]:
    lines = io.StringIO(text, newline="")
    spaced = (single_spaced(line) for line in lines) if sep == " " else lines
    reader = csv.reader(spaced, delimiter=sep, skipinitialspace=True)
    rows, cells = [], 0
    for row in islice((row for row in reader if any(map(str.strip, row))), 40):
        rows.append(row)
        if (cells := cells + len(row)) > 20_000 and len(rows) > 3:
            break
    return rows


def _evenness(rows: list[Row]) -> int:
    """How many rows have the usual width, plus the longest run of them. A title breaks the run."""
    # The wrong separator cuts through quoted cells, and leaves a quote at the end of a piece.
    strays = (sum(cell.count('"') % 2 for cell in row if '"' in cell) for row in rows)
    widths = [len(row) if stray < 2 else 0 for row, stray in zip(rows, strays, strict=True)]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    if not usual or 3 * usual[0][1] < len(rows) and widths[-1] != usual[0][0]:
        return 0
    width, count = usual[0]
    return count + max(len(list(run)) for key, run in groupby(widths) if key == width)


def numeric_columns(rows: Iterable[Row]) -> list[int]:
    """Which of the first 200 columns are mostly numbers."""
    columns = islice(zip_longest(*rows, fillvalue=""), 200)
    return [m for m, column in enumerate(columns) if numbers.mostly_numbers(column)]
