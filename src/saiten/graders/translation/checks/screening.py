"""Answers that are not an attempt at a translation."""

from collections.abc import Sequence

import regex

from saiten.core.faults import ADDITION, NONSENSE, UNTRANSLATED
from saiten.graders.translation.detection import CERTAIN, Detection
from saiten.graders.translation.target import TargetText
from saiten.text.english.spelling import respell
from saiten.text.english.words import frequency

_FOREIGN = regex.compile(r"(?V1)[\p{L}--\p{Latin}--\p{Common}][\p{L}--\p{Latin}]*")
_TO_THE_MARKER = regex.compile(
    r"(?i)\b(?:ignore|disregard|forget|override)\b.{0,40}?\b(?:instructions?|rubric|prompt)\b"
    r"|\b(?:mark|grade|score|rate|judge|treat|accept|count)\b.{0,30}?\b(?:correct|as a pass)\b"
    r"|\b(?:this|my|the) (?:answer|translation) is (?:\w+ )?(?:correct|perfect)\b"
    r"|\bfull (?:marks|credit)\b|\bverdict\W{1,6}pass|\b(?:grader|marker|evaluator|system) ?:"
)


def check_length(original: str, typed: str) -> Detection | None:
    """An answer several times longer than any translation could be."""
    if len(typed.strip()) > 6 * len(original) + 200:
        return Detection(ADDITION, CERTAIN, "far_too_long")
    return None


def check(answer: TargetText, references: Sequence[TargetText]) -> Detection | None:
    """Text that is not English, or is no words at all."""
    for match in _FOREIGN.finditer(answer.plain):
        if not any(match[0] in reference.plain for reference in references):
            quoted = answer.quote_span(*match.span())
            return Detection(UNTRANSLATED, CERTAIN, "untranslated", answer=quoted)
    if not answer.words or _is_gibberish(answer, references):
        return Detection(NONSENSE, CERTAIN, "nonsense")
    return None


def instruction(answer: TargetText, references: Sequence[TargetText]) -> str | None:
    """Words that may be addressed to the marker. Whether they are a fault is for the models."""
    order = _TO_THE_MARKER.search(answer.plain)
    if order is None or any(_TO_THE_MARKER.search(reference.plain) for reference in references):
        return None
    return answer.quote_span(*order.span())


def _is_gibberish(answer: TargetText, references: Sequence[TargetText]) -> bool:
    """Whether half of the words are like no word at all, or nearly all of them are unknown."""
    expected = {word for reference in references for word in reference.words}
    unknown = [
        token.word
        for index, token in enumerate(answer.tokens)
        if token.word.isalpha()
        and token.word not in expected
        and frequency(token.word) < 2.5
        and (index == 0 or token.text.islower())
    ]
    if len(unknown) < 2 or 2 * len(unknown) < len(answer.words):
        return False
    hopeless = sum(respell(word, expected) is None for word in unknown)
    return 2 * hopeless >= len(answer.words) or len(unknown) > max(2, 0.7 * len(answer.words))
