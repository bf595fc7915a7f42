"""nbval never moves a slider, so these do."""

import io
from itertools import product
from numbers import Real

import ipywidgets as widgets
import numpy as np
import pytest
from PIL import Image

import samefit as sf

pytestmark = pytest.mark.filterwarnings("error")


def ends(control):
    if isinstance(control, widgets.FloatLogSlider):
        return [10**control.min, 10**control.max]
    if isinstance(control, widgets.Text):
        return ["", control.value]
    if hasattr(control, "min"):
        return [control.min, control.max]
    values = control._options_values
    return list(values) if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def assert_sound(lab):
    assert lab.readout and "error" not in lab.readout
    assert all(np.isfinite(value) for value in lab.readout.values() if isinstance(value, Real))
    assert Image.open(io.BytesIO(lab.frame)).width == 960


@pytest.fixture(scope="module", params=sf.labs.ALL)
def made(request):
    return sf.labs.ALL[request.param]()


@pytest.fixture
def lab(made):
    return made.reset()


def test_each_control_changes_the_picture_between_its_ends(lab):
    start = lab.frame
    for name, control in lab.controls.items():
        frames = []
        for value in ends(control):
            control.value = value
            assert_sound(lab)
            frames.append(lab.frame)
        assert len(set(frames)) == len(frames), name
        assert lab.reset().frame == start, name


def test_every_corner_of_the_controls(lab):
    for corner in product(*map(ends, lab.controls.values())):
        assert_sound(lab.set(**dict(zip(lab.controls, corner, strict=True))))


def test_each_preset_shows_something_else(lab):
    frames = [lab.frame]
    for name, settings in lab.presets.items():
        assert_sound(lab.preset(name))
        assert {key: lab.settings[key] for key in settings} == pytest.approx(settings), name
        frames.append(lab.frame)
    assert len(set(frames)) == len(frames) > 1


def test_it_is_labelled_and_its_sliders_are_fine(lab):
    assert lab.question.endswith("?") and lab.alt != lab.question
    for control in lab.controls.values():
        assert control.description
        if isinstance(control, widgets.FloatSlider | widgets.FloatLogSlider):
            assert (control.max - control.min) / control.step > 199.99


def test_every_lab_is_in_exactly_one_lesson(root):
    text = "".join(path.read_text(encoding="utf-8") for path in root.glob("lessons/*.md"))
    for desk, lab in ("TableDesk", "your_table"), ("TextDesk", "your_text"):
        text = text.replace(f"= sf.{desk}(", f"sf.labs.{lab}(")
    assert {text.count(f"sf.labs.{name}(") for name in sf.labs.ALL} == {1}
