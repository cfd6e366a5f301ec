"""A lesson as the teacher reads it: by learner, question, kind of fault and answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from saiten.core import Verdict
from saiten.core.faults import NOTE
from saiten.engine.marking import AnswerKey, Mark
from saiten.engine.summary import Marks
from saiten.store.quiz import Attempt
from saiten.tables.decks import same_text
from saiten.web.quiz.schemas import mark_fields
from saiten.web.quiz.teacher_schemas import AnswerGroup, FaultResult, LearnerResult, QuestionResult

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Entry:
    """An attempt with its mark. `number` is 1 for a learner's first try."""

    attempt: Attempt
    sentence: str
    number: int
    mark: Mark

    @property
    def faults(self) -> set[str]:
        """The kinds of fault in a wrong answer."""
        verdict = self.mark.verdict
        if verdict is None or verdict.outcome != "fail":
            return set()
        return {finding.kind for finding in verdict.findings} - {NOTE} or {"other"}

    @property
    def waiting(self) -> bool:
        """Whether it needs the teacher."""
        doubted = self.mark.outcome == "fail" and self.attempt.disputed
        return not self.mark.ruled and (doubted or self.mark.outcome in ("unsure", "error"))


class Gradebook:
    """The results at one moment. `attempts` come oldest first."""

    def __init__(self, key: AnswerKey, attempts: Iterable[Attempt]) -> None:
        self.key = key
        tries: Counter[tuple[str, str]] = Counter()
        self.entries: list[Entry] = []
        for attempt in attempts:
            sentence = same_text(attempt.input)
            tries[attempt.learner, sentence] += 1
            # Answers with no nickname may be anyone's, so none is known to be a retry.
            number = tries[attempt.learner, sentence] if attempt.learner else 1
            self.entries.append(Entry(attempt, sentence, number, key.mark(attempt)))
        self.by_learner = _grouped(self.entries, lambda entry: entry.attempt.learner)
        self.first, self.retries = _marks(self.entries)
        self.learners = self._learners()
        self.questions = self._questions()
        self.faults = self._faults()
        self.queue = self.answers(lambda entry: entry.waiting)

    def answers(self, wanted: Callable[[Entry], bool]) -> list[AnswerGroup]:
        """The distinct answers among the entries wanted, in the order in which they came.

        An answer comes twice where two graders gave it different marks.
        """
        groups = _grouped(
            filter(wanted, self.entries),
            lambda entry: (entry.sentence, same_text(entry.attempt.answer), entry.mark.outcome),
        )
        return [
            AnswerGroup(
                **mark_fields(entries[-1].mark),
                input=entries[0].attempt.input,
                answer=entries[0].attempt.answer,
                references=self.key.case(entries[0].sentence).references,
                disputed=any(entry.attempt.disputed for entry in entries),
                learners=tuple(dict.fromkeys(entry.attempt.learner for entry in entries)),
            )
            for entries in groups.values()
        ]

    def ruled(self) -> list[AnswerGroup]:
        """The rulings on these questions, newest first, even where their learners are deleted."""
        given = {
            (same_text(group.input), same_text(group.answer)): group
            for group in self.answers(lambda entry: entry.mark.ruled)
        }
        return [
            given.get((sentence, same_text(ruling.answer)))
            or AnswerGroup(
                **mark_fields(Mark(Verdict(ruling.outcome), ruled=True)),
                input=ruling.input,
                answer=ruling.answer,
                references=self.key.case(sentence).references,
            )
            for ruling in reversed(list(self.key.rulings))
            if (sentence := same_text(ruling.input)) in self.key.cases
        ]

    def _learners(self) -> list[LearnerResult]:
        results = []
        for learner in sorted(self.by_learner, key=name_order):
            entries = self.by_learner[learner]
            first, retries = _marks(entries)
            passed = {entry.sentence for entry in entries if entry.mark.outcome == "pass"}
            solved = sum(bool(self.key.deck.by_sentence(sentence)) for sentence in passed)
            results.append(
                LearnerResult(learner=learner, first=first, retries=retries, solved=solved)
            )
        return results

    def _questions(self) -> list[QuestionResult]:
        left = _grouped(self.entries, lambda entry: entry.sentence)
        rows: list[tuple[str | None, str, list[Entry]]] = [
            (question.id, question.case.input, left.pop(same_text(question.case.input), []))
            for question in self.key.deck.questions
        ]
        rows += [(None, entries[0].attempt.input, entries) for entries in left.values()]
        return [
            QuestionResult(
                id=id,
                input=input,
                references=self.key.case(input).references,
                first=first,
                retries=retries,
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


def name_order(name: str) -> list[str | int]:
    """Sorts 2番 before 10番."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def marks_of(entries: Iterable[Entry]) -> Marks:
    """The four counts. An answer that has no mark yet is in none of them."""
    return Marks.of(outcome for entry in entries if (outcome := entry.mark.outcome))


def _marks(entries: Sequence[Entry]) -> tuple[Marks, Marks]:
    return (
        marks_of(entry for entry in entries if entry.number == 1),
        marks_of(entry for entry in entries if entry.number > 1),
    )


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], K]) -> dict[K, list[Entry]]:
    groups: dict[K, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups
