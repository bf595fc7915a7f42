"""Which language the documents are in, known by its script and its stop words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from unicodedata import name as character_name

import regex
import stop_words as library

from samefit.data.reading import japanese
from samefit.data.reading.doubts import Doubt, Options, Unclear
from samefit.data.reading.words import cleaned, normalised, spaced_words

SAMPLE_DOCUMENTS, SAMPLE_CHARACTERS = 200, 40_000
MAIN_SHARE, FURTHER_SHARE = 0.15, 0.08
"""The share of the tokens that a language's stop words must make up, for it to count."""

# scikit-learn's list holds these, but they can be the very subject of a text.
_NOT_STOP = "bill computer fire interest mill mine name system thick thin"
_MORE_STOP = "did does doing just like said says shall use used using"
# Chinese needs a tokeniser of its own, and the library's Greek is that of the ancients.
_NO_USE = {"chinese", "greek"}
_UNSPACED_SCRIPTS = {"Thai", "Lao", "Khmer", "Myanmar", "Tibetan"}
# Their little words are written onto the next word, so stop words are too few to know them by.
_KNOWN_BY_SCRIPT = {"Hangul": "Korean", "Hebrew": "Hebrew"}
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
_HAN_CLAUSE = regex.compile(r"\p{Han}{4}[,。!?]|\p{Han}{12}")


def languages() -> list[str]:
    """The languages that `read_corpus` has stop words for."""
    return sorted(name.title() for name in set(library.AVAILABLE_LANGUAGES) - _NO_USE)


def named(language: str) -> str:
    """The language's name as `languages` spells it."""
    if (name := str(language).strip().title()) not in languages():
        raise ValueError(f"language is {language!r}: give one of {', '.join(languages())}.")
    return name


@cache
def stop_words(language: str) -> frozenset[str]:
    """The words of this language that are left out unless you say otherwise."""
    if language == "Japanese":
        return japanese.STOP_WORDS
    if language != "English":
        return frozenset(map(normalised, library.get_stop_words(language.lower())))
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return (ENGLISH_STOP_WORDS - set(_NOT_STOP.split())) | set(_MORE_STOP.split())


def detect(texts: Sequence[str], source: str, need_stop_words: bool) -> list[str]:
    """The languages of the texts, the main one first. A bare list of words may show none."""
    chosen = texts[:: -(-len(texts) // SAMPLE_DOCUMENTS)]
    sample = "\n".join(cleaned(text[: SAMPLE_CHARACTERS // len(chosen)]) for text in chosen)
    script = _script(sample)
    if script in _UNSPACED_SCRIPTS or (script == "Han" and _is_chinese(sample)):
        name = "Chinese" if script == "Han" else f"the {script} script"
        cures = {"it is Japanese": {"language": "Japanese"}} if script == "Han" else {}
        raise Unclear(
            Doubt(
                f"{source} seems to be in {name}, which has no spaces between its words. Of such "
                "languages only Japanese can be read here, so use a translation.",
                cures,
            )
        )
    found = _by_stop_words(Counter(spaced_words(japanese.LETTERS.sub(" ", sample))), script)
    if script == "Han":
        return ["Japanese", *found]
    if not found and script in _KNOWN_BY_SCRIPT:
        return [_KNOWN_BY_SCRIPT[script]]
    if not found and script != "Latin" and need_stop_words:
        raise Unclear(_no_stop_words(source, script))
    return found


def _no_stop_words(source: str, script: str) -> Doubt:
    alike = [name for name in languages() if _script("".join(stop_words(name))) == script]
    cures: dict[str, Options] = {"keep every word": {"stop_words": []}}
    return Doubt(
        f"{source} is in the {script} script, but seems to be in no language that we have stop "
        "words for, so its commonest words would head every topic.",
        cures | {f"it is {name}": {"language": name} for name in alike},
    )


def _script(sample: str) -> str:
    """The script that most of the text is in, such as "Latin". Kana count as "Han"."""
    letters: Counter[str] = Counter()
    for character, count in Counter(sample).items():
        if japanese.is_in(character):
            letters["Han"] += 3 * count  # One says about as much as three letters.
        elif character.isalpha():
            letters[character_name(character, "?").split()[0].title()] += count
    return max(letters, key=letters.__getitem__, default="Latin")


def _is_chinese(sample: str) -> bool:
    """A Japanese list of nouns has no kana either, but it has no clauses and no foreign forms."""
    han = "".join(_HAN.findall(sample))
    if len(_KANA.findall(sample)) > 0.05 * len(han):
        return False
    foreign = han.encode("cp932", "replace").count(b"?")
    return foreign > 0.02 * len(han) or _HAN_CLAUSE.search(sample) is not None


def _by_stop_words(words: Counter[str], script: str) -> list[str]:
    """Take the language whose stop words cover the most tokens, and so on with the rest."""
    # A few words can belong to any language by chance, as "war" and "die" do to German.
    fewest = 3 if script == "Latin" else 1
    candidates = ["English", *(name for name in languages() if name != "English")]
    rest = set(words)
    found: list[str] = []
    while True:
        hits = {name: rest & stop_words(name) for name in candidates}
        covered = {name: sum(words[word] for word in hits[name]) for name in candidates}
        best = max(covered, key=covered.__getitem__)
        share, least = (FURTHER_SHARE, 10) if found else (MAIN_SHARE, fewest)
        if covered[best] < share * words.total() or len(hits[best]) < least:
            return found
        found.append(best)
        rest -= hits[best]
