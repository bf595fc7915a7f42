"""From a text in English or Japanese to its content words."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

_JAPANESE = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_WORD = re.compile(r"[^\W\d_][^\W_]+(?:'[a-z]+)?")
_ADDRESS = re.compile(r"https?://[!-~]+|\x1b\[[0-9;]*m")  # And a terminal's colour codes.
_LATIN = re.compile(r"([a-z\u00df-\u024f][0-9a-z'\u00df-\u024f]*)")
_PIECE = re.compile(r"[^。\n]{1,10000}")  # The tokeniser takes at most about 49 kB at once.

# scikit-learn's list holds these, but they can be the very subject of a text.
_NOT_STOP = {
    "bill",
    "computer",
    "fire",
    "interest",
    "mill",
    "mine",
    "name",
    "system",
    "thick",
    "thin",
}
_MORE_STOP = {
    "did",
    "does",
    "doing",
    "just",
    "like",
    "said",
    "says",
    "shall",
    "use",
    "used",
    "using",
}
_JAPANESE_STOP = {
    *(
        "する",
        "ある",
        "いる",
        "なる",
        "できる",
        "ない",
        "いう",
        "くる",
        "いく",
        "みる",
        "よる",
        "おく",
    ),
    *("しまう", "くれる", "もらう", "おる", "やる", "つく", "よい", "いい", "いただく", "くださる"),
    *("こと", "もの", "ため", "とき", "ところ", "よう", "ほう", "うち", "わけ", "はず", "中", "的"),
}


@cache
def default_stop_words() -> frozenset[str]:
    """The words that are left out unless you say otherwise."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return (ENGLISH_STOP_WORDS - _NOT_STOP) | _MORE_STOP | _JAPANESE_STOP


@cache
def _sudachi() -> tuple[Any, Any]:
    from sudachipy import Dictionary

    dictionary = Dictionary(dict="small")
    parts = ("名詞", "動詞", "形容詞", "形状詞")
    content = dictionary.pos_matcher(
        lambda pos: pos[0] in parts and pos[1] not in ("数詞", "助動詞語幹")
    )
    return dictionary.tokenizer(), content


def normalised(text: str) -> str:
    """In lower case, with full-width letters and curly apostrophes made plain."""
    return (
        text if text.isascii() else unicodedata.normalize("NFKC", text).replace("’", "'")
    ).lower()


def analyser(stop_words: Collection[str]) -> Callable[[str], list[str]]:
    """A function from a text to its words. Japanese ones are given in their dictionary form."""
    stop = frozenset(map(normalised, stop_words))

    def english(text: str) -> list[str]:
        words = _WORD.findall(text)
        if "'" in text:  # "Cat's" is a cat, and "doesn't" is nothing.
            words = [word.partition("'")[0] for word in words if not word.endswith("n't")]
        return words

    def japanese(text: str) -> list[str]:
        tokeniser, content = _sudachi()
        words = english(" ".join(_LATIN.findall(text)))
        for piece in _PIECE.findall(text):
            for token in tokeniser.tokenize(piece):
                if content(token) and _JAPANESE.search(token.surface()):
                    words.append(token.dictionary_form())
        return words

    def analyse(text: str) -> list[str]:
        text = _ADDRESS.sub(" ", normalised(text))
        split = english if text.isascii() or not _JAPANESE.search(text) else japanese
        return [word for word in split(text) if word not in stop]

    return analyse
