"""Dates as people write them."""

import re
from collections.abc import Sequence

import pandas as pd

from samefit.data.reading.numbers import NARROW

_TIME = r"(?:[ T]\d{1,2}:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NUMBERS = re.compile(rf"(\d{{1,2}})([/.-])(\d{{1,2}})\2(?:\d{{4}}|\d\d){_TIME}")
_CLEAR = re.compile(
    rf"(?:\d{{4}}([/.-])\d{{1,2}}\1\d{{1,2}}|\d{{1,2}}[ -]{_MONTH}[ ,-]+\d{{2,4}}"
    rf"|{_MONTH} (?:\d{{1,2}},? )?\d{{4}}|\d{{4}}[/-](?:0?[1-9]|1[0-2])-?){_TIME}",
    re.IGNORECASE,
)
_JAPANESE = NARROW | str.maketrans("年月", "--", "日")


def is_time(cell: str) -> bool:
    """Whether a cell is a time of day or a duration, such as 9:30 or 1:10:05."""
    return bool(re.fullmatch(r"\d{1,3}(:[0-5]\d){1,2}(\.\d+)?", cell))


def hours(cell: str) -> float:
    """Such a time as a number of its first unit."""
    return sum(float(part) / 60**place for place, part in enumerate(cell.split(":")))


def is_date(cell: str) -> bool:
    cell = cell.translate(_JAPANESE).strip()
    return bool(_CLEAR.fullmatch(cell) or _NUMBERS.fullmatch(cell))


def day_first(cells: Sequence[str]) -> set[bool]:
    """Which answers to "does the day come first?" suit every cell. One answer if it is all one."""
    found = [match for cell in cells if (match := _NUMBERS.fullmatch(cell.translate(NARROW)))]
    if all(int(match[1]) == int(match[3]) for match in found):
        return {False}
    days_first = all(int(match[3]) <= 12 for match in found)
    months_first = all(int(match[1]) <= 12 and match[2] != "." for match in found)
    return {answer for answer, suits in ((True, days_first), (False, months_first)) if suits}


def parse(cells: Sequence[str], dayfirst: bool) -> pd.Series:
    """The dates, in UTC if they name a time zone, and NaT for what is no date."""
    # pandas follows POSIX, to which GMT+9 is nine hours behind.
    plain = (re.sub(r"(GMT|UTC)(?=[+-])|-$", "", cell.translate(_JAPANESE)) for cell in cells)
    texts = pd.Series(plain, dtype=object)
    dates = (
        pd.to_datetime(texts, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us").copy()
    )
    for first in False, True:  # Told that the day is first, pandas would misread 2024/1/2.
        suits = [first == (dayfirst and bool(_NUMBERS.fullmatch(t))) for t in texts[dates.isna()]]
        rest = texts[dates.isna()][suits]
        rest = rest[[is_date(text) for text in rest]]
        if len(rest):
            dates[rest.index] = pd.to_datetime(
                rest, format="mixed", dayfirst=first, errors="coerce", utc=True
            )
    return dates.dt.tz_localize(None)
