"""`assert_passes`, for any test runner."""

from typing import Any

from saiten.api.single import mark
from saiten.core import Answer, Verdict
from saiten.report.plain import printable
from saiten.suite.graders import GraderLike
from saiten.tables.export import reasons_of


def assert_passes(answer: str | Answer, grader: GraderLike, **case: Any) -> Verdict:
    """Raise `AssertionError`, with the findings, unless the verdict is `pass`.

    The keywords are those of `mark`. Neither `unsure` nor `error` passes.
    """
    __tracebackhide__ = True
    verdict = mark(answer, grader, **case)
    if not verdict.passed:
        text = answer.text if isinstance(answer, Answer) else answer
        lines = [f"{verdict.outcome}: {text!r}", *reasons_of(verdict.explanation, verdict.findings)]
        raise AssertionError(printable("\n  ".join(lines)))
    return verdict
