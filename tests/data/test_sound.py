import numpy as np
import pytest

import samefit as sf


def test_each_note_peaks_at_its_pitch_and_sol_is_quiet():
    sound = sf.data.melody()
    peaks = [sound.frequencies[alone.sum(axis=1).argmax()] for alone in sound.notes.values()]
    assert peaks == pytest.approx([262, 330, 392], abs=9) and sound.F.min() > 0
    assert 5e-4 < sound.notes["sol"].sum() / sound.notes["do"].sum() < 2e-3


def test_shares_that_sum_to_one_give_sounds_that_sum_to_the_whole():
    sound = sf.data.melody()
    share = np.random.default_rng(0).random(sound.F.shape)
    assert sound.sound(share) + sound.sound(1 - share) == pytest.approx(sound.sound(share**0))
