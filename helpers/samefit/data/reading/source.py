"""From a path or an upload to text, within the limits."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from samefit.data.reading.doubts import Doubt, Unclear

MAX_BYTES = 300_000_000
MAX_CELLS = 30_000_000

ENCODINGS = {
    "UTF-8": "utf-8",
    "Western Windows": "cp1252",
    "Japanese Windows, Shift-JIS": "cp932",
    "Excel's Unicode text": "utf-16",
    "Western Macintosh": "mac_roman",
}
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a formatted document",
    b"PK\x03\x04": "an archive or an office document",
    b"\xd0\xcf\x11\xe0": "in an old Office format, or has a password",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}


@dataclass(frozen=True)
class Upload:
    """A file that is in memory."""

    name: str
    content: bytes


Source = str | PathLike[str] | Upload


def sample(name: str) -> Upload:
    """A file that the course wrote: "flats.csv", "notes_en.txt" or "notes_ja.txt"."""
    return load(Path(__file__).parents[1] / "files" / name)


def load(source: Source) -> Upload:
    """Read a file, unless it is too large."""
    if isinstance(source, Upload):
        check_size(source.name, len(source.content))
        return source
    path = Path(source).expanduser()
    if path.is_dir():
        raise ValueError(f"{path.absolute()} is a folder: give the path of a file in it.")
    if not path.is_file():
        raise ValueError(f"There is no file at {path.absolute()}: check the path.")
    check_size(path.name, path.stat().st_size)
    return Upload(path.name, path.read_bytes())


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{name} holds {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB: "
            "use a part of it."
        )


def check_cells(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(
            f"{name} has more than the limit of {MAX_CELLS:,} cells: use a part of it."
        )


def decode(file: Upload, encoding: str) -> str:
    """The file as text, without a byte-order mark."""
    for start, kind in _NOT_TEXT.items():
        if file.content.startswith(start):
            raise ValueError(
                f"{file.name} is {kind}, and not a table or plain text that we read: "
                "save what is in it as CSV, .xlsx or .txt."
            )
    cures = {words: {"encoding": name} for words, name in ENCODINGS.items() if name != encoding}
    problem = Unclear(
        Doubt(
            f"{file.name} is not {encoding} text. Either it was saved in another encoding, or it "
            "is not a table or text at all.",
            cures,
        )
    )
    try:
        text = file.content.decode(encoding)
    except UnicodeError:
        raise problem from None
    except LookupError:
        raise ValueError(f"encoding is {encoding!r}: use a name such as 'utf-8'.") from None
    if "\0" in text:  # No text has it, and the CSV parser would silently cut a cell short there.
        raise problem
    return text.removeprefix("\ufeff")
