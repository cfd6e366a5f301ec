"""A quiz in progress: takes answers, has them marked, and applies the teacher's rulings."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from typing import Literal, TypeVar

from saiten.core import Case, Lang, Row, Verdict
from saiten.engine.marking import Rulings
from saiten.store.quiz import Attempt, QuizStore, Ruling
from saiten.tables.decks import Deck
from saiten.web.quiz.gradebook import Gradebook
from saiten.web.quiz.marker import Marker

T = TypeVar("T")


class Classroom:
    """An answer is on the disk before it is marked, and its mark before it is returned."""

    def __init__(self, deck: Deck, marker: Marker, store: QuizStore) -> None:
        self.deck, self.marker, self._store = deck, marker, store
        self.rulings = Rulings(store.rulings())
        # Waiting for the disk on the event loop would hold up every other learner.
        self._disk = ThreadPoolExecutor(1, "quiz-store")
        self._marking: dict[str, asyncio.Task[Attempt]] = {}
        self._grading: dict[str, asyncio.Task[Verdict]] = {}
        self._ruling = asyncio.Lock()
        self._gradebook: Gradebook | None = None
        self._changes = 0

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Take up the answers that an earlier run kept but never marked."""
        for attempt in await self._attempts():
            if attempt.verdict is None:
                self._start_marking(attempt)
        try:
            yield
        finally:
            unfinished = [*self._marking.values(), *self._grading.values()]
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)
            self._disk.shutdown()

    @property
    def waiting(self) -> int:
        """How many answers are not yet marked."""
        return len(self._marking)

    def case(self, sentence: str) -> Case:
        """A sentence with its references, the accepted answers among them."""
        question = self.deck.by_sentence(sentence)
        return self.rulings.taught(question.case if question else Case(sentence))

    async def answer(
        self, question: Row, text: str, learner: str, lang: Lang | None, id: str | None
    ) -> Attempt:
        """Keep and mark an answer. An `id` that is already known gives that earlier attempt."""
        attempt = Attempt(
            id=id or secrets.token_hex(16),
            deck=self.deck.title,
            input=question.case.input,
            learner=learner,
            answer=text,
            lang=self.marker.language(lang),
            created=datetime.now().astimezone().isoformat(timespec="seconds"),
        )
        attempt = await self._write(self._store.add, attempt)
        if attempt.verdict:
            return attempt
        # The mark is still wanted if the learner's connection drops.
        return await asyncio.shield(self._start_marking(attempt))

    async def find(self, ids: Sequence[str]) -> list[Attempt]:
        """Those of these attempts that exist."""
        return await self._read(self._store.with_ids, ids)

    async def dispute(self, attempt: Attempt) -> Attempt:
        """Put an attempt in the teacher's queue."""
        if not attempt.disputed:
            await self._write(self._store.dispute, attempt.id)
        return replace(attempt, disputed=True)

    async def rule(
        self, sentence: str, answer: str, outcome: Literal["pass", "fail"] | None
    ) -> None:
        """Settle every attempt with this answer, past and future. None withdraws the ruling."""
        new = Ruling(sentence, answer, outcome) if outcome else None
        async with self._ruling:
            await self._write(self._store.replace_ruling, self.rulings.on(sentence, answer), new)
            self.rulings = await self._read(lambda: Rulings(self._store.rulings()))
            self._changed()

    async def forget(self, learner: str) -> int:
        """Erase a learner's attempts, and count them."""
        return await self._write(self._store.forget, learner)

    async def gradebook(self) -> Gradebook:
        """The results so far. They are worked out again only after a change."""
        if self._gradebook:
            return self._gradebook
        changes = self._changes
        marked = [attempt for attempt in await self._attempts() if attempt.verdict]
        gradebook = await asyncio.to_thread(Gradebook, self.deck, marked, self.rulings)
        if changes == self._changes:
            self._gradebook = gradebook
        return gradebook

    def _start_marking(self, attempt: Attempt) -> asyncio.Task[Attempt]:
        if attempt.id not in self._marking:
            task = self._marking[attempt.id] = asyncio.create_task(self._mark(attempt))
            task.add_done_callback(lambda _: self._marking.pop(attempt.id))
        return self._marking[attempt.id]

    async def _mark(self, attempt: Attempt) -> Attempt:
        if self.rulings.on(attempt.input, attempt.answer):
            # No grader is asked, so this is what remains if the ruling is withdrawn.
            verdict, basis = Verdict("unsure"), None
        else:
            case = self.case(attempt.input)
            key = self.marker.basis(case, attempt.answer, attempt.lang)
            if key not in self._grading:
                task = self._grading[key] = asyncio.create_task(self._grade(key, case, attempt))
                task.add_done_callback(lambda _: self._grading.pop(key))
            verdict = await self._grading[key]
            basis = None if verdict.outcome == "error" else key
        await self._write(self._store.mark, attempt.id, verdict, basis)
        return replace(attempt, verdict=verdict)

    async def _grade(self, basis: str, case: Case, attempt: Attempt) -> Verdict:
        known = await self._read(self._store.verdict_on, basis)
        return known or await self.marker.mark(case, attempt.answer, attempt.lang)

    async def _attempts(self) -> list[Attempt]:
        sentences = [question.case.input for question in self.deck.questions]
        return await self._read(self._store.attempts, self.deck.title, sentences)

    async def _read(self, query: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._disk, query, *args)

    async def _write(self, change: Callable[..., T], *args: object) -> T:
        try:
            return await self._read(change, *args)
        finally:
            self._changed()

    def _changed(self) -> None:
        self._changes += 1
        self._gradebook = None
