"""Labs, their controls and the plot style. Nothing here knows any mathematics."""

from samefit.display import colours
from samefit.display.artists import Bars, Heatmap, TextRows
from samefit.display.controls import choice, int_slider, log_slider, slider, stepper, text_box
from samefit.display.fits import Fits
from samefit.display.lab import Lab
from samefit.display.lettering import abridged, literal, shortened
from samefit.display.numbers import plus_minus, spaced_ticks
from samefit.display.readout import Gap, Readout, Words
from samefit.display.style import legend, panels, plain_ticks, styled

__all__ = [
    "Bars",
    "Fits",
    "Gap",
    "Heatmap",
    "Lab",
    "Readout",
    "TextRows",
    "Words",
    "abridged",
    "choice",
    "colours",
    "int_slider",
    "legend",
    "literal",
    "log_slider",
    "panels",
    "plain_ticks",
    "plus_minus",
    "shortened",
    "slider",
    "spaced_ticks",
    "stepper",
    "styled",
    "text_box",
]
