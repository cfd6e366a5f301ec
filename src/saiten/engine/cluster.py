"""`--cluster`: grading on Dask workers. Verdicts come back here, and the one store writes them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, replace
from typing import Any

from saiten import __version__
from saiten.core import Answer, Case, Grader, Lang, SetupError, Verdict
from saiten.core.serial import digest
from saiten.engine.boundary import Boundary
from saiten.graders.base import Setting
from saiten.loading.extras import require
from saiten.suite.graders import GraderSpec

BATCH = 16
_GATHER_SECONDS = 0.02
_WAIT_FOR_WORKERS = 600
"""Seconds. A batch system may keep workers queued for a while."""

Pair = tuple[Case, Answer]


@dataclass(frozen=True)
class Cluster:
    """A connected client. `window` answers in hand keep two batches waiting for every thread."""

    client: Any
    window: int

    def remote(self, spec: GraderSpec, grader: Grader, lang: Lang, timeout: float | None) -> Grader:
        """A stand-in for `grader`, which each worker builds once from `spec`."""
        order = _Order(
            replace(spec, base=spec.base.absolute()), lang, _recipe_digest(grader), timeout
        )
        return _Remote(self.client, order, grader)


@asynccontextmanager
async def connect(address: str) -> AsyncIterator[Cluster]:
    """Join a scheduler; or for `local` or `local:N`, start single-threaded workers on loopback."""
    require("dask", "--cluster")
    from distributed import Client, LocalCluster

    async with AsyncExitStack() as stack:
        place, _, count = address.partition(":")
        scheduler: Any = address
        if place == "local":
            if count and not (count.isdecimal() and 0 < int(count) <= 256):
                raise SetupError(f"Cannot read '{address}'. For four workers, write local:4.")
            local = LocalCluster(
                n_workers=int(count) if count else None,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=0,  # Dask would pause or kill a worker for holding its models.
                silence_logs=logging.CRITICAL,
                asynchronous=True,
            )
            scheduler = await stack.enter_async_context(local)
        try:
            joining = Client(scheduler, asynchronous=True, set_as_default=False)
            client = await stack.enter_async_context(joining)
            await client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS)
        except (OSError, ValueError) as error:
            raise SetupError(f"Cannot use the Dask cluster at {address}: {error}") from None
        threads = sum((await client.nthreads()).values())
        yield Cluster(client, 2 * BATCH * max(threads, 4))


@dataclass(frozen=True)
class _Order:
    spec: GraderSpec
    lang: Lang
    recipe_digest: str
    timeout: float | None


class _Remote(Grader):
    def __init__(self, client: Any, order: _Order, local: Grader) -> None:
        self._client, self._order, self._local = client, order, local
        self.costly = local.costly
        self._waiting: list[tuple[Pair, asyncio.Future[Verdict]]] = []
        self._sending: set[asyncio.Task[None]] = set()

    @property
    def recipe(self) -> Mapping[str, Any]:
        return self._local.recipe

    def check(self, case: Case) -> None:
        self._local.check(case)

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        verdict: asyncio.Future[Verdict] = asyncio.get_running_loop().create_future()
        self._waiting.append(((case, answer), verdict))
        if len(self._waiting) % BATCH == 1:
            task = asyncio.create_task(self._send())
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)
        return await verdict

    async def _send(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]
        results: Sequence[Verdict | Exception]
        try:
            # If its worker dies, the scheduler gives the batch to another: one result comes back.
            pairs = [pair for pair, _ in batch]
            results = await self._client.submit(_mark, _Batch(self._order, pairs), pure=False)
        except Exception as error:
            results = [error] * len(batch)
        for (_, verdict), result in zip(batch, results, strict=True):
            if verdict.done():
                continue
            if isinstance(result, Exception):
                verdict.set_exception(result)
            else:
                verdict.set_result(result)


class _Batch:
    """A plain object, so that Dask does not search the cases for futures."""

    def __init__(self, order: _Order, pairs: list[Pair]) -> None:
        self.order, self.pairs = order, pairs


def _recipe_digest(grader: Grader) -> str:
    return digest(__version__, grader.recipe)


def _mark(batch: _Batch) -> list[Verdict]:
    """Runs on a worker. Local models stay loaded in its process from one batch to the next."""
    order = batch.order
    grader = order.spec.build(Setting(lang=order.lang))
    sent_whole = any(map(callable, order.spec.options.values()))  # A function, without its source.
    if not sent_whole and _recipe_digest(grader) != order.recipe_digest:
        raise SetupError(
            f"A worker's '{order.spec.type}' grader differs from this machine's. "
            "Install the same saiten and the same files on every worker."
        )

    async def mark_all() -> list[Verdict]:
        with closing(Boundary(order.timeout)) as boundary:
            await boundary.warm_up(order.spec.name or order.spec.type, grader)
            return await asyncio.gather(*(boundary.verdict(grader, *p) for p in batch.pairs))

    return asyncio.run(mark_all())
