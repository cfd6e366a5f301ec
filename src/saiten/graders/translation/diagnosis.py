"""Turns an assessment into faults that a learner can be told about."""

from collections.abc import Iterator
from dataclasses import replace

from saiten.core.faults import ADDITION, GRAMMAR, INSTRUCTION, MEANING, NEGATION, OMISSION, TENSE
from saiten.graders.translation.ablation import Ablation
from saiten.graders.translation.checks import screening
from saiten.graders.translation.decision import Assessment
from saiten.graders.translation.detection import DOUBTFUL, Detection
from saiten.graders.translation.evidence import TranslationEvidence
from saiten.graders.translation.examination import Examination
from saiten.graders.translation.heads import ROLES
from saiten.text.english.clauses import negatives

# A kind is named only if it has this share of the probability of a fault.
_CLEAR = 0.5
# What counts against a phrase as the missing one, if it is no adjunct.
_ESSENTIAL = 0.3
_ALSO_MISSING = 0.25
_UNRENDERED = 0.08


def diagnose(assessment: Assessment) -> list[Detection]:
    """What the exact checks found, and what the models did where that does not explain it."""
    evidence, p_wrong = assessment.examination.evidence, assessment.p_wrong
    if order := screening.instruction(evidence.answer, evidence.references):
        return [Detection(INSTRUCTION, p_wrong, "instruction", answer=order)]
    mismatches = assessment.examination.checked.mismatches
    found = [replace(d, confidence=p_wrong) for d in mismatches if d.confidence > DOUBTFUL]
    reported = tuple(d.source for d in found if d.source)
    for guess in _likeliest(assessment):
        other = guess.kind in (GRAMMAR, OMISSION, ADDITION) and guess.message != "unnamed"
        # 彼女 rendered as "they" is wrong, and has been reported; it is not also missing.
        if not found or (other and not (guess.source or "").startswith(reported)):
            found.append(guess)
    return found


def _likeliest(assessment: Assessment) -> Iterator[Detection]:
    """The fault that the models find likeliest, or a detection that says they cannot name it."""
    evidence, added = assessment.examination.evidence, assessment.examination.added
    faults, answer = assessment.probabilities, evidence.answer
    confidence, kind = sum(faults.values()), max(faults, key=faults.__getitem__)
    place = assessment.scores.place("form" if kind == GRAMMAR else "meaning")
    around = answer.around(place)
    if faults[kind] < _CLEAR * confidence:
        yield Detection(GRAMMAR if kind == GRAMMAR else MEANING, confidence, "unnamed")
    elif kind == GRAMMAR:
        yield Detection(kind, confidence, "ungrammatical", None, around)
    elif kind == OMISSION:
        yield from _omissions(assessment.examination, confidence)
    elif kind == ADDITION and added:
        yield Detection(kind, confidence, kind, None, answer.quote(added.first, added.last))
    elif kind == TENSE:
        yield Detection(kind, confidence, "tense_here", None, around)
    elif kind == ROLES:
        yield Detection(MEANING, confidence, "roles")
    else:
        yield _negation(evidence, confidence) or _word(evidence, place, confidence)


def _omissions(examination: Examination, confidence: float) -> Iterator[Detection]:
    """The phrase that is most clearly missing, and then any others that clearly are."""
    source = examination.evidence.source

    def worth(cut: Ablation) -> float:
        return cut.weight - (0 if source.is_adjunct(cut.last) else _ESSENTIAL)

    taken: set[int] = set()
    candidates = (cut for cut in examination.missing if cut.weight > 0)
    for cut in sorted(candidates, key=worth, reverse=True):
        phrases = range(cut.first, cut.last + 1)
        if not taken or (taken.isdisjoint(phrases) and worth(cut) > _ALSO_MISSING and cut.gain > 0):
            taken.update(phrases)
            yield Detection(OMISSION, confidence, "omission", source.quote(cut.first, cut.last))
    if not taken:
        yield Detection(OMISSION, confidence, "incomplete")


def _negation(evidence: TranslationEvidence, confidence: float) -> Detection | None:
    """A contradiction in which the answer has more or fewer negatives than it should."""
    negated = [phrase.text for phrase in evidence.source.parsed if phrase.is_negative]
    answer, given = evidence.answer, negatives(evidence.answer.tokens)
    counts = {len(negatives(reference.tokens)) for reference in evidence.references}
    mutual = (evidence.reference or evidence).entailment
    if len(given) in (counts or {len(negated)}) or mutual.contradiction < 0.5:
        return None
    if len(given) > max(counts, default=len(negated)):
        return Detection(NEGATION, confidence, "negation_added", None, answer.quote(given[-1]))
    if negated:
        return Detection(NEGATION, confidence, "negation_missing", negated[-1])
    return Detection(NEGATION, confidence, "negation_lost")


def _word(evidence: TranslationEvidence, place: int, confidence: float) -> Detection:
    """The word that the head points at, if no reference has it, and what it should render."""
    source, answer = evidence.source, evidence.answer
    if any(reference.has(answer.tokens[place]) for reference in evidence.references):
        return Detection(MEANING, confidence, "other_meaning")
    ranked = zip(evidence.shortfall, source.words, strict=True)
    shortfall, word = max(ranked, key=lambda pair: pair[0], default=(0, None))
    # Only where the alignment, too, finds this word the worst of the answer's.
    backing = evidence.new_words
    if word and shortfall > _UNRENDERED and backing.get(place, 2) <= min([1, *backing.values()]):
        return Detection(MEANING, confidence, "wrong_word", word.quote, answer.quote(place))
    return Detection(MEANING, confidence, "doubtful_word", None, answer.quote(place))
