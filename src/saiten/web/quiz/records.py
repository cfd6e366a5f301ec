"""The quiz's store, held in memory so that pages never wait for the disk."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar

from saiten.engine.marking import AnswerKey, Mark, Rulings
from saiten.store.quiz import Attempt, Lesson, QuizStore, Ruling
from saiten.tables.decks import same_text
from saiten.text.normalise import fold
from saiten.web.quiz.gradebook import Gradebook

T = TypeVar("T")


class ClassRecords:
    """Each change is on the disk before it shows here. Use it from the event loop alone."""

    def __init__(self, store: QuizStore) -> None:
        self.id, self._store = store.id, store
        self.rulings = Rulings(store.rulings())
        self.keys = {lesson.id: AnswerKey(lesson, self.rulings) for lesson in store.lessons()}
        """Every lesson by its id, oldest first."""
        self.codes = store.codes()
        self.revision = 0
        """Rises with every change."""
        self.attempts: dict[str, Attempt] = {}
        self._by_lesson: dict[int, dict[str, Attempt]] = defaultdict(dict)
        self._by_sentence: dict[str, dict[str, Attempt]] = defaultdict(dict)
        self._books: dict[int, asyncio.Task[Gradebook]] = {}
        self._hold(store.attempts())
        for name in {each.learner for each in self.attempts.values()} - {"", *self.codes}:
            self.codes[name] = store.enrol(name)  # Format 1 had no codes.
        self._disk = ThreadPoolExecutor(1, "quiz-store")
        self._writing = asyncio.Lock()
        self._arriving: dict[str, Attempt] = {}

    def close(self) -> None:
        """Wait for a write that has begun."""
        self._disk.shutdown()

    def mark(self, attempt: Attempt) -> Mark:
        """An attempt's mark as it stands."""
        return self.keys[attempt.lesson].mark(attempt)

    def in_lesson(self, lesson: int) -> list[Attempt]:
        """A lesson's attempts, oldest first."""
        return list(self._by_lesson[lesson].values())

    def to_sentence(self, sentence: str) -> list[Attempt]:
        """The attempts at a sentence in every lesson, oldest first."""
        return list(self._by_sentence.get(same_text(sentence), {}).values())

    def learner_with(self, code: str) -> str | None:
        """The name of the learner who has this code."""
        return next((name for name, theirs in self.codes.items() if theirs == code), None)

    async def gradebook(self, lesson: int) -> Gradebook:
        """A lesson's results. They are worked out again only after a change to that lesson."""
        if lesson not in self._books:
            work = asyncio.to_thread(Gradebook, self.keys[lesson], self.in_lesson(lesson))
            self._books[lesson] = asyncio.create_task(work)
        return await asyncio.shield(self._books[lesson])

    async def enrol(self, name: str) -> str | None:
        """A new learner's code, or None if the name could be taken for another learner's."""
        async with self._writing:
            # Another quiz on this store may have given the name out.
            self.codes = await self._write(self._store.codes)
            if fold(name) in map(fold, self.codes):
                return None
            self.codes[name] = await self._write(self._store.enrol, name)
            return self.codes[name]

    async def add(self, attempt: Attempt) -> Attempt:
        """Keep a new attempt. If its id is already here, return that earlier one instead."""
        self._arriving.setdefault(attempt.id, attempt)
        async with self._writing:
            # A class answers at once, and one wait for the disk serves all who are in line.
            batch, self._arriving = {attempt.id: attempt} | self._arriving, {}
            if new := [each for each in batch.values() if each.id not in self.attempts]:
                for name in {each.learner for each in new} - {"", *self.codes}:
                    self.codes[name] = await self._write(self._store.enrol, name)
                await self._write(self._store.save_attempts, new)
                self._hold(new)
            return self.attempts[attempt.id]

    async def update(self, attempts: Iterable[Attempt], **changes: Any) -> None:
        """Set fields of those of these attempts that have not been erased meanwhile."""
        async with self._writing:
            current = filter(None, (self.attempts.get(each.id) for each in attempts))
            if changed := [replace(each, **changes) for each in current]:
                await self._write(self._store.save_attempts, changed)
                self._hold(changed)

    async def rule(self, sentence: str, answer: str, new: Ruling | None) -> None:
        """Replace the ruling on an answer, or withdraw it."""
        async with self._writing:
            await self._write(self._store.replace_ruling, self.rulings.on(sentence, answer), new)
            self.rulings = Rulings(await self._write(self._store.rulings))
            for key in list(self.keys.values()):
                if same_text(sentence) in key.cases:
                    self._set(key.lesson)

    async def save(self, lesson: Lesson) -> Lesson:
        """Keep a new lesson or a changed one, and return it with its id."""
        async with self._writing:
            lesson = await self._write(self._store.save_lesson, lesson)
            self._set(lesson)
            return lesson

    async def delete(self, lesson: int) -> None:
        """Erase a lesson and its attempts."""
        async with self._writing:
            await self._write(self._store.delete_lesson, lesson)
            self._drop(self.in_lesson(lesson))
            self.keys.pop(lesson, None)

    async def forget(self, learner: str) -> bool:
        """Erase a learner and their attempts, and say whether there was one."""
        async with self._writing:
            await self._write(self._store.forget, learner)
            theirs = [each for each in self.attempts.values() if each.learner == learner]
            self._drop(theirs)
            return bool(self.codes.pop(learner, None) or theirs)

    def _set(self, lesson: Lesson) -> None:
        self.keys[lesson.id] = AnswerKey(lesson, self.rulings)
        self._books.pop(lesson.id, None)

    def _hold(self, attempts: Iterable[Attempt]) -> None:
        for attempt in attempts:
            for index in self._indexes(attempt):
                index[attempt.id] = attempt
            self._books.pop(attempt.lesson, None)

    def _drop(self, attempts: Iterable[Attempt]) -> None:
        for attempt in attempts:
            for index in self._indexes(attempt):
                del index[attempt.id]
            self._books.pop(attempt.lesson, None)

    def _indexes(self, attempt: Attempt) -> tuple[dict[str, Attempt], ...]:
        sentence = same_text(attempt.input)
        return self.attempts, self._by_lesson[attempt.lesson], self._by_sentence[sentence]

    async def _write(self, change: Callable[..., T], *args: object) -> T:
        # Waiting for the disk on the event loop would hold up every other learner.
        result = await asyncio.get_running_loop().run_in_executor(self._disk, change, *args)
        self.revision += 1
        return result
