"""Writes one run into a store.

A *lineage* is a run together with the runs that resume it. Replies that may not be reused in
general (a `python:` model's, or any under `--fresh`) are still reused within their lineage.
"""

import json
import secrets
import time
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from typing import Any

from saiten.core import Reply, Row, Trial, Verdict
from saiten.core.serial import digest, to_json, well_formed
from saiten.store.database import transaction
from saiten.store.records import read_verdict, trial_body
from saiten.store.runs import Store

_FLUSH_SECONDS = 0.5


class Recorder:
    """Replies are committed one by one, as they arrive. Trials, being cheap, go in batches."""

    def __init__(
        self,
        store: Store,
        kind: str,
        title: str,
        recipe: Mapping[str, Any],
        fresh: bool,
        name: str | None = None,
    ) -> None:
        self._store, self._db = store, store.db
        now = datetime.now().astimezone()
        self.run = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        fingerprint = digest(kind, title, recipe)
        resumed = None if fresh else self._unfinished(kind, title, recipe)
        self._lineage, self._fresh = resumed or (self.run, fresh)
        created = now.isoformat(timespec="seconds")
        self._db.execute(
            "INSERT INTO runs (id, name, kind, title, created, fingerprint, lineage, fresh, recipe)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(self.run, name, kind, well_formed(title), created),
                *(fingerprint, self._lineage, self._fresh, to_json(recipe)),
            ),
        )
        self._rows: list[tuple[str, int, str]] = []
        self._trials: list[tuple[str, int, int, str]] = []
        self._position = 0
        self._flushed = time.monotonic()
        self._holds_anything = False

    def reply(self, key: str, reusable: bool) -> Reply | None:
        """The stored reply that this run may use for a call, if there is one."""
        return self._store.reply(key, None if reusable and not self._fresh else self._lineage)

    def keep_reply(self, key: str, reply: Reply) -> None:
        """Commit a reply now."""
        self._holds_anything = True
        self._db.execute(
            "INSERT OR REPLACE INTO replies VALUES (?, ?, ?)", (key, self._lineage, to_json(reply))
        )

    def move_reply(self, old: str, new: str) -> None:
        """Keep a reply under another key from now on."""
        self._db.execute("UPDATE OR REPLACE replies SET key = ? WHERE key = ?", (new, old))

    def forget_reply(self, key: str) -> None:
        """Drop a reply that proved unusable, so that the next run asks again."""
        self._db.execute("DELETE FROM replies WHERE key = ?", (key,))

    def verdict(self, key: str) -> Verdict | None:
        """A costly verdict from the run that this one resumes."""
        found = self._db.execute(
            "SELECT body FROM verdicts WHERE lineage = ? AND key = ?", (self._lineage, key)
        ).fetchone()
        return read_verdict(json.loads(found[0])) if found else None

    def keep_verdict(self, key: str, verdict: Verdict) -> None:
        """Commit a costly verdict, to be kept until the lineage finishes."""
        self._holds_anything = True
        self._db.execute(
            "INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?)",
            (self._lineage, key, to_json(verdict)),
        )

    def add_row(self, row: Row) -> int:
        """Queue a row, and return the position under which its trials go."""
        self._position += 1
        self._rows.append((self.run, self._position, to_json(row)))
        return self._position

    def add_trial(self, position: int, slot: int, trial: Trial) -> None:
        """Queue a trial. `slot` orders the trials of one row."""
        self._holds_anything = True
        self._trials.append((self.run, position, slot, to_json(trial_body(trial))))
        if time.monotonic() - self._flushed > _FLUSH_SECONDS:
            self.flush()

    def finish(self, summary: Mapping[str, Any], complete: bool = True) -> None:
        """Store the summary. Unless `complete`, the same command resumes this run."""
        self.flush()
        self._holds_anything = True
        with transaction(self._db):
            self._db.execute(
                "UPDATE runs SET summary = ?, finished = ? WHERE id = ?",
                (to_json(summary), complete, self.run),
            )
            if complete:
                self._db.execute("DELETE FROM verdicts WHERE lineage = ?", (self._lineage,))

    def close(self) -> None:
        """Save what is queued. A run that stopped before any result leaves no trace."""
        if self._holds_anything:
            self.flush()
        else:
            self._db.execute("DELETE FROM runs WHERE id = ?", (self.run,))

    def flush(self) -> None:
        """Commit the rows and trials that are queued."""
        rows, trials, self._rows, self._trials = self._rows, self._trials, [], []
        with transaction(self._db):
            self._db.executemany("INSERT INTO rows VALUES (?, ?, ?)", rows)
            self._db.executemany("INSERT INTO trials VALUES (?, ?, ?, ?)", trials)
        self._flushed = time.monotonic()

    def _unfinished(
        self, kind: str, title: str, recipe: Mapping[str, Any]
    ) -> tuple[str, bool] | None:
        """The lineage of this command's last run, and whether it is fresh, unless it finished."""
        command = _command(json.loads(to_json(recipe)))
        earlier = self._db.execute(
            "SELECT recipe, finished, lineage, fresh FROM runs WHERE kind = ? AND title = ? "
            "ORDER BY rowid DESC",
            (kind, well_formed(title)),
        )
        with closing(earlier):
            for theirs, finished, lineage, fresh in earlier:
                if _command(json.loads(theirs)) == command:
                    return None if finished else (lineage, bool(fresh))
        return None


def _command(recipe: dict[str, Any]) -> dict[str, Any]:
    """A recipe without what an upgrade changes, which makes no reply stale."""
    return recipe | {"saiten": None, "mutations": None, "graders": list(recipe.get("graders", ()))}
