"""The learner's own copy of the notebooks."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import nbformat

RECORD = ".samefit.json"
"""Holds ``{"format": 1, "files": {name: digest of the file as we wrote it}}``."""


@dataclass(frozen=True)
class Refresh:
    """What a refresh did: the files that it wrote, and changed ones that have a newer edition."""

    written: list[str]
    kept: list[str]


def refresh(folder: Path, source: Path) -> Refresh:
    """Copy the course into ``folder``, replacing only files that are exactly as we left them."""
    if folder.resolve() == source.resolve():
        raise ValueError(f"{folder} holds the course's originals. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    recorded = _read_record(folder / RECORD)
    ours = dict(recorded)
    written, kept = [], []
    for original in sorted(source.glob("[!.]*.*")):
        name, content = original.name, original.read_bytes()
        copy, newest = folder / name, _digest(content)
        current = _digest(copy.read_bytes()) if copy.exists() else None
        if current == newest:
            ours[name] = newest
        elif current in (None, ours.get(name)):
            _write(copy, content)
            ours[name] = newest
            written.append(name)
        elif ours.get(name) != newest:
            kept.append(name)
    if ours != recorded:
        # A folder that we cannot write to still opens: a stale record overwrites nothing.
        with suppress(OSError):
            _write(folder / RECORD, json.dumps({"format": 1, "files": ours}, indent=1).encode())
    return Refresh(written, kept)


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}  # With no record every file counts as the learner's, which loses nothing.


def _digest(content: bytes) -> str:
    """Hash a file, leaving out what JupyterLab rewrites in a notebook that is merely opened."""
    with suppress(Exception):  # Whatever is not a sound notebook is compared byte for byte.
        notebook = nbformat.v4.reads(content)
        notebook.metadata.pop("language_info", None)
        notebook.metadata.get("kernelspec", {}).pop("display_name", None)
        content = json.dumps(notebook, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """All or nothing, since half a file would later pass for the learner's work."""
    draft = path.with_name(f".{path.name}.{uuid4().hex}.part")  # Another launch has its own.
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        # On Windows the second of two launches can be refused, once the first has done the work.
        if not (path.exists() and path.read_bytes() == content):
            raise OSError(
                f"Cannot write {path} ({error.strerror}). Make the folder writable, "
                "or choose another with --dir."
            ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
