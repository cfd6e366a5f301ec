"""How `choice` and `number` read published replies, beside each publisher's own extraction.

Usage: python benchmarks/final_answers.py DATA [--held-out] [--differences] [--cut]

--held-out takes the seeded third of each set that was not seen while the readers were written.
--differences prints each reply that is read differently, since either side may be the wrong one.
--cut takes the closing marker off each multiple-choice reply that has one, leaving its reasoning.
"""

import argparse
import asyncio
import json
import math
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

import saiten
from saiten.core import Answer, Case

SETS = {"gaokao_replies": "choice", "mmlu_pro_replies": "choice", "mathvista_replies": "number"}
COLUMNS = (
    "Rows",
    "Same passes",
    "Same verdict",
    "Same reading",
    "Unsure",
    "Read none",
    "Read another",
)
SEED = 14
CLOSING_MARKER = re.compile(r"【答案】|[^.\n]*answer is \(?[A-J]\b")


def rows(path: Path, held_out: bool) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        every = [json.loads(line) for line in file]
    third = sorted(random.Random(SEED).sample(range(len(every)), len(every) // 3))
    return [every[n] for n in third] if held_out else every


def without_markers(replies: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each reply that the publisher read, up to its marker, where some reasoning comes first."""
    parts = ((row, CLOSING_MARKER.split(row["answer"])) for row in replies if row["read"])
    return [row | {"answer": first} for row, (first, *rest) in parts if rest and first.strip()]


def same(ours: Any, theirs: str | None) -> bool:
    try:
        return math.isclose(float(ours), float(theirs))
    except (TypeError, ValueError):
        return ours == theirs


async def measure(kind: str, replies: list[dict[str, Any]], differences: bool) -> Counter[str]:
    """`unsure` counts as no pass under "Same passes", and as a difference under "Same verdict"."""
    grader, counts = saiten.load_grader(kind), Counter(Rows=len(replies))
    for row in replies:
        verdict = await grader.grade(Case(row["input"], row["reference"]), Answer(row["answer"]))
        theirs = "pass" if same(row["reference"], row["read"]) else "fail"
        counts["Same passes"] += verdict.passed == (theirs == "pass")
        counts["Same verdict"] += verdict.outcome == theirs
        if verdict.outcome == "unsure":
            reading = "Unsure"
        elif same(verdict.value, row["read"]):
            reading = "Same reading"
        else:
            reading = "Read none" if verdict.value is None else "Read another"
        counts[reading] += 1
        if differences and reading != "Same reading":
            print(f"{row['id']}: {reading} ({verdict.value}, not {row['read']}): {row['answer']!r}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--differences", action="store_true")
    parser.add_argument("--cut", action="store_true")
    options = parser.parse_args()
    table = [f"| Replies | {' | '.join(COLUMNS)} |", "|---|" + "--:|" * len(COLUMNS)]
    for name, kind in SETS.items():
        if options.cut and kind != "choice":
            continue
        replies = rows(options.data / name / "dev.jsonl", options.held_out)
        if options.cut:
            replies = without_markers(replies)
        counts = asyncio.run(measure(kind, replies, options.differences))
        table.append(f"| {name} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")
    print("\n".join(table))


if __name__ == "__main__":
    main()
