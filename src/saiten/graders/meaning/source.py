"""The text that claims are checked against, and the passages of it that bear on each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from math import log
from typing import NamedTuple

from saiten.graders.meaning.records import as_prose
from saiten.graders.meaning.statements import (
    Clause,
    Statement,
    find_subjects,
    read_statements,
)
from saiten.graders.meaning.subjects import Subjects
from saiten.graders.meaning.terms import terms
from saiten.text.sentences import has_cjk

SHORT_SOURCE_WEIGHT = 300
MAX_PASSAGE_WEIGHT = 560
MAX_BLIND_PASSAGES = 12
"""How far a source is read where it is in another script, so that words cannot guide the search."""


class Passage(NamedTuple):
    """Evidence for a claim. It is `joined` where it has more than one sentence."""

    text: str
    joined: bool


class Source:
    """A context, or an answer that another is compared with."""

    def __init__(self, text: str, subjects: Subjects | None = None) -> None:
        prose = as_prose(text)
        self.has_cjk = has_cjk(prose)
        self.subjects = find_subjects(prose) if subjects is None else subjects
        self.statements = read_statements(prose, self.subjects)
        self.clauses = [clause for statement in self.statements for clause in statement.clauses]
        self._holders: dict[object, list[int]] = defaultdict(list)
        for index, statement in enumerate(self.statements):
            for key in _keys(statement.clauses):
                self._holders[key].append(index)

    def holds(self, term: str) -> bool:
        """Whether a term occurs anywhere."""
        return term in self._holders

    def passages(self, clauses: tuple[Clause, ...]) -> list[Passage]:
        """The sentence most likely to support these clauses, then some longer passages."""
        usable = [
            index
            for index, statement in enumerate(self.statements)
            if not all(a.is_about_other_than(b) for a in statement.clauses for b in clauses)
        ]
        if not usable:
            return []
        cover = self._cover(clauses, usable)
        if sum(self.statements[index].weight for index in usable) <= SHORT_SOURCE_WEIGHT:
            groups = [cover[:1], usable]
        else:
            before = usable[max(0, usable.index(cover[0]) - 1)]
            groups = [cover[:1], cover, [cover[0], before]]
            if has_cjk(self.statements[cover[0]].text) != any(has_cjk(c.text) for c in clauses):
                own = [index for index in usable if self._shares_subject(index, clauses)]
                groups[1:] = islice(self._runs(own or usable), MAX_BLIND_PASSAGES)
        fitting = (next(self._runs(group)) for group in groups)
        return list(dict.fromkeys(Passage(self._join(run), len(run) > 1) for run in fitting))

    def _cover(self, clauses: tuple[Clause, ...], usable: list[int]) -> list[int]:
        """Up to four statements, each holding the most of what those before it lack."""
        wanted, chosen, allowed = _keys(clauses), list[int](), set(usable)
        while len(chosen) < 4:
            gains: dict[int, float] = defaultdict(float)
            for key in sorted(wanted, key=str):
                holders = self._holders.get(key, ())
                for index in allowed.intersection(holders):
                    gains[index] += log(1 + len(self.statements) / len(holders))
            if not gains:
                break
            best = max(gains, key=lambda i: (gains[i], self._shares_subject(i, clauses), -i))
            chosen.append(best)
            wanted -= _keys(self.statements[best].clauses)
        return chosen or usable[:1]

    def _shares_subject(self, index: int, clauses: Iterable[Clause]) -> bool:
        subject = self.statements[index].clauses[0].subject
        return subject is not None and any(subject == clause.subject for clause in clauses)

    def _runs(self, indices: Iterable[int]) -> Iterator[list[int]]:
        run: list[int] = []
        room = MAX_PASSAGE_WEIGHT
        for index in dict.fromkeys(indices):
            if run and self.statements[index].weight > room:
                yield run
                run, room = [], MAX_PASSAGE_WEIGHT
            run.append(index)
            room -= self.statements[index].weight
        yield run

    def _join(self, indices: Iterable[int]) -> str:
        parts, subject = [], None
        for index in sorted(indices):
            statement = self.statements[index]
            own = statement.clauses[0].subject
            parts.append(statement.text if own == subject else standalone(statement))
            subject = statement.clauses[-1].subject
        ended = (part if not part[-1].isalnum() else f"{part}." for part in parts[:-1])
        return " ".join([*ended, parts[-1]])


def standalone(statement: Statement) -> str:
    """A statement with the subject that it leans on."""
    subject = statement.clauses[0].subject
    return (
        statement.text if statement.names_subject or not subject else f"{subject}: {statement.text}"
    )


def _keys(clauses: Iterable[Clause]) -> set[object]:
    keys: set[object] = set()
    for clause in clauses:
        keys.update(clause.terms, (figure.bare_values[-1] for figure in clause.figures))
        keys.update(terms(clause.subject or ""))
    return keys
