"""The units of content in a text: English stems, katakana words and Chinese characters."""

from functools import cache, lru_cache

import regex

from saiten.loading.packaged import packaged
from saiten.text.english import lemmas
from saiten.text.normalise import fold

_TERM = regex.compile(r"[\p{Latin}\d]+|\p{Katakana}[\p{Katakana}ー]+|\p{Han}")
_PRAISED = regex.compile(r"\x00(?:的|な| )?")
_STEM_LETTERS = 6


@cache
def vocabulary(*names: str) -> regex.Pattern[str]:
    """A pattern for the words of some lists in `vocabulary.toml`, longest first."""
    lists = packaged(__package__, "vocabulary.toml")
    words = sorted({word for name in names for word in lists[name].split()}, key=len, reverse=True)
    spaced = "|".join(word for word in words if word.isascii() and word.isalpha())
    anywhere = "|".join(word for word in words if not (word.isascii() and word.isalpha()))
    whole = rf"(?<![\p{{Latin}}\d])(?:{spaced})(?![\p{{Latin}}\d])|" if spaced else ""
    return regex.compile(whole + anywhere, regex.IGNORECASE)


@lru_cache(maxsize=1024)
def terms(text: str) -> frozenset[str]:
    """What a text is about, without its grammar, negation or sales talk."""
    return _terms(vocabulary("grammar", "frame", "praise").sub(" ", fold(text).replace("n't", " ")))


def count_words(found: frozenset[str]) -> float:
    """About how many words some terms make: two Chinese characters are one."""
    return sum(0.5 if len(term) == 1 and not term.isascii() else 1 for term in found)


def praise(text: str) -> frozenset[str]:
    """The sales talk in a text."""
    return frozenset(vocabulary("praise").findall(fold(text)))


def without_praise(text: str) -> str:
    """A text less its sales talk, which no source backs."""
    return _PRAISED.sub("", vocabulary("praise").sub("\0", text))


def negated(text: str) -> bool:
    """Whether a text denies something."""
    return bool(vocabulary("negation").search(vocabulary("not_negation").sub(" ", fold(text))))


def _terms(text: str) -> frozenset[str]:
    return frozenset(
        stem(word)[:_STEM_LETTERS] if word.isalpha() else word for word in _TERM.findall(text)
    )


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The dictionary form of an English word in lower case. Any other word is left alone."""
    if not (word.isascii() and word.isalpha()):
        return word
    return min(lemmas(word), key=lambda lemma: (len(lemma), lemma))
