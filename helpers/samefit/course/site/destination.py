"""Putting the site into a folder, where only what an earlier build wrote may be replaced."""

import shutil
from hashlib import sha256
from pathlib import Path

RECORD = ".samefit-site"
"""A line for each file that a build wrote: its hash and its name."""


def check(folder: Path) -> None:
    """Refuse a folder that is neither new, nor empty, nor an earlier site."""
    used = any(folder.iterdir()) if folder.is_dir() else folder.exists()
    if used and not (folder / RECORD).is_file():
        raise ValueError(f"{folder} is in use already. Name a new or empty folder.")


def fill(folder: Path, site: Path) -> None:
    """Copy the site in, and take away what is left of the last one. Other files stay."""
    check(folder)
    record = folder / RECORD
    written = set(record.read_text(encoding="utf-8").splitlines() if record.exists() else ())
    new, present = _lines(site), _lines(folder)
    ours = [name for name, line in present.items() if line in written]
    for name in sorted(new.keys() - ours):
        path = folder / name
        if path.exists() or path.is_symlink():
            raise ValueError(f"{path} is yours, or you changed it. Move it, or name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    # Recorded first, so that a copy which is cut short can be run again.
    record.write_text("\n".join(sorted(written | set(new.values()))), encoding="utf-8")
    for name in ours:
        (folder / name).unlink()
    shutil.copytree(site, folder, dirs_exist_ok=True)
    record.write_text("\n".join(sorted(new.values())), encoding="utf-8")


def _lines(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    names = {path.relative_to(folder).as_posix(): path for path in files}
    return {name: f"{sha256(path.read_bytes()).hexdigest()} {name}" for name, path in names.items()}
