"""Film a lab in real JupyterLab, for the README: ``python -m scripts.animation``."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from tests.browser.driver import Notebook, chromium, serve, slider

MOVES = {"noise σ": (0.5, 0.72, 0.25, 0.5), "prior width μ": (0.5, 0.85, 0.25, 0.5)}


def main() -> None:
    frames = []
    with TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        server.write("film.ipynb", "import samefit as sf\nsf.labs.map_ridge()")
        with Notebook(browser, server, "film.ipynb", height=900) as notebook:
            notebook.run_all()
            lab, mouse = notebook.lab("sf.labs.map_ridge"), notebook.page.mouse
            for label, stops in MOVES.items():
                slider(lab, label).hover()
                track = slider(lab, label).bounding_box()
                mouse.down()
                for place in np.interp(np.linspace(0, 3, 28), range(4), stops):
                    mouse.move(track["x"] + place * track["width"], track["y"] + 12)
                    notebook.at_rest(lab)
                    frames.append(Image.open(io.BytesIO(lab.screenshot())).convert("RGB"))
                mouse.up()
    palette = frames[0].quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    target = Path(__file__).parents[1] / "docs" / "map_ridge.gif"
    first.save(target, save_all=True, append_images=rest, duration=110, loop=0)


if __name__ == "__main__":
    main()
