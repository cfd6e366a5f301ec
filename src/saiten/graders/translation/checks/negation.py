"""A negative that the answer has gained or lost."""

from saiten.graders.translation.evidence import Evidence
from saiten.graders.translation.suspicion import LIKELY, Suspicion
from saiten.text.english.clauses import negatives


def check(evidence: Evidence) -> Suspicion | None:
    """The words of a faithful reference, with a negative more or fewer."""
    reference, negated = evidence.reference, evidence.source.negations
    answer = evidence.answer
    if reference is None or negated is None:
        return None
    ours, theirs = ({t.lemma for t in w.tokens if t.is_word} for w in (answer, reference.writing))
    # "Don't you know?" and "Do you know?" ask the same.
    asks = answer.plain.endswith("?") and "why" not in answer.words
    if asks or not ours ^ theirs <= {"not", "do", "never", "a", "an", "the", "some", "any"}:
        return None
    faithful = len(negatives(reference.writing.tokens)) == len(negated)
    return describe(evidence, LIKELY) if faithful else None


def describe(evidence: Evidence, certainty: float) -> Suspicion | None:
    """A difference in meaning as one of negation, if the answer has more or fewer negatives."""
    answer, negated = evidence.answer, evidence.source.negations
    given = negatives(answer.tokens)
    counts = {len(negatives(reference.tokens)) for reference in evidence.references}
    if negated is not None:
        counts.add(len(negated))
    if not counts or len(given) in counts:
        return None
    if len(given) > max(counts):
        return Suspicion("negation", certainty, "negation_added", None, answer.quote(given[-1]))
    if negated:
        return Suspicion("negation", certainty, "negation_missing", negated[-1])
    return Suspicion("negation", certainty, "negation_lost")
