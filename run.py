"""Start here. Needs only Python 3.11 or later.

python run.py          open the course in JupyterLab
python run.py test     run every test (further arguments go to pytest)
python run.py ARGS     run `samefit ARGS`

The first run installs everything into .venv beside this file. Later runs need no network.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install() -> None:
    """Make the environment if it is missing, unfinished, moved or out of date."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamp = HOME / "samefit-installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(
        "Installing the course into .venv. This happens once, and takes a few minutes.", flush=True
    )
    venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", ".[all]"], cwd=ROOT):
        sys.exit("The installation failed; pip says why above. Run this again to retry.")
    stamp.write_text(wanted)


def main(args: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (an older Python must get this far)
        sys.exit("samefit needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    install()
    # -P keeps a learner's own numpy.py or random.py in this folder from being imported.
    command = [str(PYTHON), "-P", "-m"]
    if args[:1] == ["test"]:
        os.chdir(ROOT)
        command += ["pytest", *args[1:]]
    else:
        command += ["samefit", *args]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for Jupyter to answer.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
