import re
import subprocess
import sys
import tomllib


def test_fitting_loads_no_widgets_pandas_or_scikit_learn(tmp_path):
    script = (
        "import sys, samefit as sf; sf.ols([1, 2, 4], [1, 2, 3]); sf.plsa([[1, 2], [3, 1]], 1);"
        "print({'ipywidgets', 'matplotlib', 'pandas', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"set()"


def test_imports_run_one_way(root):
    level = dict.fromkeys(["regression", "factorization", "data", "display"], 0)
    level |= {"studies": 1, "exercises": 1, "labs": 2, "desks": 3, "course": 4}
    for package in level:
        for path in (root / "helpers" / "samefit" / package).rglob("*.py"):
            text = path.read_text(encoding="utf-8")
            used = set(re.findall(r"^\s*from samefit(?:\.| import )(\w+)", text, re.M))
            assert all(level[name] < level[package] for name in used & set(level) - {package}), path


def test_conda_asks_for_the_same_versions_as_pip(root):
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (root / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    assert set(re.findall(r"- (\S+>=\S+)", conda)) <= {*project["dependencies"], "python>=3.11"}
