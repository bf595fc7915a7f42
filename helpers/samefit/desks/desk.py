"""What the two desks share: one state, and the round from a change of it to new results."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from html import escape
from importlib.resources import files
from pathlib import Path
from time import perf_counter
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from samefit import progress
from samefit.data.reading.doubts import MOST_SHOWN, Doubt, Unclear, combined
from samefit.data.reading.source import Upload
from samefit.desks.opener import Opener
from samefit.desks.options import Field, Mistyped, Options
from samefit.desks.parts import button, grid, paragraph, replace_children, set_visible
from samefit.desks.state import State
from samefit.display import Lab, kernel
from samefit.display.keepsake import Keepsake, Likeness

Read = TypeVar("Read")
Study = TypeVar("Study")

SLOW_READ = 0.1
"""Seconds. A file that takes longer to read takes a while to analyse, so it is shown meanwhile."""
TIDY_AFTER = 1.0
"""Seconds from the end of a cell that was run again until its old desk is closed."""

_CSS = files(__package__).joinpath("desk.css").read_text(encoding="utf-8")


class Desk(ABC, Generic[Read, Study]):
    """A file goes in. Out come the file as it was read, a report, a lab, and a button to save."""

    def __init__(
        self, state: State, fields: Mapping[str, Field], panel: widgets.Widget, **upload: Any
    ) -> None:
        self._state = self._first = state
        self._read_as: tuple[State, Read] | None = None
        self._glimpse = "", ""
        self._shown: tuple[Study, Lab] | None = None
        self._problem: BaseException | None = None
        self._busy = False
        self._keepsake = Keepsake(self._likeness)
        self._opener = Opener(self._open, **upload)
        self._options = Options(fields, lambda **new: self._go(self._state.read_with(**new)))
        self._title, self._preview = widgets.HTML(), widgets.HTML()
        self._report, self._saved = widgets.HTML().add_class("samefit-report"), widgets.HTML()
        self._doubts, self._slot, self._bars = widgets.VBox(), widgets.VBox(), widgets.Output()
        self._saving = widgets.HBox([button("Save as CSV", self._save, icon="save"), self._saved])
        top = [
            widgets.HTML(f"<style>{_CSS}</style>"),
            self._opener.widget,
            self._title,
            self._doubts,
        ]
        middle = [self._options.widget, self._preview, panel, self._bars, self._report]
        self.widget = widgets.VBox([*top, *middle, self._slot, self._saving])
        self.widget.add_class("samefit-desk").add_class("samefit-live")
        kernel.close_on_rerun(self._make_way)
        self._go(state, attempt=False)

    @abstractmethod
    def _read(self, state: State) -> Read:
        """Read the file."""

    @abstractmethod
    def _analyse(self, read: Read, state: State) -> tuple[Study, Lab]:
        """Study what was read, with the state's choices."""

    @abstractmethod
    def _glance(self, read: Read) -> tuple[str, str]:
        """The file's size in words, and its first rows as they were read."""

    @abstractmethod
    def _describe(self, read: Read | None) -> set[str]:
        """Set the panel, and return the names of the fields that are needed."""

    @abstractmethod
    def save(self, folder: str = ".") -> list[Path]:
        """Write the results, as the lab now shows them, to new CSV files."""

    @property
    def _elsewhere(self) -> tuple[str, ...]:
        """The reading options that the desk's own panel shows."""
        return ()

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
        self._forget()
        kernel.close_all(self.widget)

    def _make_way(self) -> None:
        """Free the memory now. Closing takes a hundred messages, which would delay the new desk."""
        self._forget()
        # The outer wait ends with the cell, however long that runs.
        kernel.later(0, lambda: kernel.later(TIDY_AFTER, self.close))

    def _forget(self) -> None:
        self._keepsake.close()
        self._clear()
        self._read_as = None

    def _in_force(self) -> State:
        """The state, less any choice that cannot apply to the file as it is now read."""
        return self._state

    def _current(self) -> tuple[Study, Lab]:
        if self._shown is None:
            why = _message(self._problem) if self._problem else "Run its cell again."
            raise ValueError(f"The desk has no results. {why}")
        return self._shown

    def _open(self, state: State) -> None:
        """Start afresh on a file. One that was only mended keeps the choices made for it."""
        if state.name == self._state.name:
            state = replace(state, choices=self._state.choices)
        self._read_as, self._options.words = None, {}
        self._go(state)

    def _go(self, state: State, attempt: bool = True) -> None:
        """Take on a state, and make everything on the page follow from it."""
        if self._busy:
            return
        self._state, self._problem = state, None
        with self._setting_controls(), _no_collecting():
            self._clear()  # The old results must not pass for those of the new state.
            self._title.value = f"<b>{escape(state.name)}</b> · working…"
            with self._bars if attempt else nullcontext():
                try:
                    self._work()
                except (Exception, KeyboardInterrupt) as error:
                    if not attempt:
                        raise
                    self._problem = error.with_traceback(None)
            self._bars.outputs = ()
            self._show()
        self._keepsake.renew()

    @contextmanager
    def _setting_controls(self) -> Iterator[None]:
        """Showing a state sets the controls, each of which would otherwise ask for another."""
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    def _work(self) -> None:
        state, before, began = self._state, self._read_as, perf_counter()
        if not before or before[0].reading != state.reading:
            self._read_as, self._preview.value = None, ""
            for option in state.reading.values():
                if isinstance(option, Mistyped):
                    raise ValueError(option.message)
            before = self._read_as = state, self._read(state)
            self._glimpse = self._glance(before[1])
        with ExitStack() as waiting:
            if perf_counter() - began > SLOW_READ and progress.in_notebook():
                size, rows = self._glimpse
                glance = widgets.HTML(f"<style>{_CSS}</style>Read {size}. Analysing…{rows}")
                waiting.enter_context(progress.meanwhile(glance))
            self._shown = self._analyse(before[1], state)
        for control in self.lab.controls.values():
            control.observe(lambda change: self._moved(), "value")

    def _moved(self) -> None:
        self._saved.value = ""
        self._keepsake.renew(wait=True)

    def _show(self) -> None:
        state, problem = self._state, self._problem
        read = self._read_as[1] if self._read_as else None
        size, rows = ("", "") if read is None else self._glimpse
        needed = self._describe(read)
        doubts = problem.doubts if isinstance(problem, Unclear) else ()
        needed |= {name for doubt in doubts for cure in doubt.cures.values() for name in cure}
        self._options.show(state.reading, needed, self._elsewhere)
        kept = f"a copy is kept in {state.copy.parts[0]}" if state.copy else ""
        about = [f"<b>{escape(state.name)}</b>", size or "not read yet", escape(kept)]
        self._title.value = " · ".join(filter(None, about))
        self._preview.value = rows or _first_lines(state)
        if self._shown:
            self._slot.children, self._report.value = [self.lab.widget], paragraph(repr(self.study))
        elif problem:
            replace_children(self._doubts, self._explain(problem))
        set_visible(self._saving, self._shown)

    def _explain(self, problem: BaseException) -> list[widgets.Widget]:
        """A box for each doubt, with a button for each of its cures."""
        doubts = problem.doubts if isinstance(problem, Unclear) else (Doubt(_message(problem)),)
        boxes = []
        for doubt in doubts[:MOST_SHOWN]:
            cures = [
                button(words[:1].upper() + words[1:], partial(self._cure, words, cure))
                for words, cure in doubt.cures.items()
            ]
            # An upload that was refused will be refused again, but a file on disk can be mended.
            final = isinstance(problem, ValueError) and isinstance(self._state.source, Upload)
            if not cures and not final:
                cures = [button("Try again", lambda: self._go(self._state))]
            box = widgets.VBox([widgets.HTML(paragraph(doubt.what)), widgets.HBox(cures)])
            boxes.append(box.add_class("samefit-doubt"))
        if len(doubts) > MOST_SHOWN:
            boxes.append(widgets.HTML(f"{len(doubts) - MOST_SHOWN:,} more will follow these."))
        return boxes

    def _cure(self, words: str, cure: Mapping[str, Any]) -> None:
        for name in cure:
            earlier = self._options.words.get(name) if name in self._state.reading else None
            self._options.words[name] = (
                f"{earlier}; {words}" if earlier and earlier != words else words
            )
        self._go(self._state.read_with(**combined(self._state.reading, cure)))

    def _clear(self) -> None:
        self._slot.children, self._saved.value, self._report.value = [], "", ""
        replace_children(self._doubts, [])
        if self._shown:
            self._shown[1].close()
        self._shown = None

    def _save(self) -> None:
        try:
            self._saved.value = paragraph(f"Saved {' and '.join(map(str, self.save()))}.")
        except (Exception, KeyboardInterrupt) as error:
            self._saved.value = paragraph(f"Nothing was saved. {_message(error)}")

    def _in_words(self) -> Likeness:
        state, desk = self._in_force(), type(self).__name__
        wake = "This is a picture of the form. Run the cell to use it."
        if self._state is not self._first:
            wake = f"This is a picture of the form, with {state.name} in it. "
            if state.copy:
                wake += "To carry on, run the cell and choose that file under “or reopen”. "
            if state.path:
                wake += f"To get the same choices too, make this its line:\n{state.call(desk)}"
            else:
                wake += "To carry on, run the cell and bring that file again."
        return Likeness(repr(self), wake, repr(self.study) if self._shown else "")

    def _likeness(self) -> Likeness:
        words = self._in_words()
        if not self._shown:
            return words
        return replace(self.lab.likeness(), text=words.text, wake=words.wake, report=words.report)

    def __repr__(self) -> str:
        if self._shown:
            return f"{self.study!r}\n{self.lab!r}"
        return f"A desk with no results. {_message(self._problem) if self._problem else ''}".strip()

    def _ipython_display_(self) -> None:
        self._keepsake.show(self.widget, sketch=self._in_words())


@contextmanager
def _no_collecting() -> Iterator[None]:
    """The passing objects of a wide table would set off a tenth of a second's search for cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _message(problem: BaseException) -> str:
    if isinstance(problem, KeyboardInterrupt):
        return "You interrupted the work, so there are no results yet."
    if isinstance(problem, ValueError | OSError):
        return str(problem)
    return f"The work failed, with {type(problem).__name__}: {problem}"


def _first_lines(state: State) -> str:
    """The top of a text file that could not be read, to help in answering the doubts."""
    try:
        if isinstance(state.source, Upload):
            start = state.source.content[:4000]
        else:
            with Path(state.source).expanduser().open("rb") as file:
                start = file.read(4000)
        text = start.decode(state.reading.get("encoding", "utf-8"), "replace")
    except (OSError, TypeError, ValueError, LookupError):
        return ""
    if "\0" in text or text.startswith("%PDF"):
        return ""
    return grid(["line", "as it is in the file"], enumerate(text.splitlines()[:6], start=1), 120)
