"""The lessons as slides, in real JupyterLab at 1280 × 720."""

import nbformat
import pytest

import samefit as sf
from samefit.course import paths
from tests.browser import driver

pytest.importorskip("jupyterlab_deck")

LECTURES = sorted(path.name for path in paths.notebooks().glob("*.ipynb"))[1:13]
PRESENTING = "body[data-jp-deck-mode='presenting']"

# Open the folds of the slide on show, and measure how far anything reaches past its room.
MEASURE = """async () => {
    const cells = [...document.querySelectorAll('.jp-Deck .jp-deck-mod-onscreen')];
    const within = (selector) => cells.flatMap(cell => [...cell.querySelectorAll(selector)]);
    within('details').forEach(fold => fold.open = true);
    const waking = () => within('.samefit-asleep').length > within('.samefit-figure').length;
    for (let tries = 0; waking() && tries < 600; tries++)
        await new Promise(done => setTimeout(done, 50));
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const boxes = [...cells, ...within('mjx-math, table, .samefit-lab')]
        .map(part => part.getBoundingClientRect()).filter(box => box.height);
    const frames = [];
    const outer = cells[0].closest('.jp-WindowedPanel-outer');
    for (let node = outer; node.id !== 'main'; node = node.parentElement)
        frames.push(node.getBoundingClientRect());
    const remote = document.querySelector('.jp-Deck-Remote').getBoundingClientRect();
    frames.push(new DOMRect(0, 0, innerWidth, remote.top));
    const past = (low, high) => boxes.flatMap(box =>
        frames.flatMap(frame => [frame[low] - box[low], box[high] - frame[high]]));
    const scrollers = within(
        '.jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller, .samefit-lab');
    return {
        text: cells[0].innerText.slice(0, 60),
        cells: cells.length,
        height: Math.max(...boxes.map(box => box.bottom)) - Math.min(...boxes.map(box => box.top)),
        down: Math.max(...past('top', 'bottom')),
        across: Math.max(
            ...past('left', 'right'),
            ...scrollers.map(part => part.scrollWidth - part.clientWidth - 1)),
        labs: within('.samefit-figure').filter(figure => figure.clientHeight).length,
        unset: within('.jp-RenderedMarkdown').some(part => part.innerText.includes('$')),
    };
}"""


@pytest.fixture(scope="module")
def notebook(browser, server):
    """One window for all the lessons, since loading JupyterLab takes as long as running one."""
    with driver.Notebook(browser, server, "00_start_here.ipynb") as window:
        yield window


def present(notebook, name):
    notebook.page.evaluate(
        """async (path) => {
            await jupyterapp.commands.execute('deck:stop');  // It is still on after a failure.
            const previous = jupyterapp.shell.currentWidget;
            await previous.sessionContext.shutdown();
            if (previous.context.path === path) previous.dispose();  // Or it would be reused.
            const panel = await jupyterapp.commands.execute('docmanager:open', {path});
            previous.dispose();
            await panel.context.ready;
            await panel.sessionContext.ready;
            jupyterapp.shell.activateById(panel.id);
        }""",
        name,
    )
    notebook.run_all()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    notebook.page.locator(".jp-NotebookPanel-toolbar [data-command='deck:toggle']").click()
    notebook.page.locator(".jp-Deck .jp-deck-mod-visible h1").wait_for()


def remembered(notebook):
    """Waits for the deck to tell the server whether it is on, which the next window obeys."""
    return notebook.page.expect_response(
        lambda reply: "jupyterlab-deck" in reply.url and reply.request.method == "PUT"
    )


def leave(notebook):
    with remembered(notebook):
        notebook.page.keyboard.press("Escape")
    notebook.page.locator(PRESENTING).wait_for(state="detached")


def position(notebook):
    return notebook.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex")


def roles(name):
    cells = nbformat.read(paths.notebooks() / name, 4).cells
    return cells, [cell.metadata.slideshow.slide_type for cell in cells]


@pytest.mark.parametrize("name", LECTURES)
def test_no_slide_overflows(notebook, name):
    _, types = roles(name)
    present(notebook, name)
    seen = []
    for index, role in enumerate(types):
        if role == "slide":
            assert position(notebook) == index
            seen.append(notebook.page.evaluate(MEASURE))
        if role != "skip":
            notebook.page.keyboard.press("ArrowRight")
    leave(notebook)
    assert [slide for slide in seen if max(slide["down"], slide["across"]) > 0] == []
    assert [slide for slide in seen if slide["unset"] or slide["height"] < 30] == []
    assert sum(slide["cells"] for slide in seen) == len(types) - types.count("skip")
    assert sum(slide["labs"] for slide in seen) == len(sf.labs.LESSONS[name[:2]])


def test_a_slider_works_on_a_slide_and_the_deck_goes_on(notebook):
    cells, types = roles("04_map_ridge.ipynb")
    index = next(n for n, cell in enumerate(cells) if "sf.labs.map_ridge" in cell.source)
    present(notebook, "04_map_ridge.ipynb")
    for _ in range(index - types[:index].count("skip")):
        notebook.page.keyboard.press("Space")
    lab = notebook.page.locator(".jp-deck-mod-visible .samefit-lab")
    notebook.at_rest(lab)
    figure = lab.locator(".samefit-figure")
    picture, values = figure.screenshot(), driver.readout(lab)
    notebook.drag(lab, "noise σ", 0.9)
    notebook.at_rest(lab)
    assert figure.screenshot() != picture and driver.readout(lab) != values
    lab.locator(".samefit-question").click()  # Until then the arrow keys are the slider's.
    notebook.page.keyboard.press("ArrowRight")
    assert position(notebook) == index + 1
    leave(notebook)


def test_a_deck_left_on_shows_the_way_out(browser, server):
    with driver.Notebook(browser, server, LECTURES[0]) as notebook, remembered(notebook):
        notebook.command("deck:start")
    with driver.Notebook(browser, server, "00_start_here.ipynb") as notebook:
        button = notebook.page.get_by_title("Exit Deck")
        button.wait_for()
        assert "Leave" in button.evaluate("button => getComputedStyle(button, '::after').content")
        leave(notebook)
        notebook.page.locator("#jp-menu-panel").wait_for()
