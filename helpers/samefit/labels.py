"""Lining up arguments by their pandas labels, without importing pandas."""

from typing import Any

Labels = Any
"""A pandas Index, or None where the caller gave none."""


def of(value: Any, axis: int = 0) -> Labels:
    """Return the labels of a Series or DataFrame along this axis, and None for anything else."""
    return value.axes[axis] if hasattr(value, "iloc") and axis < value.ndim else None


def aligned(value: Any, wanted: Labels, name: str, other: str, axis: int = 0) -> Any:
    """Return the argument `name` in the order of `wanted`, which are the labels of `other`.

    If either has no labels they are matched by position. Different lengths are left for the
    caller's check of the shapes to report.
    """
    given = of(value, axis)
    if given is None or wanted is None or len(given) != len(wanted) or given.equals(wanted):
        return value
    if not (given.is_unique and wanted.is_unique):
        problem = f"they differ from those of {other}, and some are repeated"
    else:
        places = given.to_flat_index().get_indexer(wanted.to_flat_index())
        if places.min() >= 0:
            return value.take(places, axis=axis)
        problem = f"{wanted.tolist()[places.argmin()]!r} is in {other} but not in {name}"
    raise ValueError(
        f"The labels of {name} cannot be matched: {problem}. Give both the same labels, "
        "or use .to_numpy() to match them by position."
    )
