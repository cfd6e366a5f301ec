"""The one retry policy. The SDKs' own retries are switched off."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from saiten.core import Reply
from saiten.models.faults import CallFault, Kind
from saiten.models.queueing import ServerQueue
from saiten.models.throttle import Throttle

FIRST_PAUSE = 0.25
LONGEST_HINT = 120.0
LONGEST_LOCKOUT = 300.0

# A call spends its patience on failures: ten transient ones, say, or six time-outs.
_PATIENCE = 60
_COST: dict[Kind, int] = {
    "transient": 6,
    "throttled": 6,
    "unreachable": 6,
    "timeout": 10,
    "daily": 20,
    "malformed": 20,
    "bad_call": 20,
}
_COST_OF_QUEUEING = 1  # A 429 while other calls get through: this one's turn will come.
_COST_BEFORE_CONTACT = 20
_COST_IN_OUTAGE = 30


class Retrier:
    """Runs the attempts of every call to one model, and learns from them how the server is."""

    def __init__(self, concurrency: int, timeout: float, queue: ServerQueue | None = None) -> None:
        self.replies = 0
        self._throttle = Throttle(concurrency)
        self._timeout = timeout
        self._limit = queue.timeout if queue else asyncio.timeout
        self._outage = False
        self._locked_out_at: float | None = None
        self._jitter = random.Random()

    async def run(self, attempt: Callable[[], Awaitable[Reply]]) -> Reply:
        """The first reply that `attempt` gives, or else its last `CallFault`."""
        spent = failures = 0
        at_start = seen = self.replies
        while True:
            async with self._throttle as era:
                try:
                    return await self._once(attempt)
                except CallFault as caught:
                    fault = caught
                if fault.kind not in _COST:
                    raise fault
                if fault.wait is not None and fault.wait > LONGEST_HINT:
                    summary = f"the server asks for a wait of {fault.wait:.0f} s, so try later"
                    raise CallFault("setup", summary, fault.detail)
                if fault.kind == "throttled":
                    self._throttle.throttled(era)
                    self._check_lockout(fault)
                failures += 1
                spent += self._cost(fault, others_got_through=self.replies > seen)
                seen = self.replies
                if spent >= _PATIENCE:
                    # No call has had a reply meanwhile, so later ones fail fast.
                    self._outage |= self.replies == at_start and failures > 3
                    raise replace(fault, summary=f"{fault.summary} ({failures} attempts)")
                # The slot is kept through the pause, or another call would fail in its place.
                await asyncio.sleep(self._pause(fault, failures))

    async def _once(self, attempt: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            async with self._limit(self._timeout):
                reply = await attempt()
        except TimeoutError:
            raise CallFault("timeout", f"timed out after {self._timeout:g} s") from None
        self.replies += 1
        self._outage, self._locked_out_at = False, None
        self._throttle.succeeded()
        return reply

    def _check_lockout(self, fault: CallFault) -> None:
        """Waiting out every case of a long run, one by one, would take hours."""
        now = time.monotonic()
        self._locked_out_at = self._locked_out_at or now
        if now - self._locked_out_at > LONGEST_LOCKOUT:
            self._locked_out_at = None
            raise CallFault(
                "setup", "the rate limit lets no call through, so try later", fault.detail
            )

    def _cost(self, fault: CallFault, others_got_through: bool) -> int:
        if self._outage:
            return _COST_IN_OUTAGE
        if fault.kind == "unreachable" and not self.replies:
            return _COST_BEFORE_CONTACT
        if fault.kind == "throttled" and others_got_through:
            return _COST_OF_QUEUEING
        return _COST[fault.kind]

    def _pause(self, fault: CallFault, failures: int) -> float:
        if fault.kind == "timeout":
            return 0
        if fault.wait:
            return fault.wait * self._jitter.uniform(1, 1.1)
        # Rate limits are mostly counted by the minute, so their pauses must add up to more.
        doublings = min(failures - 1, 7 if fault.kind == "throttled" else 4)
        return FIRST_PAUSE * (1 << doublings) * self._jitter.uniform(0.5, 1)
