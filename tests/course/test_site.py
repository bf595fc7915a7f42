"""The parts of the site's build. tests/browser/test_site.py builds the whole and reads it."""

import io

import numpy as np
import pytest
from PIL import Image

import samefit as sf
from samefit.course.site import build_site, destination, frames, links, pages, player, stops
from samefit.course.site.build import render
from samefit.display.readout import as_html


def folder_of(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def build_pages(tmp_path, files):
    pages.write(folder_of(tmp_path / "clone", files), tmp_path / "source", {})
    render(tmp_path / "source", tmp_path / "site")
    return tmp_path / "site"


def test_links_between_pages_and_to_files_of_the_clone_work(tmp_path):
    files = {
        "README.md": "# Front\n\n[terms](LICENSE), [plans](lessons/plans/), `[code](LICENSE)`",
        "LICENSE": "Free <b>to</b> use",
        "lessons/plans/README.md": "# Plans\n\n[home](../../README.md#front)",
    }
    site = build_pages(tmp_path, files)
    front = (site / "index.html").read_text(encoding="utf-8")
    assert 'href="LICENSE.html"' in front and "[code](LICENSE)" in front
    assert 'href="lessons/plans/README.html"><span' in front
    assert "Free &lt;b&gt;to" in (site / "LICENSE.html").read_text(encoding="utf-8")


def test_a_warning_or_a_link_to_nothing_fails_the_build(tmp_path):
    with pytest.raises(ValueError) as refusal:
        build_pages(tmp_path, {"README.md": "# Front\n\n### Too deep\n\n[gone](docs/gone.md)"})
    assert "Non-consecutive header" in str(refusal.value) and "docs/gone" in str(refusal.value)


def test_a_broken_link_that_sphinx_cannot_see_fails_the_build(tmp_path):
    with pytest.raises(ValueError, match="index.html: gone.html"):
        build_pages(tmp_path, {"README.md": '# Front\n\n<a href="gone.html">gone</a>'})


def test_missing_anchors_and_loads_from_other_hosts_are_faults(tmp_path):
    page = (
        '<a id="here" href="#here"></a><a href="a.html#there"></a>'
        '<a href="https://example.org"></a><script src="https://example.org/a.js"></script>'
    )
    assert links.broken(folder_of(tmp_path, {"a.html": page})) == [
        "a.html: a.html#there",
        "a.html: https://example.org/a.js",
    ]


def test_a_folder_in_use_is_refused_and_left_alone(tmp_path):
    folder_of(tmp_path, {"index.html": "mine"})
    for place in tmp_path, tmp_path / "index.html":
        with pytest.raises(ValueError, match="new or empty folder"):
            build_site(place)
    assert contents(tmp_path) == {"index.html": "mine"}


def test_a_rebuild_replaces_only_what_the_last_one_wrote(tmp_path):
    out = tmp_path / "out"
    destination.fill(out, folder_of(tmp_path / "1", {"a": "1", "old/b": "1", "edited": "1"}))
    folder_of(out, {"CNAME": "mine", "edited": "mine"})
    destination.fill(out, folder_of(tmp_path / "2", {"a": "2"}))
    expected = {"a": "2", "CNAME": "mine", "edited": "mine"}
    assert contents(out) == expected
    for name in "CNAME", "edited":
        with pytest.raises(ValueError, match=f"{name} is yours"):
            destination.fill(out, folder_of(tmp_path / name, {"a": "3", name: "3"}))
        assert contents(out) == expected


def test_stops_hold_both_ends_the_start_and_every_preset():
    lab = sf.labs.bells()
    grid, followers = stops.choose(lab, "bells", stops.BUDGET)
    slope = lab.controls["slope"]
    assert not followers and (grid["slope"][0], grid["slope"][-1]) == (slope.min, slope.max)
    for settings in lab.settings, *lab.presets.values():
        assert all(value in grid[key] for key, value in settings.items())


def test_every_frame_of_linked_controls_is_what_the_lab_shows(tmp_path):
    film = frames.record(sf.labs.map_ridge(), "map_ridge", tmp_path / "film", 9)
    assert film["controls"] == {"sigma": 3, "mu": 3, "eta": 5}
    lab = sf.labs.map_ridge()
    for frame in *film["frames"], *film["presets"].values():
        sigma, mu, eta = frame["settings"].values()
        assert eta == pytest.approx(sigma**2 / mu**2)
        assert [float(text.replace(",", "")) for text in frame["labels"]] == pytest.approx(
            [sigma, mu, eta], rel=1e-3
        )
        assert frame["readout"] == as_html(lab.set(sigma=sigma, mu=mu).readout, 0)
        kept = np.array(Image.open(tmp_path / "film" / frame["picture"]), float)
        assert (abs(kept - np.array(Image.open(io.BytesIO(lab.frame)))) > 90).mean() < 0.002


def test_a_held_control_is_named_with_its_value(tmp_path):
    lab = sf.labs.sample_document()
    film = frames.record(lab, "sample_document", tmp_path / "film", 4)
    held = f"{lab.controls['seed'].description} = {lab.settings['seed']}"
    assert held in player.html("sample_document", lab, film)
    assert {frame["settings"]["seed"] for frame in film["frames"]} == {lab.settings["seed"]}
