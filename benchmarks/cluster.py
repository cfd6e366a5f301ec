"""The speed-up of two Dask workers over one, each with a single thread.

    python benchmarks/cluster.py DATA [--answers N] [--grader GRADER]

Workers load their models before the clock starts. It needs two idle cores.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from distributed import LocalCluster

import saiten


def timed(rows, warming, grader, workers):
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        memory_limit=0,
    )
    with cluster, tempfile.TemporaryDirectory() as store:
        options = {"cluster": cluster.scheduler_address, "store": store, "progress": False}
        saiten.grade(warming, grader, **options)
        started = time.perf_counter()
        summary = saiten.grade(rows, grader, **options)
        seconds = time.perf_counter() - started
        return seconds, [(t.verdict.outcome, t.verdict.findings) for t in summary.trials()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--answers", type=int, default=128)
    parser.add_argument("--grader", default="translation:size=small")
    args = parser.parse_args()
    lines = (args.data / "learner_ja_en" / "dev.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    # Two batches, so that each worker gets one.
    warming = [{**rows[-1], "id": n} for n in range(32)]
    (one, alone), (two, spread) = (
        timed(rows[: args.answers], warming, args.grader, workers) for workers in (1, 2)
    )
    print(f"{len(alone)} answers: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f}× faster")
    print(f"The verdicts are {'equal' if alone == spread else 'DIFFERENT'}.")


if __name__ == "__main__":
    main()
