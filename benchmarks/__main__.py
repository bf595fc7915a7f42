"""Run the benchmarks, and print their tables in Markdown."""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from benchmarks import measure

PARTS = "factorization", "survey", "regression", "reading", "browser", "notebooks", "classroom"
SETUPS = "samefit", "stock", "samefit-far", "stock-far", "kernel", "forms"

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
parser.add_argument("--threads", default="1", help="for us and for the peers alike (default: 1)")
parser.add_argument("--cpu-time", action="store_true", help="time solvers by the processor's clock")
parser.add_argument("--nist", type=Path, help="a folder of NIST's StRD linear regression files")
parser.add_argument("--setups", nargs="+", choices=SETUPS, help="for browser (default: all)")
parser.add_argument("--labs", nargs="+", help="for browser: only these labs' continuous sliders")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"there is no part called {unknown.pop()}")

# Before NumPy loads, and through the environment so that kernels inherit it.
for library in "OMP", "OPENBLAS", "MKL", "NUMBA":
    os.environ[f"{library}_NUM_THREADS"] = args.threads

libraries = "numpy", "scipy", "scikit-learn", "matplotlib", "jupyterlab"
print(f"{platform.machine()}, {os.cpu_count()} cores, {args.threads} thread(s);", end=" ")
print(f"Python {platform.python_version()},", ", ".join(f"{n} {version(n)}" for n in libraries))
if args.cpu_time:
    measure.clock = time.process_time
for part in args.parts or PARTS:
    setups = args.setups or (SETUPS[:-2] if args.labs else SETUPS)
    options = (setups, args.labs) if part == "browser" else ()
    import_module(f"benchmarks.{part}").run(*options)
if args.nist:
    import_module("benchmarks.nist").run(args.nist)
