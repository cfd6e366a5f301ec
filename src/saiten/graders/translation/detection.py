"""A fault that a check or a model has found, before the thresholds decide whether it counts."""

from dataclasses import dataclass

from saiten.core import Finding
from saiten.text.wording import Wording

CERTAIN = 1.0
LIKELY = 0.9
DOUBTFUL = 0.45
"""A rule's confidence. At the default strictness the first two fail, and the last is `unsure`."""


@dataclass(frozen=True, slots=True)
class Detection:
    """`confidence` runs from 0 to 1. `message` is a key of the wording file."""

    kind: str
    confidence: float
    message: str
    source: str | None = None
    answer: str | None = None
    correction: str | None = None

    def finding(self, say: Wording) -> Finding:
        """In the learner's language."""
        quoted = {"source": self.source, "answer": self.answer, "correction": self.correction}
        message = say(self.message, **quoted)
        return Finding(self.kind, message, self.source, self.answer, self.correction)
