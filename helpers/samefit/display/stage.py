"""A figure and its ``update``: from settings to the frames that the player shows."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from matplotlib.figure import Figure

from samefit import progress
from samefit.display import narrow, painter
from samefit.display.controls import Control
from samefit.display.fits import finished_only
from samefit.display.handles import Handle, Settings
from samefit.display.readout import Readout, as_html, sound_of

PAINTING = threading.RLock()
"""Held while a lab changes or draws: JupyterLab may serve widgets and cells on two threads."""

Frame = dict[str, Any]
"""``settings``, and either an ``error`` or ``layers``, ``handles``, ``readout`` and ``sound``."""


class Stage:
    """Poses the figure at any settings, and remembers whether it has strayed from those on show."""

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., Readout | Iterator[Readout]],
        controls: Mapping[str, Control],
        handles: Sequence[Handle],
        word_lines: int,
        rows: narrow.Rows | None,
    ) -> None:
        self.figure, self.controls, self.handles = figure, controls, handles
        self._update, self._word_lines, self._rows = update, word_lines, rows
        self._on_show: Settings = {}
        self._strayed = False

    def pictures(self, settings: Settings) -> Iterator[Readout]:
        """Put these settings on show, and yield a readout for each picture as any fit settles."""
        self._on_show, self._strayed = settings, False
        return self._posed(settings)

    def settled(self, settings: Settings) -> Readout:
        """The last of `pictures`."""
        readout: Readout = {}
        with progress.bar("Fitting") as tick:
            for latest in self.pictures(settings):
                readout = latest
                tick()
        return readout

    def preview(self, settings: Settings) -> Frame | None:
        """A frame for settings that are not on show; or None if it needs a fit, or fails."""
        self._strayed = True
        with suppress(Exception), finished_only():
            pictures = self._posed(settings)
            readout = next(pictures)
            if next(pictures, None) is None:
                return self.frame(settings, readout)
        return None

    def restore(self) -> None:
        """Undo any `preview`."""
        if self._strayed:
            with suppress(Exception):  # It failed before too, and the lab says so.
                self.settled(self._on_show)

    def _posed(self, settings: Settings) -> Iterator[Readout]:
        result = self._update(**settings)
        return result if isinstance(result, Iterator) else iter([result or {}])

    def fix(self) -> dict[str, Any]:
        """Lay the figure out for good. Return its background, and each layer's axes."""
        painter.settle(self.figure)
        self._artists, axes = painter.moving_artists(self.figure), self.figure.axes
        homes = [axes.index(a.axes) if a.axes in axes else None for a in self._artists]
        return {"wide": painter.background(self.figure), "homes": homes}

    def narrow(self) -> dict[str, Any] | None:
        return narrow.background(self.figure, self._rows)

    def sent(self, settings: Settings) -> dict[str, Any]:
        return {name: control.sent(settings[name]) for name, control in self.controls.items()}

    def frame(self, settings: Settings, readout: Readout) -> Frame:
        """The figure as it now stands."""
        return {
            "settings": self.sent(settings),
            "layers": painter.layers(self.figure, self._artists),
            "handles": [handle.share(settings) for handle in self.handles],
            "readout": as_html(readout, self._word_lines),
            "sound": sound_of(readout),
        }
