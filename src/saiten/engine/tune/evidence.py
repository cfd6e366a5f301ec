"""The answers whose due verdict is known: people's labels and rulings, and mutants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from pathlib import Path
from typing import Literal

from saiten.core import Answer, Case, Edit, Row, Trial, Verdict
from saiten.core.serial import digest
from saiten.engine.audit.families import Family
from saiten.store import Store, has_runs, store_folder
from saiten.store.given_labels import answer_digest, given_labels
from saiten.store.quiz import stored_rulings
from saiten.tables.decks import same_text

Origin = Literal["file", "viewer", "teacher", "mutants"]


@dataclass(frozen=True, eq=False)
class LabelledAnswer:
    """A row with an answer and a label. An `edit` makes it a mutant, or the reference of some."""

    row: Row
    source: Origin
    edit: Edit | None = None

    @property
    def answer(self) -> Answer:
        """What is graded."""
        return self.row.answer or Answer()

    @property
    def right(self) -> bool:
        """Whether it is due a pass."""
        return bool(self.row.label)

    @property
    def kind(self) -> str:
        """Its mutation, or else `right` or `wrong`."""
        if self.edit and self.edit.original != self.answer.text:
            return self.edit.kind
        return "right" if self.right else "wrong"

    @property
    def key(self) -> str:
        """The same for the same answer to the same case, wherever it was found."""
        return answer_digest(Trial(self.row, 0, None, "", self.answer, Verdict("unsure")))


def labelled(rows: Sequence[Row], store: Path | None) -> tuple[list[LabelledAnswer], int]:
    """Each labelled answer once, and how many were left out for having both labels.

    The file's label goes before the viewer's, and that before a teacher's ruling.
    """
    in_file = (
        LabelledAnswer(r, "file") for r in rows if r.label is not None and r.answer and not r.error
    )
    found: dict[str, LabelledAnswer] = {}
    disputed = set()
    for item in chain(in_file, _from_viewer(rows, store), _from_teacher(rows, store)):
        first = found.setdefault(key := item.key, item)
        if first.source == item.source == "file" and first.right != item.right:
            disputed.add(key)
    return [item for key, item in found.items() if key not in disputed], len(disputed)


def _from_viewer(rows: Sequence[Row], folder: Path | None) -> Iterator[LabelledAnswer]:
    """Labels on the file's own answers, and on any model's answers to its cases."""
    if not has_runs(folder):
        return
    with Store(folder) as store:
        given = given_labels(store.db)
        labels = {each.answer: each.label for each in given}
        for row in rows if labels else ():
            if row.answer and (label := labels.get(LabelledAnswer(row, "viewer").key)) is not None:
                yield LabelledAnswer(replace(row, label=label), "viewer")
        # An empty case says nothing of which file an answer belongs to.
        cases = {_case_key(r.case): r for r in rows if r.case.transcript.strip() or not r.answer}
        for run in dict.fromkeys(each.run for each in given):
            for trial in store.trials(run, labelled=False):
                own, label = cases.get(_case_key(trial.row.case)), labels.get(answer_digest(trial))
                if own and label is not None:
                    yield LabelledAnswer(
                        replace(own, answer=trial.answer, label=label, error=None), "viewer"
                    )


def _case_key(case: Case) -> str:
    return digest(
        case.transcript.strip() or sorted(case.tags.items()), case.references, case.context
    )


def _from_teacher(rows: Sequence[Row], folder: Path | None) -> Iterator[LabelledAnswer]:
    sentences = {same_text(row.case.input): row for row in rows if row.case.input.strip()}
    for ruling in stored_rulings(store_folder(folder)):
        if row := sentences.get(same_text(ruling.input)):
            answer, label = Answer(ruling.answer), ruling.outcome == "pass"
            yield LabelledAnswer(replace(row, answer=answer, label=label, error=None), "teacher")


def mutants(
    families: Iterable[Family], known: Iterable[LabelledAnswer], seed: int
) -> list[LabelledAnswer]:
    """New answers, in an order whose start is half right, and has each kind evenly.

    Half of the right ones are unedited, since few real answers differ in spacing or width.
    """
    # By text too: with its reference hidden, an original is no longer the same case.
    seen = {(item.row.cluster, item.answer.text.strip(), item.answer.rival) for item in known}
    kinds: dict[bool, dict[str, list[LabelledAnswer]]] = {
        True: defaultdict(list),
        False: defaultdict(list),
    }
    for family in families:
        for job in (family.original_job(), *family.mutant_jobs()):
            item = LabelledAnswer(job.row, "mutants", job.edit)
            key = (item.row.cluster, item.answer.text.strip(), item.answer.rival)
            if key not in seen and not item.answer.blank:
                seen.add(key)
                kinds[item.right][item.kind].append(item)

    def drawn(items: list[LabelledAnswer]) -> list[LabelledAnswer]:
        return sorted(items, key=lambda item: digest(seed, item.key))

    unedited = drawn(kinds[True].pop("right", []))
    right, wrong = (_in_turn(map(drawn, kinds[label].values())) for label in (True, False))
    return _in_turn([wrong, _in_turn([unedited, right])])


def _in_turn(lists: Iterable[list[LabelledAnswer]]) -> list[LabelledAnswer]:
    return [item for turn in zip_longest(*lists) for item in turn if item]
