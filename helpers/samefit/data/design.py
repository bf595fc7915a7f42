"""From a table as it was read to the X and y of Part I, with an account of every change."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from samefit.data.reading.source import check_cells

MAX_LEVELS = 50
FEWEST_ROWS = 6

_IDENTIFIER = re.compile(
    r"(?i:(^|[\s_.-])(id|no\.?|number|key|code|#)$|^index$)|[a-z]I[dD]$|コード$"
)
_ADDRESS = re.compile(r"(?i)\b(zip|post(al)?|plz|(tele)?phone|tel)[\s_-]?(code|number)?$|番号$")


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
    """

    X: pd.DataFrame
    y: pd.Series
    features: list[str]
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def targets(table: pd.DataFrame) -> list[str]:
    """The columns that could be predicted: numbers that vary, and are not identifiers."""
    return [name for name, v in table.select_dtypes("number").items() if not _objection(name, v)]


def design(
    table: pd.DataFrame, target: str | None = None, features: Sequence[str] | None = None
) -> Design:
    """Choose a target and features, and turn them into numbers.

    Parameters
    ----------
    table : DataFrame
    target : str, optional
        By default, the last of `targets`.
    features : list of str, optional
        By default every other column, except identifiers and those that are mostly missing.

    A category becomes an indicator column for each level but the first. A date becomes days. A row
    with no target, or with a number missing, is left out, since filling it in would be a guess.
    """
    notes = list(table.attrs.get("notes", []))
    table = table.rename(columns=str).replace([np.inf, -np.inf], np.nan)
    if target is None and not targets(table):
        raise ValueError("The table has no column of numbers that vary, so nothing to predict.")
    target = targets(table)[-1] if target is None else target
    chosen = (
        [features] if isinstance(features, str) else list(table if features is None else features)
    )
    if unknown := [name for name in (target, *chosen) if name not in table]:
        raise ValueError(f"There is no column {unknown[0]!r}: choose from {list(table)[:30]}.")
    if not pd.api.types.is_numeric_dtype(table[target]):
        raise ValueError(
            f"The target {target!r} is not numbers: choose from {targets(table)[:30]}."
        )

    kept = []
    for name in (name for name in dict.fromkeys(chosen) if name != target):
        if why := _objection(name, table[name], insisted=features is not None or len(chosen) == 2):
            notes.append(f"Left out the column {name}: {why}.")
        else:
            kept.append(name)

    gaps = table[[target, *(name for name in kept if not _is_category(table[name]))]].isna()
    rows = table[~gaps.any(axis=1)]
    if len(rows) < len(table):
        counts = ", ".join(f"{name} {n:,}" for name, n in gaps.sum().items() if n)
        notes.append(f"Left out {len(table) - len(rows):,} row(s) with a value missing: {counts}.")
    if len(rows) < FEWEST_ROWS:
        raise ValueError(f"{len(rows)} row(s) remain, and we need {FEWEST_ROWS}. {' '.join(notes)}")
    if rows[target].nunique() < 2:
        raise ValueError(f"The target {target!r} never varies: choose another.")

    check_cells("With its categories, the table", len(rows) * sum(_width(rows[n]) for n in kept))
    columns: dict[str, pd.Series] = {}
    used = []
    for name in kept:
        made, note = _numbers(name, rows[name])
        made = {key: values for key, values in made.items() if values.nunique() > 1}
        notes += [note] * bool(note) if made else [f"Left out the column {name}: it never varies."]
        used += [name] * bool(made)
        columns |= {key + "′" * (key in columns): values for key, values in made.items()}
    if not columns:
        raise ValueError(f"No feature is left to predict {target!r} from. {' '.join(notes)}")
    notes.append(
        f"{len(rows):,} of {len(table):,} rows remain, with {len(columns):,} "
        f"feature(s) for {target}."
    )
    return Design(pd.DataFrame(columns, dtype=float), rows[target].astype(float), used, notes)


def _is_category(values: pd.Series) -> bool:
    types = pd.api.types
    return not (types.is_numeric_dtype(values) or types.is_datetime64_any_dtype(values))


def _width(values: pd.Series) -> int:
    return values.nunique() if _is_category(values) else 1


def _objection(name: str, values: pd.Series, insisted: bool = False) -> str:
    """Why a column makes no feature, if it does not. Only some reasons yield to insistence."""
    present = values.dropna()
    distinct = present.nunique()
    if distinct < 2 and not (distinct and _is_category(values) and values.hasnans):
        return "it never varies" if distinct else "it is empty"
    if _is_category(values):
        if distinct == len(present) > 4:
            return "every row has its own label, like an identifier"
        return f"it has {distinct:,} levels, and the limit is {MAX_LEVELS}" * (
            distinct > MAX_LEVELS
        )
    if insisted:
        return ""
    if 2 * len(present) < len(values):
        return "most of it is missing"
    if present.dtype.kind not in "iuf" or (present % 1).any():
        return ""
    years = present.between(1800, 2100).all()
    counts_rows = len(present) > 9 and not years and (present.diff().iloc[1:] == 1).all()
    named = _ADDRESS.search(name) or (distinct == len(present) and _IDENTIFIER.search(name))
    return "it looks like an identifier (choose it as a feature to keep it)" * bool(
        counts_rows or named
    )


def _level(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _numbers(name: str, values: pd.Series) -> tuple[dict[str, pd.Series], str]:
    """The columns of X for one column of the table, and a note on how they were made."""
    if pd.api.types.is_datetime64_any_dtype(values):
        days = (values - values.min()) / pd.Timedelta(days=1)
        return {f"{name} (days)": days}, f"{name} is counted in days from {values.min():%Y-%m-%d}."
    if not _is_category(values):
        return {name: values}, ""
    labels = values.astype(object).fillna("(missing)").map(str)
    levels = labels.map({label: _level(label) for label in labels.unique()})
    spellings = labels.groupby(levels).first()
    base, *others = sorted(spellings.index, key=lambda level: (level == "(missing)", level))
    note = f"{name} has {len(spellings)} levels, each measured against {spellings[base]}."
    if labels.nunique() > len(spellings):
        note += " Spellings that differ only in case, width or a full stop were merged."
    if "(missing)" in others:
        note += " Its missing values are a level of their own."
    return {f"{name} = {spellings[level]}": levels == level for level in others}, note
