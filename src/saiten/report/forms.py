"""The marked workbook of a form's responses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from saiten.core import Lang, Row, Trial, Verdict
from saiten.engine.forms import row_id
from saiten.engine.marking import combined
from saiten.engine.summary import Marks
from saiten.report.marksheets import (
    SYMBOLS,
    count_cells,
    count_titles,
    feedback_cell,
    sheet_wording,
)
from saiten.tables.forms import Form, Response
from saiten.tables.writing import replacing, write_workbook

_NOT_REACHED = Verdict("error", explanation="The run stopped before this answer.")


def write_marked_form(path: Path, form: Form, trials: Iterable[Trial], lang: Lang) -> None:
    """Write three sheets: a row for each learner, for each answer, and for each question."""
    say = sheet_wording(lang)
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    for trial in trials:
        verdicts[trial.row.id].append(trial.verdict)
    marks = {id: combined(each) for id, each in verdicts.items()}

    def mark(response: Response, question: Row) -> Verdict:
        return marks.get(row_id(response, question), _NOT_REACHED)

    def learners() -> Iterator[list[object]]:
        for response in form.responses:
            outcomes = [mark(response, question).outcome for question in form.questions]
            counts = count_cells(Marks.of(outcomes))
            yield [response.line, *response.details, *counts, *map(SYMBOLS.get, outcomes)]

    def answers() -> Iterator[list[object]]:
        for response in form.responses:
            for question, answer in zip(form.questions, response.answers, strict=True):
                verdict = mark(response, question)
                yield [
                    *(response.line, *response.details, question.id, question.case.input, answer),
                    *(SYMBOLS[verdict.outcome], feedback_cell(say, verdict)),
                    "\n".join(question.case.references),
                ]

    def questions() -> Iterator[list[object]]:
        for question in form.questions:
            counts = Marks.of(mark(response, question).outcome for response in form.responses)
            yield [question.id, question.case.input, *count_cells(counts)]

    who = [say("row"), *form.details]
    ids = [f"Q{each.id}" if each.id.isdigit() else each.id for each in form.questions]
    about = map(say, ("id", "question", "answer", "mark", "feedback", "references"))
    with replacing(path) as draft, draft.open("wb") as file:
        write_workbook(
            file,
            {
                say("marks"): ([*who, *count_titles(say), *ids], learners()),
                say("answers"): ([*who, *about], answers()),
                say("questions"): ([say("id"), say("question"), *count_titles(say)], questions()),
            },
        )
