"""A form's responses as a plan for the engine, marked as the quiz would mark them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from saiten.core import Answer, Case, Grader, Row, Verdict
from saiten.core.serial import digest
from saiten.engine.marking import Rulings
from saiten.graders.base import Setting
from saiten.suite.graders import GraderSpec
from saiten.tables.decks import Deck
from saiten.tables.forms import Form, Response

_NAMED_IN_A_NOTE = 12


def row_id(response: Response, question: Row) -> str:
    """The id of one learner's answer to one question: the row in the file, then the question."""
    return f"{response.line}:{question.id}"


def form_rows(form: Form, rulings: Rulings) -> Iterator[Row]:
    """Every answer as a row. The learner's details and the question's id are tags to slice by."""
    cases = [rulings.taught(question.case) for question in form.questions]
    for response in form.responses:
        details = dict(zip(form.details, response.details, strict=True))
        for question, case, text in zip(form.questions, cases, response.answers, strict=True):
            tags = {**details, **case.tags, "question": question.id}
            yield replace(
                question,
                id=row_id(response, question),
                case=replace(case, tags=tags),
                answer=Answer(text),
            )


def form_notes(form: Form, deck: Deck) -> Iterator[str]:
    """How the columns were read, so that a question that went unmarked is noticed."""
    yield f"Responses: {len(form.responses)}. Questions marked: {len(form.questions)}."
    if form.sheet:
        yield f"Only the sheet '{form.sheet}' was read."
    if form.details:
        yield f"Columns copied, not marked: {_some(list(form.details))}."
    asked = {question.id for question in form.questions}
    if absent := [question.id for question in deck.questions if question.id not in asked]:
        yield f"Questions of the deck with no column: {_some(absent)}."


def _some(names: list[str]) -> str:
    rest = len(names) - _NAMED_IN_A_NOTE
    return ", ".join(names[:_NAMED_IN_A_NOTE]) + (f" and {rest} more" if rest > 0 else "")


@dataclass(frozen=True)
class RuledSpec(GraderSpec):
    """A grader that is not asked about answers on which the teacher has ruled.

    `reason` is the explanation of those verdicts.
    """

    rulings: Rulings = field(default_factory=Rulings)
    reason: str = ""

    def build(self, setting: Setting) -> Grader:
        """The grader, behind the rulings."""
        return _Ruled(super().build(setting), self.rulings, self.reason)


class _Ruled(Grader):
    def __init__(self, grader: Grader, rulings: Rulings, reason: str) -> None:
        self._grader, self._rulings, self._reason = grader, rulings, reason
        self.costly = grader.costly

    @property
    def recipe(self) -> Mapping[str, Any]:
        return {**self._grader.recipe, "rulings": digest(list(self._rulings))}

    def check(self, case: Case) -> None:
        self._grader.check(case)

    async def warm_up(self) -> None:
        await self._grader.warm_up()

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        if ruling := self._rulings.on(case.input, answer.text):
            return Verdict(ruling.outcome, explanation=self._reason)
        return await self._grader.grade(case, answer)
