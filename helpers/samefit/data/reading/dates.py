"""Columns of dates and of times, as people write them."""

import re
from datetime import date

import numpy as np
import pandas as pd

from samefit.data.identifiers import why_identifier
from samefit.data.reading import numbers
from samefit.data.reading.cells import Cells, Column
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Doubt

LAST_POSIX_YEAR = 2068
"""By the usual rule, which we follow from 69 on, two digits mean 1969 to 2068."""

_TIME = r"((?:[ T]\d{1,2}:\d\d.*)?)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NUMBERS = re.compile(rf"(\d{{1,2}})([/.-])(\d{{1,2}})\2(\d{{4}}|\d\d){_TIME}")
_SHORT_YEAR = re.compile(rf"(\d{{1,2}}[ -]{_MONTH}[ ,-]+)(\d\d){_TIME}", re.IGNORECASE)
_CLEAR = re.compile(
    rf"(?:\d{{4}}([/.-])\d{{1,2}}\1\d{{1,2}}|\d{{1,2}}[ -]{_MONTH}[ ,-]+\d{{4}}"
    rf"|{_MONTH} (?:\d{{1,2}},? )?\d{{4}}|\d{{4}}[/-](?:0?[1-9]|1[0-2])){_TIME}",
    re.IGNORECASE,
)
_JAPANESE = numbers.NARROW | str.maketrans("年月", "--", "日")
_ORDERS = {"day": (4, 3, 1), "month": (4, 1, 3), "year": (1, 3, 4)}
"""What comes first -> the groups of `_NUMBERS` that hold the year, the month and the day."""
_CURES = {"day": {"dayfirst": True}, "month": {"dayfirst": False}, "year": {"yearfirst": True}}


def is_time(cell: str) -> bool:
    """Whether a cell is a time of day or a duration, such as 9:30 or 1:10:05."""
    return bool(re.fullmatch(r"\d+(:[0-5]\d){1,2}(\.\d+)?", cell))


def is_date(cell: str) -> bool:
    cell = _plain(cell) if len(cell) < 60 else ""
    return any(form.fullmatch(cell) for form in (_CLEAR, _NUMBERS, _SHORT_YEAR))


