"""Which file a table came from, and the number of each of its rows in that file.

It travels in the DataFrame's ``attrs``, which pandas copies at every step and writes out as JSON.
So the arrays are packed into strings.
"""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np
import pandas as pd


def record(table: pd.DataFrame, file: str, rows: np.ndarray) -> None:
    """Note that the table's rows are these rows of this file."""
    numeric = [name for name, dtype in table.dtypes.items() if dtype.kind in "iuf"]
    witnesses = list(dict.fromkeys(numeric[:1] + numeric[-1:])) or list(table.columns[:1])
    table.attrs["origin"] = {
        "file": file,
        "rows": _packed(rows.astype("<u4")),
        "witnesses": {name: _packed(_marks(table[name])) for name in witnesses},
    }


def file_name(table: pd.DataFrame) -> str:
    """The name of the table's file, or "" if it came from none."""
    return str(table.attrs.get("origin", {}).get("file", ""))


def row_keys(table: pd.DataFrame) -> pd.Index:
    """Each row's number in its file, as long as the index still tells it. Otherwise the index."""
    index, origin = table.index, table.attrs.get("origin")
    if origin and index.name is None and index.dtype.kind == "i" and len(index):
        rows = np.frombuffer(b64decode(origin["rows"]), "<u4")
        if index.min() >= 0 and index.max() < len(rows) and _same_rows(table, origin["witnesses"]):
            return pd.Index(rows[index].astype(np.int64), name="row in file")
    return index if any(index.names) else index.set_names(_default_names(index.nlevels))


def _same_rows(table: pd.DataFrame, witnesses: dict[str, str]) -> bool:
    """Sorting keeps each row's label, but ``reset_index`` then gives it another row's."""
    agree = {
        name: np.array_equal(
            np.frombuffer(b64decode(marks), np.uint8)[table.index], _marks(table[name])
        )
        for name, marks in witnesses.items()
        if list(table.columns).count(name) == 1
    }
    return bool(agree) and all(agree.values())


def _marks(values: pd.Series) -> np.ndarray:
    """One byte for each value, which is seldom the same for different values."""
    if values.dtype.kind in "iuf":
        return pd.util.hash_array(values.to_numpy(float)).astype(np.uint8)
    return np.array([len(str(value)) for value in values.tolist()]).astype(np.uint8)


def _packed(array: Any) -> str:
    return b64encode(array.tobytes()).decode()


def _default_names(levels: int) -> list[str]:
    return ["index"] if levels == 1 else [f"index {level + 1}" for level in range(levels)]
