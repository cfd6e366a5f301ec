"""What the teacher downloads: the results as a workbook, and the rulings as labelled cases."""

from io import BytesIO

from saiten.core import Case, Lang
from saiten.core.serial import to_json
from saiten.report.marksheets import (
    SYMBOLS,
    count_cells,
    count_titles,
    feedback_cell,
    kind_name,
    sheet_wording,
)
from saiten.tables.decks import same_text
from saiten.tables.writing import write_workbook
from saiten.web.quiz.gradebook import Entry, Gradebook


def results_workbook(book: Gradebook, lang: Lang) -> bytes:
    """A sheet each for learners, questions, kinds of fault, and every answer."""
    say = sheet_wording(lang)
    counts = [*count_titles(say, say("first")), *count_titles(say, say("retries"))]
    ids = {same_text(question.input): question.id for question in book.questions}

    def titles(*keys: str) -> list[str]:
        return [say(key) for key in keys]

    def answer(entry: Entry) -> list[object]:
        attempt = entry.attempt
        return [
            attempt.created[:19].replace("T", " "),
            *(attempt.learner, ids[entry.sentence], attempt.input, entry.number, attempt.answer),
            *(SYMBOLS[entry.verdict.outcome], feedback_cell(say, entry.verdict)),
            *("✓" if flag else "" for flag in (attempt.disputed, entry.ruled)),
        ]

    learners = (
        [each.learner, *count_cells(each.first), *count_cells(each.retries), each.solved]
        for each in book.learners
    )
    questions = (
        [each.id, each.input, *count_cells(each.first), *count_cells(each.retries)]
        for each in book.questions
    )
    faults = (
        [kind_name(say, each.kind), each.first, each.retries, each.learners] for each in book.faults
    )
    about_faults = titles("kind", "first-attempts", "later-attempts", "learner-count")
    about_answers = titles("time", "learner", "id", "question", "attempt", "answer", "mark")
    about_answers += titles("feedback", "disputed", "ruled")
    file = BytesIO()
    write_workbook(
        file,
        {
            say("learners"): ([say("learner"), *counts, say("solved")], learners),
            say("questions"): ([*titles("id", "question"), *counts], questions),
            say("faults"): (about_faults, faults),
            say("answers"): (about_answers, map(answer, book.entries)),
        },
    )
    return file.getvalue()


def rulings_file(book: Gradebook) -> bytes:
    """JSON Lines, oldest first, with no learner's name.

    The references are the deck's alone, or an accepted answer would be graded against itself.
    `label_source` keeps these labels, which are no random sample, out of a corrected score.
    """
    lines = []
    for ruling in reversed(book.ruled()):
        question = book.deck.by_sentence(ruling.input)
        case = question.case if question else Case(ruling.input)
        record = {
            "input": case.input,
            "references": case.references,
            **({"context": case.context} if case.context else {}),
            "answer": ruling.answer,
            "label": ruling.outcome == "pass",
            "label_source": "ruling",
        }
        lines.append(f"{to_json(record)}\n")
    return "".join(lines).encode()
