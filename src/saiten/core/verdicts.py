"""What a grader concludes."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from saiten.core.cases import Message

Outcome = Literal["pass", "fail", "unsure", "error"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that a grader noticed, with the words concerned.

    `source_text` is quoted from the case and `answer_text` from the answer, so that a page can
    highlight them. The kind `note` marks a remark that does not count against the answer.
    """

    kind: str
    message: str
    source_text: str | None = None
    answer_text: str | None = None
    correction: str | None = None

    def __post_init__(self) -> None:
        quotes = (self.source_text, self.answer_text, self.correction)
        parts = (self.kind, self.message, *(quote for quote in quotes if quote is not None))
        if not all(isinstance(part, str) for part in parts):
            raise ValueError("every part of a finding is text")


@dataclass(frozen=True, slots=True)
class Exchange:
    """One call to a judge, word for word. `problem` says why its reply was not usable."""

    model: str
    messages: tuple[Message, ...]
    reply: str
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    """A grader's conclusion. `unsure` and `error` never have a score; the others always do.

    `value` is what the grader read or chose, as JSON data. `metrics` are further figures, such as
    a rubric's criteria, which summaries average by name.
    """

    outcome: Outcome
    score: float | None = None
    value: Any = None
    explanation: str = ""
    findings: tuple[Finding, ...] = ()
    metrics: Mapping[str, float] = field(default_factory=dict)
    exchanges: tuple[Exchange, ...] = ()

    def __post_init__(self) -> None:
        if self.outcome not in OUTCOMES:
            raise ValueError(f"an outcome is one of {', '.join(OUTCOMES)}, not {self.outcome!r}")
        if self.outcome in ("unsure", "error"):
            if self.score is not None:
                raise ValueError(f"an {self.outcome} verdict has no score")
        elif self.score is None:
            object.__setattr__(self, "score", float(self.outcome == "pass"))
        elif not 0 <= self.score <= 1:  # NaN fails this too.
            raise ValueError(f"a score lies between 0 and 1, not {self.score!r}")
        else:
            object.__setattr__(self, "score", float(self.score))
        object.__setattr__(self, "findings", tuple(self.findings))
        object.__setattr__(self, "explanation", str(self.explanation or ""))
        if self.findings or self.metrics or self.value is not None:
            self._check_details()

    def _check_details(self) -> None:
        """Users' graders make verdicts too, and a bad one must not break the store or a report."""
        if not all(isinstance(finding, Finding) for finding in self.findings):
            raise ValueError("each of a verdict's findings is a Finding")
        object.__setattr__(self, "metrics", {str(k): float(v) for k, v in self.metrics.items()})
        json.dumps([self.value, self.metrics], allow_nan=False, default=str)

    @classmethod
    def scored(cls, score: float, threshold: float = 0.5, **details: Any) -> Self:
        """A pass at or above `threshold`, else a fail that keeps its partial score."""
        return cls("pass" if score >= threshold else "fail", float(score), **details)

    @property
    def passed(self) -> bool:
        """True for `pass` alone."""
        return self.outcome == "pass"
