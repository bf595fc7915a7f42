"""The notebooks are regression tests only if a slightly wrong helper makes them fail."""

import os
import subprocess
import sys

import pytest

SABOTAGE = """
import dataclasses, samefit.regression as regression

def skewed(*args, honest=regression.ridge, **options):
    fit = honest(*args, **options)
    return dataclasses.replace(fit, coef=fit.coef * {factor})

regression.ridge = skewed
"""


@pytest.mark.parametrize(("factor", "status"), [(1, 0), (1.002, 1)])
def test_nbval_notices_a_fifth_of_a_percent(root, tmp_path, factor, status):
    startup = tmp_path / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "sabotage.py").write_text(SABOTAGE.format(factor=factor))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "notebooks/00_start_here.ipynb"],
        cwd=root,
        env=os.environ | {"IPYTHONDIR": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout
    # This lesson asserts nothing about ridge, so only the comparison of a readout can catch it.
    assert ("mismatch 'text/plain'" in done.stdout) == bool(status)
