"""One mark for a learner's answer, from the deck, the graders' verdicts and the rulings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from saiten.core import Case, Outcome, Verdict
from saiten.store.quiz import Attempt, Lesson, Ruling
from saiten.tables.decks import Deck, same_text

MAX_TAUGHT = 500
"""A longer answer can be accepted, but a grader might refuse it as a reference."""

_DECISIVE_FIRST: tuple[Outcome, ...] = ("fail", "error", "unsure", "pass")


def combined(verdicts: Sequence[Verdict]) -> Verdict:
    """A pass only if all pass, and a fail if any fails. Everyone's findings are kept."""
    outcome = min((verdict.outcome for verdict in verdicts), key=_DECISIVE_FIRST.index)
    decisive = [verdict for verdict in verdicts if verdict.outcome == outcome]
    return Verdict(
        outcome,
        value=next((verdict.value for verdict in decisive if corrected(verdict)), None),
        explanation="\n".join(dict.fromkeys(v.explanation for v in decisive if v.explanation)),
        findings=tuple(dict.fromkeys(each for verdict in verdicts for each in verdict.findings)),
    )


def corrected(verdict: Verdict) -> str | None:
    """The learner's own sentence with its faults mended, where the grader gives it."""
    text = verdict.value.get("corrected") if isinstance(verdict.value, Mapping) else None
    return text if isinstance(text, str) and text.strip() else None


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
        """The case without the references that were rejected, and with the accepted answers."""
        rulings = self._by_sentence.get(same_text(case.input), {})
        rejected = {answer for answer, ruling in rulings.items() if ruling.outcome == "fail"}
        kept = [text for text in case.references if same_text(text) not in rejected]
        known = rejected | set(map(same_text, kept))
        accepted = [
            ruling.answer.strip()
            for answer, ruling in rulings.items()
            if 0 < len(answer) <= MAX_TAUGHT and answer not in known
        ]
        return replace(case, references=(*kept, *accepted))


def overruled(verdict: Verdict | None, ruling: Ruling) -> Verdict:
    """The ruling as a verdict. The grader's feedback stays only where it can explain a fail."""
    if verdict and ruling.outcome == "fail" and verdict.outcome in ("fail", "unsure"):
        return Verdict("fail", value=verdict.value, findings=verdict.findings)
    return Verdict(ruling.outcome)


@dataclass(frozen=True, slots=True)
class Mark:
    """What counts for an attempt. While it is `due` for grading, it keeps any earlier verdict."""

    verdict: Verdict | None
    ruled: bool = False
    due: bool = False

    @property
    def outcome(self) -> Outcome | None:
        """None until the answer is first marked."""
        return self.verdict.outcome if self.verdict else None


class AnswerKey:
    """A lesson's references and the rulings, at one moment. Every mark is derived here."""

    def __init__(self, lesson: Lesson, rulings: Rulings) -> None:
        self.lesson, self.rulings = lesson, rulings
        self.deck = Deck(lesson.title, lesson.rows)
        questions = (*lesson.removed, *self.deck.questions)
        self.cases = {same_text(row.case.input): row.case for row in questions}
        """The deck's own cases, removed ones too, by `same_text` of the sentence."""
        self._taught = {sentence: rulings.taught(case) for sentence, case in self.cases.items()}

    def case(self, sentence: str) -> Case:
        """What answers to a sentence are graded against, and what learners are shown."""
        return self._taught.get(same_text(sentence)) or self.rulings.taught(Case(sentence))

    def basis(self, sentence: str) -> tuple[str, ...]:
        """The references and context behind a verdict. Not the recipe: marks outlast an upgrade."""
        case = self.case(sentence)
        return (*case.references, case.context) if case.context else case.references

    def mark(self, attempt: Attempt) -> Mark:
        """The ruling on the answer, else the grader's verdict for as long as its basis holds."""
        if ruling := self.rulings.on(attempt.input, attempt.answer):
            return Mark(overruled(attempt.verdict, ruling), ruled=True)
        return Mark(attempt.verdict, due=not self._holds(attempt))

    def _holds(self, attempt: Attempt) -> bool:
        if attempt.verdict is None or attempt.stale:
            return False
        if attempt.basis is None:
            return True
        then, now = set(attempt.basis), set(self.basis(attempt.input))
        # Adding a reference cannot turn a pass into a fail.
        return then <= now if attempt.verdict.passed else then == now
