"""Stock ipywidgets controls, with the ranges and steps that a lab wants."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

STEPS = 200
"""The fewest positions on a continuous slider."""


class Stepper(widgets.IntSlider):
    """A slider through iterations. A lab puts a play button beside it."""

    milliseconds: int


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "initial"},
        "layout": {"width": "auto", "flex": "1 1 auto"},
    }


def _round_step(span: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that gives enough steps."""
    power = math.floor(math.log10(span / STEPS))
    steps = (float(f"{digit}e{power}") for digit in (5, 2))
    return next((step for step in steps if step * STEPS <= span), 10.0**power)


def slider(label: str, low: float, high: float, value: float) -> widgets.FloatSlider:
    """A continuous slider with a linear scale."""
    step = _round_step(high - low)
    decimals = max(0, -math.floor(math.log10(step)))
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def log_slider(label: str, low: float, high: float, value: float) -> widgets.FloatLogSlider:
    """A continuous slider with a logarithmic scale. All three numbers are values, not exponents."""
    step = min(0.01, _round_step(math.log10(high / low)))
    # The browser moves a slider to its nearest step as it appears, so count steps from `value`.
    below, above = (math.ceil(math.log10(r) / step - 1e-6) for r in (value / low, high / value))
    first, last = math.log10(value) - step * below, math.log10(value) + step * above
    return widgets.FloatLogSlider(
        value, min=first, max=last, step=step, readout_format=".3g", **_look(label)
    )


def int_slider(label: str, low: int, high: int, value: int) -> widgets.IntSlider:
    """A slider over whole numbers, such as K or a seed."""
    return widgets.IntSlider(value, min=low, max=high, **_look(label))


def stepper(label: str, last: int, value: int = 0, milliseconds: int = 120) -> Stepper:
    """A slider from 0 to ``last`` with a play button, which waits this long between steps."""
    control = Stepper(value, min=0, max=last, **_look(label))
    control.milliseconds = milliseconds
    return control


def choice(
    label: str, options: Sequence[Any] | Mapping[str, Any], value: Any
) -> widgets.SelectionSlider | widgets.Dropdown:
    """One of a few options: a slider if they are numbers, and otherwise a menu.

    A mapping gives each option the name to show.
    """
    if isinstance(options, Mapping):
        return widgets.Dropdown(options=list(options.items()), value=value, **_look(label))
    if isinstance(value, str):
        return widgets.Dropdown(options=options, value=value, **_look(label))
    named = [(f"{option:g}", option) for option in options]
    return widgets.SelectionSlider(options=named, value=value, **_look(label))


def text_box(label: str, value: str) -> widgets.Text:
    """A line to type in."""
    return widgets.Text(value, **_look(label))


def move(control: widgets.Widget, value: Any) -> None:
    """Set a control without the browser answering.

    A live slider reports back the step nearest to where it was put. That late answer would pass
    for the learner's own hand, and drag linked sliders after it.
    """
    if control.value == value:
        return
    if not getattr(control, "continuous_update", False):
        control.value = value
        return
    try:
        with control.hold_sync():
            control.continuous_update = False
            control.value = value
    finally:
        control.continuous_update = True
