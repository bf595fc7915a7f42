"""Moving artists for the two jobs where matplotlib's own are too slow to follow a hand."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike
from PIL import Image


class Heatmap(Artist):
    """A moving image that fills its axes, with row 0 at the top, as a matrix is written.

    ``imshow`` resamples in floating point and then colours every screen pixel. Colouring the
    few cells first and then enlarging them is several times quicker.
    """

    def __init__(self, ax: Axes, cmap: str = "Greys") -> None:
        super().__init__()
        self._cmap = colormaps[cmap]
        self._cells = Image.new("RGBA", (1, 1))
        self._box = ax.bbox
        self.set(animated=True, in_layout=False)
        ax.add_artist(self)

    def set_data(self, values: ArrayLike) -> None:
        """Show a matrix of values from 0 to 1 (NaN is left blank), or of RGB triples."""
        cells = np.asarray(values, dtype=float)
        if cells.ndim == 2:
            self._cells = Image.fromarray(np.asarray(self._cmap(cells, bytes=True)))
        else:
            self._cells = Image.fromarray((255 * cells.clip(0, 1)).astype(np.uint8)).convert("RGBA")

    def draw(self, renderer: RendererBase) -> None:
        if self.get_visible():
            left, bottom, width, height = (round(edge) for edge in self._box.bounds)
            cells = self._cells.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            pixels = np.array(cells.resize((width, height), Image.Resampling.NEAREST))
            renderer.draw_image(renderer.new_gc(), left, bottom, pixels)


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
