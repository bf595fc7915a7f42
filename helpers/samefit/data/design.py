"""From a table as it was read to the X and y of Part I, with an account of every change."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from samefit.data.identifiers import why_identifier
from samefit.data.reading import origin
from samefit.data.reading.doubts import as_list, counted, listed, rows_named
from samefit.data.reading.source import check_cells

MAX_LEVELS = 50
FEWEST_ROWS = 6
MOST_NOTES = 12
"""Past this many columns of one kind, a single note speaks for them all."""

Column: TypeAlias = np.ndarray | pd.Series
"""Numbers are held as a plain array, since thousands of Series are slow to make and to use."""


@dataclass(frozen=True, eq=False, repr=False)
class Design:
    """The result of `design`.

    Attributes
    ----------
    X : DataFrame of float, N × M
    y : Series of float
        Both keep the table's index, and the original units.
    features : list of str
        The table's columns that X was made from.
    notes : list of str
    fates : dict
        For each of the table's columns, what became of it and why.
    source : str
        The name of the table's file, if `read_table` read it.
    rows : Index
        For each row of X, its number in that file, or else its label in the table.
    identifiers : DataFrame
        The columns that were left out as identifiers, for the same rows.
    """

    X: pd.DataFrame
    y: pd.Series
    features: list[str]
    notes: list[str]
    fates: dict[str, str]
    source: str
    rows: pd.Index
    identifiers: pd.DataFrame

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def targets(table: pd.DataFrame) -> list[str]:
    """The columns that could be predicted: all that hold numbers."""
    return [str(name) for name, dtype in table.dtypes.items() if _is_number(dtype)]


def design(
    table: pd.DataFrame,
    target: str | None = None,
    features: Sequence[str] | None = None,
    *,
    use: Mapping[str, bool] | None = None,
) -> Design:
    """Choose a target and features, and turn them into numbers.

    A category becomes an indicator column for each level but the first. A date becomes days. A row
    with no target, or with a number missing, is left out, since filling it in would be a guess.

    Parameters
    ----------
    table : DataFrame
    target : str, optional
        By default, the last column of numbers that vary and are not identifiers.
    features : list of str, optional
        By default every other column, except identifiers and those that are mostly missing.
    use : dict, optional
        Exceptions to that choice: ``{"zip": True, "age": False}`` takes one and leaves the other.

    Returns
    -------
    Design
        With ``X`` and ``y``, and ``notes`` on every change, which printing it shows.

    See Also
    --------
    samefit.read_table : Reads the table from a file.
    samefit.studies.TableStudy : Fits the result, and chooses η.

    Examples
    --------
    >>> import samefit as sf
    >>> import pandas as pd
    >>> table = pd.DataFrame({
    ...     "flat id": [17, 4, 23, 8, 42, 15, 16],
    ...     "area": [31, 48, 55, None, 72, 40, 64],
    ...     "lift": ["no", "yes", "no", "no", "yes", "yes", "no"],
    ...     "rent": [410, 655, 640, 520, 905, 590, 720],
    ... })
    >>> made = sf.design(table, target="rent")
    >>> list(made.X)
    ['area', 'lift = yes']
    >>> print(made)
    Left out the column flat id: its name and its whole numbers mark it as an identifier.
    Left out 1 row with a value missing: area in 1 row.
    lift has 2 levels, each measured against no.
    6 of 7 rows remain, with 2 features for rent.
    """
    notes, source = list(table.attrs.get("notes", [])), origin.file_name(table)
    keys = origin.row_keys(table)
    columns = _columns(table)
    target = _default_target(columns) if target is None else str(target)
    use = dict.fromkeys(map(str, as_list(features)), True) | dict(use or {})
    if unknown := [name for name in (target, *use) if name not in columns]:
        raise ValueError(f"There is no column {unknown[0]!r}: choose from {list(columns)[:30]}.")
    if not _is_number(columns[target].dtype):
        raise ValueError(
            f"The target {target!r} is not numbers: choose from {targets(table)[:30]}."
        )

    wanted = [n for n in (columns if features is None else use) if n != target and use.get(n, True)]
    aim = np.asarray(columns[target], float)
    refused = {
        name: why
        for name in wanted
        if (why := _objection(name, columns[name], name in use or len(wanted) == 1, aim))
    }
    kept = [name for name in wanted if name not in refused]
    needed = [target, *(name for name in kept if not _is_category(columns[name]))]
    whole, gaps = _whole_rows({name: columns[name] for name in needed}, keys)
    if whole.sum() < FEWEST_ROWS:
        remain = counted(int(whole.sum()), "row")
        raise ValueError(f"Only {remain} would remain, and we need {FEWEST_ROWS}. {' '.join(gaps)}")
    rows = {
        name: columns[name] if whole.all() else columns[name][whole] for name in [target, *kept]
    }
    if not _varies(rows[target]):
        raise ValueError(f"The target {target!r} never varies: choose another.")

    check_cells("With its categories, the table", whole.sum() * sum(_width(rows[n]) for n in kept))
    X: dict[str, np.ndarray] = {}
    changes = {}
    for name in kept:
        made, changes[name] = _numbers(name, rows[name])
        if not made:
            refused[name] = "it never varies in the rows that remain"
        for key, values in made.items():
            while key in X or (key != name and key in columns):
                key += "′"
            X[key] = values
    changes = {name: change for name, change in changes.items() if name not in refused}
    notes += [*_left_out(refused), *gaps, *_changed(changes)]
    if not X:
        raise ValueError(f"No feature is left to predict {target!r} from. {' '.join(notes)}")
    size = f"{whole.sum():,} of {len(table):,} rows remain"
    notes.append(f"{size}, with {counted(len(X), 'feature')} for {target}.")

    fates = dict.fromkeys(columns, "left out: not chosen") | {target: "the target"}
    fates |= {name: f"left out: {why}" for name, why in refused.items()}
    fates |= {name: f"a feature: it {c}" if c else "a feature" for name, c in changes.items()}
    y = pd.Series(aim[whole], table.index[whole], name=target)
    identifiers = {
        name: pd.Series(columns[name][whole]).array
        for name, why in refused.items()
        if "identifier" in why
    }
    return Design(
        pd.DataFrame(np.array(list(X.values()), dtype=float).T, y.index, list(X), copy=False),
        y,
        list(changes),
        notes,
        fates,
        source,
        keys[whole],
        pd.DataFrame(identifiers, y.index),
    )


def _columns(table: pd.DataFrame) -> dict[str, Column]:
    """The columns by name, with NaN for whatever is not a finite number."""
    names = list(map(str, table.columns.tolist()))
    if len(set(names)) < len(names):
        raise ValueError("The table has two columns of the same name: rename one of them.")
    bare = table.copy(deep=False)
    bare.attrs = {}  # pandas would copy them into every column.
    alike = defaultdict(list)
    for m, dtype in enumerate(bare.dtypes):
        alike[dtype].append(m)
    columns: dict[int, Column] = {}
    for dtype, places in alike.items():
        block = bare if len(alike) == 1 else bare.iloc[:, places]
        if not _is_number(dtype):
            found = [values for _, values in block.items()]
        elif dtype.kind == "f" or not isinstance(dtype, np.dtype):
            numbers = block.to_numpy(float, na_value=np.nan).T
            found = list(np.where(np.isinf(numbers), np.nan, numbers))
        else:
            found = list(block.to_numpy().T)
        columns.update(zip(places, found, strict=True))
    return {name: columns[m] for m, name in enumerate(names)}


def _default_target(columns: Mapping[str, Column]) -> str:
    for name, values in reversed(list(columns.items())):
        if values.dtype.kind in "iuf" and not _objection(name, values, insisted=False):
            return name
    raise ValueError("The table has no column of measurements that vary, so nothing to predict.")


def _whole_rows(columns: Mapping[str, Column], keys: pd.Index) -> tuple[np.ndarray, list[str]]:
    """Which rows have a value in all these columns, and a note on the others."""
    whole, counts = np.ones(len(keys), bool), []
    for name, values in columns.items():
        if np.count_nonzero(gaps := _gaps(values)):
            whole &= ~gaps
            counts.append(f"{name} in {counted(int(gaps.sum()), 'row')}")
    if whole.all():
        return whole, []
    which = f" ({rows_named(keys[~whole])})" if keys.name == "row in file" else ""
    lost = counted(int(np.sum(~whole)), "row")
    return whole, [f"Left out {lost} with a value missing{which}: {listed(counts)}."]


def _left_out(refused: Mapping[str, str]) -> list[str]:
    if len(refused) <= MOST_NOTES:
        return [f"Left out the column {name}: {why}." for name, why in refused.items()]
    alike = defaultdict(list)
    for name, why in refused.items():
        alike[why].append(name)
    return [f"Left out each of the columns {listed(names)}: {why}." for why, names in alike.items()]


def _changed(changes: Mapping[str, str]) -> list[str]:
    changed = [name for name, change in changes.items() if change]
    if len(changed) <= MOST_NOTES:
        return [f"{name} {changes[name]}." for name in changed]
    return [f"{listed(changed)} became indicators of their levels, or days if they hold dates."]


def _is_number(dtype: np.dtype) -> bool:
    return dtype.kind in "iufb"


def _is_category(values: Column) -> bool:
    return values.dtype.kind not in "iufbMm"


def _varies(values: Column) -> bool:
    array = np.asarray(values)
    return bool(np.count_nonzero(array != array[0]))  # On a short column `any` is slower.


def _gaps(values: Column) -> np.ndarray:
    """Where a value is missing. pandas' own test would be most of the work on a wide table."""
    array = np.asarray(values)
    return np.isnan(array) if _is_number(array.dtype) else pd.isna(array)


