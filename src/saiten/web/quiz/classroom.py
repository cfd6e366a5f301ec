"""A quiz in progress: takes answers, and makes the marks follow each of the teacher's changes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from typing import Literal

from saiten.core import Outcome, Row
from saiten.engine.marking import AnswerKey, Mark
from saiten.engine.sampling import Sample
from saiten.store.quiz import Attempt, Lesson, Ruling
from saiten.tables.decks import same_text
from saiten.web.quiz.backlog import Backlog
from saiten.web.quiz.marker import QuizMarker
from saiten.web.quiz.records import ClassRecords
from saiten.web.quiz.teacher_schemas import Change, LessonSummary, Term
from saiten.web.quiz.term import term_of

PATIENCE_SECONDS = 3.0
"""How long a start, or a change through the API, waits for answers to be marked again."""


class Classroom:
    """It starts with `first` as the open lesson, of which `limit` and `seed` ask only a sample."""

    def __init__(
        self,
        records: ClassRecords,
        marker: QuizMarker,
        first: Lesson,
        *,
        limit: int | None = None,
        seed: int | None = None,
        concurrency: int | None = None,
    ) -> None:
        self.records, self.marker = records, marker
        self.backlog = Backlog(records, marker, concurrency)
        self._first, self._limit, self._seed = first, limit, seed
        self._open = first.id
        self._changes = 0
        self._before: dict[str, Outcome | None] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Load the graders, open the first lesson, and take up whatever is due for marking."""
        async with self.marker.running(), aclosing(self.backlog):
            async with self._following(lambda: self.records.in_lesson(self._first.id)):
                self._first = await self._keep(self._first)
                await self.open(self._first)
            await self.backlog.settle(self.records.attempts.values(), wait=0)
            yield

    @property
    def current(self) -> AnswerKey:
        """The lesson that is open to the class."""
        return self.records.keys[self._open]

    def asked(self, key: AnswerKey) -> list[Row]:
        """The questions of a lesson that learners get."""
        if self._limit and key.lesson.id == self._first.id:
            return list(Sample(key.deck.questions, self._limit, self._seed))
        return list(key.deck.questions)

    def attempts_of(self, learner: str) -> list[Attempt]:
        """One learner's attempts at the open lesson, oldest first."""
        return [each for each in self.records.in_lesson(self._open) if each.learner == learner]

    def change(self) -> Change:
        """What the latest change to a deck or a ruling has done to the marks so far."""
        found = ((self.records.attempts.get(id), was) for id, was in self._before.items())
        marks = [(self.records.mark(attempt), was) for attempt, was in found if attempt]
        changed = sum(bool(was and now.outcome) and was != now.outcome for now, was in marks)
        return Change(number=self._changes, changed=changed, marking=sum(m.due for m, _ in marks))

    def is_outdated(self, attempt: Attempt, mark: Mark) -> bool:
        """Whether its mark is from another grader or version, or is only a grader's failure."""
        other = attempt.grader != self.marker.signature
        return not (mark.ruled or mark.due) and (other or mark.outcome == "error")

    def summary(self, lesson: Lesson) -> LessonSummary:
        """A stored lesson in brief."""
        closed: Literal["draft", "past"] = "draft" if lesson.opened is None else "past"
        return LessonSummary(
            id=lesson.id,
            title=lesson.title,
            created=lesson.created,
            state="open" if lesson.id == self._open else closed,
            questions=len(self.asked(self.records.keys[lesson.id])),
        )

    def lessons(self) -> list[LessonSummary]:
        """Every lesson, oldest first."""
        return [self.summary(key.lesson) for key in self.records.keys.values()]

    async def term(self) -> Term:
        """The results of every lesson that has been open."""
        books = [
            (each, await self.records.gradebook(each.id))
            for each in self.lessons()
            if each.state != "draft" and each.id in self.records.keys
        ]
        return await asyncio.to_thread(term_of, books, list(self.records.codes))

    async def answer(self, attempt: Attempt, wait: float | None) -> Attempt:
        """Keep an answer, and wait for its mark. An id that is known gives that earlier attempt."""
        attempt = await self.records.add(attempt)
        await self.backlog.settle([attempt], wait)
        return attempt

    async def rule(
        self, sentence: str, answer: str, outcome: Literal["pass", "fail"] | None, wait: float
    ) -> None:
        """Settle every attempt with this answer, past and future. None withdraws the ruling."""
        new = Ruling(sentence, answer, outcome) if outcome else None
        async with self._following(lambda: self.records.to_sentence(sentence), wait):
            await self.records.rule(sentence, answer, new)

    async def save(self, lesson: Lesson, wait: float) -> Lesson:
        """Keep a new lesson or an edited one."""
        async with self._following(lambda: self.records.in_lesson(lesson.id), wait):
            return await self._keep(lesson)

    async def open(self, lesson: Lesson) -> None:
        """Make a lesson the one that the class answers."""
        latest = max(key.lesson.opened or 0 for key in self.records.keys.values())
        self._open = (await self.records.save(replace(lesson, opened=latest + 1))).id

    async def mark_again(self, lesson: int, wait: float) -> None:
        """Have today's grader mark a lesson's outdated attempts."""
        attempts, mark = self.records.in_lesson(lesson), self.records.mark
        outdated = [each for each in attempts if self.is_outdated(each, mark(each))]
        async with self._following(lambda: self.records.in_lesson(lesson), wait):
            await self.records.update(outdated, stale=True)

    async def _keep(self, lesson: Lesson) -> Lesson:
        lesson = await self.records.save(lesson)
        key = self.records.keys[lesson.id]
        # A verdict from format 1 is taken to rest on the deck as it is first seen, unless it
        # withholds a pass from a model answer.
        unknown = [e for e in self.records.in_lesson(lesson.id) if e.verdict and e.basis is None]
        for question in key.deck.questions if unknown else ():
            basis = key.basis(question.case.input)
            here = [each for each in unknown if key.deck.by_sentence(each.input) is question]
            models = [each for each in here if same_text(each.answer) in map(same_text, basis)]
            wronged = [each for each in models if key.mark(each).outcome != "pass"]
            await self.records.update(wronged, stale=True)
            await self.records.update(here, basis=basis)
        return lesson

    @asynccontextmanager
    async def _following(
        self, concerned: Callable[[], list[Attempt]], wait: float = PATIENCE_SECONDS
    ) -> AsyncIterator[None]:
        """Around a change: has the `concerned` attempts graded where it left them due."""
        mark, attempts = self.records.mark, self.records.attempts
        before = {each.id: mark(each).outcome for each in concerned()}
        yield
        # Marks that an earlier change has yet to move are counted with this one.
        unsettled = {
            id: was for id, was in self._before.items() if id in attempts and mark(attempts[id]).due
        }
        moved = [e for e in concerned() if (now := mark(e)).due or now.outcome != before.get(e.id)]
        self._before = unsettled | {each.id: before.get(each.id) for each in moved}
        self._changes += 1
        await self.backlog.settle(moved, wait)
