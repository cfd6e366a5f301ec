"""One mark for a learner's answer, from every grader's verdict and the teacher's rulings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from saiten.core import Case, Outcome, Verdict
from saiten.store.quiz import Ruling
from saiten.tables.decks import same_text

MAX_TAUGHT = 500
"""A longer answer can be accepted, but a grader might refuse it as a reference."""

_DECISIVE_FIRST: tuple[Outcome, ...] = ("fail", "error", "unsure", "pass")


def combined(verdicts: Sequence[Verdict]) -> Verdict:
    """A pass only if all pass, and a fail if any fails. Everyone's findings are kept."""
    outcome = min((verdict.outcome for verdict in verdicts), key=_DECISIVE_FIRST.index)
    reasons = (verdict.explanation for verdict in verdicts if verdict.outcome == outcome)
    return Verdict(
        outcome,
        explanation="\n".join(dict.fromkeys(filter(None, reasons))),
        findings=tuple(dict.fromkeys(each for verdict in verdicts for each in verdict.findings)),
        exchanges=tuple(each for verdict in verdicts for each in verdict.exchanges),
    )


class Rulings:
    """A teacher's rulings, found by sentence and answer however those were spaced or quoted."""

    def __init__(self, rulings: Iterable[Ruling] = ()) -> None:
        self._by_sentence: dict[str, dict[str, Ruling]] = {}
        self._in_order = list(rulings)
        for ruling in self._in_order:
            answers = self._by_sentence.setdefault(same_text(ruling.input), {})
            answers[same_text(ruling.answer)] = ruling

    def __iter__(self) -> Iterator[Ruling]:
        return iter(self._in_order)

    def on(self, sentence: str, answer: str) -> Ruling | None:
        """The ruling on this answer, if there is one."""
        answers = self._by_sentence.get(same_text(sentence))
        return answers.get(same_text(answer)) if answers else None

    def taught(self, case: Case) -> Case:
        """The case, with every accepted answer as a further reference."""
        known = set(map(same_text, case.references))
        accepted = [
            ruling.answer.strip()
            for answer, ruling in self._by_sentence.get(same_text(case.input), {}).items()
            if ruling.outcome == "pass" and 0 < len(answer) <= MAX_TAUGHT and answer not in known
        ]
        return replace(case, references=(*case.references, *accepted))


def overruled(verdict: Verdict | None, ruling: Ruling) -> Verdict:
    """The ruling as a verdict. The grader's findings stay only where they can explain a fail."""
    explains = verdict and ruling.outcome == "fail" and verdict.outcome in ("fail", "unsure")
    return Verdict(ruling.outcome, findings=verdict.findings if verdict and explains else ())
