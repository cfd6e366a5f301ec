"""The teacher's routes for results, rulings and learners."""

from collections.abc import Iterable
from functools import cache

from fastapi import APIRouter, HTTPException

from saiten.tables.decks import same_text
from saiten.web.quiz.classroom import PATIENCE_SECONDS, Classroom
from saiten.web.quiz.gradebook import name_order
from saiten.web.quiz.parameters import LessonId, Wait, key_of
from saiten.web.quiz.records import ClassRecords
from saiten.web.quiz.schemas import Learner
from saiten.web.quiz.teacher_schemas import AnswerGroup, NewRuling, Results, Term


def teacher_api(room: Classroom, addresses: list[str]) -> APIRouter:
    """`addresses` are where other devices can open the quiz."""
    api, records = APIRouter(), room.records

    @api.get("/results")
    async def results(lesson: LessonId = None) -> Results:
        """Results by learner, question and kind of fault, and the answers that need a ruling."""
        id = key_of(room, lesson).lesson.id
        # Read before the wait below, so that nothing here is newer than the marks.
        revision, change, lessons = records.revision, room.change(), room.lessons()
        book = await records.gradebook(id)
        return Results(
            lesson=id,
            lessons=lessons,
            revision=revision,
            change=change,
            marking=sum(entry.mark.due for entry in book.entries),
            outdated=sum(room.is_outdated(entry.attempt, entry.mark) for entry in book.entries),
            first=book.first,
            retries=book.retries,
            learners=book.learners,
            questions=book.questions,
            faults=book.faults,
            queue=_with_reach(records, book.queue),
            addresses=addresses,
        )

    @api.get("/term")
    async def term() -> Term:
        """Each learner's scores across the lessons, and the faults that they repeat."""
        return await room.term()

    @api.get("/answers")
    async def answers(
        learner: str | None = None,
        input: str | None = None,
        fault: str | None = None,
        lesson: LessonId = None,
    ) -> list[AnswerGroup]:
        """The distinct answers of one learner, to one sentence, or with one kind of fault."""
        sentence = input and same_text(input)
        book = await records.gradebook(key_of(room, lesson).lesson.id)
        found = book.answers(
            lambda entry: (
                learner in (None, entry.attempt.learner)
                and sentence in (None, entry.sentence)
                and fault in (None, *entry.faults)
            )
        )
        return _with_reach(records, found)

    @api.get("/rulings")
    async def rulings(lesson: LessonId = None) -> list[AnswerGroup]:
        """The answers that have a ruling, newest first."""
        book = await records.gradebook(key_of(room, lesson).lesson.id)
        return _with_reach(records, book.ruled())

    @api.put("/rulings", status_code=204)
    async def rule(ruling: NewRuling, wait: Wait = PATIENCE_SECONDS) -> None:
        """Mark an answer, for everyone who gave or will give it. A pass makes it a reference."""
        await room.rule(ruling.input, ruling.answer, ruling.outcome, wait)

    @api.get("/learners")
    async def learners() -> list[Learner]:
        """Everyone's personal code."""
        names = sorted(records.codes, key=name_order)
        return [Learner(learner=name, code=records.codes[name]) for name in names]

    @api.delete("/learners", status_code=204, responses={404: {"description": "No such learner."}})
    async def forget(learner: str) -> None:
        """Erase a nickname, its code and its answers, in every lesson. Rulings stay."""
        if not await records.forget(learner):
            raise HTTPException(404, "No such learner.")

    return api


def _with_reach(records: ClassRecords, groups: Iterable[AnswerGroup]) -> list[AnswerGroup]:
    """Rulings hold in every lesson, so who they reach is more than a gradebook knows."""

    @cache
    def authors(sentence: str) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for attempt in records.to_sentence(sentence):
            found.setdefault(same_text(attempt.answer), set()).add(attempt.learner)
        return found

    return [
        group.model_copy(
            update={"given_by": len(authors(group.input).get(same_text(group.answer), ()))}
        )
        for group in groups
    ]
