"""A case file as a stream of rows."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from saiten.core import Answer, Case, DataError, Row, SetupError
from saiten.core.cases import joined
from saiten.core.serial import digest
from saiten.tables.cells import (
    Continued,
    graders_of,
    label_of,
    readable,
    text_of,
    texts_of,
    tool_calls_of,
)
from saiten.tables.chats import last_asked, turns_of
from saiten.tables.columns import Overrides, fold_header, headers_in
from saiten.tables.fields import mapping_of
from saiten.tables.multiple_choice import KEYS, label_in, lettered, options_of
from saiten.tables.records import Records, open_records
from saiten.text.literals import json_in, list_in

Source = str | Path | Records | Iterable[Mapping[str, Any]]
"""A file, or records: dicts with the keys that a file would have as headers."""

_ASSERTION = re.compile(r"[a-z][a-z0-9-]*(?:\([\d.]+\))?:(?!//)|file://|(?:is|contains)-[a-z-]+$")
"""How a cell of promptfoo's `__expected` starts, unless it is plainly the expected text."""
_OF_THE_QUESTION = re.compile(
    r"instructions?|system(?:prompt)?|.*passage|article|paragraph|story|functions?|tools|本文"
    r"|(?:choices?|options?|distractor|incorrectanswers?|選択肢|选项|選項)\w?|mc\dtargets"
)


