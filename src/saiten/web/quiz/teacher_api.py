"""The routes behind the teacher's token."""

import asyncio
from io import BytesIO
from urllib.parse import quote

import segno
from fastapi import APIRouter, Depends, HTTPException, Response

from saiten.core import Lang
from saiten.tables.decks import same_text
from saiten.web.quiz.access import TeacherAccess
from saiten.web.quiz.classroom import Classroom
from saiten.web.quiz.exports import results_workbook, rulings_file
from saiten.web.quiz.schemas import AnswerGroup, NewRuling, Results

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_PRIVATE = {"Cache-Control": "no-store"}


def teacher_api(room: Classroom, access: TeacherAccess, addresses: list[str]) -> APIRouter:
    """The routes under /api/teacher. `addresses` are where other devices can open the quiz."""
    api = APIRouter(
        prefix="/api/teacher",
        tags=["Teacher"],
        dependencies=[Depends(access.require), Depends(_uncached)],
        responses={401: {"description": "The token is missing or wrong."}},
    )

    @api.get("/results")
    async def results() -> Results:
        """Results by learner, question and kind of fault, and the answers that need a ruling."""
        book = await room.gradebook()
        return Results(
            first=book.first,
            retries=book.retries,
            learners=book.learners,
            questions=book.questions,
            faults=book.faults,
            queue=book.queue,
            addresses=addresses,
        )

    @api.get("/answers")
    async def answers(
        learner: str | None = None, input: str | None = None, fault: str | None = None
    ) -> list[AnswerGroup]:
        """The distinct answers of one learner, to one sentence, or with one kind of fault."""
        sentence = input and same_text(input)
        return (await room.gradebook()).answers(
            lambda entry: (
                learner in (None, entry.attempt.learner)
                and sentence in (None, entry.sentence)
                and fault in (None, *entry.faults)
            )
        )

    @api.get("/rulings")
    async def rulings() -> list[AnswerGroup]:
        """The answers that have a ruling, newest first."""
        return (await room.gradebook()).ruled()

    @api.put("/rulings", status_code=204)
    async def rule(ruling: NewRuling) -> None:
        """Mark an answer, for everyone who gave or will give it. A pass makes it a reference."""
        await room.rule(ruling.input, ruling.answer, ruling.outcome)

    @api.delete("/learners", status_code=204, responses={404: {"description": "No such learner."}})
    async def forget(learner: str) -> None:
        """Erase a nickname and its answers, in every deck of the store. Rulings stay."""
        if not await room.forget(learner):
            raise HTTPException(404, "No such learner.")

    _add_files(api, room, addresses)
    return api


def _add_files(api: APIRouter, room: Classroom, addresses: list[str]) -> None:
    def download(content: bytes, kind: str, name: str) -> Response:
        full = quote(f"{room.deck.title}-{name}", safe="")
        disposition = f"attachment; filename={name}; filename*=UTF-8''{full}"
        return Response(content, 200, {"Content-Disposition": disposition, **_PRIVATE}, kind)

    @api.get("/results.xlsx", response_class=Response)
    async def export_results(lang: Lang | None = None) -> Response:
        """The results and every answer, as an Excel workbook."""
        book, lang = await room.gradebook(), lang or room.marker.language(None)
        content = await asyncio.to_thread(results_workbook, book, lang)
        return download(content, _XLSX, "results.xlsx")

    @api.get("/rulings.jsonl", response_class=Response)
    async def export_rulings() -> Response:
        """The rulings, as a labelled file for `saiten grade`."""
        return download(rulings_file(await room.gradebook()), "application/jsonl", "rulings.jsonl")

    @api.get("/qr.svg", include_in_schema=False)
    async def code() -> Response:
        if not addresses:
            raise HTTPException(404, "The quiz is open to this computer only.")
        image = BytesIO()
        segno.make_qr(addresses[0]).save(image, kind="svg", light="#fff", omitsize=True)
        return Response(image.getvalue(), media_type="image/svg+xml")


async def _uncached(response: Response) -> None:
    response.headers.update(_PRIVATE)
