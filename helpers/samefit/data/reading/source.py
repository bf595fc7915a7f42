"""From a path or an upload to text, within the limits."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

MAX_BYTES = 300_000_000
MAX_CELLS = 30_000_000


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
    problem = (
        f"{file.name} is not {encoding} text. Pass encoding= to say what it is: 'cp932' for "
        "Shift-JIS, 'utf-16' for Excel's Unicode text, or 'cp1252' for Western Windows."
    )
    try:
        text = file.content.decode(encoding)
    except UnicodeError:
        raise ValueError(problem) from None
    except LookupError:
        raise ValueError(f"encoding is {encoding!r}: use a name such as 'utf-8'.") from None
    if "\0" in text:  # No text has it, and the CSV parser would silently cut a cell short there.
        raise ValueError(problem)
    return text.removeprefix("\ufeff")
