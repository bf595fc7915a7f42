"""From a text to its content words."""

import re
import unicodedata
from collections.abc import Collection

import regex

from samefit.data.reading import japanese
from samefit.data.reading.prose import without_html

# Python's own \w leaves out the marks that are the vowels of Hindi, but it is the faster.
_ASCII_WORD = re.compile(r"[a-z](?:[a-z0-9]+|(?='[a-z]))(?:'[a-z]+)*")
_WORD = regex.compile(r"\p{L}(?:[\p{L}\p{M}\p{N}\u200c\u200d]+|(?='\p{L}))(?:'[\p{L}\p{M}]+)*")
_ADDRESS = re.compile(r"https?://[!-~]+|www\.[!-~]+|\x1b\[[0-9;]*m")  # And a terminal's colours.
_CLITIC = re.compile(r"'(?:s|ll|ve|re|d|m)\b")
_APOSTROPHE = re.compile("[’‘ʼ´]")
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u2060\ufeff]|(?<=i)\u0307"
)  # İ leaves its dot in lower case.
_ELIDING = {"Catalan", "French", "Italian"}


def normalised(text: str) -> str:
    """In lower case, with full-width letters and curly apostrophes made plain."""
    if text.isascii():
        return text.lower().replace("`", "'")
    text = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", text))
    return _INVISIBLE.sub("", text.lower()).replace("`", "'")


def cleaned(text: str) -> str:
    """Normalised, and without what is not for reading aloud."""
    text = normalised(without_html(text))
    if "://" in text or "www." in text or "\x1b" in text:
        text = _ADDRESS.sub(" ", text)
    return japanese.without_notes(text) if japanese.is_in(text) else text


def spaced_words(text: str) -> list[str]:
    """The words of two letters or more in a cleaned text that has spaces between them."""
    pattern = _ASCII_WORD if text.isascii() else _WORD
    if "'" not in text:
        return pattern.findall(text)
    # "Cat's" is a cat, "doesn't" is nothing, and "o'clock" is one word.
    return [word for word in pattern.findall(_CLITIC.sub(" ", text)) if not word.endswith("n't")]


class Analyser:
    """Call it with a text to get the words. Japanese is cut as Japanese wherever it stands.

    Attributes
    ----------
    parts : dict
        For each Japanese compound met so far, the words that it is made of.
    """

    def __init__(self, stop_words: Collection[str], language: str) -> None:
        self.parts: dict[str, list[str]] = {}
        self._elides = language in _ELIDING
        self._stop = set(map(normalised, stop_words))

    def also_stop(self, typed: Collection[str]) -> None:
        """Leave out these words too, in the form in which they would be counted."""
        for word in typed:
            if len(counted := self(word)) == 1:
                self._stop.update(counted)
            self._stop.add(normalised(word))

    def __call__(self, text: str) -> list[str]:
        text, stop = cleaned(text), self._stop
        if japanese.is_in(text):
            words = spaced_words(japanese.LETTERS.sub(" ", text)) + self._japanese(text)
        else:
            words = spaced_words(text)
        if self._elides and "'" in text:
            words = [rest for word in words if len(rest := self._unelided(word)) > 1]
        return [word for word in words if word not in stop]

    def _japanese(self, text: str) -> list[str]:
        words = []
        for parts in japanese.compounds(text, self._stop):
            words.append("".join(parts))
            if len(parts) > 1:
                self.parts[words[-1]] = [part for part in parts if part not in self._stop]
        return words

    @staticmethod
    def _unelided(word: str) -> str:
        """The eau of l'eau. What is cut short is an article or the like, so aujourd'hui stays."""
        short, _, rest = word.partition("'")
        return rest if rest and (len(short) <= 5 or short.endswith("qu")) else word
