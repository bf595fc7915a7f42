"""Japanese into whole content words, by Sudachi.

Its small dictionary knows the parts of a word, such as 冷蔵 and 庫, so they are joined here by
their parts of speech. The next dictionary up knows the wholes, and is 83 MB larger.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple

import regex

LETTERS = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]+")

# A word is also looked up by Sudachi's standard spelling, so 有る stands for ある too. One that is
# listed in kana is left out only when it is written so: 見る is to see, and みる mostly a helper.
_LIGHT_WORDS = "為る 有る 居る 成る 出来る 無い 言う いい よい やる くる いく みる よる おく つく"
_HELPER_VERBS = "致す 頂く 下さる 御座る 参る 申す 為さる いらっしゃる おる しまう くれる もらう"
_FORMAL_NOUNS = "こと 事 物 為 時 所 様 よう 方 内 うち 訳 筈 中 上 際 他 場合 的"
_IN_PARTICLES = "関する 対する 於く"
STOP_WORDS = frozenset(f"{_LIGHT_WORDS} {_HELPER_VERBS} {_FORMAL_NOUNS} {_IN_PARTICLES}".split())

# Titles, plurals, "each" and "about" leave a word what it was.
_TITLES = {"さん", "ちゃん", "君", "氏"}
_LOOSE_AFFIXES = {"達", "等", "ら", "各", "約", "第"}
_HONORIFIC = "御"

_LAYOUT = regex.compile(r"※?\[#[^\[\]\n]*\]|《[\p{Hiragana}\p{Katakana}ー・ ]+》")
_READING = regex.compile(r"(?<=\p{Han})\(\p{Hiragana}+\)")
_PIECE = regex.compile(r"[^。\n]{1,10000}")  # The tokeniser takes at most about 49 kB at once.
_KATAKANA = regex.compile(r"[\p{Katakana}ー]+")


class _Part(NamedTuple):
    role: str
    written: str
    form: str
    standard: str


def is_in(text: str) -> bool:
    """Whether the text has any kana or kanji."""
    return not text.isascii() and LETTERS.search(text) is not None


def without_notes(text: str) -> str:
    """Normalised text without its ruby readings and its typesetter's notes."""
    return _READING.sub("", _LAYOUT.sub("", text))


def compounds(text: str, stop: Collection[str]) -> Iterator[list[str]]:
    """The nouns, verbs and adjectives in their dictionary forms, each in a list of its own.

    Nouns that follow one another, such as 携帯 and 電話, share a list.
    """
    for piece in _PIECE.findall(text):
        nouns: list[str] = []
        for parts in _words(piece):
            word, standard = _spellings(parts)
            wanted = bool(word) and word not in stop and standard not in stop
            # A typed stop word stays in its compound: without 電話, 携帯電話 is still a word.
            if word and parts[-1].role in ("noun", "suffix") and standard not in STOP_WORDS:
                nouns.append(word)
                continue
            if nouns:
                yield nouns
                nouns = []
            if wanted:
                yield [word]


def _spellings(parts: list[_Part]) -> tuple[str, str]:
    """A word's dictionary form and its standard spelling, which are empty if it is no word."""
    if not parts or parts[-1].role == "prefix":
        return "", ""
    if parts[0].standard == _HONORIFIC and len(parts[1].written) > 1:
        parts = parts[1:]  # ご連絡 is a polite 連絡, but お金 is no 金.
    start = "".join(part.written for part in parts[:-1])
    return start + parts[-1].form, start + parts[-1].standard


def _words(piece: str) -> Iterator[list[_Part]]:
    """The parts of each word, with an empty list wherever something else stands, and at the end."""
    word: list[_Part] = []
    role = "other"
    for token in _tokeniser().tokenize(piece):
        role = _role(token, role)
        if role in ("other", "number", "link"):
            if word:
                yield from (word, [])
                word = []
            continue
        part = _Part(role, token.surface(), token.dictionary_form(), token.normalized_form())
        if word and _joins(word, part):
            word.append(part)
            continue
        if word:
            yield word
        word = [part]
        if role in ("suffix", "title"):  # With nothing to lean on, as after a verb.
            word = []
            yield word
    yield from (word, [])


def _joins(word: list[_Part], part: _Part) -> bool:
    last = word[-1]
    if part.role == "title":
        return word[0].standard == _HONORIFIC and len(word) > 1  # As in お母さん.
    if last.role == "prefix":
        return part.role != "suffix"
    if last.role == "verb":
        return False
    if part.role == "time":
        return len(part.written) == 1 and part.standard not in STOP_WORDS  # As in 土曜日.
    if part.role != "noun" or last.role == "time":
        return part.role == "suffix"
    # A lone kanji beside a noun works as an affix, as in 洗濯機.
    lone = len(part.written) == 1 or (len(last.written) == 1 and last.role == "noun")
    return lone or _KATAKANA.fullmatch(last.written + part.written) is not None


def _role(token: Any, before: str) -> str:
    kind, subkind, use = token.part_of_speech()[:3]
    if subkind == "数詞" or (before == "number" and (kind == "接尾辞" or "助数詞" in use)):
        return "number"  # With its counter, as in 3回.
    if subkind == "接続助詞" and token.surface() in ("て", "で"):
        return "link"
    if kind in ("動詞", "形容詞"):  # After て, some only help the verb before them.
        return "other" if before == "link" and subkind == "非自立可能" else "verb"
    if kind not in ("名詞", "形状詞", "接頭辞", "接尾辞") or not is_in(token.surface()):
        return "other"
    if kind in ("名詞", "形状詞"):
        return "other" if subkind == "助動詞語幹" else "time" if use == "副詞可能" else "noun"
    if token.normalized_form() in _LOOSE_AFFIXES or subkind in ("動詞的", "形容詞的"):
        return "other"
    if token.normalized_form() in _TITLES:
        return "title"
    return "prefix" if kind == "接頭辞" else "suffix"


@cache
def _tokeniser() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small").tokenizer()
