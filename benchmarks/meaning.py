"""Balanced accuracy of the graders that need no judge. `unsure` and `error` count as wrong.

    python benchmarks/meaning.py DATA SET... [--rows 300] [--size small] [--show]

A SET is a folder of DATA, or a file of benchmarks/replies. Of a set that the heads were fitted on,
only sources that no fit saw are taken.
"""

import argparse
import asyncio
import json
import random
from collections import Counter, defaultdict
from itertools import chain
from math import sqrt
from pathlib import Path

import faithfulness_data
import reply_sets

import saiten
from saiten import Answer, Case
from saiten.tables.cases import CaseFile


def short_answers(data, name, size):
    """A seeded sample, with as many true rows as false where there are enough."""
    rows = list(CaseFile(data / name / "dev.jsonl"))
    classes = [[row for row in rows if row.label is label] for label in (True, False)]
    for members in classes:
        random.Random(1).shuffle(members)
    fewer, more = sorted(classes, key=len)
    fewer = fewer[: size // 2]
    return [(row.case, row.answer, row.label) for row in fewer + more[: size - len(fewer)]]


def unseen(data, name, size):
    sources = faithfulness_data.sources(data, name)[faithfulness_data.FITTED[name] :]
    return [
        (
            Case(row["input"] or "", context=row["context"], tags={"task": row.get("task", "")}),
            Answer(row["answer"]),
            row["label"],
        )
        for row in list(chain.from_iterable(sources))[:size]
    ]


def replies(name):
    return [
        (Case(reply.question, reply.expert, reply.context), Answer(reply.text), not reply.faults)
        for reply in reply_sets.paired(f"{name}.txt")
    ]


def balanced_accuracy(marks):
    """From (label, outcome) pairs: the mean of the two classes' accuracies, and its 95% margin."""
    counts, sizes = Counter(marks), Counter(label for label, _ in marks)
    right = {True: "pass", False: "fail"}
    rates = {label: counts[label, right[label]] / size for label, size in sizes.items()}
    variance = sum(rate * (1 - rate) / sizes[label] for label, rate in rates.items()) / 4
    caught = counts[False, "fail"]
    return {
        "balanced_accuracy": round(sum(rates.values()) / len(rates), 3),
        "margin": round(1.96 * sqrt(variance), 3),
        "f1": round(2 * caught / max(sizes[False] + caught + counts[True, "fail"], 1), 3),
        "good": {outcome: count for (label, outcome), count in counts.items() if label},
        "bad": {outcome: count for (label, outcome), count in counts.items() if not label},
    }


async def measure(spec, rows, show):
    grader, marks = saiten.load_grader(spec), []
    tasks = defaultdict(list)
    for case, answer, label in rows:
        verdict = await grader.grade(case, answer)
        marks.append((label, verdict.outcome))
        tasks[case.tags.get("task", "")].append(marks[-1])
        if show and verdict.outcome != ("pass" if label else "fail"):
            print(label, verdict.outcome, repr(answer.text[:200]), verdict.explanation, flush=True)
    by_task = {task: balanced_accuracy(own) for task, own in tasks.items() if task}
    return balanced_accuracy(marks) | by_task


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+", metavar="SET")
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--size", default="large")
    parser.add_argument("--grader", default="faithfulness", help="for benchmarks/replies")
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    args = parser.parse_args()
    for name in args.sets:
        if name in faithfulness_data.FITTED:
            spec, rows = f"faithfulness:size={args.size}", unseen(args.data, name, args.rows)
        elif (args.data / name).is_dir():
            spec, rows = "equivalent", short_answers(args.data, name, args.rows)
        else:
            spec, rows = f"{args.grader}:size={args.size}", replies(name)
        result = asyncio.run(measure(spec, rows, args.show))
        print(json.dumps({"set": name, "grader": spec, **result}), flush=True)


if __name__ == "__main__":
    main()
