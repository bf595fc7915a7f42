"""Small pieces of a desk's page. Whatever comes from a file goes in as text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from samefit.display.kernel import close_all

PREVIEW_ROWS, PREVIEW_COLUMNS = 4, 60


def paragraph(text: str) -> str:
    return f'<div style="white-space:pre-wrap">{escape(text)}</div>'


def grid(head: Sequence[Any], rows: Iterable[Sequence[Any]], longest: int = 40) -> str:
    """A table that scrolls sideways."""

    def line(tag: str, cells: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_cell(c, longest)}</{tag}>" for c in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f'<div class="samefit-grid"><table>{line("th", head)}{body}</table></div>'


def _cell(value: Any, longest: int) -> str:
    if pd.isna(value):
        return "<i>missing</i>"
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    if isinstance(value, pd.Timestamp):
        text = text.removesuffix(" 00:00:00")
    return escape(text if len(text) <= longest else text[: longest - 1] + "…")


def button(words: str, action: Callable[[], object], **look: Any) -> widgets.Button:
    made = widgets.Button(description=words, **look)
    made.on_click(lambda pressed: action())
    return made


def replace_children(box: widgets.Box, children: Sequence[widgets.Widget]) -> None:
    old, box.children = box.children, children
    close_all(*old)


def set_visible(widget: widgets.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def offer(menu: Any, options: Sequence[Any], value: Any) -> None:
    """Set a menu or a list, and leave alone whatever is right already."""
    if list(menu.options) != list(options):
        menu.options = options
    menu.value = value
