"""A lab as one picture, for wherever widgets cannot run: its figure, settings and readout."""

import io
import textwrap
from itertools import zip_longest

from matplotlib.colors import to_hex
from PIL import Image, ImageDraw

from samefit.display.lettering import font_for
from samefit.display.readout import Readout, Words, ink_on, split

_LINE, _MARGIN = 40, 24


def captioned(figure: Image.Image, settings: Readout, readout: Readout) -> Image.Image:
    """Write the settings and the readout under a double-resolution figure."""
    values, words = split(readout)
    lines = []
    for group in (split(settings)[0], values):
        pairs = [f"{name} = {value}".replace("= <", "<") for name, value in group.items()]
        # No-break spaces keep each name on one line with its value.
        text = "      ".join(pair.replace(" ", "\u00a0") for pair in pairs)
        lines += textwrap.wrap(text, figure.width // 14)

    height = figure.height + _LINE * (len(lines) + len(words)) + _MARGIN
    page = Image.new("RGB", (figure.width, height), "white")
    page.paste(figure.convert("RGB"))
    pen = ImageDraw.Draw(page)
    pen.font = font_for(f"{settings}{readout}", 27)
    tops = iter(range(figure.height + _MARGIN // 2, height, _LINE))
    for line in lines:
        pen.text((_MARGIN, next(tops)), line, fill="black")
    for name, row in words.items():
        _write_words(pen, next(tops), name, row)
    return page


def _write_words(pen: ImageDraw.ImageDraw, top: int, name: str, line: Words) -> None:
    pieces = [(name, None), *zip_longest(line.words, line.tints)]
    left = float(_MARGIN)
    for text, tint in pieces if line.colour is None else [("  ", line.colour), *pieces]:
        width = pen.textlength(text)
        if tint is not None:
            pen.rectangle((left - 4, top, left + width + 4, top + 32), fill=to_hex(tint))
        pen.text((left, top), text, fill="black" if tint is None else ink_on(tint))
        left += width + 16


def png(picture: Image.Image) -> bytes:
    """Encode with a palette, which keeps a notebook of several labs small."""
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
