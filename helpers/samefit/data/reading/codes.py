"""Numbers that stand for no value, as −999 may. They are known by lying far from all the rest."""

import re
from collections import defaultdict
from itertools import product

import numpy as np
import pandas as pd

from samefit.data.reading import numbers
from samefit.data.reading.choices import Choices
from samefit.data.reading.doubts import Doubt, listed

OFTEN = 3

_NINES = re.compile(r"9+[6-9]|9{2,}\.9+|-9+[6-9]?|-9{2,}\.9+|-?(7{3,}|8{3,})")
_ROUND = re.compile(r"-[1-9]0+")


def blank_out(table: pd.DataFrame, choices: Choices) -> None:
    """Empty the cells that equal a number in ``missing``, however the file spells it."""
    for name in table.select_dtypes("number") if choices.missing else ():
        spelt = (text.translate(numbers.NARROW) for text in choices.missing_in(name))
        codes = [float(plain) for text in spelt if (plain := numbers.plain(text, "."))]
        if (found := table[name].isin(codes)).any():
            table[name] = table[name].mask(found)


def doubts(table: pd.DataFrame, rows: np.ndarray, choices: Choices) -> list[Doubt]:
    """A doubt for each such number, on all the columns in which it is the least or greatest."""
    names = np.array([n for n, dtype in table.dtypes.items() if dtype.kind in "iuf"], object)
    V = (table if len(names) == table.shape[1] else table[names]).to_numpy(float)
    ends = np.array([np.fmin.reduce(V), np.fmax.reduce(V)]) if V.size else np.empty((2, 0))
    ends[:, np.isin(names, choices.numbers)] = np.nan
    suspects = [end for end in np.unique(ends[abs(ends) >= 9]) if _could_be_code(end)]
    often = np.array([np.count_nonzero(end == V, axis=0) >= OFTEN for end in ends])
    often &= (ends == -1) | (ends <= -9)
    found = defaultdict(list)
    for m in np.flatnonzero((np.isin(ends, suspects) | often).any(axis=0)):
        for code in _codes(V[:, m][~np.isnan(V[:, m])]):
            found[code].append(m)

    result = []
    for code, places in found.items():
        if code <= -9:  # Once known, it need not lie as far out in the other columns.
            places = list(dict.fromkeys([*places, *np.flatnonzero(ends[0] == code)]))
        spelling, values, named = f"{code:.12g}", V[:, places[0]], names[places].tolist()
        rest = values[~np.isin(values, list(found))]
        what = (
            f"Row {rows[np.argmax(values == code)]}, column {named[0]!r} holds {spelling}, far "
            f"from the other values, which run from {np.nanmin(rest):g} to {np.nanmax(rest):g}. "
            "It may be a code for no value."
        )
        if len(named) > 1:
            what += f" It is also in {listed(named[1:])}."
        real_elsewhere = (np.delete(V, places, axis=1) == code).any()
        missing = [dict.fromkeys(named, spelling)] if real_elsewhere else [spelling]
        cures = {f"{spelling} means no value": {"missing": missing}}
        result.append(Doubt(what, cures | {f"{spelling} is a real value": {"numbers": named}}))
    return result


def _could_be_code(value: float) -> bool:
    return any(form.fullmatch(f"{value:.12g}") for form in (_NINES, _ROUND))


def _codes(values: np.ndarray) -> list[float]:
    """Surveys keep a few codes side by side, such as 98 and 99, so try up to three at each end.

    The longest runs are tried first and together, since a code at one end hides one at the other.
    """
    distinct, counts = np.unique(values, return_counts=True)
    for low, high in sorted(product(range(4), repeat=2), key=sum, reverse=True)[:-1]:
        stop = len(distinct) - high
        if stop - low < 2:
            continue
        rest = distinct[low:stop]
        below = not low or (distinct[0] < 0 and _apart(distinct[:low], counts[:low].sum(), rest))
        if below and (
            not high
            or (rest[-1] >= 0 and _apart(distinct[stop:][::-1], counts[stop:].sum(), rest[::-1]))
        ):
            return [*distinct[:low].tolist(), *distinct[stop:][::-1].tolist()]
    return []


def _apart(codes: np.ndarray, cells: int, rest: np.ndarray) -> bool:
    """Whether values that fill so many cells are codes. They and the rest run from the end in."""
    gap = abs(rest[0] - codes[-1]) / np.ptp(rest)
    if not all(map(_could_be_code, codes)):
        # Any negative number may serve, as −1 and −32768 do, but it needs more against it.
        if len(codes) > 1 or cells < OFTEN or not -np.inf < codes[0] < 0:
            return False
        return bool(
            len(rest) > 3 and rest[0] >= 1 if codes[0] == -1 else len(rest) > 9 and gap > 10
        )
    nines = bool(_NINES.fullmatch(f"{codes[0]:.12g}"))
    repeated = cells > 1 or (nines and abs(codes[0]) > 900 and len(rest) > 4)
    only_negative = nines and codes[-1] < 0 <= rest[0] and cells > 1
    return bool((repeated and gap > 2) or only_negative)
