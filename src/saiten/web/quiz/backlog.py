"""Has every attempt graded whose mark is due, and keeps the verdicts."""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import nullcontext
from typing import NamedTuple

from saiten.core import Lang
from saiten.store.quiz import Attempt
from saiten.web.quiz.marker import QuizMarker
from saiten.web.quiz.records import ClassRecords

NEW_AT_ONCE = 64
AGAIN_AT_ONCE = 2
"""Few, since a learner who waits for a first mark queues behind them at the model."""

_RETRY_SECONDS = 5

_log = logging.getLogger(__name__)


class _Job(NamedTuple):
    """Attempts that share all of this share one grading."""

    lesson: int
    input: str
    answer: str
    lang: Lang
    new: bool

    @classmethod
    def of(cls, attempt: Attempt) -> "_Job":
        new = attempt.verdict is None
        return cls(attempt.lesson, attempt.input, attempt.answer, attempt.lang, new)


class Backlog:
    """It holds nothing that a crash could lose: what is due follows from the store."""

    def __init__(
        self, records: ClassRecords, marker: QuizMarker, concurrency: int | None = None
    ) -> None:
        self._records, self._marker = records, marker
        self._places = asyncio.Semaphore(concurrency or NEW_AT_ONCE)
        self._again = asyncio.Semaphore(AGAIN_AT_ONCE)
        self._tasks: dict[_Job, asyncio.Task[None]] = {}

    @property
    def waiting(self) -> int:
        """How many distinct answers have no mark yet."""
        return sum(job.new for job in self._tasks)

    async def settle(self, attempts: Iterable[Attempt], wait: float | None) -> None:
        """Grade those of these attempts that are due. After `wait` seconds, that goes on alone."""
        jobs = dict.fromkeys(_Job.of(each) for each in attempts if self._records.mark(each).due)
        for job in jobs:
            if job not in self._tasks:
                self._tasks[job] = asyncio.create_task(self._work(job))
        if jobs:
            await asyncio.wait([self._tasks[job] for job in jobs], timeout=wait)

    async def aclose(self) -> None:
        """Stop grading. The next start takes up what is left."""
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, job: _Job) -> None:
        try:
            async with nullcontext() if job.new else self._again, self._places:
                # The references may change, and classmates may join, while the grader works.
                while self._due(job):
                    await self._grade(job)
        finally:
            del self._tasks[job]

    def _due(self, job: _Job) -> list[Attempt]:
        alike = (each for each in self._records.to_sentence(job.input) if each.answer == job.answer)
        return [
            each
            for each in alike
            if (each.lesson, each.lang) == (job.lesson, job.lang) and self._records.mark(each).due
        ]

    async def _grade(self, job: _Job) -> None:
        key = self._records.keys[job.lesson]
        verdict = await self._marker.mark(key.case(job.input), job.answer, job.lang)
        try:
            await self._records.update(
                self._due(job),
                verdict=verdict,
                basis=key.basis(job.input),
                grader=self._marker.signature,
                stale=False,
            )
        except sqlite3.Error as error:
            _log.warning("The store failed: %s.", error)
            await asyncio.sleep(_RETRY_SECONDS)
