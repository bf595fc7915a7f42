"""Rows that sum up other rows: totals, subtotals, means and the like.

They are known by their arithmetic. The evidence is counted in bits: a match that chance would
bring once in 2ⁿ tries is worth n. A label such as "Total" only lowers how much is asked.
Throughout, V holds the table's numbers, with NaN for a gap, and rows are given by position.
"""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from samefit.data.reading.cells import Cells, Column
from samefit.data.reading.doubts import Doubt, Options, rows_named

SURE, ODD_ROW = 11, 5
"""The bits that we ask of an ordinary row, and of one whose label sets it apart from the rest."""
MISS = 1.5
"""The bits taken off for each column that does not agree. A column of rates never will."""
LONGEST_FOOTER, LONGEST_GROUP = 10, 5000

_TOTAL = r"(?:grand |sub-?)?totals?|sum|(?:zwischen)?summe|(?:ins)?gesamt\w*|mean|average|avg"
_STATISTIC = (
    r"s\.?[de]\.?m?|st\.? ?d(?:ev)?|standard \w+|var(?:iance)?|median|count|n|m(?:in|ax)(?:imum)?"
)
_HINT = re.compile(rf"\b(?:{_TOTAL})\b|(?:[合総小]|^| )計$|平均", re.IGNORECASE)
_NAMED = re.compile(rf"(?:{_TOTAL}|[合総小]?計|平均値?)(?: ?[:(].*)?", re.IGNORECASE)
_BESIDE = re.compile(rf"(?:{_STATISTIC}|標準偏差|最[大小]値?|中央値)[.:]?", re.IGNORECASE)


def find(
    table: pd.DataFrame, cells: Mapping[str, Cells], columns: Mapping[str, Column]
) -> np.ndarray:
    """For each row, whether the arithmetic shows that it sums up others."""
    V = _numbers(table)
    found = np.zeros(len(V), bool)
    if not V.size or len(V) < 3:
        return found
    odd = _odd(cells, columns, len(V))
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # A column may be all gaps.
        if (hinted := _labelled(cells, _HINT.search, len(V))).any():
            found |= _hinted(V, hinted, cells)
        for search in _subtotals, _footer, _total:
            rest = np.flatnonzero(~found)
            W = V[rest] if found.any() else V
            for step in (1,) if search is _total else (1, -1):
                if len(W) > 3 and (rows := search(W[::step], odd[rest][::step])):
                    found[rest[::step][rows]] = True
                    break
    return found


def doubts(table: pd.DataFrame, cells: Mapping[str, Cells], kept: np.ndarray) -> list[Doubt]:
    """A doubt on rows that are called a total or a statistic, yet whose numbers do not show it."""
    N = len(table)
    if not cells or N < 3 or not (V := _numbers(table)).size:
        return []
    named = _labelled(cells, _NAMED.fullmatch, N, once=True)
    either = named | _labelled(cells, _BESIDE.fullmatch, N, once=True)
    footer = np.logical_and.accumulate(either[::-1])[::-1]
    # One "Max" or "SD" may be a person or a state.
    suspects = footer if (footer & named).any() or footer.sum() > 1 else np.zeros(N, bool)
    suspects[0] |= named[0]
    for row in np.flatnonzero(_labelled(cells, _HINT.search, N, once=True))[:100]:
        others = np.fmax.reduce(np.delete(V, row, axis=0))
        suspects[row] |= np.sum(V[row] > (1 if named[row] else 1.5) * others) > V.shape[1] / 2
    if not (suspects := suspects & ~kept).any():
        return []
    first = suspects.argmax()
    labels = ((c, c.spellings[c.codes[first]]) for c in cells.values() if c.codes[first] >= 0)
    column, label = next(p for p in labels if _HINT.search(p[1]) or _BESIDE.fullmatch(p[1]))
    rows = column.rows[suspects].tolist()
    what = f"{column.place(label)}, which may sum up other rows, though its numbers do not show it."
    return [Doubt(what, _leave_or_keep(rows))]


def beneath(rows: np.ndarray, summed: list[int], kept: np.ndarray) -> list[Doubt]:
    """A doubt on a few rows under the table's only block of totals, such as "CV" or "last year"."""
    if not summed or ((rows > summed[0]) & (rows < summed[-1])).any():
        return []
    under = rows > summed[-1]
    if under.sum() > min(LONGEST_FOOTER, len(rows) / 2) or not (under & ~kept).any():
        return []
    few = rows[under & ~kept].tolist()
    what = f"The table is summed up in {rows_named(summed)}, yet goes on in {rows_named(few)}."
    return [Doubt(what, _leave_or_keep(few))]


def _leave_or_keep(rows: list[int]) -> dict[str, Options]:
    return {
        f"leave out {rows_named(rows)}": {"skip_rows": rows},
        f"keep {rows_named(rows)}": {"keep_rows": rows},
    }


