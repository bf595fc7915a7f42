"""Telling numbers that only name a row or a place from numbers that measure something."""

import re
import unicodedata

import numpy as np

_NAMING = {"id", "uid", "uuid", "idnum", "idno", "idnr", "rownames", "rowid", "rownum", "zip"}
_NAMING |= {"zipcode", "postcode", "postalcode", "plz", "code", "fips", "番号", "コード"}
_WHO = {"subject", "participant", "patient", "respondent"}
_NUMBERED = {"no", "nr", "#", "names", "unnamed", "sku"}
_PERHAPS = {"num", "number", "key", "idx", "row", "obs", "case", "index"}
_PERHAPS |= {"phone", "telephone", "tel", "serial", "seq"}
_TIMES = {"age", "year", "quarter", "month", "week", "day", "hour", "minute", "second", "time", "t"}
_TIMES |= {"period", "年齢", "年", "月", "週", "日", "時"}
_MEASURING = {"of", "per", "on", "in", "by", "for", "to"}


def why_identifier(name: str, values: np.ndarray) -> str:
    """The evidence that these numbers, which have no gaps, are identifiers; or ""."""
    words = _words(name)
    low, high, N = values.min(), values.max(), len(values)
    if (values % 1).any() or low < 0 or high - low < 2:  # Any two values make a fair indicator.
        return ""
    head = "" if not words or _MEASURING.intersection(words[1:]) else words[-1]
    who = bool(words) and words[0] in _WHO and set(words[1:]) <= _NUMBERED | {"num", "number"}
    if (
        who
        or head in _NAMING
        or "id" in words[:1] + words[-2:]
        or head.endswith(("番号", "コード"))
    ):
        return "its name and its whole numbers mark it as an identifier"

    years = low >= 1800 and high <= 2100
    timed = any(word.removesuffix("s") in _TIMES for word in words)
    if years or timed or len(np.unique(values)) < N:
        return ""
    dense = high - low < 1.25 * N
    if N > 9 and dense and (np.diff(values) > 0).all() and (low <= 1 or low >= 1000):
        return "it counts the rows, like an identifier"
    # Such as customerid and empno, but not paid or fluid.
    joined = re.fullmatch(r"\w{2,}([^aou]id|[^aeiou]no|nr|nummer)", head)
    hinted = head in _PERHAPS | _NUMBERED or bool(joined)
    if head == "index" and len(words) > 1:  # A price index is a measure.
        hinted = words[-2] in _PERHAPS
    one_width = len(f"{low:.0f}") == len(f"{high:.0f}") > 3
    numbered = head in _NUMBERED and name != "NO"  # Nitric oxide.
    if hinted and (numbered or high - low < 3 * N or one_width or (np.diff(values) > 0).all()):
        return "every row has its own whole number, like an identifier"
    return ""


def _words(name: str) -> list[str]:
    """Cut at spaces and signs, at capitals as in PassengerId, and between scripts as in 社員ID."""
    name = unicodedata.normalize("NFKC", name)
    return [
        word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f]+|#", name)
    ]
