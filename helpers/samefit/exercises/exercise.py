"""An exercise is written once, as its solution. The stub and the mistakes are derived from that."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray


class Mistake(NamedTuple):
    """The solution with ``right`` replaced by ``wrong``, and what to tell whoever wrote that."""

    right: str
    wrong: str
    diagnosis: str


@dataclass(frozen=True)
class Exercise:
    """A function to write, or if it is ``faulty``, to mend.

    Attributes
    ----------
    answer
        The solution. It may use only ``np``, and its docstring is shown to the learner.
    title, task, hints
        Markdown.
    cases
        The arguments to try, smallest first.
    faulty
        Whether the learner starts from the first mistake, and not from a blank.
    accepts
        For a task with many right answers: ``accepts(result, *arguments)``.
    """

    answer: Callable[..., Any]
    title: str
    task: str
    hints: Sequence[str]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Sequence[Mistake]
    faulty: bool = False
    accepts: Callable[..., Any] | None = None

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    @cached_property
    def _parts(self) -> tuple[str, str]:
        """The signature, without annotations, and the docstring; and then the body."""
        source = textwrap.dedent(inspect.getsource(self.answer))
        definition: Any = ast.parse(source).body[0]
        lines, docstring = source.splitlines(), definition.body[0]
        head = [f"def {self.name}({', '.join(self.parameters)}):"]
        head += lines[docstring.lineno - 1 : docstring.end_lineno]
        return "\n".join(head), "\n".join(lines[docstring.end_lineno :])

    @property
    def solution(self) -> str:
        return "\n".join(self._parts)

    @property
    def stub(self) -> str:
        if self.faulty:
            return self.with_mistake(self.mistakes[0])
        return f"{self._parts[0]}\n    ...  # your code here"

    def with_mistake(self, mistake: Mistake) -> str:
        head, body = self._parts
        return f"{head}\n{body.replace(mistake.right, mistake.wrong)}"

    def define(self, source: str) -> Callable[..., Any]:
        """Turn the solution, the stub or a mistaken version into a function."""
        namespace: dict[str, Any] = {"np": np}
        exec(source, namespace)
        return namespace[self.name]


def exercise(
    title: str, task: str, *, mistakes: Sequence[tuple[str, str, str]], **details: Any
) -> Callable[[Callable[..., Any]], Exercise]:
    """Decorate a solution to make it an `Exercise`."""
    named = [Mistake(*mistake) for mistake in mistakes]
    return lambda answer: Exercise(answer, title, task, mistakes=named, **details)
