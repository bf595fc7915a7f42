"""The desk for a table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from samefit.data.design import design, targets
from samefit.data.reading import origin, table
from samefit.data.reading.doubts import as_list, counted, listed
from samefit.data.reading.source import Source, sample
from samefit.data.reading.table import Reading
from samefit.desks import parts
from samefit.desks.columns import Columns
from samefit.desks.desk import Desk
from samefit.desks.options import Menu, reading_fields
from samefit.desks.overview import overview
from samefit.desks.state import State
from samefit.display import Lab
from samefit.labs.each.your_table import your_table
from samefit.studies import TableStudy

MANY_CELLS = 10_000
"""The first rows say little about a larger table, so it is drawn too."""

MOST_LISTED = 300
"""Thousands of names make a list slow to appear, so the others come at the press of a button."""


class TableDesk(Desk[Reading, TableStudy]):
    """Upload a table or give its path, see how it was read, choose the target, and explore η.

    With no path it opens on a sample. ``target``, ``features`` and ``use`` are as in `design`, and
    other keywords go to `read_table`. They hold for this file alone.
    """

    def __init__(
        self,
        path: Source | None = None,
        target: str | None = None,
        features: Sequence[str] | None = None,
        *,
        use: Mapping[str, bool] | None = None,
        **options: Any,
    ) -> None:
        self._columns = Columns(self._overrule)
        self._target = widgets.Dropdown(description="target")
        self._features = widgets.SelectMultiple(description="features", rows=5)
        self._hint = widgets.HTML()
        self._unpick = parts.button("Use all that suit", lambda: self._choose(features=None))
        self._more, self._lists_all = parts.button("", self._list_all), False
        self._target.observe(lambda change: self._aim(change.new), "value")
        self._features.observe(lambda change: self._pick(list(change.new)), "value")
        beside = widgets.VBox([self._target, self._hint, self._unpick, self._more])
        self._choosing = widgets.HBox([beside, self._features]).add_class("samefit-choosing")
        self._sheets = Menu("sheet", {})
        fields = reading_fields(self._sheets) | {
            "decimal": Menu("decimal mark", {"point": ".", "comma": ","}),
        }
        state = State(path or sample("flats.csv")).read_with(**options)
        super().__init__(
            state.choose(target=target, features=as_list(features), use=dict(use or {})),
            fields,
            widgets.VBox([self._columns.widget, self._choosing]),
            accept=".csv,.tsv,.txt,.dat,.data,.xlsx,.xlsm",
            description="Upload a table",
        )

    @property
    def _elsewhere(self) -> tuple[str, ...]:
        return ("text", "numbers") if self._read_as else ()

    def _in_force(self) -> State:
        """Another sheet or header may lack a column that was chosen, and the next have it again."""
        state = self._state
        if state is self._first or not self._read_as:
            return state  # The caller's own choices are checked, not trimmed.
        read, target = self._read_as[1], state.choices.get("target")
        picked = [n for n in state.choices.get("features", ()) if n in read.how and n != target]
        use = {n: used for n, used in state.choices.get("use", {}).items() if n in read.how}
        return state.choose(
            target=target if target in targets(read.frame) else None,
            features=picked,
            use=None if picked else use,
        )

    def _read(self, state: State) -> Reading:
        return table.read(state.source, **state.reading)

    def _analyse(self, read: Reading, state: State) -> tuple[TableStudy, Lab]:
        study = TableStudy(design(read.frame, **self._in_force().choices))
        return study, your_table(study)

    def _glance(self, read: Reading) -> tuple[str, str]:
        frame = read.frame
        top = frame.head(parts.PREVIEW_ROWS)
        shown = top.iloc[:, : parts.PREVIEW_COLUMNS]
        rows = [
            (n, *row)
            for n, row in zip(origin.row_keys(top), shown.astype(object).to_numpy(), strict=True)
        ]
        size = f"{counted(len(frame), 'row')} and {counted(frame.shape[1], 'column')}"
        picture = overview(frame) if frame.size > MANY_CELLS else ""
        return size, parts.grid(["row", *shown], rows) + picture

    def _describe(self, read: Reading | None) -> set[str]:
        parts.set_visible(self._choosing, read)
        if read is None:
            self._columns.show({}, {})
            return set()
        frame, choices, reading = read.frame, self._in_force().choices, self._state.reading
        fates = self.study.design.fates if self._shown else {}
        kinds = dict.fromkeys(as_list(reading.get("numbers")), "numbers")
        kinds |= dict.fromkeys(as_list(reading.get("text")), "labels")
        kinds |= {
            n: "left out" for n, used in self._state.choices.get("use", {}).items() if not used
        }
        accounts = {n: f"{how} → {fates[n]}" if fates else how for n, how in read.how.items()}
        self._columns.show(accounts, kinds)

        target = self.study.design.y.name if self._shown else choices.get("target")
        picked = tuple(name for name in choices.get("features", ()) if name != target)
        most = len(read.how) if self._lists_all else MOST_LISTED
        on_offer = {*list(read.how)[:most], target, *picked}
        parts.offer(self._target, [name for name in targets(frame) if name in on_offer], target)
        features = [name for name in read.how if name in on_offer and name != target]
        parts.offer(self._features, features, picked)
        self._more.description = f"List all {len(read.how):,} columns"
        parts.set_visible(self._more, len(read.how) > most)
        self._hint.value = (
            parts.paragraph(f"Only what you picked: {listed(picked)}.") if picked else _HINT
        )
        parts.set_visible(self._unpick, picked)

        self._sheets.named = {title: title for title in read.sheets}
        self._sheets.unset = f"automatic: {read.sheet}"
        needed = {"sheet"} if len(read.sheets) > 1 else set()
        if read.header != 1:
            needed.add("header")
        if set(read.left_out) - {"above the header", "empty", "as you asked"}:
            needed |= {"skip_rows", "keep_rows"}
        if frame.shape[1] == 1:
            needed.add("sep")
        return needed

    def _list_all(self) -> None:
        self._lists_all = True
        with self._setting_controls():
            self._show()

    def _choose(self, **choices: Any) -> None:
        self._go(self._state.choose(**choices))

    def _aim(self, target: str) -> None:
        use = self._state.choices.get("use", {})
        # A browser reports a pick by its place in the list, and the list is about to change.
        self._features.disabled = True
        try:
            self._choose(target=target, use={n: u for n, u in use.items() if u or n != target})
        finally:
            self._features.disabled = False

    def _pick(self, names: list[str]) -> None:
        use = self._state.choices.get("use", {})
        self._choose(
            features=names,
            use={name: used for name, used in use.items() if used or name not in names},
        )

    def _overrule(self, name: str, kind: str) -> None:
        reading, choices = self._state.reading, self._state.choices
        use = {other: used for other, used in choices.get("use", {}).items() if other != name}
        features, target = choices.get("features", []), choices.get("target", self._target.value)
        if kind == "left out":
            features = [other for other in features if other != name]
            state = self._state.choose(target=None if name == target else target)
        else:
            lists = {}
            for option, its_kind in ("numbers", "numbers"), ("text", "labels"):
                others = [other for other in as_list(reading.get(option)) if other != name]
                lists[option] = [*others, name] if kind == its_kind else others
            state = self._state.read_with(**lists).choose(target=target)
        if kind != "automatic":
            use[name] = kind != "left out"
        self._go(state.choose(features=features, use=use))

    def save(self, folder: str = ".") -> list[Path]:
        return self.study.save(folder, self.lab.settings["eta"])


_HINT = "With no feature picked, all that suit are used. Hold Ctrl or ⌘ to pick several."
