"""Counting the syllables of English text."""

import regex

from saiten.text.numbers import to_ordinal_words, to_words
from saiten.text.sounds.lexicon import lexicon, syllables_in
from saiten.text.sounds.pronouncing import pronounce, spelling

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)*")
_NUMBER = regex.compile(
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.(?P<decimals>[0-9]+))?"
    r"(?:(?P<ending>st|nd|rd|th|['’]?s)\b)?"
)
_SIGNS = str.maketrans({"&": " and ", "%": " percent "})


def count_syllables(text: str) -> int:
    """The syllables of a text as it is read aloud, numbers included."""
    spoken = _NUMBER.sub(_read_aloud, text).translate(_SIGNS)
    return sum(map(_count, _WORD.findall(spoken)))


def count_vowel_letters(text: str) -> int:
    """How many of a, e, i, o and u a text has: what spelling alone suggests."""
    return sum(letter in "aeiou" for letter in spelling(text))


def _count(word: str) -> int:
    listed = lexicon().get(spelling(word))
    return syllables_in(listed[0] if listed else pronounce(word))


def _read_aloud(found: regex.Match[str]) -> str:
    digits, ending = found["whole"], found["ending"] or ""
    number = int(digits.replace(",", ""))
    if found["decimals"]:
        words = " ".join(
            [to_words(number), "point", *(to_words(int(d)) for d in found["decimals"])]
        )
    elif ending and not ending.endswith("s"):
        words = to_ordinal_words(number)
    elif len(digits) == 4 and (1100 <= number < 2000 or 2010 <= number < 2100):
        century, year = divmod(number, 100)
        rest = "hundred" if year == 0 else f"{'oh ' * (year < 10)}{to_words(year)}"
        words = f"{to_words(century)} {rest}"
    else:
        words = to_words(number)
    return f" {words} "
