"""The controls for how a file is read. Each stays out of sight until the file needs it."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as widgets

from samefit.data.reading.doubts import as_list, keywords, rows_named
from samefit.data.reading.layout import SEPARATORS
from samefit.data.reading.source import ENCODINGS
from samefit.desks.parts import button, offer, replace_children, set_visible

MOST_ROWS = 1_000_000
"""No range of rows may be longer."""


@dataclass(frozen=True)
class Mistyped:
    """What was typed into a box, held in place of its option so that nothing is fitted past it."""

    text: str
    message: str


class Menu:
    """One of a few values for an option, by their names. None is the first."""

    def __init__(self, label: str, named: Mapping[str, Any], unset: str = "automatic") -> None:
        self.named, self.unset = dict(named), unset
        self.widget = widgets.Dropdown(description=label, options=[(unset, None)])

    def read(self) -> Any:
        return self.widget.value

    def show(self, value: Any) -> None:
        options = [(self.unset, None), *self.named.items()]
        if value not in [known for _, known in options]:
            options.append((str(value), value))
        offer(self.widget, options, value)


class Box:
    """An option that is typed in."""

    def __init__(
        self, label: str, hint: str, parse: Callable[[str], Any], write: Callable[[Any], str]
    ) -> None:
        self._parse, self._write = parse, write
        self.widget = widgets.Text(description=label, placeholder=hint, continuous_update=False)

    def read(self) -> Any:
        text = unicodedata.normalize("NFKC", self.widget.value).strip()
        try:
            return self._parse(text) if text else None
        except ValueError:
            label, hint = self.widget.description, self.widget.placeholder
            return Mistyped(text, f"The box “{label}” holds “{text}”. It takes {hint}.")

    def show(self, value: Any) -> None:
        if value != self.read():
            self.widget.value = "" if value is None else self._write(value)


Field = Menu | Box


def _rows(text: str) -> list[int]:
    rows: set[int] = set()
    for part in re.split(r"[\s,;、]+", re.sub(r"\s*[-–~]\s*", "-", text.strip(",; "))):
        first, _, last = part.partition("-")
        span = range(int(first), int(last or first) + 1)
        if not 0 < span.start < span.stop <= span.start + MOST_ROWS:
            raise ValueError
        rows.update(span)
    return sorted(rows)


def _row(text: str) -> int:
    if not text.isdecimal():
        raise ValueError
    return int(text)


def _write_rows(rows: Any) -> str:
    return rows_named(as_list(rows), MOST_ROWS).partition(" ")[2]


def reading_fields(sheets: Menu) -> dict[str, Field]:
    """The options that any file, or any table, may need."""
    more = {"Central European Windows": "cp1250", "Cyrillic Windows": "cp1251"}
    more |= {"Chinese, GB": "gb18030", "Korean": "cp949", "Japanese, EUC": "euc_jp"}
    encodings = {words: name for words, name in (ENCODINGS | more).items() if name != "utf-8"}
    rows = "row numbers, such as 3, 10-12"
    return {
        "encoding": Menu("encoding", encodings, "UTF-8"),
        "sheet": sheets,
        "sep": Menu("separator", SEPARATORS),
        "header": Box("names in row", "a row number, or 0 for none", _row, str),
        "skip_rows": Box("rows to skip", rows, _rows, _write_rows),
        "keep_rows": Box("rows to keep", rows, _rows, _write_rows),
    }


class Options:
    """The fields, a switch that shows them all, and a button to undo each other option."""

    def __init__(self, fields: Mapping[str, Field], change: Callable[..., None]) -> None:
        self.fields, self._change = fields, change
        self.words: dict[str, str] = {}
        """For an option with no field, the words of the button that set it."""
        self._needed: set[str] = set()
        self._all = widgets.Checkbox(description="all reading options", indent=False)
        self._all.observe(lambda change: self._reveal(), "value")
        self._undo = widgets.HBox()
        for name, field in fields.items():
            field.widget.observe(partial(self._changed, name), "value")
        self.widget = widgets.HBox([*(f.widget for f in fields.values()), self._undo, self._all])

    def show(
        self, reading: Mapping[str, Any], needed: Collection[str], elsewhere: Collection[str]
    ) -> None:
        """Show these options. ``elsewhere`` names those that another part of the desk shows."""
        self._needed = {*needed, *reading}
        for name, field in self.fields.items():
            field.show(reading.get(name))
        others = [name for name in reading if name not in self.fields and name not in elsewhere]
        replace_children(self._undo, [self._undoer(name, reading[name]) for name in others])
        self._reveal()

    def _undoer(self, name: str, value: Any) -> widgets.Button:
        words = self.words.get(name) or keywords({name: value})
        return button(f"Undo: {words[:60]}", lambda: self._change(**{name: None}))

    def _changed(self, name: str, change: Any) -> None:
        self._change(**{name: self.fields[name].read()})

    def _reveal(self) -> None:
        for name, field in self.fields.items():
            offered = not isinstance(field, Menu) or field.named
            set_visible(field.widget, name in self._needed or (self._all.value and offered))
