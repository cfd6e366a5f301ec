"""The relation between an answer and an expert's, from what each has that the other lacks."""

import re
from typing import Literal

from saiten.core import Finding
from saiten.graders.meaning.figures import holders
from saiten.graders.meaning.review import MAX_ANSWER_CHARACTERS, read_source, refuse_beyond, review
from saiten.graders.meaning.source import Source
from saiten.graders.meaning.statements import Statement, is_measurement
from saiten.graders.meaning.support import CONTRADICTED, Gap
from saiten.graders.meaning.terms import praise
from saiten.loading.usercode import in_thread
from saiten.neural.entailment import Entailment
from saiten.text.numbers import Quantity
from saiten.text.wording import Wording

Kinship = Literal["same", "superset", "subset", "disagree", "immaterial"]

_PHRASE_WEIGHT = 40
_QUESTION_CHARACTERS = 100
_SUITS = re.compile(
    r"[適适]合|[選选][擇择]|\bchoice\b|\b(?:great|ideal|perfect|good) for\b|ぴったり|最適"
)
_BLURB = re.compile(r"是一[款台臺支部]|\bis an? (?!.*\bwith\b)|[適适]合")


async def compare(
    model: Entailment, answer: str, expert: str, question: str, say: Wording
) -> tuple[Kinship, list[Finding]] | None:
    """The relation and its evidence; None where the expert's answer claims nothing."""
    theirs = await read_source(expert)
    refuse_beyond(MAX_ANSWER_CHARACTERS, answer)
    ours: Source = await in_thread(Source, answer, theirs.subjects)
    # "Lisbon" says something only after its question.
    asked = f"{question[-_QUESTION_CHARACTERS:]} " if question else ""
    added = (await review(model, answer, theirs, question, asked * _is_phrase(theirs))).gaps
    covered = await review(model, expert, ours, question, asked * _is_phrase(ours))
    if not covered.claims:
        return None
    omitted = covered.gaps

    lead = asked * (_is_phrase(theirs) or _is_phrase(ours))
    conflicts = []
    for gap in added:
        if other := await _opposite(model, gap, omitted, lead):
            message = say("conflict", quote=gap.quote, source=other.quote)
            conflicts.append(Finding("contradiction", message, other.quote, gap.quote))
    if conflicts:
        return "disagree", conflicts
    if any(clause.figures for clause in theirs.clauses):
        omitted = [gap for gap in omitted if not _is_blurb(gap, covered.claims)]
    omitted = [gap for gap in omitted if not _has_its_figures(gap, ours)]
    missing = [Finding("omission", say("omitted", source=gap.quote), gap.quote) for gap in omitted]
    more = [Finding("addition", say("added", quote=g.quote), answer_text=g.quote) for g in added]
    if missing or more:
        return "subset" if missing else "superset", missing + more
    return "same" if praise(answer) == praise(expert) else "immaterial", []


def _is_blurb(gap: Gap, claims: list[Statement]) -> bool:
    """Whether it only says what kind of thing a product is, or whom it suits."""
    if gap.clause.figures or gap.clause.subject is None or gap.why == "name":
        return False
    claim = next(claim for claim in claims if gap.clause in claim.clauses)
    whole_sentence = not any(clause.figures for clause in claim.clauses) and praise(claim.text)
    return bool(_BLURB.search(gap.quote) or (whole_sentence and _SUITS.search(claim.text)))


def _has_its_figures(gap: Gap, answer: Source) -> bool:
    """Whether the answer gives the same measurements of the same thing, in other words."""
    clause = gap.clause
    if gap.why != "unsupported" or gap.quote != clause.text or not clause.figures:
        return False
    return all(
        is_measurement(figure)
        and any(
            other.negated == clause.negated and (other.terms & clause.terms or _is_telling(figure))
            for other in holders(figure, clause, answer.clauses)
        )
        for figure in clause.figures
    )


def _is_telling(figure: Quantity) -> bool:
    """Whether its unit says what is measured, as pixels do and days do not."""
    return figure.unit is not None and figure.unit.dimension in ("pixel", "data", "charge", "power")


def _is_phrase(source: Source) -> bool:
    return sum(statement.weight for statement in source.statements) <= _PHRASE_WEIGHT


async def _opposite(model: Entailment, gap: Gap, omitted: list[Gap], lead: str) -> Gap | None:
    """The expert's fact that an addition takes the place of.

    The model sees conflict between many unrelated facts. So only a fact that the answer lacks
    can be contradicted, and the model must say so in both directions.
    """
    if gap.against:
        return next((other for other in omitted if gap.against.text in other.quote), None)
    alike = [
        other
        for other in omitted
        if not other.clause.is_about_other_than(gap.clause)
        and (lead or other.terms & gap.terms or "contradicted" == gap.why == other.why)
    ]
    alike.sort(key=lambda other: -len(other.terms & gap.terms))
    for other in alike[:3]:
        ours, theirs = lead + gap.quote, lead + other.quote
        both = await model.relate([(theirs, ours), (ours, theirs)])
        if all(relation.contradiction >= CONTRADICTED for relation in both):
            return other
    return None
