import re

import pytest

import samefit as sf
from samefit.course import paths

PLANS = sorted(paths.checkout().glob("lessons/plans/[0-9]*.md"))


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.stem)
def test_a_plan_fills_ninety_minutes_and_names_real_presets(plan):
    rows = re.findall(r"^\| (\d+)–(\d+) \|.*\|(.*)\|$", plan.read_text(encoding="utf-8"), re.M)
    starts, ends, shown = zip(*rows, strict=True)
    assert ("0", *ends) == (*starts, "90")
    for cell in filter(lambda cell: "`" in cell, shown):
        lab = sf.labs.ALL[cell.split("`")[1]]()
        assert set(re.findall(r"\*\*(.+?)\*\*", cell)) <= set(lab.presets), cell
