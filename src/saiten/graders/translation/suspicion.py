"""A fault that a check believes it has found."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from saiten.core import Finding
from saiten.text.wording import Wording

CERTAIN = 1.0
LIKELY = 0.9
DOUBTFUL = 0.45
"""How sure a rule is. At the default strictness the first two fail, and the last is `unsure`."""


@dataclass(frozen=True, slots=True)
class Suspicion:
    """`certainty` runs from 0 to 1. `message` is a key of the wording file.

    A message may use the fields `source`, `answer` and `correction`, and any `details`.
    """

    kind: str
    certainty: float
    message: str
    source: str | None = None
    answer: str | None = None
    correction: str | None = None
    details: Mapping[str, object] = field(default_factory=dict)

    def finding(self, say: Wording) -> Finding:
        """In the learner's language."""
        quoted = {"source": self.source, "answer": self.answer, "correction": self.correction}
        message = say(self.message, **quoted, **self.details)
        return Finding(self.kind, message, self.source, self.answer, self.correction)
