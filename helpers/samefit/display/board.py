"""A lab's controls taken together: which settings follow from a move."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from samefit.display.controls import Control
from samefit.display.handles import Handle, InPicture, Settings

RESET = "↺ Reset"


class Board:
    """Works settings out without moving anything, so it serves the hand and looking ahead alike.

    ``ours`` are the controls that the player draws, and ``buttons`` what each button changes.
    """

    def __init__(
        self,
        controls: Mapping[str, Any],
        presets: Mapping[str, Settings],
        link: Callable[..., Settings] | None,
        handles: Sequence[Handle],
    ) -> None:
        self.controls, self._link = controls, link
        self.start = self.settings
        self.ours = {name: c for name, c in controls.items() if isinstance(c, Control)}
        self.buttons = {**presets, RESET: {}} if controls else dict(presets)
        self.handles = list(handles)
        for name, control in controls.items():
            if isinstance(control, InPicture):
                self.handles += control.handles(name)

    @property
    def settings(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def after(self, settings: Settings, changes: Settings) -> dict[str, Any]:
        """The settings once these changes are made in turn, with whatever is linked to them."""
        if unknown := [name for name in changes if name not in self.controls]:
            raise ValueError(f"There is no control {unknown[0]!r}. Use {list(self.controls)}.")
        settings = dict(settings)
        for name, value in changes.items():
            settings |= self._allowed({name: value})
            if self._link:
                settings |= self._allowed(self._link(name, **settings))
        return settings

    def _allowed(self, changes: Settings) -> Settings:
        return {n: self.ours[n].allowed(v) if n in self.ours else v for n, v in changes.items()}

    def asked(self, now: Settings, request: Mapping[str, Any]) -> dict[str, Any]:
        """The settings that the player asks for. A drag counts from the ``base`` where it began."""
        if "preset" in request:
            return self.after(self.start, list(self.buttons.values())[request["preset"]])
        if "handle" in request:
            changes = self.handles[request["handle"]].dropped(*request["place"], now)
            return self.after(now, {n: self.ours[n].nearest(v) for n, v in changes.items()})
        base = {n: self.ours[n].received(v) for n, v in (request.get("base") or {}).items()}
        name = request["name"]
        return self.after(
            {**now, **self._allowed(base)}, {name: self.ours[name].received(request["value"])}
        )

    def marked(self, name: str) -> list[Any]:
        """The values that a control takes at the start and at each button."""
        return [self.after(self.start, changes)[name] for changes in self.buttons.values()]

    def declared(self, axes: list[Axes]) -> dict[str, Any]:
        """What the player needs in order to draw the controls, the buttons and the handles."""
        controls = [
            {"name": name, **control.declared(control.stops(self.marked(name)))}
            for name, control in self.ours.items()
        ]
        handles = [
            {
                "label": handle.label,
                "axes": axes.index(handle.ax),
                "step": list(handle.step),
                "hover": handle.hover,
                "moves": list(handle.to(*handle.at(self.start), self.start)),
            }
            for handle in self.handles
        ]
        return {"controls": controls, "presets": list(self.buttons), "handles": handles}

    def in_words(self) -> dict[str, Any]:
        """The settings as the learner sees them: by label, and a menu by its option's name."""
        said = {
            getattr(c, "description", "") or name: c.in_words() if name in self.ours else c.value
            for name, c in self.controls.items()
        }
        return {label: value for label, value in said.items() if value is not None}
