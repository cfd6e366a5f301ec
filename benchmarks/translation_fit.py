"""Fits the weights of `translation`, and reports on sentences that each fit did not see.

    python benchmarks/translation_fit.py DATA [--write]

The models read every row once. The weights are then cross-validated in five folds by source
sentence; with --write, those fitted on all rows replace the package's.
"""

import argparse
import asyncio
import json
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
from translation_data import load, outcome_table

from saiten.graders.translation import Translation, weights
from saiten.graders.translation.features import decision, features
from saiten.graders.translation.marker import Marker

FOLDS = 5
ALSO_ALONE = {"learner_ja_en": None, "own": None, "tatoeba_ja_en_alternatives": 300}
FAULTS = {
    "omission": ("omission", "adj_adv_removed", "ne_removed", "noun_removed", "subj_removed"),
    "addition": ("addition",),
    "meaning": ("meaning", "mistranslation", "negation", "number", "antonym", "ne_replaced"),
}
UNGRAMMATICAL = ("grammar", "shuffled", "verb_removed")
# Features whose weight may be negative. Any other can only add to the chance of a fault.
FREE = ("bias", "length")
PENALTY = 3.0
# How much an example of each fault counts, where a right answer counts 1. Missing an omission costs
# most. With no reference, or in a long sentence, a doubt is more often false, and long sentences
# come with five faults to each right answer.
COUNTS = {
    "with_reference": {"omission": 7, "addition": 1.5, "meaning": 1.1},
    "without_reference": {"omission": 2.5, "addition": 1, "meaning": 0.7},
    "long": {"omission": 0.2, "addition": 0.2, "meaning": 0.2},
}
GRAMMAR = {"repair": 1.2, "no_repair": 0.3}
# Long sentences are few, so the short ones steady their weights.
BORROWED = 0.1
# Their chances huddle round one half, which would leave too many of them unsure.
SHARPENED = 1.6


def training_rows(data: Path) -> dict[str, list[dict]]:
    """Only sets whose licences allow a shipped model to learn from them."""
    news = load(data, "demetr_ja_en")
    return {
        "learner_ja_en": load(data, "learner_ja_en"),
        "own": load(data, "own"),
        "tatoeba_ja_en_alternatives": load(data, "tatoeba_ja_en_alternatives", 580, seed=1),
        "demetr_ja_en": [row for row in news if row["severity"] in ("none", "critical")],
    }


async def examine(sets: dict[str, list[dict]]) -> list[dict]:
    """Each row with its references, and some without them too."""
    marker, room = await Marker.load(), asyncio.Semaphore(32)

    async def one(name: str, row: dict, references: list[str]) -> dict:
        async with room:
            seen = await marker.examine(row["source"], references, row["answer"])
        fold = zlib.crc32(row["source"].encode()) % FOLDS
        return {
            **row,
            "set": name + ("" if references else ", no references"),
            "seen": seen,
            "fold": fold,
        }

    jobs = [one(name, row, row["references"]) for name, rows in sets.items() for row in rows]
    jobs += [one(name, row, []) for name, most in ALSO_ALONE.items() for row in sets[name][:most]]
    return await asyncio.gather(*jobs)


