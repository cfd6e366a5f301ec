"""A model behind the store, so that nothing is paid for twice."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from saiten.core import CallError, Model, Reply, Request, Usage
from saiten.core.serial import digest
from saiten.engine.spending import Account, Budget
from saiten.store import Recorder

_SAMPLES_PER_REPEAT = 1000


@dataclass
class Meter:
    """The judge calls of one trial. It travels beside the grader, which never sees the repeat."""

    repeat: int
    calls: list[tuple[str, Reply]] = field(default_factory=list)

    @property
    def usage(self) -> Usage:
        """Their tokens."""
        return sum((reply.usage for _, reply in self.calls), Usage())


METER: ContextVar[Meter | None] = ContextVar("meter", default=None)


class StoredModel(Model):
    """Answers from the store where it can, and stores each new reply before returning it."""

    _recorder: Recorder

    def __init__(self, model: Model, account: Account, budget: Budget | None) -> None:
        self.name, self.reusable = account.name, model.reusable
        self._model, self.account, self._budget = model, account, budget
        self._identity = self.recipe_digest = digest(model.recipe)
        self._inherits, self._inherited = False, 0
        self.takes: frozenset[str] = frozenset()
        """The parts of a case, `tags` and `context`, that it is given beside the prompt."""
        self._asking: dict[str, asyncio.Event] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The recipe of the model itself."""
        return self._model.recipe

    @property
    def notes(self) -> list[str]:
        """What the reader of a summary should know about this model's replies."""
        notes = list(getattr(self._model, "notes", {}).values())
        if guessed := self.account.guessed:
            notes.append(
                f"{self.name} did not report its tokens in {guessed} of its calls. "
                "They are guessed from the length of the text, without any reasoning."
            )
        if self._inherited:
            notes.append(
                f"An earlier saiten stored {self._inherited} of the replies of {self.name} under "
                "its name alone. If its code or settings have changed since, use --fresh."
            )
        return notes

    def tell_apart(self, code: str, inherits: bool) -> None:
        """Keep its replies under `code` as well as its recipe.

        Format 1 began with the recipe alone. With `inherits`, replies kept that way become its own.
        """
        self._identity, self._inherits = digest(self.recipe_digest, code), inherits

    def begin(self, recorder: Recorder) -> None:
        """Join the run, which could not begin before the graders that hold this were built."""
        self._recorder, self._loop = recorder, asyncio.get_running_loop()

    async def complete(self, request: Request) -> Reply:
        """A stored or a new reply. Equal requests that overlap share one call."""
        if self._loop and self._loop is not asyncio.get_running_loop():
            # A user's grader runs on the watchdog's event loop, and the store is on the run's.
            there = asyncio.run_coroutine_threadsafe(self.complete(request), self._loop)
            return await asyncio.wrap_future(there)
        meter = METER.get()
        if meter and meter.repeat:
            request = replace(request, sample=request.sample + meter.repeat * _SAMPLES_PER_REPEAT)
        key = digest(self._identity, request)
        if key in self._asking:
            await self._asking[key].wait()
        if reply := self._stored(key, request):
            self.account.add(reply.usage, request, reply.answer, reused=True)
        else:
            reply = await self._ask(key, request)
        if reply.latency is not None:
            self.account.latencies.append(reply.latency)
        if meter:
            meter.calls.append((key, reply))
        return reply

    async def aclose(self) -> None:
        """Close the model itself."""
        await self._model.aclose()

    def _released_key(self, request: Request) -> str | None:
        return digest(self.recipe_digest, request) if self._inherits else None

    def _stored(self, key: str, request: Request) -> Reply | None:
        reply = self._recorder.reply(key, self.reusable)
        earlier = not reply and self._released_key(request)
        if earlier and (reply := self._recorder.reply(earlier, self.reusable)):
            self._recorder.move_reply(earlier, key)
            self._inherited += 1
        return reply

    async def _ask(self, key: str, request: Request) -> Reply:
        done = self._asking.setdefault(key, asyncio.Event())
        try:
            async with self._budget.admit(self.account) if self._budget else nullcontext():
                return await self._pay(key, request)
        finally:
            self._asking.pop(key, None)
            done.set()

    async def _pay(self, key: str, request: Request) -> Reply:
        started = time.perf_counter()
        try:
            reply = await self._model.complete(request)
        except CallError as error:
            if error.billed:
                self.account.add(error.billed, request, None, reused=False)
            raise
        # A model that times itself leaves out the wait for its turn, and any retries.
        seconds = time.perf_counter() - started if reply.latency is None else reply.latency
        reply = replace(reply, latency=round(seconds, 4))
        self._recorder.keep_reply(key, reply)
        self.account.add(reply.usage, request, reply.answer, reused=False)
        return reply
