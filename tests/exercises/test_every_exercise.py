import ast
import re

import pytest

import samefit as sf
from samefit.course import build
from samefit.exercises import LESSONS, of_lesson

EVERY = [exercise for number in LESSONS for exercise in of_lesson(number)]
each = pytest.mark.parametrize("exercise", EVERY, ids=lambda exercise: exercise.name)


def verdict(exercise, source):
    return sf.check(exercise.define(source))


def test_there_are_enough_and_their_names_differ():
    assert len({exercise.name for exercise in EVERY}) == len(EVERY) >= 36
    assert all(len(of_lesson(number)) >= 3 for number in LESSONS)


@each
def test_the_solution_passes(exercise):
    assert verdict(exercise, exercise.solution)
    assert len(exercise.cases) >= 2 and len(exercise.hints) >= 2


@each
def test_the_stub_fails_and_gives_nothing_away(exercise):
    result = verdict(exercise, exercise.stub)
    assert not result and result.message.startswith("○ Not")


@each
def test_each_mistake_gets_its_own_diagnosis(exercise):
    assert len({mistake.diagnosis for mistake in exercise.mistakes}) == len(exercise.mistakes) > 0
    for mistake in exercise.mistakes:
        # A further line makes it the learner's own version, and no longer the faulty stub.
        source = exercise.with_mistake(mistake).replace("\n    return", "\n    _ = 0\n    return")
        result = verdict(exercise, source)
        assert not result and " ".join(result.message.split()) == f"✗ {mistake.diagnosis}"


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_has_every_kind_of_exercise_and_needs_no_answer(root, number):
    cells = build.read(*build.lessons(root, [f"{number:02}"])).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    own = [cell.source for cell in code if "exercise" not in cell.metadata.get("tags", [])]
    nodes = list(ast.walk(ast.parse("\n".join(own))))
    used = {getattr(node, field, None) for node in nodes for field in ("id", "name")}
    assert len(code) - len(own) == len(of_lesson(number))
    assert not used & {exercise.name for exercise in of_lesson(number)}

    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert "### Pen and paper" in prose and "<summary>Worked solution</summary>" in prose
    questions = re.split(r"\*\*Q\d\.\*\*", prose.split("### Quick questions")[1])[1:]
    assert len(questions) >= 2
    for question in questions:
        assert question.count("**Right.**") == 1 and question.count("**Not so.**") >= 2
