"""Signs of life from long work in a notebook. Anywhere else this does nothing and loads nothing."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from html import escape
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
DELAY, REFRESH = 1.0, 0.2
"""Seconds before a bar appears, and between its updates."""

_outer: ContextVar[Callable[..., None] | None] = ContextVar("outer", default=None)
_picture = ExitStack()


def in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def still_working() -> None:
    """Keep the clock running, if this work is under a bar."""
    if outer := _outer.get():
        outer()


@contextmanager
def bar(label: str, total: float | None = None, now: bool = False) -> Iterator[Callable[..., None]]:
    """Yield ``tick(done)``, to call as the work goes on. Without a total, the bar just counts.

    Work that is one long library call cannot tick, and asks for its bar ``now``. Inside another
    bar there is no second one: the ticks only keep the outer one's clock running.
    """
    if _outer.get() or not in_notebook():
        yield lambda done=None: still_working()
        return

    from ipywidgets import HTML

    began, latest = monotonic(), 0.0
    due = began + (0 if now else DELAY)
    line, held = None, ExitStack()

    def tick(done: float | None = None) -> None:
        nonlocal due, latest, line
        latest = latest if done is None else done
        if monotonic() >= due:
            due = monotonic() + REFRESH
            line = line or held.enter_context(meanwhile(HTML()))
            size = f' value="{latest}" max="{total}"' if total else ""
            count = f" · step {latest:,.0f}" if latest and not total else ""
            clock = f" · {monotonic() - began:.0f} s" if monotonic() - began >= DELAY else ""
            line.value = f"<progress{size}></progress> {escape(label)}{count}{clock}"

    token = _outer.set(tick)
    try:
        tick()
        yield tick
    finally:
        _outer.reset(token)
        held.close()


def each(items: Iterable[T], label: str, work: Callable[[T], Any]) -> list[Any]:
    """Return ``[work(item) for item in items]``, under a bar."""
    items, results = list(items), []
    with bar(label, len(items)) as tick:
        for item in items:
            results.append(work(item))
            tick(len(results))
    return results


def show_bare(widget: Any) -> Any:
    """Show a widget with no text beside it, so nothing for nbval to compare. Return its output."""
    from IPython.display import display

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return display({WIDGET_VIEW: view}, raw=True, display_id=True)


@contextmanager
def meanwhile(widget: Any) -> Iterator[Any]:
    """Show a widget while the work lasts. Then close it, though not any children that it has."""
    output = show_bare(widget)
    try:
        yield widget
    finally:
        output.update({}, raw=True)  # Or a saved notebook would reopen with an error here.
        for part in filter(widget.has_trait, ("layout", "style")):
            getattr(widget, part).close()
        widget.close()


@contextmanager
def pictured() -> Iterator[Callable[[Any], None]]:
    """Yield ``show(widget)``, for the work's picture so far. Each takes the place of the last."""

    def show(widget: Any) -> None:
        _picture.close()
        _picture.enter_context(meanwhile(widget))

    with _picture:
        yield show
