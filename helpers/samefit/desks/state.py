"""All that a desk knows: this file, read this way, with these choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from samefit.data.reading.doubts import keywords, listed
from samefit.data.reading.source import Upload


@dataclass(frozen=True)
class State:
    """Every control shows a part of this, and does nothing but ask for another.

    Attributes
    ----------
    source : path, Upload, or a list of them
    reading : dict
        The reader's options. They belong to this file, and never pass to the next.
    choices : dict
        What to do with the file, such as which column is the target.
    copy : Path or None
        Where an upload is kept.
    """

    source: Any
    reading: Mapping[str, Any] = field(default_factory=dict)
    choices: Mapping[str, Any] = field(default_factory=dict)
    copy: Path | None = None

    @property
    def name(self) -> str:
        sources = self.source if isinstance(self.source, list | tuple) else [self.source]
        return listed(
            [s.name if isinstance(s, Upload) else Path(s).name or str(s) for s in sources], 3
        )

    @property
    def path(self) -> Any:
        """What would open this file in another kernel, or None."""
        if isinstance(self.source, list | tuple) and not self.copy:
            return (
                None
                if any(isinstance(s, Upload) for s in self.source)
                else list(map(str, self.source))
            )
        if self.copy:
            return self.copy.as_posix()
        return None if isinstance(self.source, Upload) else str(self.source)

    def read_with(self, **options: Any) -> "State":
        """Another sheet is another table, so the rows and columns named for the last are let go."""
        same = options.get("sheet", self.reading.get("sheet")) == self.reading.get("sheet")
        return replace(self, reading=_updated(self.reading if same else {}, options))

    def choose(self, **choices: Any) -> "State":
        return replace(self, choices=_updated(self.choices, choices))

    def call(self, desk: str) -> str:
        """The line of Python that makes this desk again."""
        arguments = [repr(self.path), keywords({**self.choices, **self.reading})]
        return f"desk = sf.{desk}({', '.join(filter(None, arguments))})"


def _updated(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """None and an empty list both put an option back to automatic."""
    both = {**old, **new}.items()
    return {k: v for k, v in both if v is not None and not (isinstance(v, list | dict) and not v)}
