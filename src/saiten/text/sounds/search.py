"""Finding the Japanese words that sound most like a query."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from saiten.core import DataError, SetupError, did_you_mean
from saiten.text.sounds.alignment import FeatureDistance
from saiten.text.sounds.features import beats
from saiten.text.sounds.morae import Mora, morae, reading

MAX_KANA = 100
"""The longest query or word."""

Word = Sequence[Mora]

_VOICELESS = tuple("ksɕthçɸp")


class Distance(Protocol):
    """Built on a list of katakana words, it gives a query's distance to each word.

    A word that cannot be among the nearest `count` may be given as infinitely far.
    """

    def __call__(self, query: str, count: int) -> NDArray[np.floating]: ...


class EditDistance:
    """The plain edit distance between words, each split into units by `units`."""

    def __init__(self, words: Sequence[str], units: Callable[[Word], Iterable[Hashable]]) -> None:
        self._units = units
        self._letters: dict[Hashable, str] = {}
        self._words = [self._spell(word) for word in words]

    def __call__(self, query: str, count: int) -> NDArray[np.floating]:
        row: NDArray[np.floating] = cdist(
            [self._spell(query)], self._words, scorer=Levenshtein.distance, dtype=np.float64
        )[0]
        return row

    def _spell(self, word: str) -> str:
        """One character a unit, which rapidfuzz compares fastest."""
        letters = self._letters
        units = self._units(morae(word))
        return "".join(letters.setdefault(unit, chr(len(letters))) for unit in units)


class VowelConsonantDistance:
    """The edit distances of the vowels alone and the consonants alone, weighted."""

    def __init__(self, words: Sequence[str], vowel_weight: float = 0.8) -> None:
        self._weight = vowel_weight
        self._vowels = EditDistance(words, lambda word: (mora.vowel for mora in word))
        self._onsets = EditDistance(words, lambda word: (mora.onset for mora in word))

    def __call__(self, query: str, count: int) -> NDArray[np.floating]:
        vowels, onsets = self._vowels(query, count), self._onsets(query, count)
        return self._weight * vowels + (1 - self._weight) * onsets


def _phonemes(word: Word) -> list[str]:
    """Open JTalk's phonemes, by rule: キ is k i, キャ is ky a, and a long vowel is written twice.

    An i or u between voiceless consonants is whispered, which is a phoneme of its own, unless it
    bears the accent. With no dictionary, that is taken to be on the third mora from the end.
    """
    sounds: list[str] = []
    whispered = False
    for at, (onset, vowel, role) in enumerate(beats(word)):
        if onset:
            sounds.append(onset.removesuffix("j").replace("ç", "h") if vowel == "i" else onset)
        following = word[at + 1].onset if at + 1 < len(word) else ""
        between = onset.startswith(_VOICELESS) and following.startswith(_VOICELESS)
        whispered = between and vowel in "iu" and not whispered and at != len(word) - 3
        keeps_i = role == "long" and word[at].vowel == "i"
        sounds.append("i" if keeps_i else vowel.upper() if whispered else vowel)
    return sounds


METHODS: dict[str, Callable[[Sequence[str]], Distance]] = {
    "mora": partial(EditDistance, units=lambda word: (mora.kana for mora in word)),
    "phoneme": partial(EditDistance, units=_phonemes),
    "vowel-consonant": VowelConsonantDistance,
    "features": FeatureDistance,
}


class SoundIndex:
    """A word list, in kana or kanji, ready to be searched by sound.

    `unreadable` holds the words that were left out for having no Japanese reading.
    """

    def __init__(
        self, words: Iterable[str], method: str | Callable[[Sequence[str]], Distance] = "features"
    ) -> None:
        if isinstance(method, str):
            if method not in METHODS:
                raise SetupError(f"Unknown method '{method}'. {did_you_mean(method, METHODS)}")
            method = METHODS[method]
        read = {word: searchable(word) for word in words}
        self.words = [word for word, kana in read.items() if kana]
        self.unreadable = [word for word, kana in read.items() if not kana]
        if not self.words:
            raise DataError("The word list has no word in kana or kanji.")
        self._distance = method([kana for kana in read.values() if kana])

    def nearest(self, query: str, count: int = 10) -> list[tuple[str, float]]:
        """The closest words with their distances. Ties keep the order of the list."""
        kana = searchable(query)
        if not kana:
            raise DataError(
                f"'{query[:40]}' has no Japanese reading. "
                f"Write it in kana or kanji, and keep it to {MAX_KANA} kana."
            )
        distances = self._distance(kana, count)
        last = min(count, len(distances)) - 1
        near = np.flatnonzero(distances <= np.partition(distances, last)[last])
        ranked = near[np.argsort(distances[near], kind="stable")][:count]
        return [(self.words[at], float(distances[at])) for at in ranked]


def searchable(word: str) -> str | None:
    """A word's reading, if it has one of at most `MAX_KANA` characters."""
    kana = reading(word) if len(word) <= 2 * MAX_KANA else None
    return kana if kana and len(kana) <= MAX_KANA else None
