"""English rhymes, from the endings that words share."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from statistics import mode

from rapidfuzz.distance import Postfix

from saiten.text.sounds.lexicon import Arpabet, is_vowel, lexicon, vocabulary
from saiten.text.sounds.pronouncing import pronounce, spelling

_MIN_ENDING = 4
# In Zipf units: a dictionary form comes to mind before an inflection a hundred times as common.
_HEADWORD_BONUS = 2


@dataclass(frozen=True, slots=True)
class _Entry:
    word: str
    sounds: Arpabet
    familiarity: float


def rhymes(cue: str, count: int = 5) -> list[str]:
    """Familiar words that end as `cue` does, best first. The cue need not be in the dictionary.

    Perfect rhymes lead, then words that share the last syllable's rime, then near rhymes. Among
    equals, a word ranks by how much of its ending it shares and by how familiar it is.
    """
    cue = spelling(cue)
    sounds = _levelled(_ending_of(cue))
    if not any(map(is_vowel, sounds)):
        return []
    rime, perfect = _last_rime(sounds), set(perfect_rhymes(cue))

    def merit(entry: _Entry) -> float:
        return _shared(sounds, entry.sounds) + _shared(cue, entry.word) / 2 + entry.familiarity

    pool = [entry for entry in _by_last_vowel().get(rime[0], ()) if entry.word != cue]
    close = [entry for entry in pool if entry.sounds[-len(rime) :] == rime]
    best = nlargest(
        count,
        close if len(close) >= count else pool,
        key=lambda e: (e.word in perfect, e.sounds[-len(rime) :] == rime, merit(e)),
    )
    return [entry.word for entry in best]


def perfect_rhymes(cue: str) -> list[str]:
    """Every dictionary word that matches a listed `cue` from its last stressed vowel on."""
    found = (word for sounds in lexicon().get(cue, ()) for word in _by_rhyme()[_rhyme(sounds)])
    return [word for word in dict.fromkeys(found) if word != cue]


def _ending_of(cue: str) -> Arpabet:
    """A pronunciation that ends as the cue does.

    Rare words are often borrowed, and spelling rules misread their endings. The listed words that
    share the most final letters with the cue are a better guide, so they outvote the rules.
    """
    guessed = pronounce(cue)
    if cue in lexicon() or not guessed:
        return guessed
    backwards = _backwards()
    for size in range(len(cue) - 1, _MIN_ENDING - 1, -1):
        ending = cue[::-1][:size]
        alike = backwards[bisect_left(backwards, ending) : bisect_left(backwards, ending + "~")]
        if alike:
            sounds = [_levelled(lexicon()[word[::-1]][0]) for word in alike]
            rime = mode(map(_last_rime, sounds))
            return next(s for s in (_levelled(guessed), *sounds) if _last_rime(s) == rime)
    return guessed


def _levelled(sounds: Arpabet) -> Arpabet:
    """Secondary stress rhymes with primary."""
    return tuple(sound.replace("2", "1") for sound in sounds)


def _last_rime(sounds: Arpabet) -> Arpabet:
    return sounds[max((at for at, sound in enumerate(sounds) if is_vowel(sound)), default=0) :]


def _rhyme(sounds: Arpabet) -> Arpabet:
    sounds = _levelled(sounds)
    return sounds[max((at for at, sound in enumerate(sounds) if "1" in sound), default=0) :]


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    return Postfix.similarity(first, second)


@cache
def _backwards() -> list[str]:
    return sorted(word[::-1] for word in lexicon())


@cache
def _by_last_vowel() -> Mapping[str, list[_Entry]]:
    index = defaultdict(list)
    for word, (zipf, headword, _) in vocabulary().items():
        sounds = _levelled(lexicon()[word][0])
        familiarity = zipf + _HEADWORD_BONUS * headword
        index[_last_rime(sounds)[0]].append(_Entry(word, sounds, familiarity))
    return dict(index)


@cache
def _by_rhyme() -> Mapping[Arpabet, list[str]]:
    index = defaultdict(list)
    for word, variants in lexicon().items():
        for sounds in variants:
            index[_rhyme(sounds)].append(word)
    return dict(index)
