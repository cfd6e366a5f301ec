"""A class at the quiz, beside `saiten grade` on the same answers, and then a `kill -9`.

    python benchmarks/quiz_load.py DATA [--learners 40] [--each 2] [-g translation]

DATA holds learner_ja_en/dev.jsonl. Every learner sends an answer at the same moment, and the next
as soon as its mark comes; no two answers are alike. Neither side's time includes loading the
models. CPU time is the steadier figure on a busy machine.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil

from saiten.engine.run import run_plan
from saiten.engine.session import Controls
from saiten.suite.graders import grader_specs
from saiten.suite.plan import Plan
from saiten.tables.cases import CaseFile
from saiten.tables.writing import write_records

PAGES = ("/", "/static/learner/main.js", "/api/questions", "/api/teacher/results")


def by_grade(rows, grader, store):
    """Seconds, CPU seconds and outcomes of what `saiten grade` runs, from its first answer on."""
    clocks = []

    def progress(done, total):
        clocks.append((time.perf_counter(), time.process_time()))

    plan = Plan("answers", CaseFile(rows), grader_specs(grader), kind="grade")
    summary = asyncio.run(run_plan(plan, Controls(store, progress=progress)))
    seconds, cpu = (end - start for start, end in zip(clocks[0], clocks[-1], strict=True))
    return seconds, cpu, [trial.verdict.outcome for trial in summary.trials()]


@contextmanager
def quiz(deck, grader, store):
    """The running command, and a client of it."""
    command = [sys.executable, "-m", "saiten", "quiz", deck, "-g", grader, "--store", store]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.search(r"(http\S+)/teacher\?token=(\S+)", line) for line in server.stdout)
            url, token = next(filter(None, lines)).groups()
            headers = {"Authorization": f"Bearer {token}"}
            limits = httpx.Limits(max_connections=None)
            yield (
                server,
                httpx.AsyncClient(base_url=url, headers=headers, limits=limits, timeout=300),
            )
        finally:
            server.kill()


async def sit(client, rows, learners, replied):
    """Send the rows as a class would, and hand each reply to `replied` with its row's index."""

    async def learner(seat):
        for index in range(seat, len(rows), learners):
            row = rows[index]
            body = {"question": "", "input": row["input"], "answer": row["answer"]}
            try:
                reply = await client.post("/api/answers", json={**body, "learner": f"L{seat}"})
            except httpx.TransportError:
                return
            replied(index, reply)

    await asyncio.gather(*map(learner, range(learners)))


async def browse(client, waits, rounds=10**9):
    """Keep opening pages, and note how long each takes."""
    for _ in range(rounds):
        for page in PAGES:
            start = time.perf_counter()
            (await client.get(page)).raise_for_status()
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.1)


async def by_quiz(server, client, rows, learners):
    """Seconds, CPU seconds, replies in the rows' order, and page waits when idle and meanwhile."""
    idle, busy, replies = [], [], {}
    await browse(client, idle, rounds=3)
    browsing = asyncio.create_task(browse(client, busy))
    cpu, start = sum(psutil.Process(server.pid).cpu_times()[:2]), time.perf_counter()
    await sit(client, rows, learners, replies.__setitem__)
    seconds = time.perf_counter() - start
    cpu = sum(psutil.Process(server.pid).cpu_times()[:2]) - cpu
    if not browsing.cancel():
        browsing.result()
    return seconds, cpu, [replies[index] for index in sorted(replies)], idle, busy


async def until_killed(server, client, rows, learners):
    """Send more answers, kill the server at the first marks, and return those acknowledged."""
    replies = []

    def replied(_, reply):
        replies.append(reply)
        server.kill()

    await sit(client, rows, learners, replied)
    return replies


async def survivors(client, replies):
    """How many of the acknowledged attempts come back with the mark that they were given."""
    found = 0
    for reply in replies:
        stored = await client.get("/api/answers", params={"attempt": reply.json()["attempt"]})
        found += stored.json() == [reply.json()]
    return found


async def measure(rows, later, options, folder):
    deck, store = folder / "deck.jsonl", folder / "quiz"
    records = ({"input": row["input"], "references": row["references"]} for row in rows + later)
    write_records(deck, [], records)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        peer = pool.submit(by_grade, rows, options.grader, folder / "grade").result()
    with quiz(deck, options.grader, store) as (server, client):
        seconds, cpu, replies, idle, busy = await by_quiz(server, client, rows, options.learners)
        more = await until_killed(server, client, later, options.learners)
    acknowledged = [reply for reply in replies + more if reply.is_success]
    # Reading the store back needs no model.
    with quiz(deck, "exact", store) as (server, client):
        found = await survivors(client, acknowledged)

    outcomes = [reply.json().get("outcome") for reply in replies]
    same = sum(ours == theirs for ours, theirs in zip(outcomes, peer[2], strict=False))
    print(f"{options.learners} learners, {len(rows)} answers, grader {options.grader}")
    print(f"statuses: {dict(Counter(reply.status_code for reply in replies))}")
    print(f"outcomes: {dict(Counter(outcomes))}; the same as grade's: {same}")
    print(f"grade: {peer[0]:.1f} s, {peer[1]:.1f} CPU s; quiz: {seconds:.1f} s, {cpu:.1f} CPU s")
    print(
        f"throughput: {peer[0] / seconds:.0%} of grade's by the clock, {peer[1] / cpu:.0%} by CPU"
    )
    for name, waits in (("idle", idle), ("meanwhile", busy)):
        high = quantiles(waits, n=20, method="inclusive")[-1]
        print(
            f"pages {name}: median {median(waits):.0f} ms, 95th percentile {high:.0f} ms, "
            f"slowest {max(waits):.0f} ms, of {len(waits)}"
        )
    print(f"after kill -9: {found} of {len(acknowledged)} acknowledged answers are there")
    return found == len(acknowledged) and sum(r.is_success for r in replies) == len(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--learners", type=int, default=40)
    parser.add_argument("--each", type=int, default=2, help="answers per learner")
    parser.add_argument("-g", "--grader", default="translation")
    options = parser.parse_args()

    lines = (options.data / "learner_ja_en" / "dev.jsonl").read_text("utf-8").splitlines()
    distinct = {row["answer"]: row for row in map(json.loads, lines)}.values()
    rows = [
        {"input": row["source"], "references": row["references"], "answer": row["answer"]}
        for row in distinct
    ]
    count = options.learners * options.each
    if count + options.learners > len(rows):
        parser.error(f"the data has only {len(rows)} different answers")
    # The file is in order of sentence, so a class works on few sentences, as a real one does.
    rows, later = rows[:count], rows[count : count + options.learners]
    random.Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(not asyncio.run(measure(rows, later, options, Path(folder))))


if __name__ == "__main__":
    main()
