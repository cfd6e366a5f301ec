"""A cap on calls in flight that eases under rate limits and then recovers."""

import asyncio
from collections import deque

_STREAK = 3  # Odd 429s among successes say little about load; several in a row do.
_FEWEST_TO_GROW = 8


class Throttle:
    """Halves its limit after a run of 429s, and adds one for each round of successes.

    `async with throttle as era` holds a slot. Waiters are served in order.
    """

    def __init__(self, ceiling: int) -> None:
        self.limit = self._ceiling = ceiling
        self._active = self._era = self._refusals = self._successes = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def __aenter__(self) -> int:
        if self._active < self.limit and not self._waiting:
            self._active += 1
            return self._era
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._admit()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # The slot had been handed over already.
                await self.__aexit__()
            raise
        return self._era

    async def __aexit__(self, *_: object) -> None:
        self._active -= 1
        self._admit()

    def succeeded(self) -> None:
        """Note a reply."""
        self._refusals = 0
        self._successes += 1
        if self.limit < self._ceiling and self._successes >= max(self.limit, _FEWEST_TO_GROW):
            self.limit += 1
            self._successes = 0

    def throttled(self, era: int) -> None:
        """Note a 429. One sent before the last cut is no news about the present limit."""
        if era != self._era:
            return
        self._refusals += 1
        if self._refusals >= _STREAK:
            self.limit = max(self.limit // 2, 1)
            self._era += 1
            self._refusals = self._successes = 0

    def _admit(self) -> None:
        while self._waiting and self._active < self.limit:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                self._active += 1
                turn.set_result(None)
