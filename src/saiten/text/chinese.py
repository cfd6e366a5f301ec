"""Chinese words, and the two scripts. Needs `lang`."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from saiten.loading.extras import require


@dataclass(frozen=True, slots=True)
class ChineseWord:
    """`text` is `sentence[start:end]` in Simplified characters. `tag` is from jieba's set."""

    text: str
    start: int
    end: int
    tag: str


def words(text: str) -> tuple[ChineseWord, ...]:
    """Split and tag a text in either script."""
    require("lang", "Reading Chinese")
    from rjieba import tag

    found, start = [], 0
    for word, kind in tag(simplified(text)):
        found.append(ChineseWord(word, start, start + len(word), kind))
        start += len(word)
    return tuple(found)


def simplified(text: str) -> str:
    """In Simplified characters. Every character keeps its offset."""
    converted: str = _converter("tw2s").convert(text) if text.isprintable() else ""
    if len(converted) == len(text):
        return converted
    convert = _converter("tw2s").convert
    return "".join(convert(char)[:1] if char.isalpha() else char for char in text)


def traditional(text: str) -> str:
    """In Traditional characters, as Taiwan writes them."""
    return str(_converter("s2tw").convert(text))


@cache
def _converter(direction: str) -> Any:
    require("lang", "Reading Chinese")
    from opencc import OpenCC

    return OpenCC(direction)
