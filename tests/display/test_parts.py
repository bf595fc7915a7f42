from itertools import count

import numpy as np
import pytest

from samefit.display import Fits, Gap, Heatmap, fits, log_slider, panels
from samefit.display.painter import Painter
from samefit.display.readout import rounded


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.123456, "0.1235"),
        (-0.0, "0"),
        (12345.6, "12,346"),
        (np.int64(7), "7"),
        (Gap(3e-17), "< 1e-12"),
        (Gap(0.0), "< 1e-12"),
        (Gap(0.00123), "0.0012"),
    ],
)
def test_rounding(value, text):
    assert rounded(value) == text


def test_a_log_slider_starts_on_one_of_its_steps():
    control = log_slider("σ", 0.1, 10, 3)
    steps = (np.log10(3) - control.min) / control.step
    assert control.value == 3 and steps == pytest.approx(round(steps))
    assert control.min <= -1 < control.min + control.step
    assert control.max >= 1 > control.max - control.step


def test_a_heatmap_has_row_zero_at_the_top():
    figure, ax = panels()
    Heatmap(ax).set_data([[1, 0], [0, 0]])
    picture = Painter(figure).paint()
    assert picture.getpixel((240, 80))[:3] == (0, 0, 0)
    assert picture.getpixel((240, 260))[:3] == picture.getpixel((720, 80))[:3] == (255, 255, 255)


@pytest.fixture
def runs(monkeypatch):
    """A cache of two fits that count to n, under a clock that lets each look take one step."""
    clock, started = count(), []
    monkeypatch.setattr(fits, "perf_counter", lambda: next(clock))

    def steps(n):
        started.append(n)
        yield from range(abs(n))
        if n < 0:
            raise ArithmeticError

    return Fits(steps, size=2), started


def test_a_fit_carries_on_and_is_then_remembered(runs):
    cache, started = runs
    assert next(cache(5)) == 1
    assert list(cache(5)) == [2, 3, 4, 4]
    assert list(cache(5)) == [4] and started == [5]


def test_the_cache_forgets_the_least_recent(runs):
    cache, started = runs
    for n in (1, 2, 1, 3, 1, 2):
        list(cache(n))
    assert started == [1, 2, 3, 2]


def test_a_failed_fit_never_passes_for_finished(runs):
    cache, _ = runs
    for _ in range(2):
        with pytest.raises(ArithmeticError):
            list(cache(-3))
