"""The quiz's own SQLite file: learners' attempts, and the teacher's rulings."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Literal, Self

from saiten.core import Lang, Verdict
from saiten.core.serial import to_json
from saiten.store.database import open_database, transaction
from saiten.store.records import read_verdict

FILE_NAME = "quiz.db"

MIGRATIONS = (
    """
    CREATE TABLE attempts (
        position INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        deck TEXT NOT NULL,
        input TEXT NOT NULL,
        learner TEXT NOT NULL,
        answer TEXT NOT NULL,
        lang TEXT NOT NULL,
        created TEXT NOT NULL,
        disputed INTEGER NOT NULL DEFAULT 0,
        verdict TEXT,
        basis TEXT
    );
    CREATE INDEX attempts_by_deck ON attempts (deck);
    CREATE INDEX attempts_by_input ON attempts (input);
    CREATE INDEX attempts_by_basis ON attempts (basis);
    CREATE TABLE rulings (
        input TEXT NOT NULL,
        answer TEXT NOT NULL,
        outcome TEXT NOT NULL CHECK (outcome IN ('pass', 'fail')),
        PRIMARY KEY (input, answer)
    );
    """,
)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One answer as it was given. `verdict` is the grader's, and None until it has marked.

    `learner` is "" where no nickname came with it.
    """

    id: str
    deck: str
    input: str
    learner: str
    answer: str
    lang: Lang
    created: str
    disputed: bool = False
    verdict: Verdict | None = None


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
        self._db.row_factory = sqlite3.Row
        self._db.execute("PRAGMA secure_delete = ON")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def add(self, attempt: Attempt) -> Attempt:
        """Keep a new attempt. If its id is already here, return that earlier one instead."""
        new = self._db.execute(
            "INSERT INTO attempts (id, deck, input, learner, answer, lang, created) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
            astuple(attempt)[:7],
        ).rowcount
        return attempt if new else self.with_ids([attempt.id])[0]

    def mark(self, id: str, verdict: Verdict, basis: str | None) -> None:
        """Keep an attempt's verdict. With a `basis`, `verdict_on` can find it again."""
        self._db.execute(
            "UPDATE attempts SET verdict = ?, basis = ? WHERE id = ?", (to_json(verdict), basis, id)
        )

    def verdict_on(self, basis: str) -> Verdict | None:
        """A verdict that was reached by the same grader, on the same case and answer."""
        found = self._select("basis = ?", basis, limit=1)
        return found[0].verdict if found else None

    def dispute(self, id: str) -> None:
        """Note that the learner disagrees with an attempt's mark."""
        self._db.execute("UPDATE attempts SET disputed = 1 WHERE id = ?", (id,))

    def with_ids(self, ids: Sequence[str]) -> list[Attempt]:
        """Those of these attempts that exist, oldest first."""
        return self._select("id IN (SELECT value FROM json_each(?))", to_json(ids))

    def attempts(self, deck: str, sentences: Iterable[str]) -> list[Attempt]:
        """What was answered under this deck's name or to one of its sentences, oldest first.

        So neither editing a deck nor saving it under another name hides an attempt.
        """
        where = "deck = ? OR input IN (SELECT value FROM json_each(?))"
        return self._select(where, deck, to_json(list(sentences)))

    def forget(self, learner: str) -> int:
        """Erase a learner's attempts in every deck, from the log too, and count them."""
        count = self._db.execute("DELETE FROM attempts WHERE learner = ?", (learner,)).rowcount
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return count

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

    def _select(self, where: str, *values: str, limit: int = -1) -> list[Attempt]:
        found = self._db.execute(
            "SELECT id, deck, input, learner, answer, lang, created, disputed, verdict "
            f"FROM attempts WHERE {where} ORDER BY position LIMIT ?",
            (*values, limit),
        )
        return list(map(_attempt, found))


def _attempt(row: sqlite3.Row) -> Attempt:
    verdict = row["verdict"] and read_verdict(json.loads(row["verdict"]))
    return Attempt(**{**dict(row), "disputed": bool(row["disputed"]), "verdict": verdict})


def stored_rulings(folder: Path) -> list[Ruling]:
    """The rulings in a store, without making a file where no quiz has run."""
    if not (folder / FILE_NAME).exists():
        return []
    with QuizStore(folder) as store:
        return store.rulings()
