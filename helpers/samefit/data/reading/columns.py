"""Decide what a column of text holds: numbers, dates or categories."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from samefit.data.reading import dates, numbers


@dataclass
class Column:
    """A column by its distinct cells, so that each spelling is judged once.

    Row n is row ``rows[n]`` of the file. It holds ``cells[codes[n]]``, or nothing for code −1.
    """

    name: str
    cells: list[str]
    codes: np.ndarray
    rows: np.ndarray
    changed: bool
    """Whether the cells differ from what pandas parsed, if only by a space."""

    @classmethod
    def of(cls, name: str, values: pd.Series, rows: np.ndarray) -> "Column":
        codes, distinct = pd.factorize(values)
        parsed = np.asarray(distinct, dtype=object).tolist()
        cells = [cell.replace("\u00a0", " ").strip() for cell in parsed]
        return cls(name, cells, codes, rows, cells != parsed or values.dtype == object)

    def spread(self) -> list[str]:
        """Up to a few hundred cells from all along the column."""
        present = self.codes[self.codes >= 0]
        return [self.cells[code] for code in present[:: len(present) // 300 + 1]]

    def is_dates(self) -> bool:
        return self._mostly(dates.is_date)

    def is_numbers(self) -> bool:
        cells = self.spread()
        # Counting each spelling once finds a few readings among many a "below the limit".
        mostly = numbers.mostly_numbers(cells) or (
            len(set(cells)) > 4 and numbers.mostly_numbers(set(cells))
        )
        return mostly and not numbers.are_codes(cells)

    def is_times(self) -> bool:
        return self._mostly(dates.is_time)

    def as_times(self) -> pd.Series:
        present = [cell for cell in self.cells if not numbers.is_missing(cell)]
        for cell in present:
            if not dates.is_time(cell) or cell.count(":") != present[0].count(":"):
                raise self._stray(cell, f"times written like {present[0]}")
        return self._rows(
            pd.Series([dates.hours(c) if dates.is_time(c) else np.nan for c in self.cells])
        )

    def as_text(self) -> pd.Series:
        return self._rows(pd.Series([None if c in numbers.MISSING else c for c in self.cells]))

    def as_dates(self, dayfirst: bool | None) -> pd.Series:
        possible = dates.day_first(self.cells) if dayfirst is None else {dayfirst}
        if len(possible) != 1:
            cell = next(cell for cell in self.cells if dates.day_first([cell]) != {False})
            raise self._fault(
                cell, "and the day could be first or second: pass dayfirst=True or False"
            )
        parsed = dates.parse(self.cells, possible.pop())
        for index in np.flatnonzero(parsed.isna()):
            if not numbers.is_missing(self.cells[index]):
                raise self._stray(self.cells[index], "dates")
        return self._rows(parsed)

    def as_numbers(self, decimals: set[str], usual: str | None) -> tuple[pd.Series, str]:
        """The numbers and their unit.

        ``decimals`` are the marks that the rest of the file insists on. Without any, ``usual`` is
        the mark to assume where it is the only one in the column.
        """
        present = {
            cell: numbers.undress(cell) for cell in self.cells if not numbers.is_missing(cell)
        }
        digits: dict[str, str] = {}
        unit = ""
        for cell, parts in present.items():
            if (
                parts is None
                or parts[1][:1] in tuple("<>≤≥~")
                or unit
                and parts[1] not in ("", unit)
            ):
                raise self._stray(cell, f"numbers in {unit}" if unit else "numbers")
            digits[cell], unit = parts[0], parts[1] or unit
        if unit and (bare := [cell for cell, parts in present.items() if parts and not parts[1]]):
            # 5 among 40% could be 5% or 500%, and 5 among 40 kg could be in any unit.
            dressed = [cell for cell, parts in present.items() if parts and parts[1]]
            raise self._stray((bare if len(bare) < len(dressed) else dressed)[0], "numbers")

        readings = {m: {cell: numbers.plain(d, m) for cell, d in digits.items()} for m in ".,"}
        sound = [mark for mark, reading in readings.items() if all(reading.values())]
        if not sound:
            best = max(readings.values(), key=lambda reading: sum(map(bool, reading.values())))
            raise self._stray(next(cell for cell, text in best.items() if not text), "numbers")
        differing = [cell for cell in digits if readings["."][cell] != readings[","][cell]]
        if len(sound) == 2 and differing:
            if len(decimals) == 1:
                sound = list(decimals)
            elif usual and not any("," in cell for cell in digits.values()):
                sound = [usual]
            else:
                as_dot, as_comma = (readings[mark][differing[0]] for mark in ".,")
                raise self._fault(
                    differing[0],
                    f"which could be {as_dot} or {as_comma}: pass decimal='.' or decimal=','",
                )
        values = self._rows(pd.to_numeric(pd.Series(map(readings[sound[0]].get, self.cells))))
        return (values / 100 if unit == "%" else values), unit

    def _mostly(self, test: Callable[[str], bool]) -> bool:
        votes = [test(cell) for cell in self.spread() if not numbers.is_missing(cell)]
        return 2 * sum(votes) > len(votes)

    def _rows(self, values: pd.Series) -> pd.Series:
        return pd.Series(pd.api.extensions.take(values.to_numpy(), self.codes, allow_fill=True))

    def _stray(self, cell: str, kind: str) -> ValueError:
        return self._fault(
            cell,
            f"but the column is mostly {kind}. Mend the cell; or pass text=[{self.name!r}] if the "
            f"column holds labels, missing=[{cell[:40]!r}] if that means no value, or skip_rows= "
            "if the row is not data",
        )

    def _fault(self, cell: str, why: str) -> ValueError:
        row = self.rows[np.argmax(self.codes == self.cells.index(cell))]
        return ValueError(f"Row {row}, column {self.name!r} holds {cell[:40]!r}, {why}.")
