"""`read_corpus`."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from samefit import progress
from samefit.data.corpora import Corpus
from samefit.data.reading import words as tokens
from samefit.data.reading.source import Source, Upload, check_size, decode, load

MAX_DOCUMENTS = 1_000_000
MAX_WORDS = 1_000_000

_TEXTS, _TABLES = (".txt", ".text", ".md", ".markdown"), (".csv", ".tsv", ".xlsx", ".xlsm")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OwnCorpus(Corpus):
    """The result of `read_corpus`. ``documents`` holds file names, or else the texts themselves.

    Attributes
    ----------
    texts : (N,) array of str
    min_documents : int
        The cut-off that was used.
    notes : list of str
        Sentences on anything that was left out.
    """

    texts: np.ndarray
    min_documents: int
    notes: list[str] = field(default_factory=list)
    _analyse: Callable[[str], list[str]]
    _rows: dict[str, int]

    def count(self, texts: str | Sequence[str]) -> csr_array:
        """Count new texts over the same words, as an M × N_new matrix for ``fold_in``."""
        texts = [texts] if isinstance(texts, str) else texts
        cells = [
            (self._rows[word], j)
            for j, text in enumerate(texts)
            for word in self._analyse(text)
            if word in self._rows
        ]
        where = tuple(np.array(cells, dtype=int).reshape(-1, 2).T)
        return csr_array((np.ones(len(cells), dtype=int), where), (len(self.words), len(texts)))


def read_corpus(
    path: Source | Sequence[Source],
    *,
    column: str | None = None,
    encoding: str = "utf-8",
    stop_words: Collection[str] | None = None,
    extra_stop_words: Collection[str] = (),
    min_documents: int | None = None,
    max_share: float = 1.0,
    **table_options: Any,
) -> OwnCorpus:
    """Read documents in English or Japanese, and count their words.

    Parameters
    ----------
    path : path, Upload, or a list of them
        A folder or a list of text or Markdown files, each of which is a document; one such file,
        with a document on each line; or a table, with a document in each row.
    column : str, optional
        The table's column of text. It is needed only if several could be meant.
    encoding : str
    stop_words : list of str, optional
        Words to leave out, in place of the default list.
    extra_stop_words : list of str
        Words to leave out as well.
    min_documents : int, optional
        Keep the words that occur in at least this many documents. By default that is 1 for
        under 30 documents, 2 for under 1,000, and otherwise 5.
    max_share : float
        Keep the words that occur in at most this share of the documents.
    **table_options
        For `read_table`.

    Returns
    -------
    OwnCorpus
    """
    from sklearn.feature_extraction.text import CountVectorizer

    names, texts, notes = _documents(path, column, encoding, table_options)
    N = len(texts)
    if not 0 < N <= MAX_DOCUMENTS:
        raise ValueError(f"Found {N:,} documents: give from 1 to the limit of {MAX_DOCUMENTS:,}.")
    least = (1 if N < 30 else 2 if N < 1000 else 5) if min_documents is None else min_documents
    if least < 1 or not 0 < max_share <= 1:
        raise ValueError("min_documents must be at least 1, and max_share above 0 and at most 1.")
    stop = tokens.default_stop_words() if stop_words is None else listed(stop_words)
    analyse = tokens.analyser([*stop, *listed(extra_stop_words)])

    seen: set[str] = set()
    with progress.bar("Counting words", N) as tick:

        def counted(j: int) -> list[str]:
            seen.update(found := analyse(texts[j]))
            if len(seen) > MAX_WORDS:
                raise OverflowError
            tick(j)
            return found

        counter = CountVectorizer(analyzer=counted, min_df=least, max_df=float(max_share))
        try:
            F = csr_array(counter.fit_transform(range(N)).T)
        except OverflowError:
            raise ValueError(
                f"There are more than the limit of {MAX_WORDS:,} different words."
            ) from None
        except ValueError:
            raise ValueError(
                f"No word is left of the {len(seen):,} in these {N:,} documents: check the files, "
                f"lower min_documents (now {least}), raise max_share, or use fewer stop words."
            ) from None

    if cut := len(seen) - F.shape[0]:
        too_common = f", or in over {max_share:.0%} of them" if max_share < 1 else ""
        notes.append(
            f"Left out {cut:,} words that are in fewer than {least} documents{too_common}."
        )
    if empty := int(np.sum(F.sum(axis=0) == 0)):
        notes.append(f"{empty:,} document(s) have no word left, and stay as columns of zeros.")
    return OwnCorpus(
        F,
        counter.get_feature_names_out(),
        np.array(names, dtype=object),
        texts=np.array(texts, dtype=object),
        min_documents=least,
        notes=notes,
        _analyse=analyse,
        _rows=counter.vocabulary_,
    )


def listed(words: Collection[str]) -> Collection[str]:
    """Words from a list, or from one string with spaces or commas between them."""
    return re.findall(r"[^\s,、]+", words) if isinstance(words, str) else words


def _documents(
    path: Source | Sequence[Source], column: str | None, encoding: str, options: dict[str, Any]
) -> tuple[list[str], list[str], list[str]]:
    """The documents' names and texts, and notes."""
    if isinstance(path, list | tuple):
        return _files([load(source) for source in path], encoding, [])
    source: Any = path
    if not isinstance(source, Upload) and (folder := Path(source).expanduser()).is_dir():
        found = sorted(p.relative_to(folder) for p in folder.rglob("*") if p.is_file())
        found = [p for p in found if not any(part.startswith(".") for part in p.parts)]
        kept = [p for p in found if p.suffix.lower() in _TEXTS]
        check_size(folder.name, sum((folder / p).stat().st_size for p in kept))
        others = len(found) - len(kept)
        notes = [f"Left out {others} file(s) that are not .txt or .md."] if others else []
        return _files(
            [Upload(p.as_posix(), (folder / p).read_bytes()) for p in kept], encoding, notes
        )

    file = load(source)
    if column is not None or options or Path(file.name).suffix.lower() in _TABLES:
        texts, notes = _column(file, column, encoding, options)
        return texts, texts, notes
    lines = [line.strip() for line in re.split("[\r\n]", _prose(file, encoding))]
    texts = [line for line in lines if line]
    return texts, texts, []