def _numbers(table: pd.DataFrame) -> np.ndarray:
    """Up to a dozen numeric columns, from both sides of the table."""
    places = [m for m, dtype in enumerate(table.dtypes) if dtype.kind in "iuf"]
    return table.iloc[:, places[:6] + places[6:][-6:]].to_numpy(float)


def _labelled(
    cells: Mapping[str, Cells], test: Callable[[str], object], N: int, once: bool = False
) -> np.ndarray:
    """For each row, whether a short label in it passes the test."""
    found = np.zeros(N, bool)
    for column in cells.values():
        codes = np.arange(len(column.spellings))
        if len(codes) > LONGEST_GROUP:  # These are names, and only the ends are worth the time.
            codes = np.r_[codes[:LONGEST_FOOTER], codes[-LONGEST_FOOTER:]]
        hits = [c for c in codes if len(text := column.spellings[c]) < 40 and test(text)]
        if hits := [code for code in hits if not once or column.counts[code] == 1]:
            found |= np.isin(column.codes, hits)
    return found


def _odd(cells: Mapping[str, Cells], columns: Mapping[str, Column], N: int) -> np.ndarray:
    """The few rows that lack a label where all others have one, or have one all of their own."""
    odd = np.zeros(N, bool)
    for name, column in cells.items():
        ways = [columns[name].values.isna().to_numpy()]
        if columns[name].how.startswith("labels"):
            ways.append(np.r_[column.counts == 1, False][column.codes])
        for rows in ways:
            if rows.sum() <= min(LONGEST_FOOTER, N / 3):
                odd |= rows
    return odd


