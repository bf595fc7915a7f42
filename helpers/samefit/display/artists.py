"""Moving artists for the jobs where matplotlib's own are too slow to follow a hand."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from samefit.display.lettering import font_for


class Heatmap(Artist):
    """A moving image that fills its axes, with row 0 at the top, as a matrix is written.

    ``imshow`` resamples in floating point and then colours every screen pixel. Colouring the
    few cells first and then enlarging them is several times quicker.
    """

    def __init__(self, ax: Axes, cmap: str = "Greys") -> None:
        super().__init__()
        self._cmap = colormaps[cmap]
        self._cells = np.zeros((1, 1), np.uint32)
        self._box = ax.bbox
        self.set(animated=True, in_layout=False)
        ax.add_artist(self)

    def set_data(self, values: ArrayLike) -> None:
        """Show a matrix of values from 0 to 1 (NaN is left blank), or of RGB triples."""
        cells = np.asarray(values, dtype=float)
        self._cells = _packed(self._cmap(cells) if cells.ndim == 2 else cells)

    def set_indices(self, indices: np.ndarray, palette: ArrayLike) -> None:
        """Show a matrix of whole numbers, each of which picks a row of RGB from the palette."""
        self._cells = _packed(np.asarray(palette)).take(indices)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            left, bottom, width, height = (round(edge) for edge in self._box.bounds)
            rows, columns = (
                ((np.arange(pixels) + 0.5) * cells / pixels).astype(int)
                for pixels, cells in zip((height, width), self._cells.shape, strict=True)
            )
            image = self._cells.take(columns, axis=1).take(rows[::-1], axis=0)
            renderer.draw_image(renderer.new_gc(), left, bottom, image[..., None].view(np.uint8))


def _packed(colours: np.ndarray) -> np.ndarray:
    """RGB or RGBA from 0 to 1 along the last axis, as one 32-bit number for each colour."""
    channels = np.full((*colours.shape[:-1], 4), 255, np.uint8)
    channels[..., : colours.shape[-1]] = 255 * colours.clip(0, 1)
    return channels.view(np.uint32)[..., 0]


class TextRows(Artist):
    """Moving lines of plain text, spread evenly down their axes. Nothing in them is mathematics."""

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self._rows: tuple[str, ...] = ()
        self._box = ax.bbox
        self.set(animated=True, in_layout=False)
        ax.add_artist(self)

    def set_data(self, rows: Iterable[str]) -> None:
        self._rows = tuple(rows)

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible() and self._rows:
            left, bottom, width, height = (round(edge) for edge in self._box.bounds)
            size = round(
                min(float(np.max(renderer.points_to_pixels(12))), 0.8 * height / len(self._rows))
            )
            image = np.zeros((height, width, 4), np.uint8)
            image[::-1, :, 3] = _written(self._rows, width, height, size)
            renderer.draw_image(renderer.new_gc(), left, bottom, image)


@lru_cache(maxsize=24)
def _written(rows: tuple[str, ...], width: int, height: int, size: int) -> np.ndarray:
    ink = Image.new("L", (width, height))
    for n, row in enumerate(rows):
        place = 0, (n + 0.5) * height / len(rows)
        ImageDraw.Draw(ink).text(place, row, 255, font_for(row, size), anchor="lm")
    return np.asarray(ink)


class Bars(PolyCollection):
    """Any number of moving rectangles, drawn in one call."""

    def __init__(self, ax: Axes, **style: Any) -> None:
        super().__init__([], **{"animated": True, "linewidth": 0, **style})
        ax.add_collection(self, autolim=False)

    def set_data(
        self, left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike
    ) -> None:
        """Place the rectangles by their edges, which broadcast and are then flattened."""
        x0, x1, y0, y1 = np.broadcast_arrays(left, right, bottom, top)
        corners: Any = np.stack([x0, y0, x1, y0, x1, y1, x0, y1], axis=-1).reshape(-1, 4, 2)
        self.set_verts(corners)
