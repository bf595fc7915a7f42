"""Keeping a saved notebook readable without the kernel that made it."""

from typing import Any

from samefit.progress import WIDGET_VIEW


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Drop finished progress bars, and the live widget of each output that also has a picture.

    A viewer prefers the widget, and would show "model not found" in place of a lab's picture.
    """
    for cell in notebook["cells"]:
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            if list(data) == [WIDGET_VIEW]:
                cell["outputs"].remove(output)
            elif "image/png" in data:
                data.pop(WIDGET_VIEW, None)
