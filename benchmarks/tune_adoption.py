"""How often `saiten tune` adopts a change: with random labels, and where there is a gain to find.

    python benchmarks/tune_adoption.py [--runs 200] [--seed 0]

A grader's scores, a judge's verdicts and the reader's states are simulated. The rows with a
threshold or a judge go through `saiten.tune` itself. Those with a head go through its split, its
fit and its test.
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from random import Random

import numpy as np

import saiten
from saiten.core import Row
from saiten.engine.tune.comparison import BeforeAfter
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.engine.tune.split import Split
from saiten.neural.probe import fit_probe
from saiten.stats.intervals import wilson


@dataclass(frozen=True)
class World:
    """`group` answers share a label and a score. `signal` is how far the label moves a score."""

    means: str
    answers: int = 100
    right: float = 0.5
    group: int = 1
    signal: float = 0.0


WORLDS = [
    World("threshold"),
    World("threshold", right=0.2),
    World("threshold", group=4),
    World("judge", answers=60),
    World("head"),
    World("threshold", signal=0.5),
    World("head", signal=0.3),
]


class Guesser(saiten.Model):
    """Tosses a coin for each request, so that every change to its prompt moves its verdicts."""

    name = "guesser"

    async def complete(self, request):
        verdict = Random(repr(request.messages)).choice(["pass", "fail"])
        return saiten.Reply(saiten.Answer(json.dumps({"explanation": "", "verdict": verdict})))


def draw(world, rng):
    """Cases whose answer is their score. With a signal, nearly all pass at the default line."""
    for group in range(world.answers // world.group):
        label = rng.random() < world.right
        score = rng.random() * (1 - world.signal) + world.signal * label
        score = 0.5 + score / 2 if world.signal else score
        for n in range(world.group):
            yield {"input": f"case {group}", "answer": f"{score:.6f} {n}", "label": label}


def score_of(case, answer):
    return float(answer.split()[0])


def adopts(world, rng):
    cases = list(draw(world, rng))
    if world.means == "head":
        return adopts_head(world, cases, np.random.default_rng(rng.getrandbits(32)))
    grader, judge = ("criterion:Right?", Guesser()) if world.means == "judge" else (score_of, None)
    with tempfile.TemporaryDirectory() as store:
        return saiten.tune(
            cases, grader, judge=judge, mutants=0, store=store, progress=False
        ).adopted


def adopts_head(world, cases, rng):
    rows = (Row(str(n), saiten.Case(), label=case["label"]) for n, case in enumerate(cases))
    split = Split.of([LabelledAnswer(row, "file") for row in rows], 0)
    states = {item: rng.normal(world.signal * item.right, 1, 100) for item in split.items}
    head, _ = fit_probe(
        [states[item] for item in split.learning],
        [[] for _ in split.learning],
        [item.right for item in split.learning],
        [item.row.cluster for item in split.learning],
    )
    after = {item: "pass" if head([states[item]])[0, 0] >= 0 else "fail" for item in split.aside}
    return BeforeAfter(dict.fromkeys(after, "unsure"), after, True, from_nothing=True).adopted


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for world in WORLDS:
        rng = Random(f"{args.seed} {world}")
        count = sum(adopts(world, rng) for _ in range(args.runs))
        low, high = wilson(count / args.runs, args.runs)
        print(f"{count:4} of {args.runs} ({low:.1%} to {high:.1%})  {world}", flush=True)


if __name__ == "__main__":
    main()
