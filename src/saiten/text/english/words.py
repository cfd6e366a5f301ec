"""What counts as an English word, its classes, and which words look or sound alike."""

from functools import cache, lru_cache

import regex

from saiten.loading.extras import require
from saiten.loading.packaged import packaged
from saiten.text.english.inflection import possible_tags

_VOWEL_SOUND = regex.compile(
    r"(?i)(?!uni(?![mn]|dent)|u[rst][aeiou]|e[uw]|on(?:e|ce)\b|uk|uga)[aeiou]"
    r"|h(?:onest|onou?r|our|eir)|8|1[18]\b"
)


@cache
def word_class(name: str) -> frozenset[str]:
    """One of the lists in `data/word_classes.toml`."""
    return frozenset(packaged(__package__, "data/word_classes.toml")[name].split())


@lru_cache(maxsize=8192)
def frequency(word: str) -> float:
    """On the Zipf scale: 3 is once in a million words, and 0 is unknown."""
    require("lang", "Reading English")
    from wordfreq import zipf_frequency

    return float(zipf_frequency(word, "en"))


@lru_cache(maxsize=8192)
def american(word: str) -> str:
    """A lower-case word in American spelling: colour as color, but four as it is."""
    for pattern, replacement in packaged(__package__, "data/spellings.toml")["american"]:
        changed: str = regex.sub(pattern, replacement, word)
        if changed != word and frequency(changed) > max(frequency(word) - 1.2, 1.5):
            return word if word in _sounds_like() else changed
    return word


def in_dictionary(word: str) -> bool:
    """Whether a lower-case word is listed, or is so common that it cannot be a misspelling."""
    return any(possible_tags(form) or frequency(form) >= 3.8 for form in {word, american(word)})


@lru_cache(maxsize=4096)
def confusables(word: str) -> tuple[str, ...]:
    """Common words that a learner might have meant: homophones, l for r, letters out of order."""
    stem = word.removesuffix("s") if word[:-1] in _sounds_like() else word
    found = {other + word[len(stem) :] for other in _sounds_like().get(stem, ())}
    if len(word) > 3 and word.isalpha():
        heard = str.maketrans("lrbv", "rlvb")
        for at in range(len(word)):
            found.add(word[:at] + word[at].translate(heard) + word[at + 1 :])
            found.add(word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :])
            found.add(word[:at] + word[at] + word[at:])
            if word[at] == word[at - 1]:
                found.add(word[:at] + word[at + 1 :])
    return tuple(sorted(w for w in found - {word} if frequency(w) >= 3.5 and in_dictionary(w)))


@cache
def _sounds_like() -> dict[str, tuple[str, ...]]:
    listed = packaged(__package__, "data/spellings.toml")["homophones"]
    groups = [group.split("/") for group in listed.split()]
    return {word: tuple(w for w in group if w != word) for group in groups for word in group}


def takes_an(word: str) -> bool:
    """Whether a word starts with a vowel sound, by its spelling."""
    return bool(_VOWEL_SOUND.match(word))
