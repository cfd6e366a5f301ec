"""Measures the grader `translation` as it ships: verdicts by kind of fault, speed and memory.

    python benchmarks/translation.py DATA [SET ...] [--sample N] [--seed N]

The shipped weights were fitted on learner_ja_en, own, and demetr_ja_en's correct rows and critical
faults: for those, translation_fit.py gives held-out figures. All other rows here are new to them.
"""

import argparse
import asyncio
import resource
import statistics
import sys
import time
from pathlib import Path

from translation_data import load, outcome_table
from translation_fit import training_rows

from saiten.core import Answer, Case
from saiten.graders.translation import Translation
from saiten.graders.translation.checks import grammar, spelling
from saiten.graders.translation.marker import Marker
from saiten.graders.translation.source import Source
from saiten.graders.translation.weights import fitted
from saiten.graders.translation.writing import read
from saiten.neural import embedding, entailment, hub, likelihood, loading

SETS = (
    "learner_ja_en",
    "quiz_experiment",
    "unseen",
    "tatoeba_ja_en_alternatives",
    "demetr_ja_en",
    "bpersona_ja_en",
    "tatoeba_zh_en_alternatives",
    "gug",
)


async def marked(mark, rows: list[dict], concurrency: int = 32) -> list[dict]:
    room = asyncio.Semaphore(concurrency)

    async def one(row: dict) -> dict:
        async with room:
            return {**row, "verdict": await mark(row)}

    return await asyncio.gather(*map(one, rows))


def marking(grader: Translation, references: bool = True):
    def mark(row: dict):
        case = Case(row["source"], row["references"] if references else ())
        return grader.grade(case, Answer(row["answer"]))

    return mark


def proofreading(grader: Translation, marker: Marker):
    """The checks of spelling and grammar alone."""

    async def mark(row: dict):
        found, answer = spelling.check(Source(""), read(row["answer"]), ())
        misused, doubts = await marker.proofread(answer, ())
        found += [*misused, *grammar.describe(answer, doubts, fitted())]
        return grader.conclude(found)

    return mark


async def measure(data: Path, name: str, sample: int, seed: int, grader: Translation) -> None:
    if name == "demetr_ja_en":
        shuffled = load(data, name, sys.maxsize, seed)
        rows = [row for row in shuffled if row["severity"] in ("none", "critical")][:sample]
        rows += [row for row in shuffled if row["severity"] in ("major", "minor")][: sample // 3]
        rows = await marked(marking(grader), rows)
        gated = [row for row in rows if row["severity"] in ("none", "critical")]
        print(outcome_table(f"{name}, correct rows and critical faults", gated))
        print(outcome_table(f"{name}, by severity", rows, by="severity"))
    elif name == "gug":
        mark = proofreading(grader, await Marker.load())
        print(outcome_table(name, await marked(mark, load(data, name, sample, seed)), by="expert"))
    else:
        rows = load(data, name, sys.maxsize, seed)
        if name == "tatoeba_ja_en_alternatives":
            seen = {row["source"] for row in training_rows(data)[name]}
            rows = [row for row in rows if row["source"] not in seen]
        rows = rows[:sample]
        print(outcome_table(name, await marked(marking(grader), rows)))
        if name in ("learner_ja_en", "quiz_experiment", "unseen"):
            print(
                outcome_table(f"{name}, no references", await marked(marking(grader, False), rows))
            )


async def speed(data: Path, sample: int, grader: Translation) -> None:
    """Runs before anything else, while the models remember none of these sentences."""
    import torch

    rows = load(data, "learner_ja_en")[:sample]
    start = time.process_time()
    await marked(marking(grader), rows)
    ours = (time.process_time() - start) / len(rows)

    waits, costs = [], []
    for row in load(data, "own", 30):
        start, clock = time.process_time(), time.perf_counter()
        await marking(grader)(row)
        waits.append(time.perf_counter() - clock)
        costs.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )

    model = loading.load_model(entailment.MODEL, "AutoModelForSequenceClassification")
    tokenizer, passes = loading.load_tokenizer(entailment.MODEL), []
    for row in rows[:: max(len(rows) // 35, 1)]:
        start = time.process_time()
        with torch.inference_mode():
            pair = tokenizer(row["references"][0], row["answer"], return_tensors="pt")
            model(**pair.to(model.device))
        passes.append(time.process_time() - start)
    bare = statistics.fmean(passes[1:])  # The first pass warms it up.

    folders = [hub.fetch(module.MODEL) for module in (entailment, embedding, likelihood)]
    size = sum(file.stat().st_size for folder in folders for file in folder.glob("*.*"))
    print(f"marking {len(rows)} answers: {ours:.2f} CPU s each")
    print(f"one unbatched float32 pass of mDeBERTa: {bare:.2f} CPU s; ratio {ours / bare:.2f}")
    print(
        f"one answer alone, to a new question: median {statistics.median(waits):.2f} s "
        f"({statistics.median(costs):.2f} CPU s), longest {max(waits):.2f} s"
    )
    print(f"downloads {size / 1e9:.2f} GB; peak memory {peak / 1e9:.2f} GB")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"speed, own, {', '.join(SETS)}")
    parser.add_argument("--sample", type=int, default=500, help="rows of each set, at most")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    names = arguments.sets or ["speed", *SETS]
    grader = Translation()
    await grader.warm_up()
    if "speed" in names:
        await speed(arguments.data, arguments.sample, grader)
    for name in names:
        if name != "speed":
            await measure(arguments.data, name, arguments.sample, arguments.seed, grader)
            sys.stdout.flush()


if __name__ == "__main__":
    asyncio.run(main())
