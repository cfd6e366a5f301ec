"""Runs all the exact checks on one answer. They need dictionaries, but no model."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex
from rapidfuzz.fuzz import token_sort_ratio

from saiten.graders.translation.checks import number, screening, spelling, style, subject, tense
from saiten.graders.translation.detection import Detection
from saiten.graders.translation.source import SourceText, read_source
from saiten.graders.translation.target import TargetText, read_reference, read_target

_SIBLING = regex.compile(r"(?i)(?:(\ba)n)? (?:older|elder|younger|big|little)( brother| sister)")


@dataclass(frozen=True)
class CheckResult:
    """`answer` has its spelling corrected, or is None where it is no attempt at a translation.

    `surface` are the faults of the answer alone, such as its spelling. `mismatches` are where it
    differs from the source in a subject, a tense or a figure. `references` are nearest first.
    """

    source: SourceText
    surface: Sequence[Detection]
    answer: TargetText | None = None
    references: Sequence[TargetText] = ()
    mismatches: Sequence[Detection] = ()

    @property
    def nearest(self) -> str | None:
        """The reference that the language model is shown."""
        return self.references[0].plain if self.references else None

    @property
    def settled(self) -> bool:
        """Whether no model is needed."""
        return self.answer is None or any(map(self.answer.same_as, self.references))


def check(original: str, texts: Sequence[str], typed: str) -> CheckResult:
    """Check what was `typed` as a translation of `original`, whose references are `texts`."""
    source = read_source(original)
    if overlong := screening.check_length(original, typed):
        return CheckResult(source, [overlong])
    # English seldom says whether a brother or a sister is older.
    ageless = () if _SIBLING.search(typed) else (_SIBLING.sub(r"\1\2", text) for text in texts)
    references = [read_reference(text) for text in dict.fromkeys([*texts, *ageless])]
    answer = read_target(typed, references)
    if refused := screening.check(answer, references):
        return CheckResult(source, [refused])
    remarks = list(style.check(answer))
    misspelt, answer = spelling.check(source, answer, references)
    rules = (subject.check, number.check_figures, number.check_times, tense.check)
    mismatches = [found for rule in rules for found in rule(source, answer, references)]
    references.sort(key=lambda ref: (-token_sort_ratio(ref.plain, answer.plain), ref.plain))
    return CheckResult(source, [*misspelt, *remarks], answer, references, mismatches)
