"""Keeping a saved notebook readable without the kernel that made it."""

from typing import Any

from samefit.progress import WIDGET_VIEW


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Drop each output that is only a live widget, such as a lab's or a progress bar.

    A lab's picture is an output of its own, and stays.
    """
    for cell in notebook["cells"]:
        for output in list(cell.get("outputs", [])):
            if list(output.get("data", {})) == [WIDGET_VIEW]:
                cell["outputs"].remove(output)
