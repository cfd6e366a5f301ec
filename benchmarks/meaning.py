"""Balanced accuracy of the graders that need no judge, against people's labels.

    python benchmarks/meaning.py DATA [SET ...] [--rows 500] [--seed 0]

DATA holds a folder for each set, with a dev.jsonl. `unsure` and `error` count as wrong. A set with
more rows than --rows is sampled, with as many true rows as false where there are enough.
"""

import argparse
import asyncio
import json
import random
from collections import Counter
from math import sqrt
from pathlib import Path

import saiten
from saiten.tables.cases import CaseFile

GRADER_OF = {
    "nq301": "equivalent",
    "evouna_tq": "equivalent",
    "jnli_ja": "faithfulness",
    "ocnli_zh": "faithfulness",
    "qags": "faithfulness",
    "jhars_ja": "faithfulness",
}


def sample(data, name, size, seed):
    """The rows of a set, read as saiten reads any file of cases."""
    rows = list(CaseFile(data / name / "dev.jsonl"))
    if len(rows) <= size:
        return rows
    classes = [[row for row in rows if row.label is label] for label in (True, False)]
    for members in classes:
        random.Random(seed).shuffle(members)
    fewer, more = sorted(classes, key=len)
    fewer = fewer[: size // 2]
    return fewer + more[: size - len(fewer)]


def balanced_accuracy(marks):
    """From (label, outcome) pairs: the mean of the two classes' accuracies, and its 95% margin."""
    counts = Counter(marks)
    sizes = Counter(label for label, _ in marks)
    rates = {True: counts[True, "pass"] / sizes[True], False: counts[False, "fail"] / sizes[False]}
    variance = sum(rate * (1 - rate) / sizes[label] for label, rate in rates.items()) / 4
    return {
        "balanced_accuracy": round(sum(rates.values()) / 2, 3),
        "margin": round(1.96 * sqrt(variance), 3),
        "good_passed": f"{counts[True, 'pass']}/{sizes[True]}",
        "bad_failed": f"{counts[False, 'fail']}/{sizes[False]}",
        "undecided": sum(outcome in ("unsure", "error") for _, outcome in marks),
    }


async def in_turn(work, rows, at_once=16):
    """`work` on every row, with enough waiting at a time to fill the model's batches."""
    gate = asyncio.Semaphore(at_once)

    async def one(row):
        async with gate:
            return await work(row)

    return await asyncio.gather(*map(one, rows))


async def measure(name, rows):
    grader = saiten.load_grader(GRADER_OF[name])

    async def mark(row):
        return row.label, (await grader.grade(row.case, row.answer)).outcome

    return balanced_accuracy(await in_turn(mark, rows))


def main(measure=measure, sets=GRADER_OF, description=__doc__):
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(sets))
    parser.add_argument("--rows", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for name in args.sets or sets:
        result = asyncio.run(measure(name, sample(args.data, name, args.rows, args.seed)))
        print(json.dumps({"set": name, **result}), flush=True)


if __name__ == "__main__":
    main()
