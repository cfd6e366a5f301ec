"""A deck: the questions of a translation quiz."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from saiten.core import DataError, Row
from saiten.tables.cases import CaseFile
from saiten.tables.columns import Overrides
from saiten.text.normalise import fold

MAX_SENTENCE = 2000


def same_text(text: str) -> str:
    """What two sentences, or two answers, share if they are one and the same.

    Case and punctuation are kept, since a teacher may mark an answer wrong for those alone.
    """
    return fold(text, keep_case=True)


class Deck:
    """Questions in order. A question is known by its sentence, which outlasts a row number.

    Rows with the same sentence make one question, under the first one's id, with the references
    of them all.
    """

    def __init__(self, title: str, rows: Iterable[Row]) -> None:
        self.title = title
        self._questions: dict[str, Row] = {}
        self._sentences: dict[str, str] = {}
        for row in rows:
            self._add(row)
        self.questions = tuple(self._questions.values())

    def by_id(self, id: str) -> Row | None:
        """The question with this id, if there is one."""
        return self._questions.get(self._sentences.get(id, ""))

    def by_sentence(self, sentence: str) -> Row | None:
        """The question that asks for this sentence, if there is one."""
        return self._questions.get(same_text(sentence))

    def _add(self, row: Row) -> None:
        sentence, case = same_text(row.case.input), row.case
        if not sentence:
            raise DataError(f"{row.place}: no sentence to translate.")
        if len(case.input) > MAX_SENTENCE:
            raise DataError(f"{row.place}: the sentence is over {MAX_SENTENCE:,} characters long.")
        first = self._questions.get(sentence, row)
        pooled = dict.fromkeys(text.strip() for text in first.case.references + case.references)
        case = replace(first.case, input=first.case.input.strip(), references=tuple(pooled))
        self._questions[sentence] = Row(first.id, case, group=first.group, place=first.place)
        self._sentences[row.id] = sentence


def open_deck(path: Path, columns: Overrides | None = None) -> CaseFile:
    """A deck's rows. Only the column of sentences is needed."""
    cases = CaseFile(path, columns, deck=True)
    if "input" not in cases.columns.fields:
        raise DataError(f"{cases.missing('input')} The headers 'Japanese' and '日本語' work too.")
    return cases
