"""Saving results as CSV that a spreadsheet opens safely."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd


def save(tables: Mapping[str, pd.DataFrame], folder: str | PathLike[str]) -> list[Path]:
    """Write each table to NAME.csv, or to NAME-2.csv and so on if that is taken."""
    home = Path(folder).expanduser()
    home.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        ending = f"-{number}.csv" if number > 1 else ".csv"
        paths = [home / f"{name}{ending}" for name in tables]
        # Creating a file claims its name, even against a save that runs at the same moment.
        with suppress(FileExistsError), ExitStack() as undo:
            for path in paths:
                path.touch(exist_ok=False)
                undo.callback(path.unlink)
            for path, table in zip(paths, tables.values(), strict=True):
                _write(table, path)
            undo.pop_all()
            break
    return paths


def _write(table: pd.DataFrame, path: Path) -> None:
    table = table.reset_index().rename(columns=_as_text)
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = table[name].map(_as_text)
    # The byte-order mark is how Excel knows that the file is UTF-8.
    table.to_csv(path, index=False, encoding="utf-8-sig", lineterminator="\r\n")


def _as_text(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell
