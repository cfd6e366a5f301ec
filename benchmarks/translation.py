"""Measures the grader `translation` as it ships, on rows that no fit has seen.

    python benchmarks/translation.py DATA SET... [--size small] [--rows N] [--alone] [--show]

A SET is a file or folder of benchmarks/answers, a folder of DATA, or `cost`.
"""

import argparse
import asyncio
import random
import resource
import sys
import time
from collections import Counter
from pathlib import Path

from translation_data import outcome_table, unseen

from saiten.core import Answer, Case
from saiten.graders.translation import Translation
from saiten.graders.translation.target import read_target
from saiten.neural.embedding import load_embedder
from saiten.neural.entailment import load_entailment


async def marked(grader: Translation, rows: list[dict]) -> list[dict]:
    async def one(row: dict) -> dict:
        case = Case(row["source"], row["references"])
        return {**row, "verdict": await grader.grade(case, Answer(row["answer"]))}

    return [await one(row) for row in rows]


def correction_of(row: dict) -> str:
    """`other` is a sentence that is not the expected one, and has to be read."""
    verdict = row["verdict"]
    expected = read_target(row["corrected"])
    if verdict.value and read_target(verdict.value["corrected"]).same_as(expected):
        return "expected"
    shown = any(finding.correction and finding.kind != "note" for finding in verdict.findings)
    return "other" if shown else "none"


async def measure(name: str, args: argparse.Namespace) -> None:
    rows = unseen(args.data, name)
    kept = sorted(random.Random(0).sample(range(len(rows)), min(args.rows, len(rows))))
    rows = [rows[index] | ({"references": []} if args.alone else {}) for index in kept]
    slips = all(row.get("corrected") for row in rows)
    rows = await marked(Translation({"size": args.size}), rows)
    print(outcome_table(f"{name}, {args.size}{', no references' * args.alone}", rows))
    if slips:
        print("corrections:", dict(Counter(map(correction_of, rows))))
    for row in rows if args.show else ():
        verdict = row["verdict"]
        if verdict.outcome != ("pass" if row["label"] else "fail") or (
            slips and correction_of(row) != "expected"
        ):
            print(row["kind"], verdict.outcome, row["source"], row["answer"], verdict.explanation)
    sys.stdout.flush()


async def cost(args: argparse.Namespace) -> None:
    """Both sizes on the same answers, with corrections. One answer first reads the examples."""
    rows, seconds = unseen(args.data, "unseen_short")[: args.rows], {}
    first = {"source": "彼は走る。", "references": ["He runs."], "answer": "He run."}
    for size in ("small", "large"):
        grader = Translation({"size": size})
        await marked(grader, [first])
        await forget()
        started = time.process_time()
        await marked(grader, rows)
        seconds[size] = (time.process_time() - started) / len(rows)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(f"{size}: {seconds[size]:.2f} CPU s an answer; peak memory {peak:.1f} GB", flush=True)
    print(f"ratio {seconds['large'] / seconds['small']:.1f}")


async def forget() -> None:
    """The small models remember their results, and both sizes use them."""
    for model in (await load_entailment(), await load_embedder()):
        model._batcher._work._kept.clear()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+", metavar="SET")
    parser.add_argument("--size", default="large")
    parser.add_argument("--rows", type=int, default=300, help="of each set, at most")
    parser.add_argument("--alone", action="store_true", help="without the references")
    parser.add_argument("--show", action="store_true", help="print each miss")
    args = parser.parse_args()
    for name in args.sets:
        await (cost(args) if name == "cost" else measure(name, args))


if __name__ == "__main__":
    asyncio.run(main())
