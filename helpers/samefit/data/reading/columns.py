"""Decide what each column holds, from its own values: numbers, dates, times or labels."""

from collections.abc import Mapping, Set

import numpy as np
import pandas as pd

from samefit.data.reading import dates, numbers
from samefit.data.reading.cells import Cells, Column
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Doubt, Options, counted, rows_named
from samefit.data.reading.grid import Grid
from samefit.data.reading.measures import Context, Measures, could_be_lists, look_like_numbers
from samefit.data.reading.records import MOST_SKIPPED

MOST_NAMED = 10
"""A cure lists no more spellings than this."""


def read(grid: Grid, choices: Choices) -> tuple[dict[str, Cells], dict[str, Column]]:
    """The spelling and the reading of each column that is not plainly numbers."""

    def spelt(names: list[str]) -> dict[str, Cells]:
        return {
            name: Cells.of(name, texts, grid.rows, choices.missing_in(name))
            for name, texts in grid.texts(names).items()
        }

    def measured(some: Mapping[str, Cells]) -> dict[str, Measures]:
        free = {name: cells for name, cells in some.items() if not choices.is_text(name)}
        forced = set(choices.numbers)
        found = {n: Measures(c) for n, c in free.items() if n in forced or look_like_numbers(c)}
        return {n: column for n, column in found.items() if n in forced or not column.are_labels()}

    cells = spelt(grid.not_numbers())
    measures = measured(cells)
    context = _context(grid, choices, measures)
    # pandas takes 1.250 for a decimal, which is safe only if nothing speaks for the comma.
    if grid.sep != "," or "," in context.shown or choices.decimal == ",":
        more = spelt(grid.unproven())
        cells, measures = cells | more, measures | measured(more)
        context = _context(grid, choices, measures)

    compact = spelt(dates.compact(grid.frame, choices))
    cells |= compact

    def column(name: str) -> Column:
        if name in compact:
            return dates.from_digits(cells[name])
        if choices.is_text(name):
            return Column(_labels(cells[name], {""}), "labels, as you chose")
        if name in measures:
            if name in choices.numbers or not measures[name].are_lists(context):
                return measures[name].column(context)
            note = "as labels, since cells such as 1,3 look like lists of answers"
            return Column(
                _labels(cells[name], _blanks(cells[name])), "labels, like lists", note=note
            )
        if not cells[name].sample and _blanks(cells[name]) >= set(cells[name].spellings):
            return Column(pd.Series(np.full(len(grid.rows), np.nan)), "empty")
        if cells[name].mostly(dates.is_time):
            return dates.times(cells[name])
        if cells[name].mostly(dates.is_date):
            return dates.dates(cells[name], choices)
        how = "labels"
        if look_like_numbers(cells[name]):
            how += ", since its cells are not all numbers of one kind"
        return Column(_labels(cells[name], _blanks(cells[name])), how)

    return cells, {name: column(name) for name in cells}


def _context(grid: Grid, choices: Choices, measures: Mapping[str, Measures]) -> Context:
    witnesses = [(m.marks[0], m.cells.sample) for m in measures.values() if len(m.marks) == 1]
    witnesses += [(grid.decimal, list(cells)) for cells in grid.proven().values()]
    firm = {mark for mark, cells in witnesses if not could_be_lists(cells)}
    shown = {mark for mark, _ in witnesses}
    return Context(grid.sep, choices.decimal, frozenset(shown), frozenset(firm))


def _blanks(cells: Cells) -> Set[str]:
    """The spellings that mean no label. NA is a label beside EU, and so is - beside +."""
    blanks = numbers.MISSING.intersection(cells.spellings)
    if len(cells.spellings) < 10_000:  # Among more, a sign is just one more name.
        blanks |= set(filter(numbers.is_blank, cells.spellings))
    if "NA" in blanks and any(
        len(text) > 1 and text.isalpha() and text.isupper() and text not in blanks
        for text in cells.spellings
    ):
        blanks -= {"NA"}
    if "na" in blanks and any(len(t) == 2 and t.islower() and t != "na" for t in cells.sample):
        blanks -= {"na"}
    signs = {text for text in blanks if not any(map(str.isalnum, text))} - {""}
    if signs - set("?-–—―－.:…") - {"--", "..", "..."}:
        blanks -= signs
    return blanks


def _labels(cells: Cells, blanks: Set[str]) -> pd.Series:
    labels = np.array(cells.spellings, dtype=object)
    if not blanks.isdisjoint(cells.spellings):
        labels[[text in blanks for text in cells.spellings]] = np.nan
    return cells.spread(labels)


def stray_doubts(cells: Mapping[str, Cells], columns: Mapping[str, Column]) -> list[Doubt]:
    """A doubt on the rows that fit none of several columns, and one for each column's others."""
    astray = {name: cells[name].holding(c.strays) for name, c in columns.items() if c.strays}
    if not astray:
        return []
    first = cells[next(iter(astray))]
    whole = np.all(list(astray.values()), axis=0) & (len(astray) > 1)
    doubts = []
    if 0 < whole.sum() <= MOST_NAMED:
        rows = first.rows[whole].tolist()
        place = first.place(first.spellings[first.codes[whole.argmax()]])
        what = f"{place}, and that row does not fit {counted(len(astray) - 1, 'other column')}."
        cures: dict[str, Options] = {f"leave out {rows_named(rows)}": {"skip_rows": rows}}
        rest = first.rows[whole.argmax() :].tolist()
        if (
            whole.argmax()
            and rows[0] - 1 not in first.rows
            and len(rows) < len(rest) <= MOST_SKIPPED
        ):
            cures = {
                f"another table begins; leave out {rows_named(rest)}": {"skip_rows": rest}
            } | cures
        doubts.append(Doubt(what, cures))
        astray = {name: left for name, where in astray.items() if (left := where & ~whole).any()}
    for name, where in astray.items():
        column = cells[name]
        strays = [column.spellings[code] for code in pd.unique(column.codes[where])]
        rows = column.rows[where].tolist()
        what = f"{column.place(strays[0])}, but the column is mostly {columns[name].how}."
        if len(rows) > 1:
            what += f" In all, {len(rows):,} of its cells do not fit."
        cures = {}
        if len(strays) <= MOST_NAMED:
            cures["such cells have no value"] = {"missing": strays}
        elif columns[name].how.startswith("numbers"):
            cures["such cells have no value"] = {"numbers": [name]}
        cures["the column holds labels"] = {"text": [name]}
        if len(rows) <= MOST_NAMED:
            cures[f"leave out {rows_named(rows)}"] = {"skip_rows": rows}
        doubts.append(Doubt(what, cures))
    return doubts
