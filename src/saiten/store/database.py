"""Opens a SQLite file, and brings its format up to date."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from saiten.core import SetupError

_BUSY_SECONDS = 60


def open_database(
    path: Path, migrations: Sequence[str], *, durable: bool = False
) -> sqlite3.Connection:
    """Connect in autocommit and WAL mode, after running the migrations that the file lacks.

    The format version is the number of migrations, each an SQL script that is never edited once
    released. A commit always survives a killed process; with `durable`, a power cut too.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot open the store {path}: {error}. Try --store DIR.") from None
    try:
        current = _version(db, path, len(migrations)) == len(migrations)
        _use_wal(db)
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        db.execute("PRAGMA foreign_keys = ON")
        if not current:
            with transaction(db):
                # Read again under the lock: another process may have got here first.
                for script in migrations[_version(db, path, len(migrations)) :]:
                    for statement in _statements(script):
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(migrations)}")
    except sqlite3.Error as error:
        db.close()
        raise SetupError(f"Cannot open the store {path}: {error}. Try --store DIR.") from None
    except SetupError:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. The write lock is taken first, so two processes wait and never deadlock."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _version(db: sqlite3.Connection, path: Path, known: int) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > known:
        raise SetupError(
            f"{path} is in format {version}, and this saiten reads up to format {known}. "
            "Upgrade saiten, or choose another --store."
        )
    return version


def _use_wal(db: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this switch needs, so two first runs can collide.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the surrounding transaction.
    pending = ""
    for piece in script.split(";"):
        pending += f"{piece};"
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
