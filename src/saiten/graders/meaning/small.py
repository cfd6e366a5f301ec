"""Size `small`: entailment and exact checks, with `unsure` for all that they cannot settle."""

import regex

from saiten.core.faults import CONTRADICTION, UNSUPPORTED
from saiten.graders.meaning.checks import Check, Claim, Status
from saiten.graders.meaning.source import PASSAGE_SIZE, Source
from saiten.neural.entailment import Relation, load_entailment
from saiten.text.figures import Figures
from saiten.text.numbers import find_numbers
from saiten.text.passages import quote, size

_WHOLE_SOURCE_SIZE = 2 * PASSAGE_SIZE
_SMALL_TALK, _MAYBE_SMALL_TALK = 0.6, 0.25
_SURE, _UNLIKELY = 0.8, 0.03
_DIGITS = regex.compile(r"(?<!\p{Latin}\d*)\d+")


async def check(claims: list[Claim], source: Source, question: str) -> list[Check]:
    """Each claim against its closest passage, and against the two closest or a short source."""
    model, checks = await load_entailment(), []
    is_short = size(source.text) <= _WHOLE_SOURCE_SIZE
    for claim in claims:
        words, written = quote(claim.text), quote(claim.written)
        if claim.small_talk >= _SMALL_TALK and not claim.new_figure:
            checks.append(Check("no_claim", written))
            continue
        # Its figures have no say in where a claim belongs, or a wrong one would find its own place.
        closest = source.closest(_DIGITS.sub(" ", words))
        passage = source.joined(closest[:1])
        wider = source.text if is_short else source.joined(closest[:2])
        # "Lisbon" says something only after its question.
        lead = f"{question[-100:]} " if question and min(size(wider), size(words)) < 24 else ""
        relation = max(await model.relate((lead + text, lead + words) for text in (passage, wider)))
        has_rival = any(figure.unit for figure in find_numbers(passage))
        misplaced = has_rival and any(Figures(f"{passage}\n{question}").missing(claim.text))
        checks.append(Check(_status(claim, relation, is_short, misplaced), written, passage))
    return checks


def _status(claim: Claim, relation: Relation, read_whole: bool, misplaced: bool) -> Status:
    """The model is trusted to reject only what it saw all the evidence for."""
    if claim.new_figure:
        return CONTRADICTION if relation.neutral < 1 - _SURE else UNSUPPORTED
    if relation.entailment >= _SURE:
        return "unsure" if misplaced else "supported"
    if read_whole and relation.entailment < _UNLIKELY and claim.small_talk < _MAYBE_SMALL_TALK:
        return CONTRADICTION if relation.contradiction >= _SURE else UNSUPPORTED
    return "unsure"
