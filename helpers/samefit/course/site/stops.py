"""Which settings of a lab to draw beforehand."""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np

from samefit.display import Lab

BUDGET = 150
"""About the most frames for a lab of two controls. One of three gets twice as many."""

MOST = 41
"""The most stops on one slider."""

HELD = {
    "equivalence": ["seed"],
    "restarts": ["rival"],
    "sample_document": ["seed"],
    "your_text": ["sentence"],
}
"""The controls that stay where they start, since each would multiply the number of frames."""


def choose(lab: Lab, name: str, budget: int) -> tuple[dict[str, list[Any]], list[str]]:
    """The stops of each control that moves freely, and the controls that follow those."""
    moving = [key for key in lab.controls if key not in HELD.get(name, ())]
    followers = _followers(lab, moving[0])
    free = {key: lab.controls[key] for key in moving if key not in followers}
    counts = {key: len(_spread(control, MOST)) for key, control in free.items()}
    sliders = [key for key in free if not isinstance(free[key], widgets.Dropdown)]
    while sliders and math.prod(counts.values()) > budget * max(1, len(free) - 1):
        if counts[longest := max(sliders, key=counts.__getitem__)] <= 2:
            break
        counts[longest] -= 1
    if followers:
        # On an even grid with a middle, a follower such as σ²/μ² has few values, evenly spaced.
        return {key: _spread(free[key], counts[key] | 1) for key in free}, followers
    stops = {}
    for key, control in free.items():
        wanted = [control.value, *(preset[key] for preset in lab.presets.values() if key in preset)]
        stops[key] = _including(control, _spread(control, counts[key]), wanted)
    return stops, followers


def nearest(control: widgets.Widget, stops: list[Any], value: Any) -> int:
    """The index of the stop that is closest to this value, along the control."""
    gaps = [abs(_place(control, stop) - _place(control, value)) for stop in stops]
    return gaps.index(min(gaps))


def _followers(lab: Lab, key: str) -> list[str]:
    """The controls that move when this one does."""
    before = lab.settings
    other = next(value for value in _spread(lab.controls[key], 2) if value != before[key])
    after = lab.set(**{key: other}).settings
    lab.reset()
    return [name for name in before if name != key and after[name] != before[name]]


def _options(control: widgets.Widget) -> list[Any]:
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def _place(control: widgets.Widget, value: Any) -> float:
    if hasattr(control, "options"):
        return _options(control).index(value)
    return math.log10(value) if isinstance(control, widgets.FloatLogSlider) else value


def _spread(control: widgets.Widget, count: int) -> list[Any]:
    """Up to ``count`` values, evenly from end to end."""
    if hasattr(control, "options"):
        options = _options(control)
        return [options[i] for i in np.unique(np.linspace(0, len(options) - 1, count).astype(int))]
    places = np.linspace(control.min, control.max, count)
    if isinstance(control, widgets.IntSlider):
        return np.unique(places.round().astype(int)).tolist()
    return (10**places if isinstance(control, widgets.FloatLogSlider) else places).tolist()


def _including(control: widgets.Widget, even: list[Any], wanted: list[Any]) -> list[Any]:
    """Put each wanted value in place of its nearest stop, but keep both ends of the control."""
    replaced = {nearest(control, even, value) for value in wanted} - {0, len(even) - 1}
    values = [value for index, value in enumerate(even) if index not in replaced] + wanted
    by_place = {round(_place(control, value), 2): value for value in values}
    return [by_place[place] for place in sorted(by_place)]