def compact(table: pd.DataFrame, choices: Choices) -> list[str]:
    """The columns of numbers in which every one is a date such as 20240131, over several months."""
    if not len(table):
        return []
    numeric = [dtype.kind in "if" for dtype in table.dtypes]
    first = table.iloc[:1].to_numpy()[0]
    found = []
    for name, number, value in zip(table, numeric, first, strict=True):
        if number and 19e6 < value < 21e6 and name not in choices.numbers:
            values = table[name].dropna().drop_duplicates()
            valid = _from_digits(values.map("{:.12g}".format)).notna().all()
            months = (values // 100).nunique()
            if valid and months > 1 and not why_identifier(name, values.to_numpy()):
                found.append(name)
    return found


def from_digits(cells: Cells) -> Column:
    """The dates of a column that `compact` found."""
    parsed = _from_digits(pd.Series(cells.spellings).str.removesuffix(".0"))
    return Column(cells.spread(parsed), "dates, written as digits", note="as dates")


def _from_digits(texts: pd.Series) -> pd.Series:
    return pd.to_datetime(texts.where(texts.str.len() == 8), format="%Y%m%d", errors="coerce")


def times(cells: Cells) -> Column:
    """Each time as a number of its first unit. 59:30 and 1:10:05 may differ in that unit."""
    model = next(filter(is_time, cells.sample))
    values = {
        text: sum(float(part) / 60**place for place, part in enumerate(text.split(":")))
        for text in cells.spellings
        if is_time(text) and text.count(":") == model.count(":")
    }
    strays = [t for t in cells.spellings if t not in values and not numbers.is_missing(t)]
    note = "as hours" if model.count(":") == 2 else "in its first unit"
    spread = cells.spread([values.get(text, np.nan) for text in cells.spellings])
    return Column(spread, f"times like {model}", strays, note=f"{note}, so that 1:30 is 1.5")


def dates(cells: Cells, choices: Choices) -> Column:
    """The dates, in UTC if they name a time zone."""
    texts = [_plain(text) for text in cells.spellings]
    numeric = {i: found for i, text in enumerate(texts) if (found := _NUMBERS.fullmatch(text))}
    firsts = _firsts(list(numeric.values()), choices)
    doubts = []
    if len(firsts) > 1:
        what = f"{cells.place(cells.spellings[min(numeric)])}, and no date there shows the order."
        doubts.append(Doubt(what, {f"the {first} comes first": _CURES[first] for first in firsts}))

    short_years = {}

    def in_full(i: int, year: str) -> int:
        if len(year) == 4:
            return int(year)
        latest = choices.latest_year or LAST_POSIX_YEAR
        short_years[i] = latest - (latest - int(year)) % 100
        return short_years[i]

    for i, text in enumerate(texts):
        if i in numeric:
            year, month, day = numeric[i].group(*_ORDERS[firsts[0]])
            texts[i] = f"{in_full(i, year)}-{month:0>2}-{day:0>2}{numeric[i][5]}"
        elif found := _SHORT_YEAR.fullmatch(text):
            texts[i] = f"{found[1]}{in_full(i, found[2])}{found[3]}"

    today = date.today().year
    ahead = [i for i, year in short_years.items() if year > today + 1]
    if ahead and not choices.latest_year:
        i = ahead[0]
        past, future = short_years[i] - 100, short_years[i]
        cures = {str(past): {"latest_year": today}, str(future): {"latest_year": LAST_POSIX_YEAR}}
        what = f"{cells.place(cells.spellings[i])}, which could be in {past} or {future}."
        doubts.append(Doubt(what, cures))

    parsed = _parsed(texts)
    parsed = parsed.mask(parsed.dt.year == 9999)  # Databases write this for "not yet".
    unread = (cells.spellings[i] for i in np.flatnonzero(parsed.isna()))
    strays = [text for text in unread if not numbers.is_missing(text)]
    how = f"dates, with the {firsts[0]} first" if numeric else "dates"
    return Column(cells.spread(parsed), how, strays, doubts)


def _plain(cell: str) -> str:
    # pandas follows POSIX, to which GMT+9 is nine hours behind.
    return re.sub(r"(GMT|UTC)(?=[+-])|-$", "", cell.translate(_JAPANESE).strip())


def _firsts(found: list[re.Match[str]], choices: Choices) -> list[str]:
    """What could come first in these dates: one answer if they show it, or if it is all one."""
    if choices.yearfirst and all(len(match[4]) == 2 for match in found):
        return ["year"]
    if choices.dayfirst is not None:
        return ["day" if choices.dayfirst else "month"]
    read = {
        first: [tuple(map(int, match.group(*groups))) for match in found]
        for first, groups in _ORDERS.items()
    }
    misfits = {
        first: sum(not (0 < month <= 12 and 0 < day <= 31) for _, month, day in days)
        for first, days in read.items()
    }
    if any(match[2] == "." for match in found):
        del misfits["month"]
    if any(len(match[1]) == 1 or len(match[4]) == 4 for match in found):
        del misfits["year"]
    firsts = [first for first, count in misfits.items() if count == min(misfits.values())]

    def in_order(first: str) -> bool:
        return len(found) > 3 and sorted(read[first]) in (read[first], read[first][::-1])

    if "year" in firsts[1:]:  # Most dates with two-digit years would fit it, so look closer.
        future = any(date.today().year % 100 < year for year, _, _ in read["year"])
        if future or (any(map(in_order, firsts[:-1])) and not in_order("year")):
            firsts.remove("year")
    monthly = [first for first in firsts if {day for _, _, day in read[first]} == {1}]
    if len(monthly) == 1 and len(found) > 12:  # And not the first twelve days of each January.
        return monthly
    return firsts if any(read[first] != read[firsts[0]] for first in firsts) else firsts[:1]


def _parsed(texts: list[str]) -> pd.Series:
    series = pd.Series(texts, dtype=object)
    parsed = pd.to_datetime(series, format="ISO8601", errors="coerce", utc=True)
    parsed = parsed.dt.as_unit("us").where(series.str.len() > 4)  # A bare 2024 is no date.
    rest = series[parsed.isna()]
    # Left to itself, pandas would take 2024-13-01 for the 13th of January.
    rest = rest[
        [bool(_CLEAR.fullmatch(t)) and not re.match(r"\d{4}.(1[3-9]|[2-9]\d)", t) for t in rest]
    ]
    if len(rest):
        parsed[rest.index] = pd.to_datetime(rest, format="mixed", errors="coerce", utc=True)
    return parsed.dt.tz_localize(None)
