"""The course's data. All of it loads offline; credits and licences are in files/CREDITS.md."""

from samefit.data.corpora import Corpus, digits, foldoc, sotu, tiny_corpus
from samefit.data.reading.source import Upload, sample
from samefit.data.sound import Melody, melody
from samefit.data.tables import Table, diabetes, longley, penguins, tecator

__all__ = [
    "Corpus",
    "Melody",
    "Table",
    "Upload",
    "diabetes",
    "digits",
    "foldoc",
    "longley",
    "melody",
    "penguins",
    "sample",
    "sotu",
    "tecator",
    "tiny_corpus",
]
