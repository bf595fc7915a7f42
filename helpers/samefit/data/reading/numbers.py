"""One cell: a number or a missing value, as people write them."""

import re
from collections.abc import Iterable

MISSING = frozenset(
    spelling
    for word in ["NA", "N/A", "NaN", "NULL", "N.A.", "<NA>"]
    for spelling in (word, word.lower(), word.upper())
) | {"", "N/a", "Null", "\\N", "欠損"}
"""What programs write for a missing value."""

_NO_NUMBER = {"none", "nil", "missing", "unknown", "n.d.", "nd", "なし", "不明", "未回答", "ー"}
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
NARROW |= str.maketrans("−▲△’￥\u00a0\u202f\u2009\u3000", "---'¥    ")
"""Full-width characters and typographers' signs, as plain ones."""

_SURELY_DECIMAL = re.compile(r"-?[0-9]+([.,])(?:[0-9]{1,2}|[0-9]{4,})")

_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩]|(?:USD|EUR|GBP|JPY|CHF|CNY|INR|CAD|AUD)"
_UNIT = rf"%|{_CURRENCY}|°?(?:[^\W\d_]|[℃㎡]){{1,10}}[23]?(?:/[a-z]{{1,4}}[23²³]?)?|°"
_DRESSED = re.compile(
    rf"'?(?P<sign>[+-]?)(?P<before>{_CURRENCY}|[<>≤≥~]|) ?"
    r"(?P<body>[+-]?[0-9.,](?:[0-9.,' ]*[0-9])?(?:\.$)?"
    rf"(?:[eE][+-]?[0-9]+)?) ?(?!(?:st|nd|rd|th)$)(?P<after>{_UNIT})?"
)


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    lakhs = r"|(?:,\d\d)+,\d{3}" if grouping == "," else ""
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{grouping}' ]\d{{3}})+{lakhs})(?:[{decimal}]\d*)?"
    plain = rf"(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"[+-]?(?:{grouped}|{plain})")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


def split_unit(cell: str) -> tuple[str, str] | None:
    """Split a cell such as ``-$1,200`` or ``45 %`` into its digits and its unit, if it has both."""
    if len(cell) > 60:
        return None
    cell = cell.translate(NARROW).strip()
    if cell.endswith(")"):  # An accountant's minus.
        cell = cell[:-1].replace("(", "-", 1)
    elif re.fullmatch(r"[$€£¥] *-", cell):  # And an accountant's zero.
        cell = cell.replace("-", "0")
    cell = " ".join(cell.split())
    found = _DRESSED.fullmatch(cell)
    if not found or not any(map(str.isdigit, found["body"])):
        return None
    return found["sign"] + found["body"], found["before"] + (found["after"] or "")


def plain(digits: str, decimal: str) -> str | None:
    """The digits as Python writes them, or None if they make no sense with this decimal mark."""
    return digits.translate(_PLAIN[decimal]) if _PATTERNS[decimal].fullmatch(digits) else None


def marks(cell: str) -> set[str]:
    """The decimal marks with which a cell is a number: both for 12 or 1,200, and none for text."""
    if found := _SURELY_DECIMAL.fullmatch(cell):  # The commonest case, and much quicker to see.
        return {found[1]}
    parts = split_unit(cell)
    return {mark for mark in _PATTERNS if parts and plain(parts[0], mark)}


def is_blank(cell: str) -> bool:
    """Whether a cell is a program's word for no value, or only a sign such as - or ? or :."""
    if cell in MISSING or _SHEET_ERROR.fullmatch(cell):
        return True
    return len(cell) < 6 and not any(map(str.isalnum, cell)) and not split_unit(cell)


def is_missing(cell: str) -> bool:
    """Whether a cell, among numbers, stands for no number. Among labels, "none" is an answer."""
    return is_blank(cell) or cell.upper() in MISSING or cell.lower() in _NO_NUMBER


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether at least half of the cells that are not missing are numbers."""
    votes = [bool(marks(cell)) for cell in cells if not is_missing(cell)]
    return any(votes) and 2 * sum(votes) >= len(votes)
