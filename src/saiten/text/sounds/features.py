"""How two Japanese sounds differ, in terms of how they are made.

Each difference has a name, and `alignment` gives each name a weight.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from saiten.text.sounds.morae import Mora

_TRAITS = ("place", "manner", "voicing")
_CONSONANTS = {
    "p": ("lips", "stop", False),
    "b": ("lips", "stop", True),
    "ɸ": ("lips", "breath", False),
    "v": ("lips", "stop", True),
    "m": ("lips", "nasal", True),
    "w": ("lips", "glide", True),
    "t": ("ridge", "stop", False),
    "d": ("ridge", "stop", True),
    "ts": ("ridge", "hiss", False),
    "s": ("ridge", "hiss", False),
    "z": ("ridge", "hiss", True),
    "n": ("ridge", "nasal", True),
    "r": ("ridge", "tap", True),
    "tɕ": ("palate", "hiss", False),
    "ɕ": ("palate", "hiss", False),
    "ʒ": ("palate", "hiss", True),
    "ç": ("palate", "breath", False),
    "j": ("palate", "glide", True),
    "k": ("velum", "stop", False),
    "g": ("velum", "stop", True),
    "h": ("throat", "breath", False),
}
_SONORANT = {"nasal", "tap", "glide"}
_NEIGHBOURS = {"ie", "ei", "uo", "ou", "iu", "ui"}


class Beat(NamedTuple):
    """A mora in its word. `role` is `full`, or how it only extends the syllable before it."""

    onset: str
    vowel: str
    role: str


def beats(word: Sequence[Mora]) -> list[Beat]:
    """Tell full morae from the tails of syllables: トウ and トー both end in a long o."""
    found = []
    before = ""
    for _, onset, vowel in word:
        beat = _beat(onset, vowel, "" if onset else before)
        found.append(beat)
        before = beat.vowel
    return found


@cache
def _beat(onset: str, vowel: str, before: str) -> Beat:
    if vowel in "NQ":
        return Beat("", vowel, "nasal" if vowel == "N" else "pause")
    if vowel in (":", before) or before + vowel in ("ou", "ei"):
        return Beat("", before, "long")
    if vowel in "iu" and before and before in "aiueo":
        return Beat("", vowel, "glide")
    return Beat(onset, vowel, "full")


def differences(heard: Beat, said: Beat) -> Iterator[str]:
    """The names of the weights that it costs to put `said` in the place of `heard`."""
    if heard == said:
        return
    full, other = (heard, said) if heard.role == "full" else (said, heard)
    if full.role != "full":
        yield "tail_for_tail"
    elif other.role in ("nasal", "pause"):
        yield "weak_for_tail" if _is_weak(full) or full.vowel == "u" else "full_for_tail"
    else:
        if other.role != "full":
            yield "vowel_for_tail"
        if heard.vowel != said.vowel:
            yield "near_vowel" if heard.vowel + said.vowel in _NEIGHBOURS else "far_vowel"
        yield from _onset_differences(_parts(heard), _parts(said))


def omission(beat: Beat) -> str:
    """The kind of a beat, for the cost of adding or dropping it."""
    if beat.role != "full":
        return beat.role
    return "weak" if _is_weak(beat) else "full" if beat.onset else "vowel"


def _is_weak(beat: Beat) -> bool:
    """Whether its vowel is often whispered, or is only there to carry a foreign consonant."""
    consonant, _ = _parts(beat)
    if not consonant:
        return False
    return beat.vowel == "u" or (beat.vowel == "i" and not _CONSONANTS[consonant][2])


@cache
def _parts(beat: Beat) -> tuple[str, str]:
    """The consonant, and the glide after it (the y of キャ). Before i a glide is not heard."""
    if beat.onset in _CONSONANTS or not beat.onset:
        return beat.onset, ""
    return beat.onset[:-1], "" if beat.vowel == "i" else beat.onset[-1]


@cache
def _onset_differences(heard: tuple[str, str], said: tuple[str, str]) -> tuple[str, ...]:
    names = ["palatal"] if heard[1] != said[1] else []
    if heard[0] == said[0]:
        return tuple(names)
    if not heard[0] or not said[0]:
        soft = _CONSONANTS[heard[0] or said[0]][1] in ("glide", "breath")
        return (*names, "soft_onset" if soft else "hard_onset")
    ours, theirs = _CONSONANTS[heard[0]], _CONSONANTS[said[0]]
    names += [name for name, a, b in zip(_TRAITS, ours, theirs, strict=True) if a != b]
    if (ours[1] in _SONORANT) != (theirs[1] in _SONORANT):
        names.append("sonority")
    return (*names, "consonant")
