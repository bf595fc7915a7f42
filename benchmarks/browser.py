"""From the mouse to the picture, in real JupyterLab under headless Chromium."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import table
from tests.browser.driver import Notebook, chromium, readout, serve, sliders

LAB = "import samefit as sf\nsf.labs.map_ridge()"

LABEL = """
import ipywidgets as widgets
from samefit.display import log_slider
sigma, label = log_slider("noise σ", 0.04, 4, 0.4), widgets.Label()
label.add_class("watched")
sigma.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([sigma, label])
"""

# The figure of map_ridge, written in the usual way.
INTERACT = """
import ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np, samefit as sf
from samefit.display import log_slider
from samefit.labs.each._penguins import ten_penguins
from samefit.labs.each._shapes import bell
x, y = ten_penguins()
slopes, ends, best = np.linspace(-0.4, 0.9, 521), np.array([-4, 0, 4]), sf.ols(x, y).coef[0]

@widgets.interact(sigma=log_slider("noise σ", 0.04, 4, 0.4))
def show(sigma):
    belief = sf.posterior(x, y, sigma, 0.1)
    peak, sd = belief.mean[0], belief.cov[0, 0] ** 0.5
    figure, (left, right) = plt.subplots(1, 2, figsize=(9.6, 3.5), layout="constrained")
    left.plot(slopes, bell(slopes, best, sigma / np.sqrt(x @ x)), label="likelihood")
    left.plot(slopes, bell(slopes, 0, 0.1), label="× prior")
    left.plot(slopes, bell(slopes, peak, sd), label="∝ posterior")
    left.plot(peak, 1.07, "v", label="ridge slope")
    left.set(ylim=(0, 1.15), yticks=[0, 1], xlabel="slope ω (kg/cm)", ylabel="density ÷ its peak")
    right.plot(x, y, "o", label="penguins")
    right.plot(ends, np.outer(ends, [best, 0, peak]))
    right.fill_between(ends, (peak - 2 * sd) * ends, (peak + 2 * sd) * ends, label="± 2 s.d.")
    right.set(xlim=(-3, 3.6), ylim=(-2.4, 2.4), xlabel="flipper length (cm)", ylabel="mass (kg)")
    figure.legend(loc="outside lower center", ncols=6)
    plt.show()
"""

MEMORY = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss / 1e6)"

# Notes each mouse move, and the rendering step after each new picture or label.
WATCH = """() => {
    window.moves = []; window.shown = [];
    const seen = () => requestAnimationFrame(() => shown.push(performance.now()));
    document.addEventListener('mousemove', event => moves.push(event.timeStamp), true);
    document.addEventListener('load', seen, true);
    const label = document.querySelector('.watched');
    if (label) new MutationObserver(seen).observe(label, {childList: true});
}"""
NEXT = "async (n) => { while (shown.length <= n) await new Promise(r => setTimeout(r, 20)); }"


class Hand:
    """Holds a slider's handle."""

    def __init__(self, notebook, label):
        self.page = notebook.page
        slider = self.page.locator(".widget-slider", has_text=label).first
        slider.locator(".noUi-handle").hover()
        time.sleep(2)
        self.track = slider.locator(".noUi-base").bounding_box()
        self.page.evaluate(WATCH)
        self.page.mouse.down()

    def to(self, place):
        self.page.mouse.move(self.track["x"] + place * self.track["width"], self.track["y"])

    def step(self, place):
        """Milliseconds from one move to the first new picture."""
        before = self.page.evaluate("shown.length")
        self.to(place)
        self.page.evaluate(NEXT, before)
        return self.page.evaluate("(n) => shown[n] - moves.at(-1)", before)

    def drag(self, seconds):
        """Frames a second while the handle never rests."""
        before, start, moves = self.page.evaluate("shown.length"), time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < seconds:
            moves += 1
            self.to(0.1 + 0.8 * abs(moves % 100 / 50 - 1))
        return (self.page.evaluate("shown.length") - before) / elapsed


def opened(browser, server, source):
    name = f"n{time.monotonic_ns()}.ipynb"
    server.write(name, source)
    notebook = Notebook(browser, server, name)
    notebook.run_all()
    return notebook


def responsiveness(browser, server):
    for name, source in ("A Label", LABEL), ("`interact`", INTERACT), ("`map_ridge`", LAB):
        with opened(browser, server, source) as notebook:
            hand = Hand(notebook, "noise σ")
            steps = [hand.step(0.1 + 0.02 * n) for n in range(35)]
            yield name, median(steps[5:]), hand.drag(5)
            if source is LAB:
                hand.page.mouse.up()
                notebook.at_rest(lab := notebook.lab("sf.labs"))
                shown, (sigma, mu, _) = (
                    float(readout(lab)["η = σ²/μ²"].replace(",", "")),
                    sliders(lab).values(),
                )
                assert abs(shown / (sigma / mu) ** 2 - 1) < 0.02, "The last frame is stale."


def new_fits(browser, server):
    source = 'import samefit as sf\nsf.labs.topics().set(loss="kl")'
    with opened(browser, server, source) as notebook:
        hand, lab = Hand(notebook, "topics K"), notebook.lab("sf.labs")
        for name in "A new K", "The same K again":
            firsts, frames = [], []
            for K in range(6, 11):
                before = hand.page.evaluate("shown.length")
                firsts.append(hand.step((K - 1) / 9))
                notebook.at_rest(lab)
                frames.append(hand.page.evaluate("shown.length") - before - 1)
            yield name, median(firsts), median(frames)


def memory(browser, server):
    with opened(browser, server, LAB) as notebook:

        def megabytes():
            return notebook.page.evaluate(
                """(code) => new Promise(done => {
                    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
                    kernel.requestExecute({code}).onIOPub = (message) =>
                        message.content.text && done(parseFloat(message.content.text));
                })""",
                MEMORY,
            )

        hand = Hand(notebook, "noise σ")
        hand.drag(2)
        before, first = megabytes(), hand.page.evaluate("shown.length")
        while hand.page.evaluate("shown.length") < first + 1000:
            hand.drag(1)
        hand.page.mouse.up()
        yield "1,000 updates", before, megabytes()
        for batch in "50 reruns of the cell", "50 more":
            before = megabytes()
            for _ in range(50):
                notebook.run_all()
            yield batch, before, megabytes()


def run():
    with TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        header = "The slider drives", "Mouse to picture, ms", "Frames a second"
        table("Dragging σ", header, responsiveness(browser, server))
        header = "Moving K to", "Mouse to first picture, ms", "Pictures until it settles"
        table("Fitting the dictionary", header, new_fits(browser, server))
        table("The kernel's memory", ("Over", "Before, MB", "After, MB"), memory(browser, server))
