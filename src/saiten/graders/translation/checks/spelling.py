"""Words that do not exist, and real words typed for a similar one that a reference has."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import OSA

from saiten.core.faults import GRAMMAR, SPELLING
from saiten.graders.translation.detection import CERTAIN, LIKELY, Detection
from saiten.graders.translation.source import SourceText
from saiten.graders.translation.target import TargetText
from saiten.text.english.contractions import contract
from saiten.text.english.spelling import irregular_form, respell
from saiten.text.english.tagging import is_name
from saiten.text.english.words import confusables, frequency, in_dictionary, takes_an


def check(
    source: SourceText, answer: TargetText, references: Sequence[TargetText]
) -> tuple[list[Detection], TargetText]:
    """The faults, and the answer with them corrected, so that no other check trips over them."""
    expected = {word for reference in references for word in reference.words}
    stems = {lemma for reference in references for lemma in reference.lemmas}
    found, changes = [], {}
    for index, token in enumerate(answer.tokens):
        if token.word in expected or not token.is_word or token.text.lower() != token.word:
            continue
        if not in_dictionary(token.word) and any(token.word in s for s in source.latin_spellings):
            continue
        kind, confidence, right = SPELLING, CERTAIN, respell(token.word, expected)
        if right and _is_name(answer, index, right, expected):
            continue
        if token.text.islower() and (form := irregular_form(token.word, stems)):
            kind, right = SPELLING if OSA.distance(form, token.word) == 1 else GRAMMAR, form
        if right is None:
            confidence, right = LIKELY, _confused(answer, index, references)
        if right:
            changes[index] = right
            shown = right[0].upper() + right[1:] if token.text[0].isupper() else right
            message = "spelling" if kind == SPELLING else "replace"
            found.append(Detection(kind, confidence, message, None, answer.quote(index), shown))
    for index, article in _articles(answer, changes):
        changes[index] = article
        found.append(Detection(GRAMMAR, CERTAIN, "replace", None, answer.quote(index), article))
    return found, answer.corrected(changes) if changes else answer


def _articles(answer: TargetText, changes: dict[int, str]) -> list[tuple[int, str]]:
    """Each `a` for `an`, or the reverse. Before h, u or x, the spelling does not settle it."""
    found = []
    for index, (token, after) in enumerate(pairwise(answer.tokens)):
        word = changes.get(index + 1, after.text)
        plain = len(word) > 2 and word.islower() and in_dictionary(word) and word[0] not in "hux"
        right = "an" if takes_an(word) else "a"
        if plain and after.tag != "CC" and {token.text, right} == {"a", "an"}:
            found.append((index, right))
    return found


def _is_name(answer: TargetText, index: int, right: str, expected: set[str]) -> bool:
    """A word with a capital may be a name, unless it is a slip away from one that is called for."""
    token = answer.tokens[index]
    if not token.text[0].isupper():
        return False
    if token.text.isupper() or is_name(token.word):
        return True
    if right in expected:
        return frequency(token.word) > frequency(right) - 1
    common = frequency(right) >= 4.3 and frequency(token.word) < 2.3
    return not (common and OSA.distance(token.word, right) == 1 and len(right) > 4)


def _confused(answer: TargetText, index: int, references: Sequence[TargetText]) -> str | None:
    """The reference's word that this one sounds or looks like, standing in the same place."""
    token, after = answer.tokens[index : index + 2]
    for reference in references:  # "Were late" for "We are late".
        for word, following in pairwise(contract(reference.plain).lower().split()):
            if (word.replace("'", ""), following.strip(".,?!")) == (token.word, after.word):
                return word
    if any(reference.has(token) for reference in references):
        return None
    around = _neighbours(answer, index)
    rare = frequency(token.word) < 3.3 and token.text.islower()
    for reference in references:
        for at, other in enumerate(reference.tokens):
            slip = rare and OSA.distance(token.word, other.word) == 1 and other.word.isalpha()
            alike = slip or other.word in confusables(token.word)
            if alike and other.word not in answer.words and around & _neighbours(reference, at):
                return other.word
    return None


def _neighbours(target: TargetText, index: int) -> set[tuple[int, str]]:
    places = (at for at in (index - 1, index + 1) if 0 <= at < len(target.tokens))
    return {(at - index, target.tokens[at].word) for at in places}
