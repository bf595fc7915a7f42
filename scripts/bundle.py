"""What the derivation scripts share: counting words, and writing the bundled files."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

FILES = Path(__file__).resolve().parents[1] / "helpers" / "samefit" / "data" / "files"

# scikit-learn's stop words include some that name subjects in these corpora.
STOP_WORDS = ENGLISH_STOP_WORDS - {"bill", "interest", "system", "fire"}


def write_table(name: str, frame: pd.DataFrame, columns: dict[str, str]) -> None:
    """Write the chosen columns under their new names. The last is the target."""
    table = frame[list(columns)].rename(columns=columns)
    table.to_csv(FILES / f"{name}.csv", index=False, float_format="%.10g", lineterminator="\n")


def write_corpus(
    name: str,
    texts: Sequence[str],
    documents: Sequence[str],
    labels: Sequence[str] | Sequence[int],
    *,
    stop_words: Iterable[str],
    min_documents: int,
    min_tokens: int,
) -> None:
    """Keep texts with min_tokens content words, and count words in min_documents of those."""
    stop = STOP_WORDS | set(stop_words)

    def content_words(text: str) -> list[str]:
        # Contractions are matched whole and dropped, or "doesn't" would leave "doesn".
        tokens = re.findall(r"\w+(?:'\w+)?", re.sub(r"'s\b", "", text.lower().replace("’", "'")))
        return [word for word in tokens if len(word) > 2 and word.isalpha() and word not in stop]

    bags = [content_words(text) for text in texts]
    kept = [j for j, bag in enumerate(bags) if len(bag) >= min_tokens]
    counter = CountVectorizer(analyzer=list, min_df=min_documents)
    F = counter.fit_transform([bags[j] for j in kept]).T.tocsr()
    F.sort_indices()
    np.savez_compressed(
        FILES / f"{name}.npz",
        counts=F.data.astype(np.min_scalar_type(F.data.max())),
        indices=F.indices.astype(np.min_scalar_type(F.shape[1])),
        indptr=F.indptr.astype(np.int32),
        words=counter.get_feature_names_out().astype(str),
        documents=np.array(documents)[kept],
        labels=np.array(labels)[kept],
    )
