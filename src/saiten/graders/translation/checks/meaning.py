"""Names the word that changes the meaning, and what it should have rendered."""

from saiten.graders.translation.evidence import Evidence
from saiten.graders.translation.suspicion import Suspicion

_MISSING = 0.08


def describe(evidence: Evidence, certainty: float) -> Suspicion:
    """The answer's least backed word, against the source's least covered one."""
    source, answer, backing = evidence.source, evidence.answer, evidence.new_words
    if not backing or len(backing) > max(3, len(answer.content) // 2):
        return Suspicion("meaning", certainty, "other_meaning")
    quoted = answer.quote(min(backing, key=backing.__getitem__))
    ranked = zip(evidence.shortfall, source.words, strict=True)
    shortfall, word = max(ranked, key=lambda pair: pair[0], default=(0, None))
    if word is None or shortfall < _MISSING:
        return Suspicion("meaning", certainty, "doubtful_word", None, quoted)
    return Suspicion("meaning", certainty, "wrong_word", source.quote_word(word), quoted)