def _width(values: Column) -> int:
    return pd.Series(values).nunique() if _is_category(values) else 1


def _objection(name: str, values: Column, insisted: bool, aim: np.ndarray | None = None) -> str:
    """Why a column makes no feature, if it does not. Only some reasons yield to insistence."""
    array = np.asarray(values)
    filled = ~_gaps(array)
    present = array[filled]
    if not len(present):
        return "it is empty"
    if _is_category(values):
        distinct = _width(values)
        if distinct == 1 and len(present) == len(values):
            return "it never varies"
        if distinct == len(present) > max(4, len(values) / 2):
            return "every row has its own label, like an identifier"
        if distinct > MAX_LEVELS:
            return f"it has {distinct:,} levels, and the limit is {MAX_LEVELS}"
        return ""
    if not _varies(present):
        return "it never varies"
    if insisted:
        return ""
    if 2 * len(present) < len(values):
        return "most of it is missing"
    if present.dtype.kind not in "iuf":
        return ""
    return why_identifier(name, present, None if aim is None else aim[filled])


def _level(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _numbers(name: str, values: Column) -> tuple[dict[str, np.ndarray], str]:
    """The columns of X for one column of the table, and a phrase on how they were made."""
    if _is_category(values):
        return _indicators(name, values)
    if not _varies(values):
        return {}, ""
    if isinstance(values, np.ndarray):
        return {name: values}, ""
    change = "is counted in days"
    if values.dtype.kind == "M":
        values, change = values - values.min(), f"{change} from {values.min():%Y-%m-%d}"
    return {f"{name} (days)": (values / pd.Timedelta(days=1)).to_numpy()}, change


def _indicators(name: str, values: pd.Series) -> tuple[dict[str, np.ndarray], str]:
    codes, labels = pd.factorize(values.astype(object).fillna("(missing)"))
    alike = defaultdict(list)
    for code, label in enumerate(labels):
        alike[_level(str(label))].append(code)
    base, *others = sorted(alike, key=lambda level: (level == "(missing)", level))
    spelt = {level: labels[members[0]] for level, members in alike.items()}
    change = f"has {len(alike)} levels, each measured against {spelt[base]}"
    if len(labels) > len(alike):
        change += ". Spellings that differ only in case, width or a full stop were merged"
    if "(missing)" in others:
        change += ". Its missing values are a level of their own"
    return {f"{name} = {spelt[level]}": np.isin(codes, alike[level]) for level in others}, change
