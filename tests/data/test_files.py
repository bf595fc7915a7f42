import subprocess
import sys
from importlib.resources import files

FILES = files("samefit.data") / "files"


def test_every_file_is_credited():
    credits = (FILES / "CREDITS.md").read_text(encoding="utf-8")
    assert [file.name for file in FILES.iterdir() if file.name not in credits] == ["CREDITS.md"]
    assert "as long as this permission note is attached" in credits


def test_the_files_stay_small():
    assert sum(len(file.read_bytes()) for file in FILES.iterdir()) < 1_500_000


def test_loaders_work_from_any_folder_without_pandas_or_scikit_learn(tmp_path):
    code = """
import sys
from samefit import data
for name in data.__all__:
    if name.islower() and name != "sample":
        getattr(data, name)()
data.sample("flats.csv")
assert not {"pandas", "sklearn"} & set(sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert result.returncode == 0, result.stderr.decode()
