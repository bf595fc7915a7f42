"""Where the table is in a file: its separator, its header and the names of its columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, islice, zip_longest

import numpy as np

from samefit.data.reading import dates, numbers
from samefit.data.reading.doubts import Doubt, Options, Unclear, rows_named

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
    best = max(cuts, key=lambda sep: _evenness(cuts[sep]), default=",")
    evenness = _evenness(cuts.get(best, []))
    if evenness and best != "\t":
        return best
    # Spaces separate only if they set numbers apart. Otherwise these are sentences.
    if aligned and _evenness(aligned) >= max(evenness, len(aligned)):
        width = Counter(map(len, aligned)).most_common(1)[0][0]
        alike = [row for row in aligned if len(row) == width]
        numeric = _numeric_columns(alike[1:])
        named = not any(numbers.marks(alike[0][m]) for m in numeric) or start.startswith('"')
        by_tabs = len(_numeric_columns(cuts[best][1:])) + 1 if evenness else 0
        if len(numeric) > by_tabs and (named or 2 * len(numeric) > width):
            return " "
    if evenness:
        return best
    # Labels may hold a space of their own, if wider gaps set the columns apart.
    wide = _first_rows(gaps_as_tabs(start), "\t")
    return GAPS if wide and _evenness(wide) > len(wide) and _numeric_columns(wide[1:]) else ","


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
    widths = [len(row) if sum(cell.count('"') % 2 for cell in row) < 2 else 0 for row in rows]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    if not usual or 3 * usual[0][1] < len(rows) and widths[-1] != usual[0][0]:
        return 0
    width, count = usual[0]
    return count + max(len(list(run)) for key, run in groupby(widths) if key == width)


def _numeric_columns(rows: Iterable[Row]) -> list[int]:
    columns = islice(zip_longest(*rows, fillvalue=""), 200)
    return [m for m, column in enumerate(columns) if numbers.mostly_numbers(column)]


def usual_width(rows: Iterable[Row]) -> int:
    """The commonest number of cells. Notes, which have one, count only if there is nothing else."""
    widths = Counter(len(row) for row in rows)
    return max(
        widths, key=lambda width: (width > 1 or widths[1] > widths.total() / 2, widths[width])
    )


def header(rows: dict[int, Row]) -> int:
    """The number of the row that names the columns, the fullest one above the data; or 0."""
    width = usual_width(rows.values())
    body = [row for row in list(rows.values())[1:] if len(row) == width]
    body = body[len(body) // 2 :][-10:]
    filled_columns = sum(map(any, islice(zip(*body, strict=True), 200)))
    numeric = _numeric_columns(body)

    fullness: dict[int, int] = {}
    for number, row in rows.items():
        filled = sum(map(bool, row[:200]))
        cells = [row[m] for m in numeric if m < len(row) and not numbers.is_missing(row[m])]
        figures = [cell for cell in cells if numbers.marks(cell)]
        counts_along = _counts_along(figures, rows.get(number + 1, []))
        if fullness and numeric and 2 * filled > filled_columns:
            fuller = counts_along and filled > max(fullness.values())
            if (figures and not fuller) or 2 * len(cells) < len(numeric):
                break  # The data have begun.
        elif fullness and figures:
            break
        # A column of row names often has no name of its own.
        cornered = len(row) == width - 1 > 0 or (len(row) == width and not row[0] and all(row[1:]))
        if 2 * filled <= filled_columns and not (
            cornered and not figures and (cells or not row[0])
        ):
            continue  # A title or a note.
        if figures and len(figures) == len(cells):
            if len(row) < width or _is_title(number, rows, numeric):
                continue  # A title such as "Sales, 2024".
            if counts_along and (len(figures) > 4 or _are_years(figures) or not row[0]):
                return number
            return _numbers_on_top(number, row, figures, width)
        # A sentence with commas in it is not as full as its pieces make it look.
        fullness[number] = filled if len(row) >= width - 1 else 0
        if not numeric and filled >= filled_columns:
            break
    if not fullness:
        first = next(iter(rows))
        answers = {f"row {first} does": {"header": first}, "no row does": {"header": 0}}
        raise Unclear(Doubt("No row looks as if it names the columns.", answers))

    *others, last = (number for number in fullness if fullness[number] == max(fullness.values()))
    if len(others) > 2 or others and rows[others[0]] == rows[last]:
        return others[0]  # So many cannot all be headers. They are data with words among numbers.
    if others and all(number in rows for number in range(others[-1], last)):
        top, under = others[0], list(range(others[0] + 1, last + 1))
        cures: dict[str, Options] = {
            f"row {top} is; leave out {rows_named(under)}": {"header": top, "skip_rows": under},
            f"row {last} is": {"header": last},
            f"row {top} is, and the rest are data": {"header": top},
        }
        raise Unclear(Doubt(f"Row {top} and row {last} both look like the header.", cures))
    return last


def _is_title(number: int, rows: dict[int, Row], numeric: list[int]) -> bool:
    """Whether a gap follows, and then a row with no number where the data have theirs."""
    later = islice((row for other, row in rows.items() if other > number), 2)
    return number + 1 not in rows and any(
        not any(numbers.marks(cell) for m, cell in enumerate(row) if m in numeric) for row in later
    )


def _values(cells: Iterable[str]) -> np.ndarray:
    split = (parts for cell in cells if (parts := numbers.split_unit(cell)))
    plain = (numbers.plain(digits, ".") or numbers.plain(digits, ",") for digits, _ in split)
    return np.array([float(text) for text in plain if text])


def _are_years(cells: list[str]) -> bool:
    return all(cell.isdigit() and 1800 <= int(cell) <= 2100 for cell in cells)


def _counts_along(figures: list[str], next_row: Row) -> bool:
    """Whether a row holds years, or goes in even steps as wavelengths do, and the next does not."""

    def counts(cells: list[str]) -> bool:
        steps = np.diff(_values(cells))
        if len(steps) < 2 or not steps.all():
            return False
        return np.allclose(steps, steps[0]) or _are_years(cells)

    return counts(figures) and bool(next_row) and not counts(next_row[-len(figures) :])


def _numbers_on_top(number: int, row: Row, figures: list[str], width: int) -> int:
    """The first full row has numbers where the data have. Return 0 if it is surely data too."""
    values, whole = _values(figures), all(cell.isdigit() for cell in figures)
    steps = np.diff(values)
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    alone = width == 2 and whole and number > 1
    has_date = any(map(dates.is_date, row[:200]))
    if not alone and (has_date or not in_order or (not whole and len(values) < 5)):
        return 0
    cures: dict[str, Options] = {
        "it is data, and the columns have no names": {"header": 0},
        "it names the columns": {"header": number},
    }
    if alone:
        cures["there is one column, with decimal commas"] = {"sep": ";"}
    raise Unclear(Doubt(f"Row {number} looks like data, but could name the columns.", cures))


def names(row: Row) -> list[str]:
    """A different name for each column."""
    found: dict[str, None] = {}
    for m, cell in enumerate(row, start=1):
        name = re.sub(r"\s+", " ", cell) or f"column {m}"
        while name in found:
            name += f" (column {m})"
        found[name] = None
    return list(found)
