"""The whole site, built once with few frames, and read from its files in a phone's window."""

import pytest

import samefit as sf
from samefit.course.site import build_site
from tests.browser.driver import number_box, readout, slider, sliders


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build_site(folder, most=3)
    return folder


@pytest.fixture
def page(browser, site):
    context = browser.new_context(viewport={"width": 375, "height": 700}, offline=True)
    page, faults = context.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    yield page
    context.close()
    assert not faults


def ready(page, name):
    lab = page.locator(f"#lab-{name}")
    lab.scroll_into_view_if_needed()
    page.wait_for_selector(f"#lab-{name} [aria-busy=false]")
    return lab


def test_every_page_fits_a_phone_with_all_its_maths_set(page, site):
    labs, formulas = [], 0
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.evaluate("async () => { await window.MathJax?.startup.promise }")
        formulas += page.locator("details .math svg").count()
        unset = ".math:not(:has(svg)), [data-mjx-error], g[fill=red]"
        assert not page.locator(unset).all_text_contents(), path.name
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        if path.name[0].isdigit():
            labs += page.locator(".lab:has([data-film])").evaluate_all("l => l.map(x => x.id)")
    assert sorted(labs) == [f"lab-{name}" for name in sf.labs.ALL]
    assert formulas > 100


def test_linked_sliders_keep_to_their_equation(page, site):
    page.goto((site / "notebooks/04_map_ridge.html").as_uri())
    lab, pictures = ready(page, "map_ridge"), set()
    for key, press in ("sigma", "End"), ("mu", "End"), ("eta", "Home"), ("eta", "End"):
        lab.locator(f"[name={key}]").press(press)
        sigma, mu, eta = sliders(lab).values()
        assert eta == pytest.approx(sigma**2 / mu**2, rel=1e-3)
        assert float(readout(lab)["η = σ²/μ²"].replace(",", "")) == eta
        pictures.add(lab.locator(".samefit-figure").inner_html())
    assert len(pictures) == 4
    lab.get_by_text("Clean data").click()
    slider(lab, "prior width μ").press("ArrowRight")
    assert sliders(lab)["noise σ"] == 0.1 and sliders(lab)["prior width μ"] > 0.1
    number_box(lab, "noise σ").fill("0.39")
    number_box(lab, "noise σ").press("Enter")
    assert sliders(lab)["noise σ"] == 0.4 and "shows the nearest" in lab.inner_text()
    lab.get_by_text("A draw").click()
    values = readout(ready(page, "map_ridge"))
    assert float(values["MAP slope"]) == pytest.approx(
        float(values["least-squares slope"]) / 2, rel=1e-3
    )


def test_a_phone_stacks_the_panels_and_a_ring_moves_its_sliders(page, site):
    page.goto((site / "notebooks/05_choosing_eta.html").as_uri())
    lab = ready(page, "evidence_surface")
    lab.locator(".samefit-stacked").wait_for()
    lab.locator(".samefit-handle").hover()
    area = lab.locator(".samefit-axes").first.bounding_box()
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"], area["y"], steps=4)
    page.mouse.up()
    assert sliders(lab) == {"noise σ": 150, "prior width μ": 100}


def test_no_step_of_an_iteration_is_skipped(page, site):
    page.goto((site / "notebooks/08_kl_updates.html").as_uri())
    lab = ready(page, "bound")
    for step in range(1, 13):
        slider(lab, "step").press("ArrowRight")
        assert sliders(lab)["step"] == step


def test_the_gallery_loads_a_lab_only_when_it_is_reached_and_the_melody_plays(page, site):
    page.goto((site / "notebooks/gallery.html").as_uri())
    ready(page, "tame_the_curve")
    assert page.locator(".lab").count() == len(sf.labs.ALL)
    assert not page.locator("script[src*=melody]").count()
    audio = ready(page, "melody").locator("audio")
    everything = audio.evaluate("audio => audio.src")
    page.select_option("#lab-melody [name=listen]", label="the part most like sol")
    ready(page, "melody")
    assert audio.evaluate("audio => audio.src") != everything
    assert audio.evaluate("async audio => { await audio.play(); return audio.duration }") > 1


def test_search_finds_a_lesson_and_a_function(page, site):
    for words, target in ("collinearity", "03_collinearity"), ("ridge_path", "samefit.ridge_path"):
        page.goto(f"{(site / 'search.html').as_uri()}?q={words}")
        assert page.wait_for_selector(f"#search-results a[href*='{target}']").inner_text()
