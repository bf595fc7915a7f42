"""Labs in real JupyterLab."""

from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from samefit.progress import WIDGET_VIEW
from tests.browser.driver import Notebook, readout, sliders

FRAGILE = """
import samefit as sf
from samefit.display import panels, slider

def update(x):
    return {"inverse": 1 / x}

sf.Lab(panels()[0], update, {"x": slider("x", 0, 1, 0.5)})
"""


def look(notebook, lab):
    notebook.at_rest(lab)
    return lab.locator(".samefit-figure").screenshot(), lab.locator(".samefit-readout").inner_text()


def test_the_server_wants_its_token_and_listens_on_loopback(server):
    assert server.info["hostname"] in ("localhost", "127.0.0.1") and len(server.token) >= 32
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{server.url}/api/contents")


def test_dragging_sigma_mu_and_eta(browser, server):
    with Notebook(browser, server, "04_map_ridge.ipynb") as notebook:
        notebook.run_all()
        lab = notebook.lab("sf.labs.map_ridge")
        first = before = look(notebook, lab)
        box = lab.bounding_box()
        for label, to in ("noise σ", 0.7), ("prior width μ", 0.8), ("η =", 0.6):
            notebook.drag(lab, label, to)
            after = look(notebook, lab)
            assert after[0] != before[0] and after[1] != before[1], label
            sigma, mu, eta = sliders(lab).values()
            assert sigma == pytest.approx(1, rel=0.05)  # Nothing has dragged it back.
            assert [sigma**2 / mu**2] * 2 == pytest.approx(
                [eta, float(readout(lab)["η = σ²/μ²"])], rel=0.03
            )
            assert lab.bounding_box() == box
            before = after
        lab.get_by_role("button", name="Reset").click()
        assert look(notebook, lab) == first
        assert "posterior" in lab.locator(".samefit-figure").get_attribute("alt")
        assert box["height"] < 590  # What JupyterLab leaves of a window 720 high.
        assert all(server.url in url or url.startswith("data:") for url in notebook.requests)


def test_dragging_K_and_saving(browser, server):
    with Notebook(browser, server, "07_nmf.ipynb") as notebook:
        notebook.run_all()
        lab = notebook.lab("sf.labs.topics")
        before, box = look(notebook, lab), lab.bounding_box()
        notebook.drag(lab, "topics K", 1)
        after = look(notebook, lab)
        assert after[0] != before[0] and "topic 10" in after[1] and "topic 5" not in before[1]
        assert readout(lab)["fit"] == "converged" and lab.bounding_box() == box
        notebook.command("docmanager:save")
    saved = (server.folder / "07_nmf.ipynb").read_text(encoding="utf-8")
    assert '"version"' in saved and "image/png" in saved and WIDGET_VIEW not in saved


def test_a_notebook_that_was_not_run_shows_pictures(browser, server):
    with Notebook(browser, server, "00_start_here.ipynb", height=2000) as notebook:
        notebook.page.locator(".jp-OutputArea-output img").first.wait_for()
        assert "model not found" not in notebook.page.inner_text("body")


def test_play_errors_and_reruns(browser, server):
    server.write("own.ipynb", "import samefit as sf\nsf.labs.em_steps()", FRAGILE)
    with Notebook(browser, server, "own.ipynb", height=1800) as notebook:
        for _ in range(2):
            notebook.run_all()
        lab = notebook.lab("sf.labs.em_steps")
        before = look(notebook, lab)
        lab.locator(".widget-play button").first.click()
        lab.locator(".widget-readout", has_text="8").first.wait_for()
        lab.get_by_role("button", name="Reset").click()
        assert look(notebook, lab) == before

        lab = notebook.lab("sf.Lab(")
        notebook.drag(lab, "x", -0.1)
        lab.get_by_text("ZeroDivisionError").wait_for()
