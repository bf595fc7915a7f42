"""A figure with controls."""

import io
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from PIL import Image

from samefit.display import kernel, still
from samefit.display.board import Board
from samefit.display.handles import Handle, Settings
from samefit.display.keepsake import Keepsake, Likeness
from samefit.display.lookahead import Lookahead
from samefit.display.narrow import Rows
from samefit.display.player import Player, packed
from samefit.display.readout import Readout, rounded, silent
from samefit.display.stage import PAINTING, Frame, Stage
from samefit.display.style import styled

REST = 0.3
"""Seconds without a move, after which any other view of the lab is brought up to date."""

WAKE = "This is a picture of the lab. Run the cell to wake it."


class Lab:
    """A matplotlib figure that follows its controls. Make it the last line of a cell to show it.

    Parameters
    ----------
    figure
        With fixed axis limits. Whatever changes is made with ``animated=True``, and only that is
        ever drawn again.
    update
        Takes each control's value by name, moves the animated artists, and returns the readout.
        It is also called for settings that are not yet on show, so it must change nothing else.
        To show a fit settling, make it a generator that yields a readout for each picture.
    controls
        Name -> one of `samefit.display`'s controls, or any ipywidgets control.
    question, alt
        The heading, and a description of the figure for a reader who cannot see it.
    presets
        Button label -> the settings that differ from the starting ones.
    link
        For controls that are tied together: ``link(moved, **values)`` is given the name of the
        one that moved, and returns new values for those that must follow.
    handles
        Rings on the picture that move sliders. See `handle`.
    hint
        A few words on what can be dragged or pointed at.
    held
        The controls that stay where they start when the lab is recorded for a page.
    stacked
        The rows of axes on a narrow screen, with None for a gap. By default each has its own.
    word_lines
        The lines to keep free for `Words` in the readout. With more, there are two columns.
    extras
        Further widgets to show under the readout. With any, nothing is drawn ahead of the hand.
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., Readout | Iterator[Readout]],
        controls: Mapping[str, Any],
        *,
        question: str = "",
        alt: str = "",
        presets: Mapping[str, Settings] | None = None,
        link: Callable[..., Settings] | None = None,
        handles: Sequence[Handle] = (),
        hint: str = "",
        held: Sequence[str] = (),
        stacked: Rows | None = None,
        word_lines: int = 0,
        extras: Sequence[widgets.Widget] = (),
    ) -> None:
        self.controls, self.presets = dict(controls), dict(presets or {})
        self.question, self.alt, self.held = question, alt or question, tuple(held)
        self.board = board = Board(self.controls, self.presets, link, handles)
        self.stage = Stage(figure, update, board.ours, board.handles, word_lines, stacked)
        self._lookahead = Lookahead(self.stage, lambda: self._settling)
        self._track = None
        self._moving = self._settling = self._closed = False
        self._turn = 0  # Counts changes, so that work put off for an earlier one is dropped.

        with PAINTING:
            self._keep(self.stage.settled(self.settings))
            spec = {"question": question, "alt": self.alt, "hint": hint, "ahead": not extras}
            spec |= self.stage.fix() | board.declared(figure.axes)
            self.player = Player(spec=spec, shown={"frame": self._frame()})
        self.player.on_msg(self._heard)
        for name, control in self.controls.items():
            control.observe(partial(self._changed, name), "value")
        others = [control for name, control in self.controls.items() if name not in board.ours]
        parts = [*others, self.player, *extras]
        self.widget: widgets.Widget = widgets.VBox(parts) if others or extras else self.player
        """The whole lab, to put inside another widget."""
        kernel.close_on_rerun(self.close)

    @property
    def settings(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def figure(self) -> Figure:
        """The matplotlib figure, at the settings on show."""
        with self._open():
            self.stage.restore()
            return self.stage.figure

    @property
    def frame(self) -> bytes:
        """The figure as a JPEG."""
        return self._saved("jpeg", 1).getvalue()

    def set(self, **settings: Any) -> "Lab":
        """Move several controls, in the order given, finish any fit, and draw once."""
        with self._open():
            return self._run(self.board.after(self.settings, settings))

    def preset(self, name: str) -> "Lab":
        """Do what the button of that name does."""
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. Choose from {list(self.presets)}.")
        with self._open():
            return self._run(self.board.after(self.board.start, self.presets[name]))

    def reset(self) -> "Lab":
        """Put every control back where it started."""
        with self._open():
            return self._run(self.board.start)

    def picture(self) -> Image.Image:
        """The figure at double resolution, with the settings and the readout written under it."""
        with Image.open(self._saved("tiff", 2)) as figure:
            return still.captioned(figure, self.board.in_words(), self.readout)

    def close(self) -> None:
        """Take the lab off the page and free its memory."""
        with PAINTING:
            if not self._closed:
                self._closed = True
                self._turn += 1
                self._lookahead.drop()
                kernel.close_all(self.widget, *self.controls.values())
                # Jupyter's Out[...] may hold on to the lab itself, so let go of what is large.
                del self.stage, self.board, self.player, self.widget, self._lookahead
                self.controls = {}

    @contextmanager
    def _open(self) -> Iterator[None]:
        with PAINTING:
            if self._closed:
                raise ValueError(repr(self))
            yield

    def _saved(self, kind: str, scale: int) -> io.BytesIO:
        file = io.BytesIO()
        with self._open(), styled():
            self.figure.savefig(file, format=kind, dpi=scale * self.figure.dpi)
        return file

    def _take(self, settings: Settings) -> None:
        self._turn += 1
        self._moving, self._settling = True, False
        try:
            for name, value in settings.items():
                self.controls[name].value = value
        finally:
            self._moving = False

    def _keep(self, readout: Readout) -> None:
        self._readout, self.readout, self._error = readout, silent(readout), ""

    def _fail(self, error: BaseException) -> None:
        self._error = f"{type(error).__name__}: {error}"
        self.readout = {"error": self._error}

    def _frame(self) -> Frame:
        if self._error:
            return {"settings": self.stage.sent(self.settings), "error": self._error}
        self.stage.restore()
        return self.stage.frame(self.settings, self._readout)

    def _publish(self, **mark: Any) -> None:
        self.player.shown = {"frame": self._frame(), "turn": self._turn, **mark}

    def _run(self, settings: Settings) -> "Lab":
        """Move for code, which goes on to read the result, so that any fit must finish."""
        self._lookahead.drop()
        self._take(settings)
        try:
            self._keep(self.stage.settled(self.settings))
        except (Exception, KeyboardInterrupt) as error:
            self._fail(error)
            raise
        finally:
            self._publish()
        return self

    def _changed(self, name: str, change: Any) -> None:
        if self._moving or self._closed:
            return
        with PAINTING:
            settings = self.board.after(self.settings, {name: change.new})
            if kernel.is_answering(change.owner):
                self._lookahead.drop()
                self._take(settings)
                self._settle(None, self._turn, lambda final: self._publish())
            else:
                self._run(settings)

    def _settle(
        self, pictures: Iterator[Readout] | None, turn: int, show: Callable[[bool], None]
    ) -> None:
        """Show one picture, then let the kernel hear from the controls before the next."""
        with PAINTING:
            if turn != self._turn:
                return
            try:
                pictures = pictures or self.stage.pictures(self.settings)
                readout = next(pictures, None)
                if readout is not None:
                    self._keep(readout)
                self._settling = readout is not None and isinstance(pictures, Generator)
            except (Exception, KeyboardInterrupt) as error:
                self._fail(error)
                self._settling = False
            show(not self._settling)
            if self._settling:
                kernel.later(0.002, partial(self._settle, pictures, turn, show))

    def _heard(self, player: Player, message: dict[str, Any], buffers: Any) -> None:
        def answer(**content: Any) -> None:
            player.send({"view": message["view"], "answer": message["ask"], **content})

        with PAINTING:
            if self._closed:
                return
            if message["ask"] == "narrow":
                answer(layout=self.stage.narrow())
            elif message["ask"] == "ahead":
                self._look_ahead(message, answer)
            else:
                self._follow(message, answer)

    def _look_ahead(self, message: dict[str, Any], answer: Callable[..., None]) -> None:
        if message["track"] != self._track:
            self._lookahead.drop()
        self._track, now, values = message["track"], self.settings, message["values"]
        wanted = (self.board.asked(now, message | {"value": value}) for value in values)
        self._lookahead.add(
            wanted,
            lambda frames: answer(track=message["track"], values=values, frames=packed(frames)),
        )

    def _follow(self, message: dict[str, Any], answer: Callable[..., None]) -> None:
        """Follow the hand. The player may have the frame already, and then needs only a nod."""
        began, settings = perf_counter(), self.board.asked(self.settings, message)

        def show(final: bool) -> None:
            known = message["cached"] and self.settings == settings and not self._error
            frame = None if known else self._frame()
            answer(n=message["n"], frame=frame, final=final, ms=1000 * (perf_counter() - began))
            if final:
                kernel.later(REST, partial(rested, self._turn))

        def rested(turn: int) -> None:
            with PAINTING:
                if turn == self._turn:
                    self._publish(by=message["view"], n=message["n"])

        with ExitStack() as held:  # The picture goes first, and news of the controls after it.
            for control in self.controls.values():
                if isinstance(control, widgets.Widget):
                    held.enter_context(control.hold_sync())
            self._take(settings)
            self._settle(None, self._turn, show)

    def likeness(self) -> Likeness:
        """The lab as a saved notebook keeps it."""
        picture = self.picture()
        return Likeness(
            repr(self), WAKE, "", still.png(picture), picture.width // 2, self.alt, self.question
        )

    def __repr__(self) -> str:
        if self._closed:
            return "This lab is closed. Run the cell that made it again."
        rows = [*self.board.in_words().items(), *self.readout.items()]
        return "\n".join([f"Lab: {self.question}", *(f"  {k}: {rounded(v)}" for k, v in rows)])

    def _ipython_display_(self) -> None:
        if self._closed:
            print(self)
        else:
            Keepsake(self.likeness).show(self.widget)
