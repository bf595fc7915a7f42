"""Drawing a lab at each of its stops, for the browser to flip through."""

import io
import json
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from PIL import Image

from samefit.course.site import stops
from samefit.display import Lab
from samefit.display.readout import as_html, rounded

Film = dict[str, Any]
"""``controls``, ``frames`` (one for each mix of stops), ``start`` and ``presets`` (frames too)."""


def record(lab: Lab, name: str, folder: Path, budget: int) -> Film:
    """Write a lab's pictures and sounds into ``folder``, with film.js to list them."""
    folder.mkdir(parents=True)
    grid, followers = stops.choose(lab, name, budget)
    keys = [key for key in lab.controls if key in grid or key in followers]
    frames = [
        _frame(lab.set(**dict(zip(grid, values, strict=True))), keys, folder)
        for values in product(*grid.values())
    ]
    presets = {
        text: _frame(lab.preset(text), keys, folder)
        for text, changes in lab.presets.items()
        if set(changes) <= set(keys)  # The page says that the other controls never move.
    }
    start = presets["↺ Reset"] = _frame(lab.reset(), keys, folder)
    for key in followers:
        grid[key] = sorted({float(f"{frame['settings'][key]:.6g}") for frame in frames})
    for frame in *frames, *presets.values():
        settings = frame["settings"]
        frame["at"] = [stops.nearest(lab.controls[key], grid[key], settings[key]) for key in keys]
    controls = {key: len(grid[key]) for key in keys}
    film = {"controls": controls, "frames": frames, "start": start, "presets": presets}
    # A page opened from a file may load a script, but may not fetch JSON.
    script = f"document.currentScript.film = {json.dumps(film, default=float)};\n"
    (folder / "film.js").write_text(script, encoding="utf-8")
    return film


def label(control: widgets.Widget) -> str:
    """A control's value as the reader sees it."""
    return rounded(getattr(control, "label", control.value))


def _frame(lab: Lab, keys: list[str], folder: Path) -> dict[str, Any]:
    """What the lab shows now. The settings are read back from it, so they cannot disagree."""
    picture = io.BytesIO()
    Image.open(io.BytesIO(lab.frame)).save(picture, "WEBP", quality=65, method=2)
    frame = {
        "settings": lab.settings,
        "labels": [label(lab.controls[key]) for key in keys],
        "picture": _keep(picture.getvalue(), "webp", folder),
    }
    for part in lab.widget.children:
        if isinstance(part, widgets.Audio):
            frame["sound"] = _keep(bytes(part.value), part.format, folder)
    return frame | {"readout": as_html(lab.readout, 0)}


def _keep(content: bytes, suffix: str, folder: Path) -> str:
    """Name a file by its content, so that repeats are kept once and no cache serves an old one."""
    name = f"{sha256(content).hexdigest()[:12]}.{suffix}"
    (folder / name).write_bytes(content)
    return name
