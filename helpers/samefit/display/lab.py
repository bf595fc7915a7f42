"""A figure with controls."""

import math
import weakref
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from PIL import Image

from samefit import progress
from samefit.display import kernel, still
from samefit.display.controls import move
from samefit.display.painter import PAINTING, Painter, jpeg
from samefit.display.readout import Readout, as_html, rounded
from samefit.display.view import View

REST = 0.25
"""Seconds without a change, after which the sharp frame replaces the quick one."""

Settings = Mapping[str, Any]


class Lab:
    """A matplotlib figure that follows its controls. Make it the last line of a cell to show it.

    Parameters
    ----------
    figure
        With fixed axis limits. Whatever changes is made with ``animated=True``, and only that is
        ever repainted.
    update
        Takes each control's value by name, moves the animated artists, and returns the readout.
        To show a fit settling, make it a generator that yields a readout for each picture.
    controls
        Name -> ipywidgets control.
    question, alt
        The heading, and a description of the figure for a reader who cannot see it.
    presets
        Button label -> the settings that differ from the starting ones.
    link
        For controls that are tied together: ``link(moved, **values)`` is given the name of the
        one that moved, and returns new values for those that must follow.
    word_lines
        The lines to keep free for `Words` in the readout. Further ones start another column.
    extras
        Further widgets, such as an audio player, to show under the readout.
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., Readout | Iterator[Readout]],
        controls: Mapping[str, widgets.Widget],
        *,
        question: str = "",
        alt: str = "",
        presets: Mapping[str, Settings] | None = None,
        link: Callable[..., Settings] | None = None,
        word_lines: int = 0,
        extras: Sequence[widgets.Widget] = (),
    ) -> None:
        self.figure, self.controls = figure, dict(controls)
        self.question, self.alt, self.presets = question, alt or question, dict(presets or {})
        self.readout: Readout = {}
        self._update, self._link, self._word_lines = update, link, word_lines
        self._start = self.settings
        self._moving_controls = False
        self._turn = 0  # Counts changes, so that work put off for an earlier one is dropped.

        # ipywidgets holds its callbacks for good, so they must not keep the lab alive.
        me: Any = weakref.proxy(self)
        buttons = {name: partial(Lab._pressed, me, to) for name, to in self.presets.items()}
        if self.controls:
            buttons["↺ Reset"] = partial(Lab._pressed, me, {})
        for name, control in self.controls.items():
            control.observe(partial(Lab._changed, me, name), "value")
        self._size = round(figure.bbox.width), round(figure.bbox.height)
        self._view = View(question, self.alt, self.controls.values(), buttons, self._size, extras)
        self._close_view = weakref.finalize(self, self._view.close)
        self._close_view.atexit = False

        with PAINTING:
            readout = self._settled()
            self._painter = Painter(figure)
            self._show(readout)
        kernel.later(0, partial(self._sharpen, self._turn))
        kernel.close_on_rerun(self.close)

    @property
    def settings(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def frame(self) -> bytes:
        """The JPEG on show."""
        return self._view.frame

    @property
    def widget(self) -> widgets.Widget:
        """The whole lab, to put inside another widget."""
        return self._view.box

    def set(self, **settings: Any) -> "Lab":
        """Move several controls, in the order given, finish any fit, and draw once."""
        return self._apply({}, settings)

    def preset(self, name: str) -> "Lab":
        """Do what the button of that name does."""
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. Choose from {list(self.presets)}.")
        return self._apply(self._start, self.presets[name])

    def reset(self) -> "Lab":
        """Put every control back where it started."""
        return self._apply(self._start, {})

    def picture(self) -> Image.Image:
        """The figure at double resolution, with the settings and the readout written under it."""
        with PAINTING:
            return still.captioned(self._painter.paint(2), self._labelled(), self.readout)

    def close(self) -> None:
        """Take the lab off the page and free its memory."""
        with PAINTING:
            if self._close_view.alive:
                self._close_view()
                self._turn += 1
                # Jupyter's Out[...] may hold on to the lab itself, so let go of what is large.
                del self._painter, self._update, self._view, self.figure
                self.controls, self._link = {}, None

    def _changed(self, name: str, change: Any) -> None:
        if self._moving_controls:
            return
        # As a slider appears, the browser sends its value back with other rounding.
        if isinstance(change.new, float) and math.isclose(change.new, change.old, rel_tol=1e-12):
            return
        self._apply({}, {name: change.new}, animate=kernel.is_answering(change.owner))

    def _pressed(self, settings: Settings, button: widgets.Button) -> None:
        self._apply(self._start, settings, animate=kernel.is_answering(button))

    def _apply(self, base: Settings, changes: Settings, animate: bool = False) -> "Lab":
        """Move the controls. Only a hand may leave a fit settling: code goes on to read it."""
        if unknown := [name for name in changes if name not in self.controls]:
            raise ValueError(f"There is no control {unknown[0]!r}. Use {list(self.controls)}.")
        with PAINTING, self._showing_errors():
            self._turn += 1
            self._moving_controls = True
            try:
                self._move(base)
                for name, value in changes.items():
                    move(self.controls[name], value)
                    if self._link:
                        self._move(self._link(name, **self.settings))
            finally:
                self._moving_controls = False
            if animate:
                self._advance(self._pictures(), self._turn)
            else:
                self._show(self._settled())
                kernel.later(REST, partial(self._sharpen, self._turn))
        return self

    def _move(self, settings: Settings) -> None:
        for name, value in settings.items():
            move(self.controls[name], value)

    def _pictures(self) -> Iterator[Readout]:
        result = self._update(**self.settings)
        return result if isinstance(result, Iterator) else iter([result or {}])

    def _settled(self) -> Readout:
        readout: Readout = {}
        with progress.bar("Fitting") as tick:
            for latest in self._pictures():
                readout = latest
                tick()
        return readout

    def _advance(self, pictures: Iterator[Readout], turn: int) -> None:
        """Show one picture, then let the kernel hear from the controls before the next."""
        with PAINTING, self._showing_errors():
            if turn != self._turn:
                return
            readout = next(pictures, None)
            if readout is None:
                kernel.later(REST, partial(self._sharpen, turn))
            else:
                self._show(readout)
                kernel.later(0.002, partial(self._advance, pictures, turn))

    def _show(self, readout: Readout) -> None:
        self._view.show(jpeg(self._painter.paint()))
        self._view.readout.value = as_html(readout, self._word_lines)
        self.readout = dict(readout)

    def _sharpen(self, turn: int) -> None:
        with PAINTING, self._showing_errors():
            if turn == self._turn and "error" not in self.readout:
                self._view.show(jpeg(self._painter.paint(2)))

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (Exception, KeyboardInterrupt) as error:
            message = f"{type(error).__name__}: {error}"
            self.readout = {"error": message}
            self._view.show(jpeg(Image.new("RGB", self._size, "#EEEEEE")))
            self._view.readout.value = f'<div class="samefit-error">{escape(message)}</div>'
            raise

    def _labelled(self) -> Readout:
        """The settings as the learner sees them: by label, and a menu by its option's name."""
        return {
            control.description or name: getattr(control, "label", control.value)
            for name, control in self.controls.items()
        }

    def __repr__(self) -> str:
        if not self._close_view.alive:
            return "This lab is closed. Run the cell that made it again."
        rows = [*self._labelled().items(), *self.readout.items()]
        return "\n".join([f"Lab: {self.question}", *(f"  {k}: {rounded(v)}" for k, v in rows)])

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if not self._close_view.alive:
            return {"text/plain": repr(self)}, {}
        return self.bundle(self.widget, repr(self))

    def bundle(self, widget: widgets.Widget, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The output for a widget that holds this lab: live, as its picture, and as text."""
        data = {
            **widget._repr_mimebundle_(),
            "text/plain": text,
            "image/png": b64encode(still.png(self.picture())).decode(),
        }
        return data, {"image/png": {"width": self._size[0], "alt": self.alt}}
