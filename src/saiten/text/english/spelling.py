"""Misspelt English words, and what was most likely meant."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from saiten.text.english.inflection import forms
from saiten.text.english.words import frequency, in_dictionary

_CONTRACTIONS = """
    I'm I've don't doesn't didn't isn't aren't wasn't weren't can't couldn't won't wouldn't
    shouldn't haven't hasn't hadn't you're they're you've that's what's there's he's she's o'clock
"""
_RUN_TOGETHER = {word.replace("'", "").lower(): word for word in _CONTRACTIONS.split()}
_RUN_TOGETHER["alot"] = "a lot"


def respell(word: str, expected: Collection[str] = ()) -> str | None:
    """The right spelling of a lower-case word; None if it is right, or like no known word.

    Of words that are equally near, an `expected` one is chosen, then one that starts alike, and
    then the commonest.
    """
    if word in expected or not (word.isascii() and word.isalpha()) or len(word) > 30:
        return None
    if word in _RUN_TOGETHER:
        return _RUN_TOGETHER[word]
    if len(word) < 3 or in_dictionary(word):
        return None
    reach = 1 if len(word) < 6 else 2
    hinted = [w for w in sorted(expected) if OSA.distance(word, w, score_cutoff=reach) <= reach]
    options = [other for other in (*hinted, *_near(word)) if _is_slip(word, other, other in hinted)]

    def distance(other: str) -> float:
        return OSA.distance(word, other) - 1.5 * (other in hinted) + 0.25 * (other[0] != word[0])

    return min(options, key=distance, default=None)


def irregular_form(word: str, expected: Collection[str] = ()) -> str | None:
    """What a regular ending on an irregular word should have been: `went` for `goed`.

    A rare word of its own, such as `putted`, counts only where its stem is `expected`.
    """
    if frequency(word) > 3:
        return None
    for ending, tag in (("ed", "VBD"), ("d", "VBD"), ("s", "NNS"), ("es", "NNS"), ("er", "JJR")):
        stem = word.removesuffix(ending)
        for base in (stem, stem[:-1]) if stem[-2:-1] == stem[-1:] else (stem,):
            meant = frequency(base) > 4 and (base in expected or not in_dictionary(word))
            right = forms(base, tag) if stem != word and meant else None
            if right and word not in right:
                return right[0] if right[0] != "would" else None
    return None


def _is_slip(word: str, meant: str, expected: bool) -> bool:
    """Tells a misspelling from a rare word that the dictionary lacks, such as `ramen`."""
    if frequency(word) < 1.8:
        return True
    if frequency(meant) - frequency(word) < 1 or word.endswith(meant):
        return False
    if word in (meant + "s", meant + "d") and frequency(word) > 2.8:  # Sundays, sleeved.
        return False
    # Misspellings that many people make sound like the word, or have its letters out of order.
    alike = _outline(word) == _outline(meant) or sorted(word) == sorted(meant)
    return alike or (OSA.distance(word, meant) == 1 and (expected or frequency(word) < 2.6))


def _outline(word: str) -> str:
    consonants = word[:2] + re.sub("[aeiouyh]", "", word[2:-1]) + word[-1].replace("e", "")
    return re.sub(r"(.)\1", r"\1", consonants.translate(str.maketrans("czlv", "ssrb")))


@lru_cache(maxsize=1024)
def _near(word: str) -> tuple[str, ...]:
    reach = 1 if len(word) < 5 else 2
    found = process.extract(word, _vocabulary(), scorer=OSA.distance, score_cutoff=reach, limit=40)
    return tuple(other for other, _, _ in found if in_dictionary(other))


@cache
def _vocabulary() -> list[str]:
    from wordfreq import top_n_list

    return [word for word in top_n_list("en", 40_000) if word.isalpha()]
