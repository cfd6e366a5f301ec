"""Sentences with their offsets, and the language of a text, for English, Japanese and Chinese.

pysbd, yasbd, sentencex and blingfire split Markdown no better, and fitted heads rest on these cuts.
"""

import re
from dataclasses import dataclass

import regex

from saiten.core import Lang

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
_LATIN_WORD = regex.compile(r"\p{Latin}{2,}")

_BOUNDARY = re.compile(r"""[。｡！？!?.．…]+["'”’」』）)\]】*_]*|\n""")
_NEVER_LAST = re.compile(
    r"(?:\b(?:mr|mrs|ms|dr|prof|st|mt|vs|cf|e\.g|i\.e|approx|ca|gen|sen|rep|gov|lt|col|sgt|rev)"
    r"|(?-i:(?<![\w°'’])[A-HJ-Z]))$",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:no|nos|fig|vol|pp?|ch|sec|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$", re.IGNORECASE
)
_ABBREVIATION = re.compile(r"(?:\b(?:etc|inc|ltd|co|corp|jr|sr|al)|\.[a-z]|\.)$", re.IGNORECASE)
_LIST_LABEL = re.compile(r"\s*(?:\d{1,3}|[a-zA-Z])")
_NEXT = re.compile(r"[ \t\u3000]*(.?)", re.DOTALL)
_QUOTATIVE = re.compile(r"と|って|[をがはのにも、，]")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence without the space around it: `text == whole[start:end]`."""

    text: str
    start: int
    end: int


def split_sentences(text: str) -> list[Sentence]:
    """Split at full stops and line ends, but not in decimals, abbreviations or list labels."""
    sentences = []
    start = 0
    for stop in _BOUNDARY.finditer(text):
        if _ends_sentence(text, start, stop):
            sentences.append(_trimmed(text, start, stop.end()))
            start = stop.end()
    sentences.append(_trimmed(text, start, len(text)))
    return [sentence for sentence in sentences if sentence.text]


def has_kana(text: str) -> bool:
    """Whether there is any hiragana or katakana, as in nearly every Japanese sentence."""
    return bool(_KANA.search(text))


def has_cjk(text: str) -> bool:
    """Whether there is any kana or Chinese character."""
    return has_kana(text) or bool(_HAN.search(text))


def language_of(text: str, default: Lang = "en") -> Lang:
    """The main language, by script.

    `default` decides for a text without letters, and for one whose characters Japanese and
    Chinese share, such as 東京 (which is otherwise taken for Traditional Chinese).
    """
    kana, han = len(_KANA.findall(text)), _HAN.findall(text)
    words = len(_LATIN_WORD.findall(text))
    if words > kana + len(han):
        return "en"
    if kana * 20 > len(han):
        return "ja"
    if not han:
        return default
    # Each language's legacy character set is a ready list of the characters that it uses.
    characters = "".join(set(han))
    charsets: dict[Lang, str] = {"zh-Hant": "big5", "zh-Hans": "gb2312", "ja": "shift_jis"}
    known = {lang: len(characters.encode(name, "ignore")) for lang, name in charsets.items()}
    return max(known, key=lambda lang: (known[lang], lang == default))


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    mark, end = stop[0], stop.end()
    after = _NEXT.match(text, end)
    following = after[1] if after else ""
    if mark == "\n" or not following:
        return True
    if mark[-1] in "」』）)”" and _QUOTATIVE.match(text, end):
        return False
    if mark[0] in "。｡！？":
        return True
    before = text[max(start, stop.start() - 12) : stop.start()]
    if mark[0] in ".．" and _LIST_LABEL.fullmatch(text, start, min(stop.start(), start + 12)):
        return False
    if not text[end].isspace():
        return mark[0] != "…" and has_cjk(before[-1:])
    if mark != ".":
        return not following.islower()
    if _NEVER_LAST.search(before) or (following.isdigit() and _BEFORE_NUMBER.search(before)):
        return False
    return following.isupper() or not _ABBREVIATION.search(before)


def _trimmed(text: str, start: int, end: int) -> Sentence:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return Sentence(piece.strip(), start, start + len(piece.strip()))
