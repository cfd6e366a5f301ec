"""The routes that a learner's page or app calls."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request

from saiten.core import Lang
from saiten.store.quiz import Attempt
from saiten.web.quiz.classroom import Classroom
from saiten.web.quiz.gradebook import standing
from saiten.web.quiz.pacing import Pacing
from saiten.web.quiz.schemas import About, Marked, Question, Submission

MAX_IDS = 100


def learner_api(room: Classroom, lang: Lang | None) -> APIRouter:
    """The routes under /api that need no token."""
    pacing = Pacing()
    api = APIRouter(
        prefix="/api",
        tags=["Learner"],
        dependencies=[Depends(pacing.request)],
        responses={429: {"description": "Too many requests. See `Retry-After`."}},
    )
    listed = [Question(id=row.id, input=row.case.input) for row in room.deck.questions]

    @api.get("/quiz")
    async def about() -> About:
        """The quiz's title and limits."""
        return About(title=room.deck.title, lang=lang)

    @api.get("/questions")
    async def questions() -> list[Question]:
        """The sentences to translate, in order."""
        return listed

    @api.post(
        "/answers",
        responses={
            404: {"description": "No such question."},
            409: {"description": "The `attempt` id belongs to another answer."},
            503: {"description": "Too many answers await marking. See `Retry-After`."},
        },
    )
    async def answer(given: Submission, request: Request) -> Marked:
        """Mark an answer. It is on the disk by the time that this replies."""
        deck, learner = room.deck, given.learner or ""
        question = deck.by_sentence(given.input) if given.input else deck.by_id(given.question)
        if question is None:
            raise HTTPException(404, "No such question. See /api/questions.")
        pacing.answer(request, learner, room.waiting)
        attempt = await room.answer(question, given.answer, learner, given.lang, given.attempt)
        same = attempt.answer == given.answer and attempt.learner == learner
        if not same or deck.by_sentence(attempt.input) is not question:
            raise HTTPException(409, "That attempt id belongs to another answer.")
        return _marked(room, attempt)

    @api.get("/answers")
    async def marks(attempt: Annotated[list[str], Query(max_length=MAX_IDS)]) -> list[Marked]:
        """The marks of earlier attempts as they stand now. Deleted attempts are left out."""
        return [_marked(room, each) for each in await room.find(attempt)]

    @api.post("/answers/{attempt}/dispute", responses={404: {"description": "No such attempt."}})
    async def dispute(attempt: str) -> Marked:
        """Ask the teacher to check a mark. One that the teacher has ruled on stays as it is."""
        found = await room.find([attempt])
        if not found:
            raise HTTPException(404, "No such attempt.")
        return _marked(room, await room.dispute(found[0]))

    return api


def _marked(room: Classroom, attempt: Attempt) -> Marked:
    verdict, ruled = standing(attempt, room.rulings)
    return Marked(
        attempt=attempt.id,
        outcome=verdict.outcome,
        findings=verdict.findings,
        references=room.case(attempt.input).references,
        # How a grader broke is for the teacher: it may name a server or a file.
        explanation="" if verdict.outcome == "error" else verdict.explanation,
        ruled=ruled,
        disputed=attempt.disputed,
    )
