"""The coding exercises, one file a lesson, and the check that marks them."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from samefit.exercises.checker import Verdict, judge
from samefit.exercises.exercise import Exercise

LESSONS = range(1, 13)


@cache
def of_lesson(number: int) -> list[Exercise]:
    """A lesson's exercises, in order."""
    name = f"{__name__}.lesson_{number:02}"
    found = vars(import_module(name)).values() if find_spec(name) else ()
    return [item for item in found if isinstance(item, Exercise)]


def check(function: Callable[..., Any]) -> Verdict:
    """Try your answer to an exercise on several inputs. Keep the name that the exercise gave it."""
    name = getattr(function, "__name__", None)
    for number in LESSONS:
        for exercise in of_lesson(number):
            if exercise.name == name:
                return judge(exercise, function)
    if not callable(function):
        raise ValueError("Give check the function itself, with no brackets: sf.check(fit_line).")
    raise ValueError(f"No exercise is called {name!r}. Keep the name in the exercise's cell.")
