"""The quiz's own SQLite file: lessons, learners, their attempts, and the teacher's rulings."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any, Literal, Self

from saiten.core import Lang, Row, Verdict
from saiten.core.serial import to_json
from saiten.store.database import open_database, transaction
from saiten.store.quiz_migrations import MIGRATIONS
from saiten.store.records import read_row, read_verdict

FILE_NAME = "quiz.db"

CODE_LENGTH = 6
_CODE_CHARACTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None can be misread as another.


@dataclass(frozen=True, slots=True)
class Lesson:
    """A deck as one class sat it. `id` is 0 until it is saved."""

    title: str
    created: str
    rows: tuple[Row, ...] = ()
    removed: tuple[Row, ...] = ()
    """Questions that left the deck. Their answers are still marked against their references."""
    file: str = ""
    """The name of the deck that the command read it from, if any."""
    digest: str | None = ""
    """What that deck last held. None for a lesson from format 1, which kept no deck."""
    opened: int | None = None
    """None for a draft. The lesson with the highest number is the open one."""
    id: int = 0


@dataclass(frozen=True, slots=True)
class Attempt:
    """One answer as it was given. `learner` is "" where no nickname came with it."""

    id: str
    lesson: int
    input: str
    learner: str
    answer: str
    lang: Lang
    created: str
    disputed: bool = False
    verdict: Verdict | None = None
    """The grader's latest. The mark that counts is `engine.marking.AnswerKey.mark`."""
    basis: tuple[str, ...] | None = None
    """The texts that the verdict was reached against. Format 1 did not keep them."""
    grader: str = ""
    """The signature of the graders that reached it."""
    stale: bool = False
    """Whether it is to be graded again, whatever its basis."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """The teacher's word on one answer to one sentence, whoever gives that answer."""

    input: str
    answer: str
    outcome: Literal["pass", "fail"]


class QuizStore:
    """Every write is on the disk when its method returns. Use it from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._db = open_database(self.path, MIGRATIONS, durable=True)
        self._db.execute("PRAGMA secure_delete = ON")
        self.id: str = self._db.execute("SELECT id FROM identity").fetchone()[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def lessons(self) -> list[Lesson]:
        """Every lesson, oldest first."""
        found = self._db.execute(
            "SELECT title, created, rows, removed, file, digest, opened, id "
            "FROM lessons ORDER BY id"
        )
        return [
            Lesson(title, created, _rows(rows), _rows(removed), *rest)
            for title, created, rows, removed, *rest in found
        ]

    def save_lesson(self, lesson: Lesson) -> Lesson:
        """Keep a new lesson or a changed one, and return it with its id."""
        [[id]] = self._db.execute(
            "INSERT INTO lessons VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO "
            "UPDATE SET (title, rows, removed, file, digest, opened) = (?2, ?4, ?5, ?6, ?7, ?8) "
            "RETURNING id",
            (
                *(lesson.id or None, lesson.title, lesson.created),
                *(to_json(lesson.rows), to_json(lesson.removed)),
                *(lesson.file, lesson.digest, lesson.opened),
            ),
        )
        return replace(lesson, id=id)

    def delete_lesson(self, id: int) -> None:
        """Erase a lesson and its attempts."""
        self._erase(id, "DELETE FROM lessons WHERE id = ?")

    def codes(self) -> dict[str, str]:
        """Each learner's personal code, by name."""
        return dict(self._db.execute("SELECT name, code FROM learners").fetchall())

    def enrol(self, name: str) -> str:
        """A learner's code, which is drawn now if they have none."""
        query = "SELECT code FROM learners WHERE name = ?"
        while not (found := self._db.execute(query, (name,)).fetchone()):
            code = "".join(secrets.choice(_CODE_CHARACTERS) for _ in range(CODE_LENGTH))
            self._db.execute("INSERT OR IGNORE INTO learners VALUES (?, ?)", (name, code))
        return str(found[0])

    def forget(self, learner: str) -> None:
        """Erase a learner, and their attempts in every lesson."""
        self._erase(
            learner, "DELETE FROM attempts WHERE learner = ?", "DELETE FROM learners WHERE name = ?"
        )

    def attempts(self) -> list[Attempt]:
        """Every attempt, oldest first."""
        # A class repeats its sentences and verdicts, which are then read and held once.
        verdict_of = cache(lambda text: text and read_verdict(json.loads(text)))
        basis_of = cache(lambda text: text and tuple(json.loads(text)))
        found = self._db.execute(
            "SELECT id, lesson, input, learner, answer, lang, created, "
            "disputed, verdict, basis, grader, stale FROM attempts ORDER BY position"
        )
        rows: Iterable[Any] = (
            (*given, bool(disputed), verdict_of(verdict), basis_of(basis), grader, bool(stale))
            for *given, disputed, verdict, basis, grader, stale in found
        )
        return list(starmap(Attempt, rows))

    def save_attempts(self, attempts: Iterable[Attempt]) -> None:
        """Keep new attempts, and the disputes and verdicts of known ones, all together."""
        rows = (
            (
                *(each.id, each.lesson, each.input, each.learner, each.answer, each.lang),
                *(each.created, each.disputed, each.verdict and to_json(each.verdict)),
                *(None if each.basis is None else to_json(each.basis), each.grader, each.stale),
            )
            for each in attempts
        )
        with transaction(self._db):
            self._db.executemany(
                "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET (disputed, verdict, basis, grader, stale) = "
                "(excluded.disputed, excluded.verdict, excluded.basis, excluded.grader, "
                "excluded.stale)",
                rows,
            )

    def rulings(self) -> list[Ruling]:
        """Every ruling, oldest first."""
        found = self._db.execute("SELECT input, answer, outcome FROM rulings ORDER BY rowid")
        return [Ruling(*row) for row in found]

    def replace_ruling(self, old: Ruling | None, new: Ruling | None) -> None:
        """Withdraw one ruling and make another, together. Either may be None."""
        with transaction(self._db):
            if old:
                where = (old.input, old.answer)
                self._db.execute("DELETE FROM rulings WHERE input = ? AND answer = ?", where)
            if new:
                self._db.execute("INSERT OR REPLACE INTO rulings VALUES (?, ?, ?)", astuple(new))

    def _erase(self, value: object, *statements: str) -> None:
        with transaction(self._db):
            for statement in statements:
                self._db.execute(statement, (value,))
        # The write-ahead log still has copies of what was erased.
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _rows(text: str) -> tuple[Row, ...]:
    return tuple(map(read_row, json.loads(text)))


def stored_rulings(folder: Path) -> list[Ruling]:
    """The rulings in a store, without making a file where no quiz has run."""
    if not (folder / FILE_NAME).exists():
        return []
    with QuizStore(folder) as store:
        return store.rulings()
