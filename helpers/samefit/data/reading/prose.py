"""From marked-up or wrapped text to plain prose."""

import html
import re

import numpy as np
import regex

HEAD = 50_000
"""Characters from which a file's layout is judged."""

_ENTITY = re.compile(r"&(?:amp;)*(#?\w+;)")
_UNREAD = re.compile(r"(?is)<(rt|rp|script|style)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->")
_RUBY_TAG = re.compile(r"(?i)</?r(?:uby|b)>")
_TAG = re.compile(r"(?i)</?[a-z][a-z0-9]*(?:\s+[\w-]+=[^<>]*)?\s*/?>")
_FRONT_MATTER = re.compile(r"(?s)\A---\s+[\w-]+:.{0,5000}?\n---(?=\s)")
# Aozora Bunko explains its ruby between two rules, and ends with the edition that it copied.
_AOZORA = re.compile(r"(?s)\n-{20,}\n【テキスト中に現れる記号について】.*?\n-{20,}|\n底本：.*")
_SENTENCE_END = re.compile(r"[.!?。！？।؟…][\"'”’»」』)）]*$")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー、。]"
_BREAK_IN_JAPANESE = regex.compile(rf"(?<={_UNSPACED})\n(?={_UNSPACED})")


def without_html(text: str) -> str:
    """With entities such as &amp; spelled out, and with no tags."""
    if "<" in text:
        text = _TAG.sub(" ", _RUBY_TAG.sub("", _UNREAD.sub("", text)))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]}"), text)
    return text


def plain(text: str, markdown: bool) -> str:
    """The text without what is about the text. Each line keeps its number."""
    if "《》：ルビ" in text[:HEAD]:
        text = _AOZORA.sub(_blank_lines, text)
    if not markdown:
        return text
    from markdown_it import MarkdownIt

    lines = [""] * (text.count("\n") + 1)
    for block in MarkdownIt().parse(_FRONT_MATTER.sub(_blank_lines, text)):
        pieces = [block.content] if block.type == "html_block" else []
        for part in block.children or ():
            if part.type in ("text", "code_inline", "html_inline"):
                pieces.append(part.content)
            elif part.type in ("softbreak", "hardbreak"):
                pieces.append("\n")
        if pieces and block.map:
            first, end = block.map
            found = without_html("".join(pieces)).split("\n", end - first - 1)
            lines[first : first + len(found)] = [line.replace("\n", " ") for line in found]
    return "\n".join(lines)


def _blank_lines(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def paragraphs_of(head: str) -> list[list[str]]:
    """The runs of lines that blank lines separate."""
    blocks = re.split(r"\n\s*\n", head.strip())
    return [[line.rstrip() for line in block.split("\n")] for block in blocks]


def is_wrapped(paragraphs: list[list[str]]) -> bool:
    """Whether lines break in the middle of sentences, as they do where prose meets a margin."""
    breaks = [pair for lines in paragraphs for pair in zip(lines, lines[1:], strict=False)]
    if not breaks or _share_of_sentence_ends([line for line, _ in breaks]) >= 0.5:
        return False
    if len(paragraphs) > 1 and _share_of_sentence_ends([p[-1] for p in paragraphs]) >= 0.5:
        return True
    # With no full stops to go by, a line is wrapped if the next word would not have fitted on it.
    width = np.quantile([len(line) for line, _ in breaks], 0.95)
    full = [len(line) + 1 + len(after.split()[0]) >= width for line, after in breaks]
    return bool(30 <= width <= 200 and np.mean(full) > 0.7)


def _share_of_sentence_ends(lines: list[str]) -> float:
    return sum(_SENTENCE_END.search(line[-10:]) is not None for line in lines) / len(lines)


def unwrapped(paragraph: str) -> str:
    """On one line. Japanese is wrapped in the middle of words, so it gets no space."""
    text = "\n".join(line.strip() for line in paragraph.split("\n"))
    if not text.isascii():
        text = _BREAK_IN_JAPANESE.sub("", text)
    return text.replace("\n", " ")
