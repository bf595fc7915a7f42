"""Keeping a saved notebook readable without the kernel that made it."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Drop the reference to a live widget from each output that also holds a picture.

    A viewer prefers the widget, and would show "model not found" in place of the lab's picture.
    """
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)
