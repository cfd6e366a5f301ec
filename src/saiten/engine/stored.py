"""A model behind the store, so that nothing is paid for twice."""

import asyncio
from collections.abc import Mapping
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

from saiten.core import Model, Reply, Request, Usage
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

    recorder: Recorder
    """Set once the run has begun, which needs the recipes of graders that already hold this."""

    def __init__(self, model: Model, account: Account, budget: Budget | None) -> None:
        self.name, self.reusable = account.name, model.reusable
        self._model, self.account, self._budget = model, account, budget
        self._recipe = digest(model.recipe)
        self._asking: dict[str, asyncio.Event] = {}

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The recipe of the model itself."""
        return self._model.recipe

    async def complete(self, request: Request) -> Reply:
        """A stored or a new reply. Equal requests that overlap share one call."""
        meter = METER.get()
        if meter and meter.repeat:
            request = replace(request, sample=request.sample + meter.repeat * _SAMPLES_PER_REPEAT)
        key = digest(self._recipe, request)
        if key in self._asking:
            await self._asking[key].wait()
        if reply := self._stored(key):
            self.account.add(reply.usage, reused=True)
        else:
            reply = await self._ask(key, request)
        if meter:
            meter.calls.append((key, reply))
        return reply

    async def aclose(self) -> None:
        """Close the model itself."""
        await self._model.aclose()

    def _stored(self, key: str) -> Reply | None:
        return self.recorder.reply(key, self.reusable)

    async def _ask(self, key: str, request: Request) -> Reply:
        done = self._asking.setdefault(key, asyncio.Event())
        try:
            async with self._budget.admit(self.account) if self._budget else nullcontext():
                reply = await self._model.complete(request)
                self.recorder.keep_reply(key, reply)
                self.account.add(reply.usage, reused=False)
                return reply
        finally:
            self._asking.pop(key, None)
            done.set()
