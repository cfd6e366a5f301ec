"""Attempts as the teacher reads them: by learner, question, kind of fault and answer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from saiten.core import Case, Verdict
from saiten.engine.marking import Rulings, overruled
from saiten.engine.summary import Marks
from saiten.store.quiz import Attempt
from saiten.tables.decks import Deck, same_text
from saiten.web.quiz.schemas import AnswerGroup, FaultResult, LearnerResult, QuestionResult

K = TypeVar("K", bound=Hashable)

_NOT_YET = Verdict("unsure")


def standing(attempt: Attempt, rulings: Rulings) -> tuple[Verdict, bool]:
    """The verdict that counts for an attempt, and whether that is the teacher's."""
    if ruling := rulings.on(attempt.input, attempt.answer):
        return overruled(attempt.verdict, ruling), True
    return attempt.verdict or _NOT_YET, False


@dataclass(frozen=True, slots=True)
class Entry:
    """An attempt with the verdict that counts. `number` is 1 for a learner's first try."""

    attempt: Attempt
    sentence: str
    answer: str
    number: int
    verdict: Verdict
    ruled: bool

    @property
    def faults(self) -> set[str]:
        """The kinds of fault in a wrong answer."""
        if self.verdict.outcome != "fail":
            return set()
        return {finding.kind for finding in self.verdict.findings} - {"note"} or {"other"}

    @property
    def waiting(self) -> bool:
        """Whether it needs the teacher."""
        undecided = self.verdict.outcome in ("unsure", "error")
        return not self.ruled and (undecided or self.attempt.disputed)


class Gradebook:
    """The results at one moment. `attempts` come oldest first."""

    def __init__(self, deck: Deck, attempts: Iterable[Attempt], rulings: Rulings) -> None:
        self.deck, self._rulings = deck, rulings
        same = cache(same_text)  # A class repeats its sentences, and many of its answers.
        tries: Counter[tuple[str, str]] = Counter()
        self.entries: list[Entry] = []
        for attempt in attempts:
            sentence = same(attempt.input)
            tries[attempt.learner, sentence] += 1
            # Answers with no nickname may be anyone's, so none is known to be a retry.
            number = tries[attempt.learner, sentence] if attempt.learner else 1
            verdict, ruled = standing(attempt, rulings)
            entry = Entry(attempt, sentence, same(attempt.answer), number, verdict, ruled)
            self.entries.append(entry)
        self.first, self.retries = _marks(self.entries)
        self.learners = self._learners()
        self.questions = self._questions()
        self.faults = self._faults()
        self.queue = self.answers(lambda entry: entry.waiting)

    def answers(self, wanted: Callable[[Entry], bool]) -> list[AnswerGroup]:
        """The distinct answers among the entries wanted, in the order in which they came."""
        groups = _grouped(filter(wanted, self.entries), lambda e: (e.sentence, e.answer))
        references = cache(self._references)
        return [
            AnswerGroup(
                input=entries[0].attempt.input,
                answer=entries[0].attempt.answer,
                outcome=entries[-1].verdict.outcome,
                findings=entries[-1].verdict.findings,
                explanation=entries[-1].verdict.explanation,
                references=references(entries[0].attempt.input),
                ruled=entries[-1].ruled,
                disputed=any(entry.attempt.disputed for entry in entries),
                learners=tuple(dict.fromkeys(entry.attempt.learner for entry in entries)),
            )
            for entries in groups.values()
        ]

    def ruled(self) -> list[AnswerGroup]:
        """The rulings on these questions, newest first, even where their learners are deleted."""
        given = {
            (same_text(group.input), same_text(group.answer)): group
            for group in self.answers(lambda entry: entry.ruled)
        }
        sentences = {same_text(question.input) for question in self.questions}
        return [
            given.get((sentence, same_text(ruling.answer)))
            or AnswerGroup(
                input=ruling.input,
                answer=ruling.answer,
                outcome=ruling.outcome,
                references=self._references(ruling.input),
                ruled=True,
            )
            for ruling in reversed(list(self._rulings))
            if (sentence := same_text(ruling.input)) in sentences
        ]

    def _references(self, sentence: str) -> tuple[str, ...]:
        question = self.deck.by_sentence(sentence)
        return self._rulings.taught(question.case if question else Case(sentence)).references

    def _learners(self) -> list[LearnerResult]:
        asked = {same_text(question.case.input) for question in self.deck.questions}
        results = []
        for learner, entries in _grouped(self.entries, lambda e: e.attempt.learner).items():
            first, retries = _marks(entries)
            solved = len(asked & {entry.sentence for entry in entries if entry.verdict.passed})
            results.append(
                LearnerResult(learner=learner, first=first, retries=retries, solved=solved)
            )
        return sorted(results, key=lambda result: result.learner.casefold())

    def _questions(self) -> list[QuestionResult]:
        left = _grouped(self.entries, lambda entry: entry.sentence)
        rows: list[tuple[str | None, str, list[Entry]]] = [
            (question.id, question.case.input, left.pop(same_text(question.case.input), []))
            for question in self.deck.questions
        ]
        rows += [(None, entries[0].attempt.input, entries) for entries in left.values()]
        return [
            QuestionResult(
                id=id, input=input, references=self._references(input), first=first, retries=retries
            )
            for id, input, entries in rows
            for first, retries in [_marks(entries)]
        ]

    def _faults(self) -> list[FaultResult]:
        kinds: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            for kind in entry.faults:
                kinds[kind].append(entry)
        results = [
            FaultResult(
                kind=kind,
                first=sum(entry.number == 1 for entry in entries),
                retries=sum(entry.number > 1 for entry in entries),
                learners=len({entry.attempt.learner for entry in entries}),
            )
            for kind, entries in kinds.items()
        ]
        return sorted(results, key=lambda result: (-result.first, -result.retries, result.kind))


def _marks(entries: Sequence[Entry]) -> tuple[Marks, Marks]:
    return (
        Marks.of(entry.verdict.outcome for entry in entries if entry.number == 1),
        Marks.of(entry.verdict.outcome for entry in entries if entry.number > 1),
    )


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], K]) -> dict[K, list[Entry]]:
    groups: dict[K, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups
