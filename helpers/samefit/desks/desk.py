"""What the two desks share: choosing a file, reporting on it, and saving."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from samefit.data.reading.source import Upload
from samefit.display import Lab, kernel, text_box
from samefit.display.view import close_all

Study = TypeVar("Study")


class Desk(ABC, Generic[Study]):
    """A file goes in by upload or by path. Out come a report, a lab, and a button to save."""

    def __init__(
        self,
        source: Any,
        options: dict[str, Any],
        upload: widgets.FileUpload,
        choices: list[widgets.Widget],
    ) -> None:
        self._source, self._options = source, options
        self._shown: tuple[Study, Lab] | None = None
        self._working = False
        path, self._typed = text_box("or path", ""), text_box("options", "")
        path.placeholder, self._typed.placeholder = "then press Enter", "such as encoding='cp932'"
        path.continuous_update = self._typed.continuous_update = False
        save = widgets.Button(description="Save as CSV", icon="save")
        self._report, self._saved = widgets.HTML(), widgets.HTML()
        self._bars, self._slot = widgets.Output(), widgets.VBox()
        self._report.add_class("samefit-report")
        rows = [widgets.HBox(row) for row in ([upload, path, self._typed], choices)]
        parts = [*rows, self._bars, self._report, self._slot, widgets.HBox([save, self._saved])]
        self.widget = widgets.VBox(parts, layout={"max_width": "960px"})

        upload.observe(lambda change: self._uploaded(change.new), "value")
        path.observe(lambda change: self._open(change.new.strip().strip("\"'") or source), "value")
        self._typed.observe(lambda change: self._open(self._source), "value")
        save.on_click(lambda button: self._save())
        kernel.close_on_rerun(self.close)
        self._read(source, options)
        self._show()
        for choice in choices:
            choice.observe(lambda change: self._attempt(self._show), "value")

    @abstractmethod
    def _read(self, source: Any, options: dict[str, Any]) -> None:
        """Read the file, and set the choices to suit it."""

    @abstractmethod
    def _analyse(self) -> tuple[Study, Lab]:
        """Study what was read, with the present choices."""

    @abstractmethod
    def save(self, folder: str = ".") -> list[Path]:
        """Write the results, as the lab now shows them, to new CSV files."""

    @property
    def study(self) -> Study:
        """The analysis on show."""
        return self._current()[0]

    @property
    def lab(self) -> Lab:
        """The lab on show."""
        return self._current()[1]

    def close(self) -> None:
        """Take the desk off the page and free its memory."""
        self._clear()
        close_all(self.widget)

    def _current(self) -> tuple[Study, Lab]:
        if self._shown is None:
            raise ValueError("The desk has no results. Follow its message, or run its cell again.")
        return self._shown

    def _uploaded(self, files: Any) -> None:
        uploads = [Upload(file["name"], bytes(file["content"])) for file in files]
        if uploads:
            self._open(uploads[0] if len(uploads) == 1 else sorted(uploads, key=lambda u: u.name))

    def _open(self, source: Any) -> None:
        def work() -> None:
            self._read(source, self._options | _keywords(self._typed.value))
            self._show()

        self._source = source
        self._attempt(work)

    def _attempt(self, work: Callable[[], None]) -> None:
        if self._working:  # Reading a file sets the choices, which would start the work again.
            return
        self._working = True
        self._clear()  # The old results must not pass for those of the new file.
        self._report.value = "Working…"
        with self._bars, self._reporting(self._report):
            work()
        self._bars.clear_output()
        self._working = False

    def _show(self) -> None:
        self._shown = study, lab = self._analyse()
        self._slot.children = [lab.widget]
        self._report.value = _paragraph(repr(study))

    def _clear(self) -> None:
        self._slot.children, self._saved.value = [], ""
        if self._shown:
            self._shown[1].close()
        self._shown = None

    def _save(self) -> None:
        with self._reporting(self._saved):
            self._saved.value = _paragraph(f"Saved {' and '.join(map(str, self.save()))}.")

    @contextmanager
    def _reporting(self, place: widgets.HTML) -> Iterator[None]:
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            place.value = _paragraph(f"✗ {error or 'Interrupted.'}")

    def __repr__(self) -> str:
        return f"{self.study!r}\n{self.lab!r}" if self._shown else "A desk with no results."

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.lab.bundle(self.widget, repr(self))


def _paragraph(text: str) -> str:
    return f'<div style="white-space:pre-wrap;line-height:1.4">{escape(text)}</div>'


def _keywords(text: str) -> dict[str, Any]:
    """Read ``decimal=',', header=2``. Only plain values are allowed, and nothing is run."""
    try:
        call: Any = ast.parse(f"f({text})", mode="eval").body
        if call.args:
            raise ValueError
        return {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
    except (SyntaxError, ValueError, AttributeError):
        raise ValueError("Write the options like this: encoding='cp932', header=2") from None
