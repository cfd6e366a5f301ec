"""An audit's answers as an ordinary labelled case file, which `saiten grade` reads."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from saiten.engine.audit.design import AuditDesign
from saiten.engine.audit.families import ORIGINAL
from saiten.tables.columns import field_of, fold_header
from saiten.tables.writing import write_records


def write_mutants(path: Path, design: AuditDesign) -> None:
    """Write each original and its mutants, with the references that the graders are shown."""
    listed = path.suffix.lower() in (".json", ".jsonl")
    header = dict.fromkeys(key for record in _records(design, listed) for key in record)
    write_records(path, list(header), _records(design, listed))


def _records(design: AuditDesign, listed: bool) -> Iterator[dict[str, Any]]:
    most = max(len(family.row.case.references) for family in design.families)
    numbered = ["reference"] if most == 1 else [f"reference{n + 1}" for n in range(most)]
    taken = {family.row.id for family in design.families}
    for job in design.jobs():
        row, case, answer, edit = job.row, job.row.case, job.row.answer, job.edit
        assert answer and edit
        name = row.id
        while edit.kind != ORIGINAL and name in taken:
            name += f"#{edit.kind}"
        taken.add(name)
        record: dict[str, Any] = {"id": name, "input": [*map(asdict, case.messages)] or case.input}
        if listed:
            record["references"] = list(case.references)
        else:
            record |= dict.fromkeys(numbered) | dict(zip(numbered, case.references, strict=False))
        if context := answer.context or case.context:
            record["context"] = context
        if answer.tool_calls:
            record["tool_calls"] = [*map(asdict, answer.tool_calls)]
        if answer.rival is None:
            record["answer"] = answer.text
        else:
            record |= {"answer_a": answer.text, "answer_b": answer.rival}
        record |= {"label": row.label, "group": row.cluster, "mutation": edit.kind}
        # A tag that is named like a field would be read back as that field.
        yield record | {
            f"old {tag}" if field_of(tag) or fold_header(tag) == "mutation" else tag: value
            for tag, value in case.tags.items()
        }
