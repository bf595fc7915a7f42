"""From texts to the matrix of their words' counts."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy.sparse import csc_array, csr_array

from samefit import progress
from samefit.data.reading.words import Analyser

MAX_WORDS = 1_000_000


def count_words(
    texts: Sequence[str], analyse: Analyser, min_documents: int
) -> tuple[csr_array, list[str]]:
    """Every word's counts, M × N, and the words in the order that they were met.

    A compound that is in fewer than `min_documents` gives its counts to its parts.
    """
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens, ends = array("i"), [0]
    with progress.bar("Counting words", len(texts)) as tick:
        for text in texts:
            tokens.extend(map(numbers.__getitem__, analyse(text)))
            ends.append(len(tokens))
            if len(numbers) > MAX_WORDS:
                raise ValueError(
                    f"There are more than the limit of {MAX_WORDS:,} different words: "
                    "use a part of the text."
                )
            tick(len(ends))
    rows = np.asarray(tokens)
    ones, starts = np.ones_like(rows), np.array(ends, rows.dtype)
    F = csc_array((ones, rows, starts), (len(numbers), len(texts))).tocsr()
    F.sum_duplicates()
    if analyse.parts:
        moves = [
            (numbers[heir], old)
            for (word, old), spread in zip(list(numbers.items()), np.diff(F.indptr), strict=True)
            for heir in (analyse.parts.get(word, [word]) if spread < min_documents else [word])
        ]
        where = tuple(np.array(moves, dtype=int).reshape(-1, 2).T)
        F = csr_array((np.ones(len(moves), dtype=int), where), (len(numbers), F.shape[0])) @ F
        F.sort_indices()
    return F.astype(np.int64), list(numbers)