def logistic(examples: list[dict], labels: list, counts: list[float], faults: list[str]) -> dict:
    """Multinomial, against the label None, with an L2 penalty on standardised features."""
    names = [*examples[0], "bias"]
    x = np.array([[*example.values(), 1] for example in examples], float)
    y = np.array([[label == fault for fault in faults] for label in labels], float)
    counts = np.array(counts)[:, None]
    mean, scale = x.mean(0), x.std(0) + 1e-6
    mean[-1], scale[-1] = 0, 1
    z = (x - mean) / scale
    floor = np.array([[-np.inf if name in FREE else 0] for name in names])
    penalty = np.array([[PENALTY * (name != "bias")] for name in names])
    step = 1 / (np.linalg.norm(z * counts**0.5, 2) ** 2 / 2 + PENALTY)
    w = ahead = np.zeros((len(names), len(faults)))
    for turn in range(800):  # Projected gradient descent, with Nesterov's momentum.
        odds = np.exp(z @ ahead)
        gradient = z.T @ (counts * (odds / (1 + odds.sum(1, keepdims=True)) - y)) + penalty * ahead
        last, w = w, np.maximum(ahead - step * gradient, floor)
        ahead = w + (w - last) * turn / (turn + 3)
    w = w / scale[:, None]
    w[-1] -= mean @ w
    return {
        fault: {name: round(float(v), 3) for name, v in zip(names, column, strict=True) if v}
        for fault, column in zip(faults, w.T, strict=True)
    }


def fit_meaning(rows: list[dict], name: str) -> dict:
    fault_of = {kind: fault for fault, kinds in FAULTS.items() for kind in kinds}
    examples, labels, counts = [], [], []
    for row in rows:
        evidence, label = row["seen"].evidence, None if row["label"] else fault_of.get(row["kind"])
        borrowed = BORROWED if (name, decision(evidence)) == ("long", "with_reference") else 0
        share = 1 if decision(evidence) == name else borrowed
        if share and (row["label"] or label):
            examples.append(features(evidence, row["seen"].cuts))
            labels.append(label)
            counts.append(share * COUNTS[name].get(label, 1))
    fitted = logistic(examples, labels, counts, list(FAULTS))
    factor = SHARPENED if name == "long" else 1
    return {f: {key: round(w * factor, 3) for key, w in row.items()} for f, row in fitted.items()}


def fit_grammar(rows: list[dict], name: str) -> dict:
    """Only sentences are labelled, so each is represented by the doubt that now counts most."""
    bags, labels = [], []
    for row in rows:
        sound = row["label"] or (row["set"][:3] != "dem" and row["kind"] != "spelling")
        doubts = [doubt.features for doubt in row["seen"].doubts if doubt.decision == name]
        broken = row["kind"] in (UNGRAMMATICAL if name == "no_repair" else ("grammar",))
        if doubts and (sound or broken):
            bags.append(doubts)
            labels.append("grammar" if broken else None)
    if name == "repair":
        # The patterns were written with these rows in view, and will match fewer of the next.
        bags += [[{**doubt, "pattern": False} for doubt in bag] for bag in bags]
        labels *= 2
    fitted = {"grammar": {"need": 1, "gain": 1} if name == "repair" else {"need": 1}}
    for _ in range(3):
        tops = [max(bag, key=lambda f, w=fitted: weights.chances(w, f)["grammar"]) for bag in bags]
        fitted = logistic(
            tops, labels, [GRAMMAR[name] if label else 1 for label in labels], ["grammar"]
        )
    return fitted


def fit(rows: list[dict]) -> dict:
    rows = [row for row in rows if row["seen"].evidence]
    of_meaning = {name: fit_meaning(rows, name) for name in COUNTS}
    return of_meaning | {name: fit_grammar(rows, name) for name in GRAMMAR}


def cross_validate(rows: list[dict]) -> None:
    """Gives each row the verdict of weights that were fitted without its sentence."""
    grader = Translation()
    for fold in range(FOLDS):
        fitted = fit([row for row in rows if row["fold"] != fold])
        for row in rows:
            if row["fold"] == fold:
                row["verdict"] = grader.conclude(row["seen"].suspicions(fitted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    rows = asyncio.run(examine(training_rows(arguments.data)))
    cross_validate(rows)
    by_set = defaultdict(list)
    for row in rows:
        by_set[row["set"]].append(row)
    for name, members in by_set.items():
        print(outcome_table(f"{name} (held out)", members))
    if arguments.write:
        weights.FILE.write_text(json.dumps(fit(rows), indent=1) + "\n")


if __name__ == "__main__":
    main()
