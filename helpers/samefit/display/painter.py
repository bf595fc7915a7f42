"""Blitting: draw a figure's background once, then repaint only what moves."""

import io
import threading
from functools import lru_cache
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from samefit.display.style import styled

PAINTING = threading.RLock()
"""Held while a lab changes or draws: JupyterLab may serve widgets and cells on two threads."""


@lru_cache(maxsize=8)
def _renderer(width: int, height: int, dpi: float) -> RendererAgg:
    """Every frame starts from its own background, so labs of one size can share the pixels."""
    return RendererAgg(width, height, dpi)


class Painter:
    """Paints a figure in which only the artists made with ``animated=True`` ever change."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._moving = sorted(figure.findobj(lambda a: a.get_animated()), key=lambda a: a.zorder)
        self._backgrounds: dict[int, Any] = {}
        FigureCanvasAgg(figure)
        for ax in figure.axes:
            ax.autoscale_view()
            ax.set_autoscale_on(False)
        if engine := figure.get_layout_engine():
            with styled():
                engine.execute(figure)
            figure.set_layout_engine("none")

    def paint(self, scale: int = 1) -> Image.Image:
        """The figure as it stands, at ``scale`` times its resolution, until the next painting."""
        figure, dpi = self._figure, self._figure.dpi
        figure.set_dpi(dpi * scale)
        try:
            size = round(figure.bbox.width), round(figure.bbox.height)
            renderer = _renderer(*size, figure.dpi)
            if scale not in self._backgrounds:
                self._backgrounds[scale] = self._background(renderer)
            renderer.restore_region(self._backgrounds[scale])
            for artist in self._moving:
                artist.draw(renderer)
        finally:
            figure.set_dpi(dpi)
        pixels: Any = renderer.buffer_rgba()
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def _background(self, renderer: Any) -> Any:
        # Being animated keeps most artists out of a full draw, but not images.
        shown = [artist for artist in self._moving if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        try:
            renderer.clear()
            with styled():
                self._figure.draw(renderer)
        finally:
            for artist in shown:
                artist.set_visible(True)
        return renderer.copy_from_bbox(self._figure.bbox)


def jpeg(picture: Image.Image) -> bytes:
    """Encode a frame. Full colour resolution keeps thin coloured lines crisp."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()
