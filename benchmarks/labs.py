"""Kernel time for an update of every control of every lab, measured inside a kernel."""

import json
import time
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import nbformat
import numpy as np
from IPython.core.pylabtools import print_figure
from nbclient import NotebookClient

import samefit as sf
from benchmarks.measure import seconds, table
from samefit.display import panels


def positions(control):
    if isinstance(control, widgets.Text):
        return [control.value[:length] for length in (20, 40, 60, 80)]
    if hasattr(control, "options"):
        values = control._options_values
        return list(values[:: max(1, len(values) // 4)])
    places = np.linspace(control.min, control.max, 5)
    if isinstance(control, widgets.FloatLogSlider):
        return 10**places
    return list(dict.fromkeys(map(type(control.value), places)))


def update_ms(control):
    times = []
    for lap in range(4):  # The first lap fills the caches of fits.
        for value in positions(control):
            start = time.perf_counter()
            control.value = value
            times += [time.perf_counter() - start] * (lap > 0)
    return 1000 * median(times)


def redraw_ms(figure):
    """The least that `interact` must do: make new axes, then lay out and print the figure."""
    figure.set_layout_engine("constrained")
    steps = lambda: panels(len(figure.axes)), lambda: print_figure(figure)
    return 1000 * sum(seconds(*steps, budget=0.4))


def in_kernel():
    for name, make in sf.labs.ALL.items():
        lab, times = make(), {}
        for key, control in lab.controls.items():
            times[key] = update_ms(control)
            lab.reset()
        print(json.dumps([name, times, redraw_ms(lab.figure)]))
        lab.close()


def run():
    cell = nbformat.v4.new_code_cell("from benchmarks.labs import in_kernel; in_kernel()")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    client = NotebookClient(notebook, timeout=None, store_widget_state=False)
    client.execute(cwd=Path(__file__).parents[1])
    printed = "".join(output.text for output in cell.outputs if output.get("name") == "stdout")
    rows = [
        (f"{name}: {control}", ours, peer, peer / ours)
        for name, times, peer in map(json.loads, printed.splitlines())
        for control, ours in times.items()
    ]
    rows.sort(key=lambda row: row[-1])
    middle = (f"median of {len(rows)}", *(median(row[n] for row in rows) for n in (1, 2, 3)))
    header = "Control", "Ours, ms", "Redraw, ms", "Times faster"
    table(
        "Kernel time for an update: the worst, the median and the best",
        header,
        [*rows[:6], middle, rows[-1]],
    )
