"""A lesson's coding exercises, as Jupytext Markdown."""

from samefit.exercises import Exercise, of_lesson

MARKER = "<!-- coding exercises -->"


def expand(text: str, lesson: str) -> str:
    """Put the exercises of the lesson with this number in the place of its marker, if any."""
    if MARKER not in text:
        return text
    return text.replace(MARKER, "\n\n".join(_section(*pair) for pair in numbered(int(lesson))))


def numbered(lesson: int) -> list[tuple[str, Exercise]]:
    """A lesson's exercises, each with a number such as 4.2."""
    return [(f"{lesson}.{n}", exercise) for n, exercise in enumerate(of_lesson(lesson), start=1)]


def statement(number: str, exercise: Exercise) -> str:
    """An exercise's heading and task."""
    return f"### Exercise {number}: {exercise.title}\n\n{exercise.task}"


def _section(number: str, exercise: Exercise) -> str:
    folds = {f"Hint {n}": hint for n, hint in enumerate(exercise.hints, start=1)}
    folds["Solution"] = f"```python\n{exercise.solution}\n```"
    if exercise.faulty:
        folds["Solution"] = f"{exercise.mistakes[0].diagnosis}\n\n{folds['Solution']}"
    return "\n".join(
        [
            statement(number, exercise),
            f'\n```python tags=["exercise"]\n{exercise.stub}\n\n\nsf.check({exercise.name})\n```\n',
            # A region keeps Jupytext from making a code cell of the solution.
            '<!-- #region tags=["help"] -->',
            *(f"<details><summary>{k}</summary>\n\n{v}\n\n</details>" for k, v in folds.items()),
            "<!-- #endregion -->",
        ]
    )
