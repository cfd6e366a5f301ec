import asyncio
import subprocess
import sys
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saiten.neural.batching import Batcher, LruCached


class Doubling:
    """Notes its batches, and holds the first until it is released."""

    def __init__(self):
        self.batches, self.started, self.release = [], threading.Event(), threading.Event()

    def __call__(self, items):
        self.batches.append(list(items))
        self.started.set()
        self.release.wait(5)
        if -1 in items:
            raise ValueError("negative")
        return [2 * item for item in items]


async def queued_behind_one(batcher, work, items):
    first = asyncio.create_task(batcher(0))
    await asyncio.to_thread(work.started.wait, 5)
    tasks = [asyncio.create_task(batcher(item)) for item in items]
    await asyncio.sleep(0)
    return [first, *tasks]


async def test_calls_that_wait_are_batched_up_to_the_capacity():
    work = Doubling()
    batcher = Batcher(work, capacity=6, weight=lambda item: item)
    tasks = await queued_behind_one(batcher, work, [1, 2, 3, 4, 9, 1])
    work.release.set()
    assert await asyncio.gather(*tasks) == [0, 2, 4, 6, 8, 18, 2]
    assert work.batches == [[0], [1, 2, 3], [4], [9], [1]]


async def test_an_item_that_raises_fails_alone():
    work = Doubling()
    tasks = await queued_behind_one(Batcher(work), work, [1, -1, 3])
    work.release.set()
    _, one, broken, three = await asyncio.gather(*tasks, return_exceptions=True)
    assert (one, type(broken), three) == (2, ValueError, 6)


async def test_a_cancelled_call_is_not_computed():
    work = Doubling()
    first, dropped, kept = await queued_behind_one(Batcher(work), work, [1, 2])
    dropped.cancel()
    await asyncio.wait([dropped])
    work.release.set()
    assert (await first, await kept) == (0, 4)
    assert work.batches == [[0], [2]]


def test_one_batcher_serves_one_event_loop_after_another():
    batcher = Batcher(lambda items: [-item for item in items])
    assert [asyncio.run(batcher.map([n, n + 1])) for n in (1, 5)] == [[-1, -2], [-5, -6]]


@pytest.mark.slow
def test_a_model_that_hangs_does_not_keep_the_process_alive():
    script = (
        "import asyncio, time\n"
        "from saiten.neural.batching import Batcher\n"
        "asyncio.run(asyncio.wait_for(Batcher(lambda items: time.sleep(600))(1), 0.1))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, check=False
    )
    assert b"TimeoutError" in done.stderr


@given(st.lists(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=3).map(tuple))))
def test_remembering_changes_no_result(batches):
    remembering = LruCached(lambda texts: [sum(text) for text in texts], tokens=5)
    for batch in batches:
        assert remembering(batch) == [sum(text) for text in batch]


def test_remembering_computes_a_text_once_until_it_is_crowded_out():
    seen = []
    remembering = LruCached(lambda texts: seen.extend(texts) or list(texts), tokens=4)
    for batch in ([(1, 1), (1, 1)], [(2, 2), (1, 1)], [(3, 3)], [(1, 1)], [(2, 2)]):
        remembering(batch)
    assert seen == [(1, 1), (2, 2), (3, 3), (2, 2)]
