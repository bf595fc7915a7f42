"""What a file's values cannot settle, with the options that would. A form makes each a button."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

Options = Mapping[str, Any]

MOST_SHOWN = 12


@dataclass(frozen=True)
class Doubt:
    """A sentence on the place and the cause, and each cure: plain words -> a reader's options."""

    what: str
    cures: Mapping[str, Options] = field(default_factory=dict)


class Unclear(ValueError):
    """Every doubt about a file. Its cures keep the lists that were ``given`` in the first place."""

    def __init__(self, *doubts: Doubt, given: Options | None = None) -> None:
        super().__init__(*doubts)
        self.doubts, self.given = doubts, given or {}

    @property
    def first_cures(self) -> dict[str, Any]:
        """The first cure of every doubt, all together."""
        return reduce(combined, (next(iter(d.cures.values()), {}) for d in self.doubts), {})

    def __str__(self) -> str:
        lines = []
        for doubt in self.doubts[:MOST_SHOWN]:
            cures = [f"{self._call(cure)} ({words})" for words, cure in doubt.cures.items()]
            lines.append(f"{doubt.what} Pass {', or '.join(cures)}." if cures else doubt.what)
        if len(self.doubts) > MOST_SHOWN:
            lines.append(f"There are {len(self.doubts) - MOST_SHOWN:,} more.")
        if len(self.doubts) > 1 and self.first_cures:
            lines.append(f"To take the first cure of each, pass {self._call(self.first_cures)}.")
        return "\n".join(lines)

    def _call(self, cure: Options) -> str:
        options = combined(self.given, cure)
        return keywords({name: options[name] for name in cure})


def combined(options: Options, more: Options) -> dict[str, Any]:
    """Both sets of options. Lists add up, and otherwise the second wins."""
    both = dict(options)
    for name, value in more.items():
        if isinstance(value, list) and not isinstance(both.get(name), bool):
            old = as_list(both.get(name))
            value = old + [item for item in value if item not in old]
            if name.endswith("_rows"):
                value.sort()
        both[name] = value
    return both


def as_list(value: Any) -> list[Any]:
    """An option that takes a list, which may be given as one value or as None."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return list(value)
    return [] if value is None else [value]


def keywords(options: Options) -> str:
    """Options as they are written in a call."""
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def counted(number: int, noun: str) -> str:
    """Such as "1 row" and "1,200 rows"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Sequence[str], most: int = 8) -> str:
    """Such as "a, b and 30 more"."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


def rows_named(numbers: Iterable[int], most: int = 8) -> str:
    """Such as "row 4" and "rows 2–9, 12 and 30 more"."""
    runs: list[list[int]] = []
    for number in sorted(map(int, numbers)):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    parts = [str(first) if first == last else f"{first}–{last}" for first, last in runs[:most]]
    more = sum(last - first + 1 for first, last in runs[most:])
    noun = "row" if len(runs) == 1 and runs[0][0] == runs[0][1] else "rows"
    return f"{noun} {', '.join(parts)}" + (f" and {more:,} more" if more else "")
