"""The ``samefit`` command. Each subcommand imports what it needs, so that the rest stay quick."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from samefit.course import paths, workspace


def _open(args: argparse.Namespace) -> int:
    from samefit.course.server import open_lab

    folder = args.dir.expanduser().resolve()
    refreshed = workspace.refresh(folder, paths.notebooks())
    print(f"Your notebooks are in {folder}", flush=True)
    for name in refreshed.kept:
        print(f"Kept your {name}. To get its newer edition too, rename yours and start again.")
    open_lab(folder, "00_start_here.ipynb", args.jupyter)
    return 0


def _build(args: argparse.Namespace) -> int:
    from samefit.course import build

    root = paths.checkout()
    if args.check:
        problems = list(build.drift(root, args.lessons))
        print("\n".join([*problems, "Run `samefit build`."]) if problems else "Notebooks match.")
        return bool(problems)
    for lesson in build.lessons(root, args.lessons):
        print(f"Built {build.build(lesson).relative_to(root)}", flush=True)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="samefit",
        description="With no command, open the course in JupyterLab.",
        epilog="Anything after -- goes to Jupyter, as in: samefit -- --no-browser --port=8890",
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default=Path("~/samefit-notebooks"),
        help="the folder for your own copy of the notebooks (default: %(default)s)",
    )
    parser.set_defaults(run=_open)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    build = commands.add_parser("build", help="run lessons/ and write notebooks/")
    build.add_argument("lessons", nargs="*", metavar="NN", help="lesson numbers (default: all)")
    build.add_argument("--check", action="store_true", help="only report notebooks that differ")
    build.set_defaults(run=_build, extra="build")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if "--" in words else len(words)
    args = _parser().parse_args(words[:cut])
    args.jupyter = words[cut + 1 :]
    try:
        return int(args.run(args))
    except ModuleNotFoundError as error:
        if "extra" not in args:
            raise
        problem = f'{error}. In the project\'s folder, run: pip install ".[{args.extra}]"'
    except (ValueError, OSError) as error:
        problem = str(error)
    print(f"samefit: {problem}", file=sys.stderr)
    return 1
