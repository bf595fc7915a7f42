"""A second layout of a figure, with its panels stacked for a phone.

Only the background is drawn again. The player stretches each moving layer from the box that its
axes have in the wide layout to the box that they have in this one.
"""

import textwrap
from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from samefit.display import painter
from samefit.display.style import legend, styled

WIDTH, ROW, LABELS, LEGEND_ROW = 4.2, 1.9, 0.65, 0.25
"""Inches: of the figure, of a row of axes and of its labels, and of a row of the legend."""

SLANT = 0.45
"""The further inches that slanted tick labels take."""

LETTERS, LETTERS_UP = 36, 22
"""The most that fit under the axes, and beside them."""

Rows = Sequence[Sequence[Axes | None]]
"""None leaves a gap, and axes that are alone in their row take its whole width."""


def background(wide: Figure, rows: Rows | None) -> dict[str, Any] | None:
    """As `painter.background`, or None if the figure is narrow already or is not a plain grid."""
    rows = rows or [[ax] for ax in sorted(wide.axes, key=lambda a: (round(a.bbox.x0), -a.bbox.y0))]
    places = {ax.get_subplotspec() for ax in wide.axes}
    if wide.get_figwidth() < 1.2 * WIDTH or None in places or len(places) < max(len(wide.axes), 1):
        return None
    figure = deepcopy(wide)
    twin = dict(zip(wide.axes, figure.axes, strict=True))
    columns = zip(*(row for row in rows if len(row) == max(map(len, rows))), strict=True)
    widths = [max(ax.bbox.width for ax in column if ax) for column in columns]
    heights = [_height(row, sum(widths)) for row in rows]
    grid = figure.add_gridspec(len(rows), len(widths), width_ratios=widths, height_ratios=heights)
    for r, row in enumerate(rows):
        for c, ax in enumerate(row):
            if ax:
                twin[ax].set_subplotspec(grid[r, c] if len(row) > 1 else grid[r, :])
                twin[ax].set_in_layout(True)
                _wrap(twin[ax].xaxis.label, LETTERS)
                _wrap(twin[ax].yaxis.label, LETTERS_UP)
                if c == 0 and ax.get_shared_y_axes().get_siblings(ax)[1:]:
                    twin[ax].tick_params(labelleft=True)
    with styled():
        extra = sum(_legend_again(figure, old) for old in list(figure.legends))
    figure.set_size_inches(WIDTH, sum(heights) + LABELS * len(rows) + extra)
    figure.set_layout_engine("constrained")
    painter.settle(figure)
    if crowded := [ax for ax in figure.axes if _names_collide(ax)]:
        for label in (label for ax in crowded for label in ax.get_xticklabels()):
            label.set(rotation=30, ha="right", rotation_mode="anchor")
        figure.set_figheight(figure.get_figheight() + SLANT * len(crowded))
        figure.set_layout_engine("constrained")
        painter.settle(figure)
    return painter.background(figure)


def _wrap(label: Text, letters: int) -> None:
    text = label.get_text()
    if max(map(len, text.split("\n"))) > letters:
        # Break early, so that the last word is not left on a line by itself.
        label.set_text(textwrap.fill(text, min(letters, 2 * len(text) // 3)))


def _names_collide(ax: Axes) -> bool:
    """Whether any two of the level labels along the x axis run into each other."""
    labels = [text for text in ax.get_xticklabels() if text.get_text() and not text.get_rotation()]
    return any(a.get_window_extent().overlaps(b.get_window_extent()) for a, b in pairwise(labels))


def _height(row: Sequence[Axes | None], width: float) -> float:
    """Axes that are held to a shape get the height that it needs, within reason."""
    axes = [ax for ax in row if ax]
    shaped = len(row) > 1 or any(ax.get_box_aspect() or ax.get_aspect() != "auto" for ax in axes)
    if not shaped:
        return ROW
    across = width if len(row) > 1 else axes[0].bbox.width
    return min((WIDTH - LABELS) * max(ax.bbox.height for ax in axes) / across, 1.4 * ROW)


def _legend_again(figure: Figure, old: Any) -> float:
    """Put a legend's entries in one or two columns, and return the height that they take."""
    labels = [text.get_text() for text in old.get_texts()]
    figure.legends.remove(old)
    columns = 2 if max(map(len, labels), default=0) < 17 else 1
    legend(figure, handles=old.legend_handles, labels=labels, ncols=columns)
    return LEGEND_ROW * -(-len(labels) // columns)
