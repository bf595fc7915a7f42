"""The options of `read_table`, checked once and put in one form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from samefit.data.reading.doubts import as_list


@dataclass
class Choices:
    """What the caller has settled. None leaves a matter to the file's values."""

    encoding: str = "utf-8"
    sep: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    quotes: bool | None = None
    dayfirst: bool | None = None
    yearfirst: bool = False
    latest_year: int | None = None
    missing: Any = field(default_factory=list)
    text: Any = field(default_factory=list)
    numbers: Any = field(default_factory=list)
    skip_rows: Any = field(default_factory=list)
    keep_rows: Any = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal is {self.decimal!r}: give '.' or ','.")
        if self.sep is not None and (len(self.sep) != 1 or self.sep in '"\r\n'):
            raise ValueError(f"sep is {self.sep!r}: give the one character between cells.")
        if not isinstance(self.text, bool):
            self.text = [str(name) for name in as_list(self.text)]
        self.numbers = [str(name) for name in as_list(self.numbers)]
        self.missing = as_list(self.missing)
        self.skip_rows = _whole("skip_rows", self.skip_rows, 1)
        self.keep_rows = _whole("keep_rows", self.keep_rows, 1)
        _whole("header", self.header, 0)
        _whole("latest_year", self.latest_year, 1800)

    def check_names(self, names: list[str]) -> None:
        """Refuse an option that names a column which is not there."""
        by_column = [name for item in self.missing if isinstance(item, Mapping) for name in item]
        text = [] if isinstance(self.text, bool) else self.text
        for option, named in ("text", text), ("numbers", self.numbers), ("missing", by_column):
            if unknown := set(named) - set(names):
                raise ValueError(
                    f"{option} names {min(unknown)!r}, but the columns are {names[:30]}."
                )

    def is_text(self, name: str) -> bool:
        return self.text if isinstance(self.text, bool) else name in self.text

    def missing_in(self, name: str) -> set[str]:
        """The further spellings of a missing value that hold in this column."""
        items = (item.get(name) if isinstance(item, Mapping) else item for item in self.missing)
        return {str(spelling).strip() for item in items for spelling in as_list(item)}


def _whole(option: str, value: Any, least: int) -> list[int]:
    for number in (numbers := as_list(value)):
        if not isinstance(number, Integral) or int(number) < least:
            raise ValueError(f"{option} holds {number!r}: give whole numbers from {least} up.")
    return sorted(set(map(int, numbers)))