def _files(
    files: list[Upload], encoding: str, notes: list[str]
) -> tuple[list[str], list[str], list[str]]:
    check_size("The set of files", sum(len(file.content) for file in files))
    return [file.name for file in files], [_prose(file, encoding).strip() for file in files], notes


def _prose(file: Upload, encoding: str) -> str:
    """A file's text; for Markdown, without its code, link targets, tags and front matter."""
    if Path(file.name).suffix.lower() in (".pdf", ".rtf", ".doc", ".docx", ".odt"):
        raise ValueError(f"{file.name} is not plain text: save it as .txt.")
    text = decode(file, encoding)
    if Path(file.name).suffix.lower() not in (".md", ".markdown"):
        return text
    from markdown_it import MarkdownIt

    pieces = []
    for block in MarkdownIt().parse(re.sub(r"(?s)\A---\s+[\w-]+:.{0,5000}?\n---\s", "", text)):
        if block.type == "html_block":
            pieces.append(re.sub(r"<[^<>]*>", " ", block.content))
        for part in block.children or ():
            pieces.append(
                part.content
                if part.type in ("text", "code_inline")
                else "\n" * ("break" in part.type)
            )
        pieces.append("\n")
    return "".join(pieces)


def _column(
    file: Upload, column: str | None, encoding: str, options: dict[str, Any]
) -> tuple[list[str], list[str]]:
    from samefit.data.reading.table import read_table

    table = read_table(file, encoding=encoding, **{**options, "text": True}).fillna("")
    lengths = {
        name: np.mean([sum(map(str.isalpha, text)) for text in table[name][:1000]])
        for name in table
    }
    if column is None:
        likely = [name for name in table if lengths[name] > max(lengths.values()) / 2]
    else:
        likely = [name for name in table if name.casefold() == column.strip().casefold()]
    if len(likely) != 1:
        raise ValueError(f"Pass column= to say which holds the text: one of {list(table)[:30]}.")
    if (
        len(table.columns) == 1
        and "header" not in options
        and len(likely[0]) > max(20, lengths[likely[0]] / 2)
    ):
        raise ValueError(
            "The header reads like a document: pass header=0 if it is one, or header=1."
        )
    return list(table[likely[0]]), [*table.attrs["notes"], f"The text is the column {likely[0]}."]
