"""A task on paper: the questions as a sheet, and a filled-in sheet as a model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from saiten.core import Answer, DataError, Model, Reply, Request, Row, SetupError
from saiten.core.serial import digest
from saiten.suite.models import model_choices
from saiten.suite.plan import Plan
from saiten.tables.cases import CaseFile
from saiten.tables.columns import Overrides
from saiten.tables.writing import write_records
from saiten.text.normalise import fold


class Respondent(Model):
    """Gives the answers that someone wrote on a sheet."""

    reusable = False

    def __init__(self, path: Path, columns: Overrides) -> None:
        self.name = f"person/{path.stem}"
        sheet = CaseFile(path, columns)
        for field in ("input", "answer"):
            if field not in sheet.columns.fields:
                raise sheet.missing(field)
        self.rows: dict[str, Row] = {}
        for row in sheet:
            # A published file may ask one question twice, and a person need not answer it twice.
            earlier = self.rows.get(_key(row.case.input))
            if earlier is None or earlier.answer is None or earlier.answer.blank:
                self.rows[_key(row.case.input)] = row

    @property
    def recipe(self) -> Mapping[str, Any]:
        """A digest of the answers, so that an edited sheet is another recipe."""
        return {"model": self.name, "answers": digest([row.answer for row in self.rows.values()])}

    async def complete(self, request: Request) -> Reply:
        """What the sheet says, which is empty for a question left blank."""
        return Reply(self.rows[_key(request.input)].answer or Answer())


def write_questions(path: Path, rows: Iterable[Row], instruction: str) -> int:
    """Write a sheet with an empty answer column and no references. Returns how many questions."""
    if path.exists():
        raise SetupError(f"{path} exists, and may hold someone's answers. Name another file.")
    records = [
        {"id": row.id, "task": instruction, "question": row.case.input, "answer": ""}
        for row in rows
    ]
    write_records(path, ["id", "task", "question", "answer"], records)
    return len(records)


def with_people(
    plan: Plan, whole: Iterable[Row], paths: Sequence[Path], columns: Overrides
) -> Plan:
    """The plan with a model for each sheet, cut to the questions that every sheet has.

    `whole` is the task's set before any limit, which must hold each question on the sheets.
    """
    people = [Respondent(path, columns) for path in paths]
    asked = {_key(row.case.input) for row in whole}
    for person in people:
        for key, row in person.rows.items():
            if key not in asked:
                raise DataError(
                    f"{row.place}: '{row.case.input[:60]}' is not among the questions. Give the "
                    "same task, --data, --seed and --limit as when the sheet was exported."
                )
    rows = [r for r in plan.rows if all(_key(r.case.input) in person.rows for person in people)]
    if not rows:
        raise DataError("No question is on every sheet and within --limit.")
    return replace(
        plan,
        rows=rows,
        models=(*plan.models, *model_choices(people)),
        notes=(*plan.notes, f"Only the {len(rows):,} questions on the sheet were asked."),
        files=(*plan.files, *paths),
    )


def _key(question: str) -> str:
    """A spreadsheet may change a cell's case (`TRUE`), or keep the apostrophe that guards it."""
    return fold(question).lstrip("'")
