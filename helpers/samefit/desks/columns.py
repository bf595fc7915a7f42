"""A line for each of a table's columns: what it became and why, and a menu to overrule that."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from itertools import chain
from typing import Any

import ipywidgets as widgets

from samefit.desks.parts import offer, replace_children, set_visible

KINDS = "automatic", "numbers", "labels", "left out"
PAGE = 15

Line = tuple[widgets.Dropdown, widgets.HTML]


class Columns:
    """Shows a page of columns at a time, so that thousands cost no more than a few."""

    def __init__(self, overrule: Callable[[str, str], None]) -> None:
        self._overrule = overrule
        self._accounts: Mapping[str, str] = {}
        self._kinds: Mapping[str, str] = {}
        self._filling = False
        self._pages = widgets.Dropdown(description="columns")
        self._pages.observe(lambda change: None if self._filling else self._fill(), "value")
        self._lines: dict[str, Line] = {}
        self._grid = widgets.VBox().add_class("samefit-columns")
        self.widget = widgets.VBox([self._pages, self._grid])

    def show(self, accounts: Mapping[str, str], kinds: Mapping[str, str]) -> None:
        """Show each column's account, and its kind if that is not automatic."""
        names, same = list(accounts), list(accounts) == list(self._accounts)
        self._accounts, self._kinds, self._filling = accounts, kinds, True
        pages = [
            (f"{m + 1}–{min(m + PAGE, len(names))} of {len(names)}, from {names[m][:20]}", m)
            for m in range(0, len(names), PAGE)
        ]
        if not same:
            offer(self._pages, pages, 0 if pages else None)
        set_visible(self._pages, len(pages) > 1)
        self._fill()

    def _fill(self) -> None:
        self._filling = True
        names = list(self._accounts)[self._pages.value or 0 :][:PAGE]
        if names == list(self._lines):
            for name, (menu, account) in self._lines.items():
                menu.value, account.value = self._values(name)
        else:
            self._lines = {}
            for name in names:
                self._lines[name] = self._line(name)
            replace_children(self._grid, list(chain(*self._lines.values())))
        self._filling = False

    def _values(self, name: str) -> tuple[str, str]:
        account = f"<b>{escape(name)}</b>: {escape(self._accounts[name])}"
        return self._kinds.get(name, KINDS[0]), account

    def _line(self, name: str) -> Line:
        # A layout or a style is one more widget to send, so the first line lends its own.
        first = next(iter(self._lines.values()), ())
        looks = [{"layout": w.layout, "style": w.style} for w in first] or [{}, {}]
        kind, account = self._values(name)
        menu = widgets.Dropdown(options=KINDS, value=kind, **looks[0])
        menu.observe(partial(self._chosen, name), "value")
        return menu, widgets.HTML(account, **looks[1])

    def _chosen(self, name: str, change: Any) -> None:
        if not self._filling:
            self._overrule(name, change.new)