def _sums(V: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum and the count of each column's values."""
    sums, counts = V.sum(axis=0), np.full(V.shape[1], len(V))
    for m in np.flatnonzero(np.isnan(sums)):
        present = ~np.isnan(V[:, m])
        sums[m], counts[m] = V[:, m][present].sum(), np.count_nonzero(present)
    return sums, counts


def _spread(V: np.ndarray) -> np.ndarray:
    """How far apart ordinary values lie in each column, whatever a few wild ones do."""
    low, high = np.nanpercentile(V[:LONGEST_GROUP], [25, 75], axis=0)
    return high - low


def _units(values: np.ndarray) -> np.ndarray:
    """The place of each number's last digit that is not zero: 0.01 for 1.25, and 100 for 1200."""
    units = np.abs(values) * 1e-9
    for unit in 10.0 ** np.arange(-8, 10):
        whole = np.abs(values - np.round(values / unit) * unit) <= 1e-11 * np.abs(values)
        units = np.where(whole, np.maximum(unit, units), units)
    return units


def _sum_bits(values: np.ndarray, sums: np.ndarray, slack: Any = 1e-9) -> np.ndarray:
    """For each cell, the evidence that it is this sum: −MISS if it is not, and 0 for a gap."""
    agree = np.abs(values - sums) <= slack * np.abs(sums)
    bits = np.log2(np.abs(values) / np.maximum(_units(values), np.abs(values - sums)))
    return np.where(np.isnan(values) | (values == 0), 0, np.where(agree, bits + 1, -MISS))


def _rounded_bits(values: np.ndarray, statistics: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """The same for a statistic such as the mean, which may have been rounded."""
    units = np.minimum(_units(values), 1)
    agree = np.abs(values - statistics) <= units / 2 + 1e-9 * np.abs(statistics)
    return np.where(
        np.isnan(values), 0, np.where(agree, np.log2(np.fmax(spread / units, 1)), -MISS)
    )


def _hinted(V: np.ndarray, hinted: np.ndarray, cells: Mapping[str, Cells]) -> np.ndarray:
    """Rows with a word such as "total", against the rows above, below and all around.

    Rows next to one that is called "SD", "Max" and the like share its fate.
    """
    named = _labelled(cells, _NAMED.fullmatch, len(V))[hinted]
    either = hinted | _labelled(cells, _BESIDE.fullmatch, len(V))
    if _sum_bits(V[hinted], np.nansum(V[~hinted], axis=0)).sum(axis=1).max() >= SURE:
        either = hinted  # They are part of the sum, so SE is Sweden.
    run = np.cumsum(either & ~np.r_[False, either[:-1]]) * either
    aside = np.isin(run, run[hinted])
    if aside.all():  # The word says what was measured, and no row is left to sum up.
        return ~aside
    group = np.cumsum(aside & ~np.r_[False, aside[:-1]])
    plain = pd.DataFrame(V[~aside]).groupby(group[~aside])
    sums, counts = (
        t.reindex(range(group[-1] + 1)).to_numpy() for t in (plain.sum(), plain.count())
    )
    values, below = V[hinted], group[hinted]
    spread, agree = _spread(V[~aside]), np.zeros(len(values), bool)
    everywhere = np.nansum(sums, axis=0), np.nansum(counts, axis=0)
    for total, count in (
        (sums[below - 1], counts[below - 1]),
        (sums[below], counts[below]),
        everywhere,
    ):
        bits = _sum_bits(values, total, slack=2e-3)  # Published parts are rounded.
        most = np.sum(bits > 0, axis=1) >= np.maximum(np.sum(bits < 0, axis=1), 1)
        most &= named | (bits.sum(axis=1) >= ODD_ROW)
        agree |= most | (np.sum(np.where(count > 1, bits.clip(0), 0), axis=1) >= SURE)
        bits = _rounded_bits(values, np.where(count > 1, total / count, np.nan), spread)
        agree |= (bits.sum(axis=1) >= ODD_ROW / 2) & (np.mean(bits < 0, axis=1) < 0.5)
    # Where most such rows do not agree, the word is a level like any other, and the rest is luck.
    if 2 * agree.sum() < len(agree):
        return np.zeros(len(V), bool)
    return np.isin(run, run[hinted][agree])


def _total(V: np.ndarray, odd: np.ndarray) -> list[int]:
    """One row, anywhere, that is the sum of all the others."""
    totals, counts = _sums(V)
    rounding = np.sqrt(counts) * np.fmin.reduce(np.where(V[:20] != 0, _units(V[:20]), np.nan))
    at_peak = (int(np.argmax(column == np.fmax.reduce(column))) for column in V.T)
    for row in {0, len(V) - 1, *at_peak}:
        bits = _sum_bits(V[row], totals - V[row])
        # Published parts are each rounded. So near a miss in one column alone could be luck.
        near = _sum_bits(V[row], totals - V[row], np.minimum(rounding / np.abs(V[row]), 0.01))
        if np.count_nonzero(near > 0) > max(int(np.sum(near < 0)), 1):
            bits = near
        for m in np.flatnonzero(bits > 0):
            others = np.abs(np.nan_to_num(np.delete(V[:, m], row)))
            if np.count_nonzero(others) < 3:
                bits[m] = 0
            elif abs(V[row, m]) > 2.5 * others.max():  # It dwarfs them, as few real values do.
                bits[m] += np.log2(np.count_nonzero(others))
        if bits.sum() >= (ODD_ROW if odd[row] else SURE):
            return [row]
    return []


def _subtotals(V: np.ndarray, odd: np.ndarray) -> list[int]:
    """Rows that each add up the rows since the last, right through the table."""
    for start in 0, 1:  # The first row may be a grand total.
        links = dict(_links(V, start))
        if len(links) > 1 and max(links) >= len(V) - 1 - LONGEST_FOOTER:
            # A design that repeats 1, 2, 3 says the same thing each time.
            evidence = {(m, V[row, m]): bit for row in links for m, bit in enumerate(links[row])}
            if sum(evidence.values()) >= 2 * (ODD_ROW if odd[list(links)].all() else SURE):
                return list(links)
    return []


def _links(V: np.ndarray, start: int) -> Iterator[tuple[int, np.ndarray]]:
    window = 16
    while start + 2 < len(V):
        block = V[start : start + window]
        above = np.nancumsum(block, axis=0)[:-1]
        agree = np.isclose(block[1:], above, rtol=1e-9, atol=0) & (above != 0)
        enough = 2 * agree.sum(axis=1) >= np.maximum(np.sum(np.abs(block[1:]) > 0, axis=1), 1)
        if enough[1:].any():
            n = 1 + int(np.argmax(agree.sum(axis=1)[1:] * enough[1:]))
            yield start + n + 1, _sum_bits(block[n + 1], above[n])
            start, window = start + n + 2, 16
        elif window > min(LONGEST_GROUP, len(V) - start):
            return
        else:
            window *= 8


def _footer(V: np.ndarray, odd: np.ndarray) -> list[int]:
    """The last few rows, if each is a statistic of the rows above them, and one is their mean."""
    longest = min(LONGEST_FOOTER, len(V) - 3)
    head = V[:-longest]
    sums, counts = _sums(head)
    spread = _spread(head)
    for k in range(longest, 0, -1):
        body, tail = V[:-k], V[-k:]
        means = _rounded_bits(tail, sums / counts, spread)
        mean_rows = tail[(np.mean(means < 0, axis=1) <= 0.2) & (means.sum(axis=1) > 0)]
        # The middle of a balanced design is its mean too, but that row has come before.
        if any(not (body == row).all(axis=1).any() for row in mean_rows):
            sd = np.nanstd(body, axis=0, ddof=1)
            statistics = [sums / counts, sums, counts, sd, np.nanstd(body, axis=0), sd**2]
            statistics += [sd / np.sqrt(counts), *np.nanpercentile(body, range(0, 101, 25), axis=0)]
            bits = _rounded_bits(tail[:, None], np.array(statistics), spread)
            fits = np.where(np.mean(bits < 0, axis=2) <= 0.2, bits.sum(axis=2), 0)
            needed = ODD_ROW if odd[-k:].all() else SURE + 2
            distinct = len(set(fits.argmax(axis=1))) == k
            if (
                distinct
                and fits.max(axis=1).min() > 0
                and fits.max(axis=1).sum() >= needed * k**0.5
            ):
                return list(range(len(V) - k, len(V)))
        sums, counts = sums + np.nan_to_num(tail[0]), counts + ~np.isnan(tail[0])
    return []
