"""Another person, place, language or day of the same kind."""

from collections.abc import Iterator
from functools import cache
from random import Random

import regex

from saiten.core import Case
from saiten.core.faults import ENTITY
from saiten.mutations.facts import Swap, keys_in, replace_all, swapping
from saiten.mutations.passages import Passage
from saiten.mutations.wordlists import wordlist
from saiten.text.japanese import morphemes
from saiten.text.normalise import normalise, occurs

_FULL_NAME = regex.compile(r"(?!The )\p{Lu}[\p{L}'’.-]+(?: \p{Lu}[\p{L}'’.-]*){1,2}")
_ASKS_WHO = regex.compile(r"(?i)^who\b|\bwho (?:was|is|wrote|played|won)\b")
_LETTERS = "ABCD"


@cache
def _classes(family: str) -> dict[str, list[str]]:
    return {kind: regex.split(r",\s*", names) for kind, names in wordlist("names")[family].items()}


@cache
def _peers(family: str) -> dict[str, list[str]]:
    """Each name, with the others of its class."""
    groups = _classes(family).values()
    return {name: [n for n in group if n != name] for group in groups for name in group}


@cache
def _names(family: str) -> regex.Pattern[str]:
    # New Mexico is not in Mexico, and Latin America has no peer.
    fence = (
        r"(?<!\b(?:New|North|South|East|West|Northern) )\b\L<names>\b"
        if family == "en"
        else r"\L<names>"
    )
    return regex.compile(fence, names=list(_peers(family)))


def _swaps(sentence: Passage) -> Iterator[Swap]:
    for found in _names(sentence.family).finditer(sentence.plain):
        if set(found.span()) <= sentence.edges():
            yield Swap(
                *found.span(), [sentence.spell(n) for n in _peers(sentence.family)[found[0]]]
            )


def _change_the_answer(case: Case, text: str, rng: Random) -> str | None:
    """Replace the reference wherever it stands: other names may be incidental."""
    keys, answer = keys_in(case, text), Passage.of(case, text)
    if not keys:
        return None
    if keys[0] in _LETTERS and len(keys[0]) == 1:
        return _other_letter(answer, keys[0], rng)
    if _names_other_places(answer, keys[0]):
        return None
    known = "\n".join((case.input, text, *case.references))
    stand_ins = [name for name in _stand_ins(answer, keys[0], rng) if not occurs(name, known)]
    if not stand_ins:
        return None
    new = rng.choice(stand_ins)
    mutant = replace_all(text, keys[0], new)
    if " " in keys[0] and keys[0] not in _peers(answer.family):
        mutant = replace_all(mutant, keys[0].split()[-1], new.split()[-1])
    telling = [
        word[:5] for word in keys[0].split() if len(word) > 3 and not occurs(word, case.input)
    ]
    return None if keys_in(case, mutant) or any(word in mutant for word in telling) else mutant


def _names_other_places(answer: Passage, key: str) -> bool:
    """Asked where, "in San Antonio, Ohio" still has half of the right place."""
    names = regex.findall(r"(?<=[\p{Ll},] )\p{Lu}\p{L}+", answer.text)
    known = f"{answer.case.input} {key}"
    return occurs("where", answer.case.input) and not all(occurs(name, known) for name in names)


def _other_letter(answer: Passage, key: str, rng: Random) -> str | None:
    """Only in a bare choice: the text of the option would still name the right one."""
    if len(normalise(answer.text)) > 16 or not regex.search(rf"\b{key}\W*$", answer.text):
        return None
    others = [letter for letter in _LETTERS if letter not in answer.case.references]
    return regex.sub(rf"\b{key}(?=\W*$)", rng.choice(others), answer.text) if others else None


def _stand_ins(answer: Passage, key: str, rng: Random) -> list[str]:
    classes, listed = _classes(answer.family), Passage(key, answer.lang, answer.case).plain
    if peers := _peers(answer.family).get(listed.title() if listed.islower() else listed):
        return [answer.spell(name) for name in peers]
    if answer.family == "ja" and all(m.pos[2] == "人名" for m in morphemes(key)):
        return [surname + "太郎" for surname in classes["surnames"][:5]]
    if answer.family != "en" or not _FULL_NAME.fullmatch(key):
        return []
    first = key.split()[0]
    if first in classes["men"] + classes["women"] or _ASKS_WHO.search(answer.case.input):
        woman = first in classes["women"] or regex.search(r"(?i)\b(?:she|her)\b", answer.text)
        given = rng.choice([name for name in classes["women" if woman else "men"] if name != first])
        return [f"{given} {surname}" for surname in classes["surnames"] if surname not in key]
    return []


MUTATION = swapping(ENTITY, "that name the wrong person or place", _swaps, _change_the_answer)
