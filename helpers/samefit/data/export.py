"""Saving results as CSV that a spreadsheet opens safely."""

from collections.abc import Mapping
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
        paths = [home / f"{name}{f'-{number}' * (number > 1)}.csv" for name in tables]
        if not any(path.exists() for path in paths):
            break
    for path, table in zip(paths, tables.values(), strict=True):
        table = table.reset_index().rename(columns=_as_text)
        for name in table.select_dtypes(exclude=["number", "bool"]):
            table[name] = table[name].map(_as_text)
        # The byte-order mark is how Excel knows that the file is UTF-8.
        table.to_csv(path, mode="x", index=False, encoding="utf-8-sig", lineterminator="\r\n")
    return paths


def _as_text(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell
