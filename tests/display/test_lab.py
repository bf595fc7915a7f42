import gc
import io
import weakref
from base64 import b64decode

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import samefit as sf
from samefit.display import Words, log_slider, slider, stepper


def make(update=None, **options):
    figure = Figure(figsize=(3, 2))
    ax = figure.subplots()
    ax.set(xlim=(-0.5, 1.5), ylim=(0, 2))
    (line,) = ax.plot([0, 1], [0, 0], animated=True)

    def tilt(slope, offset):
        line.set_ydata([offset, offset + slope])
        return update(slope) if update else {"top": offset + slope}

    controls = {"slope": slider("slope", 0, 1, 0.5), "offset": log_slider("offset", 0.1, 1, 0.2)}
    return sf.Lab(figure, tilt, controls, **options)


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), dtype=float)


def page(lab):
    return "".join(child.value for child in lab.widget.children if isinstance(child, widgets.HTML))


def test_a_control_redraws_at_once_and_leaves_no_trail():
    lab = make()
    first = lab.frame
    lab.controls["slope"].value = 1
    assert lab.frame != first and lab.readout == {"top": 1.2}
    assert lab.reset().frame == first


def test_a_blitted_frame_is_the_whole_figure():
    lab = make().set(slope=0.9)
    file = io.BytesIO()
    lab.figure.savefig(file, format="png", dpi=lab.figure.dpi)
    assert abs(pixels(lab.frame) - pixels(file.getvalue())).max() < 50  # JPEG's ringing


def test_labs_of_one_size_do_not_disturb_each_other():
    one, other = make(), make()
    first = one.frame
    other.set(slope=1).picture()
    assert one.set().frame == first and one.controls["slope"].value == 0.5


def test_a_preset_starts_from_the_defaults_and_draws_once():
    calls = []
    lab = make(lambda slope: calls.append(slope), presets={"Flat": {"slope": 0}}).set(offset=1)
    calls.clear()
    lab.widget.children[2].children[0].click()
    assert lab.settings == {"slope": 0, "offset": 0.2} and calls == [0]


def test_linked_controls_follow():
    lab = make(link=lambda moved, slope, offset: {"offset": slope} if moved == "slope" else {})
    lab.controls["slope"].value = 0.7
    assert lab.readout == {"top": 1.4} and lab.controls["offset"].continuous_update


def test_an_error_is_raised_shown_and_clears_the_picture():
    def fragile(slope):
        if slope > 0.8:
            raise ValueError("<b>too steep</b>")
        return {}

    lab = make(fragile)
    first = lab.frame
    with pytest.raises(ValueError, match="too steep"):
        lab.controls["slope"].value = 0.9
    assert np.ptp(pixels(lab.frame)) == 0
    assert "&lt;b&gt;too steep" in page(lab) and "too steep" in repr(lab)
    assert lab.reset().frame == first and "too steep" not in page(lab)


def test_outside_a_kernel_a_settling_fit_runs_to_its_end():
    assert make(lambda slope: ({"step": step} for step in range(5))).set().readout == {"step": 4}


def test_the_bundle_has_a_widget_a_sharp_picture_and_the_readout():
    data, metadata = make(question="Why?")._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"] == "Lab: Why?\n  slope: 0.5\n  offset: 0.2\n  top: 0.7"
    assert pixels(b64decode(data["image/png"])).shape[1] == 2 * metadata["image/png"]["width"]


def test_text_stays_text():
    evil = '"><script>'
    lab = make(lambda slope: {evil: evil, "words": Words([evil], "red", ["blue"])}, question=evil)
    assert "<script>" not in page(lab) and page(lab).count("&lt;script&gt;") == 5


def test_a_forgotten_lab_frees_its_figure_and_widgets():
    gc.collect()
    before = len(widgets.widgets.widget._instances)
    lab = sf.Lab(Figure(), lambda step: {}, {"step": stepper("step", 5)})
    figure = weakref.ref(lab.figure)
    del lab
    gc.collect()
    assert figure() is None and len(widgets.widgets.widget._instances) == before


def test_the_learners_matplotlib_style_is_untouched_and_unused():
    plain = sf.labs.projection().frame
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black"}):
        assert sf.labs.projection().frame == plain
        assert matplotlib.rcParams["font.size"] == 30


@pytest.mark.parametrize("act", [lambda lab: lab.set(slop=1), lambda lab: lab.preset("slop")])
def test_a_wrong_name_is_named(act):
    with pytest.raises(ValueError, match="'slop'"):
        act(make())


def test_only_the_labs_own_widgets_leave_a_fit_settling(monkeypatch):
    lab = make(lambda slope: ({"step": step} for step in range(5)))
    slope, reset = lab.controls["slope"], lab.widget.children[2].children[0]

    def step_after(sender, act):
        request = {"msg_type": "comm_msg", "content": {"comm_id": sender.model_id}}
        monkeypatch.setattr(sf.display.kernel, "_request", lambda: request)
        act()
        return lab.readout["step"]

    for sender in widgets.Button(), slope:
        assert step_after(sender, lambda: lab.set(slope=0.1)) == step_after(sender, lab.reset) == 4
    assert step_after(widgets.Button(), lambda: setattr(slope, "value", 0.2)) == 4
    assert step_after(slope, lambda: setattr(slope, "value", 0.3)) == 0
    assert step_after(reset, reset.click) == 0
