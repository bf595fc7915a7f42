"""The stock widgets that make up a lab on the page."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from html import escape
from importlib.resources import files

import ipywidgets as widgets

from samefit.display.controls import Stepper

_CSS = files(__package__).joinpath("lab.css").read_text(encoding="utf-8")

# ipywidgets.Image has no alt attribute, so a hidden pixel hands over its own as it loads.
_ALT = (
    '<img hidden alt="{}" src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==" '  # noqa: E501
    "onload=\"const pass = (tries) => {{ const figure = this.closest('.samefit-lab')"
    "?.querySelector('.samefit-figure'); if (figure) figure.alt = this.alt; "
    'else if (tries) setTimeout(pass, 100, tries - 1); }}; pass(100)">'
)


class View:
    """From the top: the question, the controls, the buttons, the picture and the readout."""

    def __init__(
        self,
        question: str,
        alt: str,
        controls: Iterable[widgets.Widget],
        buttons: Mapping[str, Callable[[widgets.Button], object]],
        size: tuple[int, int],
        extras: Iterable[widgets.Widget],
    ) -> None:
        self.frame = b""
        self._players: list[widgets.Play] = []
        self._links: list[widgets.Widget] = []
        heading = widgets.HTML(
            f'<style>{_CSS}</style><div class="samefit-question">{escape(question)}</div>'
            + _ALT.format(escape(alt))
        )
        rows = widgets.GridBox([self._row(control) for control in controls])
        presets = widgets.HBox([self._button(*button) for button in buttons.items()])
        # With its size given, the image keeps its room on the page while a frame loads.
        self.image = widgets.Image(format="url", width=size[0], height=size[1])
        self.readout = widgets.HTML()
        self.box = widgets.VBox([heading, rows, presets, self.image, self.readout, *extras])
        self.box.add_class("samefit-lab")
        rows.add_class("samefit-controls")
        presets.add_class("samefit-buttons")
        self.image.add_class("samefit-figure")
        self.readout.add_class("samefit-readout")

    def show(self, frame: bytes) -> None:
        """Show a JPEG. As a data URL it loads about 4 ms sooner than as the usual blob."""
        self.frame = frame
        self.image.value = b"data:image/jpeg;base64," + b64encode(frame)

    def _row(self, control: widgets.Widget) -> widgets.Widget:
        if not isinstance(control, Stepper):
            return control
        player = widgets.Play(
            control.value, max=control.max, interval=control.milliseconds, show_repeat=False
        )
        self._players.append(player)
        self._links.append(widgets.jslink((control, "value"), (player, "value")))
        return widgets.HBox([control, player])

    def _button(self, label: str, action: Callable[[widgets.Button], object]) -> widgets.Button:
        def press(button: widgets.Button) -> None:
            for player in self._players:
                player.playing = False
            action(button)

        button = widgets.Button(description=label)
        button.on_click(press)
        return button

    def close(self) -> None:
        close_all(*self._links, self.box)


def close_all(*family: widgets.Widget) -> None:
    """Close widgets and all within them, since ipywidgets keeps each open one alive for good."""
    for widget in family:
        widget.close()
        parts = (getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part))
        close_all(*parts, *getattr(widget, "children", ()))