class CaseFile:
    """Rows that are read afresh on every iteration, so that memory does not grow with the file.

    `columns` says how the headers were read, and `notes` what else a user should know of it.
    `templated` tells the columns that a prompt uses by name.
    """

    def __init__(
        self,
        source: Source,
        overrides: Overrides | None = None,
        *,
        header: bool = True,
        worksheet: str | None = None,
        templated: Callable[[str], bool] = lambda header: False,
    ) -> None:
        overrides = overrides or {}
        if isinstance(source, str | Path):
            wanted = [header for headers in headers_in(overrides).values() for header in headers]
            source = open_records(Path(source), wanted, header=header, worksheet=worksheet)
        elif not header or worksheet is not None:
            raise DataError("--no-header and --worksheet are for a file, and the cases are listed.")
        records = source if isinstance(source, Records) else Records.of(source, "cases")
        self._records = records.flat()
        self.where, self.sheet = records.where, records.sheet
        self.folder = Path(records.where).parent
        self._reading = mapping_of(self._records, overrides, templated)
        self.columns = self._reading.columns
        self.notes = (*records.notes, *self._reading.notes)
        fields = self.columns.fields
        self._keys = {field: [fold_header(h) for h in fields[field]] for field in fields}
        self._tags = {fold_header(tag): tag for tag in self.columns.tags}
        self._asserts = [h for h in fields.get("reference", ()) if h.startswith("__expected")]
        if ("answer_a" in fields) != ("answer_b" in fields):
            raise DataError(f"{self.where}: answer_a and answer_b go together; one is missing.")
        if "answer_a" in fields and "answer" in fields:
            raise DataError(f"{self.where}: has both an answer and answer_a. Rename one.")

    @property
    def has_answers(self) -> bool:
        """Whether some column holds answers to grade."""
        return not self._keys.keys().isdisjoint({"answer", "answer_a", "tool_calls"})

    @property
    def by(self) -> tuple[str, ...]:
        """The tags to slice by unless the user names others: the models in a log."""
        logged = self._records.read() if self._records.logged else ()
        return ("model",) if len({record["model"] for _, record in logged}) > 1 else ()

    def missing(self, field: str) -> DataError:
        """The error for a file that lacks a column which the job needs."""
        if self._records.positional:
            return DataError(
                f"{self.where}: say which of its {len(self._records.headers or ())} columns is the "
                f"{field}, as in --column {field}=1."
            )
        found = dict.fromkeys(h for headers in self.columns.describe().values() for h in headers)
        shown = ", ".join(" ".join(header[:40].split()) for header in list(found)[:20]) or "none"
        if field == "answer" and (key := self._reading.key):
            shown += f"; '{key.column}' is the key to the options"
        return DataError(
            f"{self.where}: no {field} column (the columns are: {shown}). "
            f"Head one '{field}', or name it with --column {field}=HEADER.{self._headerless}"
        )

    def reference_hint(self, asking: bool) -> str:
        """Where the references might be, if no column was read as them."""
        fields = self.columns.fields
        if "reference" in fields:
            return self._headerless
        likely = [tag for tag in self.columns.tags if fold_header(tag).removesuffix("s") in KEYS]
        likely = [*fields.get("answer", ()), *likely] if asking else likely
        if not likely:
            return f" Name its column with --column reference=HEADER.{self._headerless}"
        return f" If '{likely[0]}' holds the right answers, add --column reference={likely[0]}"

    @property
    def _headerless(self) -> str:
        if not (headers := self._records.headers) or self._records.positional:
            return ""
        # A first row of data may look like headers, as the options 英語 and 日本語 do. A last
        # cell such as A or 2 gives it away.
        doubtful = len(self._keys) < 2 or re.fullmatch(r"[A-Z]|\d+", [*filter(None, headers)][-1])
        return " If the file has no header row, add --no-header." if doubtful else ""

    def unsent(self, templated: Callable[[str], bool]) -> list[str]:
        """The columns that look like a part of the question, and that a model would not see."""
        fields = dict(self.columns.fields)
        if "tools" in fields and not any("{" in row.case.tags.get("tools", "") for row in self):
            del fields["tools"]
        used = {header for headers in fields.values() for header in headers}
        tags = [tag for tag in self.columns.tags if tag not in used and not templated(tag)]
        return [tag for tag in tags if _OF_THE_QUESTION.fullmatch(fold_header(tag))]

    def __iter__(self) -> Iterator[Row]:
        seen: Counter[str] = Counter()
        named = self._keys.get("id", [""])[0]
        # A spare numbered row has no question. With no input column, it is an empty answer.
        numbering = named if "input" in self._keys else None
        for place, record in self._records.read():
            cells = {fold_header(str(key)): cell for key, cell in record.items()}
            if len(cells) < len(record):
                raise DataError(f"{place}: two keys differ only in case or spacing. Rename one.")
            if not any(text_of(cell).strip() for key, cell in cells.items() if key != numbering):
                continue
            try:
                row = self._row(cells, place, len(seen) + 1)
            except (ValueError, SetupError) as error:
                raise DataError(f"{place}: {str(error).rstrip('.')}.") from None
            if isinstance(cells.get(named), Continued):
                seen[row.id] += 1
                row = replace(row, id=f"{row.id}#{seen[row.id]}")
            if row.id in seen:
                first = next(earlier.place for earlier in self if earlier.id == row.id)
                raise DataError(
                    f"{place}: the id '{row.id}' is already used at {first.rpartition(', ')[2]}. "
                    "Give each case its own id, or remove the id column."
                )
            seen[row.id] = 1
            yield row
        if not seen:
            raise DataError(f"{self.where}: no cases. The file needs a header, and rows below it.")

    def _row(self, cells: Mapping[str, Any], place: str, number: int) -> Row:
        field = {name: readable(cells.get(keys[0])) for name, keys in self._keys.items()}
        self._refuse_assertions(cells)
        context, retrieved = (self._passages(field, name) for name in ("context", "retrieved"))
        found = retrieved if context else None
        if "relevant" in field and not (context or retrieved) and "context" in field:
            found = ""  # The search found nothing, which is not the same as no record of it.
        answer = Answer(
            text=text_of(field.get("answer_a", field.get("answer"))),
            tool_calls=tool_calls_of(field.get("tool_calls")),
            context=found,
            rival=text_of(field["answer_b"]) if "answer_b" in field else None,
        )
        tags = dict.fromkeys(self._reading.common_tags, "")
        tags |= {self._tags[key]: text_of(cell) for key, cell in cells.items() if key in self._tags}
        tags |= {name: text_of(field[name]) for name in ("tools", "relevant") if name in field}
        case = self._case(cells, field.get("input"), answer, context or retrieved, tags)
        error = cells.get("error" if self._records.logged else "reply.error")
        if "input" in field and answer.blank and not (case.input.strip() or case.context or error):
            raise ValueError(
                "the row has no input and no answer. If it is a total or a note, remove it"
            )
        group = text_of(field.get("group")).strip()
        if not group and (case.input.strip() or case.context):
            group = digest(case.transcript.strip(), case.context)[:16]
        return Row(
            id=text_of(field.get("id")).strip() or str(number),
            case=case,
            answer=answer if self.has_answers or found is not None else None,
            label=label_of(field.get("label")),
            group=group,
            place=place,
            error=error,
            graders=() if self._records.logged else graders_of(field.get("graders")),
        )

    def _case(
        self,
        cells: Mapping[str, Any],
        asked: Any,
        answer: Answer,
        context: str | None,
        tags: dict[str, str],
    ) -> Case:
        turns = turns_of(asked)
        last = last_asked(turns) if turns else 0
        question = turns[last].text if turns else text_of(asked)
        references = self._references(cells, answer)
        if options := self._reading.options and options_of(cells, self._reading.options):
            key = self._reading.key
            if key and label_in(question, options) in (None, "A"):
                whole = [cells.get(fold_header(key.column))] if references else []
                keys = references if key.lists_alternatives else whole
                references = [key.letters(each, options) for each in keys]
            question = lettered(question, options) if question.strip() else question
        if turns:
            turns[last] = replace(turns[last], text=question)
        messages = tuple(turn.message() for turn in turns)
        return Case(question, tuple(dict.fromkeys(references)), context, tags, messages)

    def _references(self, cells: Mapping[str, Any], answer: Answer) -> list[str]:
        # Where the answer is a list too, a list in a cell is one reference.
        listed = not (answer.text.startswith("[") and list_in(answer.text))
        references = [
            text
            for key in self._keys.get("reference", ())
            for text in texts_of(readable(cells.get(key)), listed, strict=key == "references")
        ]
        if self._asserts:
            references = [text.removeprefix("equals:").strip() for text in references]
            if len(references) > 1 or any(map(_ASSERTION.match, references)):
                raise ValueError(
                    f"promptfoo's assertions ({'; '.join(references)[:200]}) are not run. Put the "
                    "right answer under 'reference', and name a grader, as in -g contains"
                )
        return references

    def _passages(self, field: Mapping[str, Any], name: str) -> str | None:
        cell = field.get(name)
        if "relevant" in field and isinstance(cell, str):
            cell = records if isinstance(records := json_in(cell), list) else cell
        listed = name in field and (self._keys[name] != ["context"] or "relevant" in field)
        return joined(texts_of(cell, listed)) or None

    def _refuse_assertions(self, cells: Mapping[str, Any]) -> None:
        if "assert" in self._tags and not self._records.logged and texts_of(cells.get("assert")):
            raise ValueError(
                f"a case's own '{self._tags['assert']}' would not be used. Name saiten's graders "
                "for it under 'graders', or rename the column to keep a tag"
            )


def case_file_of(rows: Iterable[Row]) -> CaseFile | None:
    """The file behind rows that may have been sampled or filtered."""
    while not isinstance(rows, CaseFile) and hasattr(rows, "source"):
        rows = rows.source
    return rows if isinstance(rows, CaseFile) else None
