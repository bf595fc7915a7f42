import json
import sys

import samefit as sf
from samefit.cli import main


def test_a_sound_installation_passes_and_nothing_is_written(tmp_path, capsys):
    assert main(["doctor", "--dir", str(tmp_path / "work")]) == 0
    assert f"All {len(sf.labs.ALL)} labs draw" in capsys.readouterr().out
    assert not any(tmp_path.iterdir())


def test_a_kernel_from_another_python_and_a_bad_folder_get_their_cures(
    tmp_path, monkeypatch, capsys
):
    spec = tmp_path / "kernels" / "python3"
    spec.mkdir(parents=True)
    launch = "import sys; sys.modules['samefit'] = None\n"
    launch += "from ipykernel import kernelapp; kernelapp.launch_new_instance()"
    argv = [sys.executable, "-c", launch, "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert main(["--dir", str(spec / "kernel.json" / "work"), "doctor"]) == 1
    report = capsys.readouterr().out
    assert "ipykernel install" in report and "--dir" in report and "2 check(s) failed" in report
