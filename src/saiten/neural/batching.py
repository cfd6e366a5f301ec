"""Runs a model off the event loop, on all the calls that are waiting for it."""

import asyncio
import atexit
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Ids = tuple[int, ...]

_EXIT_GRACE_SECONDS = 2


class _ModelThread:
    """The one thread on which all models run.

    Each model already uses every core, so they take turns, and those that wait get fuller batches.
    The thread lasts, since torch and the allocator set up pools for every thread that they meet.
    """

    def __init__(self) -> None:
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, turn: Callable[[], None]) -> None:
        self._queue.put(turn)
        with self._lock:
            if self._thread is None or not self._thread.is_alive():  # It does not survive a fork.
                self._thread = threading.Thread(target=self._serve, daemon=True)
                self._thread.start()

    def _serve(self) -> None:
        while True:
            self._queue.get()()


_MODEL_THREAD = _ModelThread()


class Batcher(Generic[Item, Result]):
    """Hands waiting items to `work`, which returns one result for each, in order.

    A batch holds items up to a total `weight` of `capacity`, and always at least one. An item that
    makes `work` raise fails alone. A batcher belongs to no event loop, and may serve several.
    It waits `linger` seconds before each batch, for callers that come back together.
    """

    def __init__(
        self,
        work: Callable[[Sequence[Item]], Sequence[Result]],
        capacity: int = 16,
        weight: Callable[[Item], int] = lambda _: 1,
        linger: float = 0,
    ) -> None:
        self._work, self._capacity, self._weight, self._linger = work, capacity, weight, linger
        self._waiting: deque[tuple[Item, int, Future[Result]]] = deque()
        self._lock = threading.Lock()
        self._idle = threading.Event()
        self._idle.set()

    async def __call__(self, item: Item) -> Result:
        """The result for one item. Cancelling drops it, unless its batch has started."""
        return (await self.map([item]))[0]

    async def map(self, items: Iterable[Item]) -> list[Result]:
        """The results for several items, which are queued together."""
        jobs = [(item, self._weight(item), Future[Result]()) for item in items]
        with self._lock:
            self._waiting.extend(jobs)
            if self._waiting and self._idle.is_set():
                self._idle.clear()
                atexit.register(self._stop)
                _MODEL_THREAD.add(self._turn)
        return await asyncio.gather(*(asyncio.wrap_future(future) for _, _, future in jobs))

    def _turn(self) -> None:
        time.sleep(self._linger)
        if batch := self._take():
            self._settle(batch)
            _MODEL_THREAD.add(self._turn)

    def _take(self) -> list[tuple[Item, Future[Result]]]:
        batch: list[tuple[Item, Future[Result]]] = []
        room = self._capacity
        with self._lock:
            while self._waiting and (not batch or self._waiting[0][1] <= room):
                item, weight, future = self._waiting.popleft()
                if future.set_running_or_notify_cancel():
                    batch.append((item, future))
                    room -= weight
            if not batch:
                self._idle.set()
                atexit.unregister(self._stop)
        return batch

    def _settle(self, batch: list[tuple[Item, Future[Result]]]) -> None:
        try:
            results = list(zip(batch, self._work([item for item, _ in batch]), strict=True))
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:
                for job in batch:
                    self._settle([job])
        else:
            for (_, future), result in results:
                future.set_result(result)

    def _stop(self) -> None:
        """Let a short batch end: Python aborts if it exits while a thread is inside torch."""
        with self._lock:
            self._waiting.clear()
        self._idle.wait(_EXIT_GRACE_SECONDS)


class LruCached(Generic[Result]):
    """A batcher's `work` on token ids that computes nothing twice.

    It keeps the results for the most recently used texts, up to `tokens` in all. Only the batcher's
    thread calls it, so calls that wait together share one computation too.
    """

    def __init__(self, work: Callable[[Sequence[Ids]], Sequence[Result]], tokens: int) -> None:
        self._work, self._room = work, tokens
        self._kept: OrderedDict[Ids, Result] = OrderedDict()

    def __call__(self, texts: Sequence[Ids]) -> list[Result]:
        if new := [text for text in dict.fromkeys(texts) if text not in self._kept]:
            self._kept.update(zip(new, self._work(new), strict=True))
            self._room -= sum(map(len, new))
        results = [self._kept[text] for text in texts]
        for text in texts:
            self._kept.move_to_end(text)
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[0])
        return results
